"""Accepted and rejected images, for each rule about trusted code, tables and the plan."""

from fixtures import (
    FLASH,
    HANDLERS,
    NO_ACCESS,
    OPEN,
    PRIVILEGED,
    PROTECTED,
    RAM,
    READ_ONLY,
    RESERVED,
    UNPRIVILEGED_READ,
    VECTORS,
    Fixture,
    region,
    span,
)

DEEP = "enter; bl g; leave; function g; sub sp, #200; add sp, #200; bx lr"
CALLS_POINTER = "check r0; bx r0"
SRAM2_ALIAS = span("SRAM2 alias", RAM + 0x18000, 0x8000, target=PROTECTED, bitBand=False)


def trusted_handler(name: str, body: str = "bx lr") -> Fixture:
    code = f"bx lr; function handler; {body}"
    vectors = (*VECTORS[:-1], "kage_dispatch_trusted")
    return Fixture(trusted=code, vectors=vectors, handlers=(*HANDLERS[:-1], name))


def trusted_table(section: str) -> Fixture:
    table = f'.section {section}, "a"; table: .word 1, 2; .size table, 8'
    return Fixture(trusted=f"ldr r0, =table + 4; bx lr; {table}")


def task(stack_bytes: int) -> dict[str, object]:
    return {"tasks": [{"name": "worker", "entry": "f", "stackBytes": stack_bytes}]}


ACCEPTED = {
    "not-hardened": [Fixture()],
    "kernel-gate": [Fixture("b kernel_gate", manifest={"kernelFunctions": ["f"]})],
    "nested-gate": [Fixture(trusted="b 1f; function inner; 1: bx lr")],
    "gate-arguments": [
        Fixture(
            trusted="push {r0, lr}; bl inner; pop {r0, pc}; function inner; ldr r0, [sp]; bx lr"
        )
    ],
    "trusted-handler": [
        trusted_handler("handler"),
        trusted_handler("handler", "b stop; function stop; bl kage_dispatch; b ."),
    ],
    "trampoline": [
        Fixture(trusted="push {r4, lr}; bl kage_dispatch; pop {r4, pc}"),
        Fixture(trusted="tbb [pc, r0]; 1: .byte (2f-1b)/2, (3f-1b)/2; 2: svc 0; 3: bx lr"),
    ],
    "trusted-stack": [
        Fixture(trusted="sub sp, #56; add sp, #56; bx lr"),
        Fixture(trusted="ldr r0, =0x10003000; mov sp, r0; sub sp, #200; b ."),
    ],
    "vector": [
        Fixture(vectors=(*VECTORS[:-1], "0")),
        Fixture(handlers=(*HANDLERS[:-2], "public_gate", "f")),
    ],
    "executable-image": [Fixture(regions={1: region(FLASH, 0x2000, 6, execute=True, holes=0xF0)})],
    "mpu-region": [Fixture(regions={7: region(RAM, 64, NO_ACCESS)})],
    "write-execute": [Fixture(regions={4: region(RAM, 64, NO_ACCESS, execute=True)})],
    "protected-memory": [
        Fixture(regions={3: region(0x40000000, 0x40000, OPEN, holes=0x10)}),
        Fixture(regions={3: region(0x40000000, 1 << 20, OPEN), 4: region(0x40020000, 1024, 1)}),
        Fixture(regions={4: region(0x22000000, 1 << 25, OPEN)}),
        Fixture(regions={4: region(0xE0000000, 1 << 20, OPEN)}),
    ],
    "exclusive-probe": [Fixture(regions={4: region(FLASH + 0x1000, 0x1000, 6)})],
    "harmless-range": [Fixture(plan={"harmless": [span("NVIC", 0xE000E100, 0x400)]})],
    "stack-arena": [Fixture()],
    "main-stack": [Fixture(plan={"trustedStack": 420})],
    "trusted-constant": [trusted_table(".rodata")],
    "stack-size": [Fixture(DEEP, plan=task(208))],
    "user-trusted": [Fixture()],
    "accepted-risk": [Fixture()],
    "stitchable-gadget": [Fixture(f"nop.w; nop.w; nop.w; {CALLS_POINTER}")],
    "reachable-gadget": [Fixture("b .")],
}

