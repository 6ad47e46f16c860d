"""Accepted and rejected bodies of an untrusted function, for each rule about instructions."""

SHADOW = "#0x10000000"
TABLE = "tbb [pc, r0]; 1: .byte (2f-1b)/2, (3f-1b)/2; 2: movs r0, #1; 3: bx lr"
WORD_TABLE = (
    "adr r2, 1f; ldr pc, [r2, r0, lsl #2]; .balign 4; 1: .word 2f+1, 3f+1; 2: nop; 3: bx lr"
)
ANCHOR = f"enter; mov r1, sp; add r1, #8; sub ip, sp, {SHADOW}; str r1, [ip, #4]"
MOVE = "push {ip, lr}; sub ip, sp, r0; bl __kage_stack_move; pop {ip, lr}"
UNANCHOR = f"sub ip, sp, {SHADOW}; ldr ip, [ip, #4]; sub ip, #8; mov sp, ip; leave"
RELOAD = f"sub ip, sp, {SHADOW}; pop {{r4, lr}}; ldr lr, [ip, #8]"

ACCEPTED = {
    "unanalysable-code": [
        "vadd.f32 s0, s1, s2; smlal r0, r1, r2, r3; uadd8 r0, r1, r2; dsb; bkpt 0xab; bx lr",
        "enter; bl leaf; udf #253; .word 0xffffffff",
    ],
    "privileged-instruction": ["msr apsr_nzcvq, r0; mrs r0, psp; cpsie f; bx lr"],
    "interrupt-mask": ["mrs r0, primask; bx lr"],
    "privileged-store": [
        "strt r0, [r1]; strht r0, [r1, #2]; strbt r0, [r1, #255]; bx lr",
        "sub sp, #8; strd r0, r1, [sp]; strb r0, [sp, #7]; add sp, #8; bx lr",
        "push {r7}; sub sp, #12; add r7, sp, #0; str r0, [r7, #4]; add sp, #12; pop {r7}; bx lr",
        "vpush {d8-d9}; vpop {d8-d9}; bx lr",
        "ldr r1, =0x20001234; str r0, [r1, #4]; bx lr",
        "movw r1, #0xed00; movt r1, #0xe000; str r0, [r1, #4]; bx lr",
        "mov r1, #0x40000000; cbz r0, 1f; movs r0, #1; 1: str r0, [r1]; bx lr",
        "mvn r1, #0xdf000000; sub r1, #0xff0000; strb r0, [r1]; bx lr",
        "1: ldrex r3, [r2]; ldrt r0, [r2]; strex r0, r1, [r2]; cmp r0, #0; bne 1b; bx lr",
        "enter; mov r1, #0x20000000; bl __kage_mediate; strt r0, [r2]; str r0, [r1]; leave",
        f"{ANCHOR}; {MOVE}; push {{r0}}; pop {{r0}}; {UNANCHOR}",
    ],
    "announced-store": ["mov r3, lr; bl __kage_mediate; strt r0, [r1]; bx r3"],
    "stack-pointer": [
        "mov r3, sp; sub sp, #16; mov sp, r3; bx lr",
        f"{ANCHOR}; 1: {MOVE}; bl leaf; cmp r0, #0; bne 1b; {UNANCHOR}",
        f"{ANCHOR}; cbz r0, 1f; {MOVE}; 1: {UNANCHOR}",
    ],
    "stack-overflow": [
        "enter; sub sp, #56; bl leaf; add sp, #56; leave",
        "enter; sub sp, #120; str r0, [sp, #56]; bl leaf; add sp, #120; leave",
        "enter; sub ip, sp, #4096; bl __kage_stack_check; mov sp, ip; add sp, #4096; leave",
        "sub sp, #700; add sp, #700; bx lr",
    ],
    "return-address": [
        "enter; bl leaf; leave",
        f"enter; bl leaf; {RELOAD}; b leaf",
        "adds r0, #1; function g; bx lr",
        "enter; bl leaf; b 1f; function g; enter; bl leaf; 1: leave",
        f"enter; cmp r0, #0; itt eq; subeq ip, sp, {SHADOW}; popeq {{r4, lr}};"
        "it eq; ldreq pc, [ip, #8]; leave",
        f"enter; cmp r0, #0; ittt lt; sublt ip, sp, {SHADOW}; poplt {{r4, lr}};"
        "ldrlt lr, [ip, #8]; it lt; addlt r0, #1; blt leaf; leave",
        "enter; cmp r0, #0; it eq; bleq 1f; bl 1f; leave; 1: cbz r1, 2f; bx lr; 2: leave",
    ],
    "unwind-table": [
        "enter; 1: bl leaf; 2: udf #253; 3: leave; frame 1b, 2b, 8, (3b-1b+1)",
        f"{ANCHOR}; {MOVE}; 1: bl leaf; 2: {UNANCHOR}; frame 1b, 2b, 0, 0",
    ],
    "indirect-branch": [
        "enter; check r3; blx r3; leave",
        "check r3; bx r3",
        "push {r4}; ldr r4, [r3, #-5]; cmp r4, #0xdededede; pop {r4};"
        "it ne; blne __kage_bad_call; bx r3",
        "ldr r3, =leaf; bx r3",
    ],
    "jump-table": [
        f"cmp r0, #1; bhi 3f; {TABLE}",
        f"cmp r0, #2; bhs 3f; {TABLE}",
        f"movw r1, #1; cmp r0, r1; bhi 3f; ldr r1, [r2]; {TABLE}",
        f"cmp r0, #1; bhi 3f; movs r1, #0; {TABLE}",
        f"cmp r0, #1; bls 4f; b 3f; 4: {TABLE}",
        f"cmp r0, #1; it hi; blhi __kage_bad_jump; {WORD_TABLE}",
    ],
    "branch-target": ["cbz r0, 1f; cmp r1, #0; 1: it eq; moveq r0, #1; bx lr"],
    "label": [
        "1: bne 1b; bls 2f; movw r3, #:lower16:g; 2: bx lr; .balign 4; .word 0xdededede;"
        "function g; bx lr",
        "bx lr; labelled g; bx lr",
        "bx lr; .byte 0; .4byte 0xdededede; .byte 0",
    ],
    "gate": ["enter; bl public_gate; leave", "b public_gate"],
}

REJECTED = {
    "unanalysable-code": [
        "stc p3, c0, [r0]; bx lr",
        "mcr p15, 0, r0, c1, c0, 0; bx lr",
        ".inst.w 0xf7ffe800; bx lr",  # BLX to Arm state
        ".inst.w 0xe8a00003; bx lr",  # STM that writes back a register of its list
        ".inst.w 0xed6dfa04; bx lr",  # VPUSH of four registers from s31 on
        ".inst.w 0xe9d10000; bx lr",  # LDRD into one register twice
        ".inst.w 0xe9cf0100; bx lr",  # STRD relative to PC
        "cmp r0, #0; .inst.n 0xbf04; .inst.n 0x4770; bx lr",  # a return first in an IT block
        "nop",
        "b.w . + 0x10000",
    ],
    "privileged-instruction": [
        *(f"msr {name}, r0; bx lr" for name in ("msp", "psp", "control", "faultmask")),
        "cpsid f; bx lr",
        "cpsid if; bx lr",
        "svc 0; bx lr",
    ],
    "interrupt-mask": ["cpsid i; bx lr", "msr basepri, r0; bx lr", "msr primask, r0; bx lr"],
    "privileged-store": [
        *(f"{store}; bx lr" for store in ("str r0, [r1]", "strb r0, [r1, r2]", "stm r1!, {r0}")),
        *(f"{store}; bx lr" for store in ("vstr s0, [r1]", "strd r2, r3, [r1]", "vstm r1, {d0}")),
        "str r0, [sp]; bx lr",
        "str r0, [sp, #-4]; bx lr",
        "sub sp, #4; strd r0, r1, [sp]; add sp, #4; bx lr",
        "sub sp, #8; str r0, [sp, r1]; add sp, #8; bx lr",
        "enter; mov r4, sp; bl leaf; str r0, [r4]; leave",
        "enter; mov r4, #0x20000000; bl leaf; str r0, [r4]; leave",
        "mov r1, #0x20000000; push {r1}; pop {r1}; str r0, [r1]; bx lr",
        "mov r1, #0x20000000; ldr r1, [r1]; str r0, [r1]; bx lr",
        "mov r1, #0x20000000; 1: str r0, [r1], #4; b 1b",
        "mov r1, #0x20000000; cmp r0, #0; it eq; moveq r1, r2; str r0, [r1]; bx lr",
        "mov r1, #0x20000000; vmov r0, r1, d0; str r0, [r1]; bx lr",
        "mov r1, #0x20000000; umull r0, r1, r2, r3; str r0, [r1]; bx lr",
        "mov r1, #0x20000000; add r1, r1, r2, lsl #2; str r0, [r1]; bx lr",
        "mov r1, #0x10000000; str r0, [r1]; bx lr",
        "ldr r1, =0xe000ed04; strd r2, r3, [r1]; bx lr",
        "strex r0, r1, [r2]; bx lr",
        "ldrt r0, [r3]; strex r0, r1, [r2]; bx lr",
        "ldrbt r0, [r2]; strex r0, r1, [r2]; bx lr",
        "ldrt r2, [r2]; strex r0, r1, [r2]; bx lr",
        f"sub ip, sp, {SHADOW}; str r0, [ip]; bx lr",
        f"sub ip, sp, {SHADOW}; str lr, [ip, #8]; bx lr",
        f"mov r1, sp; sub sp, #400; sub ip, sp, {SHADOW}; str r1, [ip, #4]; b .",
    ],
    "announced-store": ["enter; bl __kage_mediate; nop.w; leave", "b __kage_mediate"],
    "stack-pointer": [
        "mov sp, r0; bx lr",
        "sub sp, sp, r0; bx lr",
        "ldr sp, [r0]; bx lr",
        "add sp, #4; sub sp, #4; bx lr",
        "mov r0, sp; sub r0, #2; mov sp, r0; b .",
        "enter; mov r7, sp; bl leaf; mov sp, r7; leave",
        f"enter; {MOVE}; b .",
        f"{ANCHOR}; {MOVE}; mov r2, sp; {MOVE}; mov sp, r2; b .",
        f"{ANCHOR}; add sp, #4; bl leaf; sub sp, #4; {UNANCHOR}",
    ],
    "stack-overflow": [
        "enter; sub sp, #64; bl leaf; add sp, #64; leave",
        "enter; sub sp, #120; str r0, [sp]; bl leaf; add sp, #120; leave",
        "enter; sub sp, #120; cbz r0, 1f; str r0, [sp, #56]; 1: bl leaf; add sp, #120; leave",
        "sub sp, #64; bl f; udf #253",
        "sub sp, #1024; add sp, #1024; bx lr",
    ],
    "return-address": [
        "push {r4, lr}; pop {r4, pc}",
        "push {lr}; ldr pc, [sp], #4",
        "enter; pop {r4, lr}; bx lr",
        "enter; pop {r4, lr}; b public_gate",
        "enter; pop {r4, lr}; b leaf",
        "bl leaf; bx lr",
        "push {r4}; bx lr",
        "push {r4, lr}; leave",
        "push {r4, lr}; cbz r0, 1f; add sp, #8; enter; 1: leave",
        "enter; add sp, #8; bl leaf; sub sp, #8; leave",
        f"enter; sub r4, sp, {SHADOW}; bl leaf; add sp, #8; ldr pc, [r4, #8]",
        f"enter; cmp r0, #0; itt eq; subeq ip, sp, {SHADOW}; popeq {{r4, lr}};"
        "cmp r1, #0; it eq; ldreq pc, [ip, #8]; udf #253",
    ],
    "unwind-table": [
        "enter; 1: bl leaf; 2: leave; frame 1b, 2b, 4, 0",
        "enter; 1: bl leaf; 2: leave; frame 1b, 2b, 0, 0",
        "push {r4, lr}; 1: bl leaf; 2: b .; frame 1b, 2b, 8, 0",
    ],
    "indirect-branch": [
        "enter; 1: bl leaf; 2: leave; frame 1b, 2b, 8, (2b-1b)",
        "enter; 1: bl leaf; 2: leave; 3: bx r0; frame 1b, 2b, 8, (3b-1b+1)",
        "enter; blx r3; leave",
        "bx r3",
        "mov pc, r3",
        "add pc, r3",
        "check r2; bx r3",
        "check r3; adds r3, #2; bx r3",
        "check r3; mov pc, r3",
        "cbz r0, 1f; check r3; 1: bx r3",
        "enter; check r4; bl leaf; blx r4; leave",
        "ldr ip, [r3, #-5]; cmp ip, #0xdededede; ldr r3, [r0]; bne .; bx r3",
        "ldr ip, [r3, #-5]; cmp ip, #0xdededede; adds r0, #1; bne .; bx r3",
        "ldr ip, [r3, #-5]; cmp ip, #0xdfdfdfdf; bne .; bx r3",
        "ldr ip, [r3, #-1]; cmp ip, #0xdededede; bne .; bx r3",
        "ldr r3, [r3, #-5]; cmp r3, #0xdededede; bne .; bx r3",
    ],
    "jump-table": [
        TABLE,
        f"cmp r0, #1; bgt 3f; {TABLE}",
        f"cmp r1, #1; bhi 3f; {TABLE}",
        f"cmp r0, #1; bhi 3f; mov r0, r1; {TABLE}",
        f"cmp r0, #2; bhi 3f; {TABLE}",
        f"cmp r0, #1; bhi 3f; adds r0, #1; {TABLE}",
        f"cbz r1, 4f; cmp r0, #1; bhi 3f; 4: movs r1, #0; {TABLE}",
        f"enter; cmp r0, #1; bhi .; bl leaf; {TABLE}",
        "cmp r0, #1; bhi .; ldr pc, [r2, r0, lsl #2]",
        "mov r2, #0x20000000; cmp r0, #1; bhi .; ldr pc, [r2, r0, lsl #2]",
    ],
    "branch-target": [
        "cbz r0, 1f; cmp r1, #0; it eq; 1: moveq r0, #1; bx lr",
        "cbz r0, 1f + 2; nop; 1: ldr.w r4, [r0, #0x770]; bx lr",
    ],
    "label": [
        "bx lr; .word 0xdededede; bx lr",
        "bx lr; .balign 4; .word 0xdededede; function g; bx lr",
    ],
    "gate": ["enter; bl gate_body; leave", "b public_gate + 4", "ldr r0, =gate_body; bx r0"],
}