REJECTED = {
    "not-hardened": [Fixture(manifest=None)],
    "kernel-gate": [
        Fixture("b kernel_gate"),
        Fixture("b 1f; function g; nop; 1: b kernel_gate", manifest={"kernelFunctions": ["g"]}),
    ],
    "nested-gate": [
        Fixture(trusted="bx lr; function inner; b public_gate"),
        Fixture(trusted="bx lr; function inner; push {r4, lr}; bl kernel_gate; pop {r4, pc}"),
    ],
    "gate-arguments": [
        Fixture(trusted="push {r4, lr}; ldr r0, [sp, #8]; pop {r4, pc}"),
        Fixture(trusted="b inner; function inner; str r0, [sp]; bx lr"),
    ],
    "trusted-handler": [
        trusted_handler("f"),
        trusted_handler("public_gate"),
        trusted_handler("handler", "b kage_dispatch"),
        trusted_handler(
            "handler", "b inner; function inner; push {lr}; bl kage_dispatch; pop {pc}"
        ),
    ],
    "gate": [Fixture(manifest={"kernelGates": ["leaf"]})],
    "unwind-table": [Fixture(trusted="1: bx lr; 2: frame 1b, 2b, 8, 0")],
    "label": [Fixture(trusted="bx lr; labelled inner; bx lr")],
    "trampoline": [
        Fixture(trusted="b leaf"),
        Fixture(trusted="push {r4, lr}; bl leaf; pop {r4, pc}"),
        Fixture(trusted="push {r4, lr}; blx r0; pop {r4, pc}"),
        Fixture(trusted="bx r0"),
    ],
    "trusted-stack": [
        Fixture(trusted="sub sp, #60; add sp, #60; bx lr"),
        trusted_handler("handler", "sub sp, #68; add sp, #68; bx lr"),
        Fixture(trusted="push {r4, lr}; bl gate_body; pop {r4, pc}"),
    ],
    "vector": [
        Fixture(vectors=(*VECTORS[:-1], "f")),
        Fixture(vectors=(*VECTORS[:-1], "gate_body")),
        Fixture(vectors=(*VECTORS[:-1], "kage_dispatch + 2")),
        Fixture(vectors=(*VECTORS[:-1], "kage_enter")),
        Fixture(vectors=(*VECTORS[:2], "kage_dispatch", *VECTORS[3:])),
        Fixture(vectors=VECTORS[:-1]),
        Fixture(vectors=("0x20018000", *VECTORS[1:])),
        Fixture(handlers=HANDLERS[:-1]),
        Fixture(handlers=(*HANDLERS[:-1], "gate_body")),
    ],
    "return-address": [
        Fixture("bx lr; 1: push {lr}; pop {pc}", handlers=(*HANDLERS[:-1], "1b + 1"))
    ],
    "executable-image": [
        Fixture(regions={1: region(FLASH, 0x2000, READ_ONLY, execute=True)}),
        Fixture(symbols={"IMAGE_END": FLASH + 0x800}),
    ],
    "mpu-region": [
        Fixture(regions={4: region(RAM + 32, 64, OPEN)}),
        Fixture(regions={4: region(RAM, 16, OPEN)}),
        Fixture(regions={4: region(RAM, 128, OPEN, holes=1)}),
        Fixture(regions={4: region(RAM, 64, RESERVED)}),
        Fixture(regions={7: region(RAM, 64, OPEN)}),
        Fixture(plan={"mpuRegions": 16}),
    ],
    "write-execute": [
        Fixture(regions={2: region(RAM, 0x20000, OPEN, execute=True)}),
        Fixture(regions={1: region(FLASH, 0x1000, PRIVILEGED, execute=True)}),
        Fixture(regions={0: region(0, 1 << 32, PRIVILEGED, holes=0x08)}),
    ],
    "protected-memory": [
        Fixture(regions={4: region(PROTECTED + 0x3000, 32, OPEN)}),
        Fixture(regions={4: region(PROTECTED + 0x1000, 32, OPEN)}),
        Fixture(regions={3: region(0x40000000, 0x40000, OPEN, holes=0x20)}),
        Fixture(regions={4: region(0x42400000, 32, OPEN)}),
        Fixture(regions={4: region(0x2000, 32, OPEN)}),
        Fixture(plan={"aliases": [SRAM2_ALIAS]}),
    ],
    "exclusive-probe": [Fixture(regions={4: region(PROTECTED, 0x8000, UNPRIVILEGED_READ)})],
    "harmless-range": [
        Fixture(plan={"harmless": [span("SCB", 0xE000ED00, 0x10)]}),
        Fixture(plan={"harmless": [span("SRAM2", PROTECTED, 4)]}),
        Fixture(plan={"harmless": [span("ACTLR", 0xE000E008, 4)]}),
        Fixture(plan={"harmless": [span("SHPR3", 0xE000ED20, 4)]}),
        Fixture(plan={"harmless": [span("DCIMVAC", 0xE000EF5C, 4)]}),
    ],
    "stack-arena": [
        Fixture(symbols={"__kage_data_start": PROTECTED + 0x1FFC}),
        Fixture(symbols={"__kage_noinit_start": RAM - 64, "__kage_noinit_end": RAM}),
        Fixture(plan={"shadowOffset": PROTECTED - RAM - 0x1000}),
    ],
    "main-stack": [
        Fixture(regions={6: (0, 0)}),
        Fixture(regions={6: region(RAM + 0x200 - 32, 32, NO_ACCESS)}),
        Fixture(regions={6: region(RAM + 0x200 - 64, 64, PRIVILEGED)}),
        Fixture(plan={"trustedStack": 424}),
        Fixture(symbols={"__kage_main_stack_end": RAM + 0x2008}),
    ],
    "trusted-constant": [trusted_table(".moved")],
    "privileged-store": [
        Fixture(
            "mov r1, #0x20000000; push {r4}; b hook; function hook; str r0, [r1]; b .",
            trusted=f"push {{r4, lr}}; {load}; bl kage_dispatch; pop {{r4, pc}}",
        )
        for load in ("ldr r3, =hook", "movw r3, #:lower16:hook; movt r3, #:upper16:hook")
    ],
    "stack-size": [Fixture(DEEP, plan=task(204))],
    "user-trusted": [Fixture(plan={"userTrusted": ["Core/Src/motor.c"]})],
    "accepted-risk": [Fixture(plan={"acceptedRisks": ["dma-into-stacks"]})],
    "stitchable-gadget": [Fixture(CALLS_POINTER)],
    "reachable-gadget": [Fixture("enter; bl leaf; b .; function g; adds r0, #1; bx lr")],
}
