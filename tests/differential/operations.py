"""Random single instructions: every store form, and enough others to keep registers busy."""

from __future__ import annotations

from typing import Callable

from differential.thumb import REGISTERS, Operation, Scope, braces, point

WIDTHS = {"": 4, "h": 2, "b": 1}


def arithmetic(scope: Scope) -> Operation:
    d, n, m = scope.any(), scope.any(), scope.any()
    flags = scope.rng.choice(["", "s"])
    name = scope.rng.choice(["add", "adc", "sub", "sbc", "eor", "rsb"])
    s, t = scope.rng.randrange(32), scope.rng.randrange(32)
    forms = [
        f"{name}{flags}{{c}}.w {d}, {n}, {m}, ror #{scope.rng.randint(1, 31)}",
        f"{name}{flags}{{c}}.w {d}, {n}, #{scope.rng.randrange(256)}",
        f"{scope.rng.choice(['cmp', 'cmn', 'tst', 'teq'])}{{c}}.w {n}, {m}",
        f"mov{{c}}.n {d}, {n}",
        f"movt{{c}} {d}, #{scope.rng.getrandbits(16)}",
        f"mla{{c}} {d}, {n}, {m}, {scope.any()}",
        f"bfi{{c}} {d}, {n}, #{s}, #{scope.rng.randint(1, 32 - s)}",
        f"umlal{{c}} {', '.join(scope.some(2))}, {n}, {m}",
        f"uadd8{{c}} {d}, {n}, {m}",
        f"sel{{c}} {d}, {n}, {m}",
        f"rrx{flags}{{c}} {d}, {n}",
        f"vmov{{c}} s{s}, {n}",
        f"vmov{{c}} {d}, s{s}",
        f"vmov{{c}}.f32 s{s}, s{t}",
    ]
    return Operation(scope.rng.choice(forms))


def narrow_arithmetic(scope: Scope) -> Operation:
    """These set the flags outside an IT block, and not inside one."""
    low = scope.low()
    d, n = low.any(), low.any()
    forms = [
        f"add{{s}}{{c}}.n {d}, {n}, {low.any()}",
        f"sub{{s}}{{c}}.n {d}, #{scope.rng.randrange(256)}",
        f"mov{{s}}{{c}}.n {d}, #{scope.rng.randrange(256)}",
        f"lsl{{s}}{{c}}.n {d}, {n}, #{scope.rng.randint(1, 31)}",
        f"{scope.rng.choice(['adc', 'eor', 'sbc', 'mvn'])}{{s}}{{c}}.n {d}, {n}",
        f"cmp{{c}}.n {d}, {n}",
    ]
    return Operation(scope.rng.choice(forms))


def _indexing(scope: Scope, base: str, reach: int, step: int) -> tuple[str, int]:
    """An operand with writeback, and the offset at which it accesses memory."""
    offset = scope.edgy(-reach, reach, step)
    return (f"[{base}, #{offset}]!", offset) if scope.chance(0.5) else (f"[{base}], #{offset}", 0)


def _access(scope: Scope, instruction: str, base: str, offset: int, align: int = 4) -> Operation:
    return Operation(instruction, point(scope, base, offset, align), holds=(base,))


def _aliased(scope: Scope, *taken: str) -> str:
    return scope.rng.choice(taken) if scope.chance(0.25) else scope.any()


def narrow_store(scope: Scope) -> Operation:
    low = scope.low()
    suffix, width = scope.rng.choice(list(WIDTHS.items()))
    base, offset = low.any(), scope.edgy(0, 31 * width, width)
    text = f"str{suffix}{{c}}.n {_aliased(low, base)}, [{base}, #{offset}]"
    return _access(scope, text, base, offset, width)


def offset_store(scope: Scope) -> Operation:
    suffix, base = scope.rng.choice(list(WIDTHS)), scope.any()
    unprivileged = scope.chance(0.1)
    offset = scope.edgy(0, 255) if unprivileged else scope.edgy(-255, scope.rng.choice([300, 4095]))
    name = f"str{suffix}t{{c}}" if unprivileged else f"str{suffix}{{c}}.w"
    return _access(scope, f"{name} {_aliased(scope, base)}, [{base}, #{offset}]", base, offset, 1)


def writeback(scope: Scope) -> Operation:
    base, value = scope.some(2)
    operand, offset = _indexing(scope, base, 255, 1)
    name = scope.rng.choice(["str", "str", "str", "ldr"]) + scope.rng.choice(list(WIDTHS))
    return _access(scope, f"{name}{{c}}.w {value}, {operand}", base, offset, 1)


def indexed_store(scope: Scope) -> Operation:
    narrow = scope.chance(0.4)
    among = scope.low() if narrow else scope
    base, index = among.some(2)
    shift = 0 if narrow else scope.rng.randrange(4)
    before = [f"and.w {index}, {scope.any()}, #7", *point(scope, base, 0, 1)]
    if scope.chance(0.15):
        index, shift = base, 0
        before = [*point(scope, base, 0), f"lsr.w {base}, {base}, #1"]
    name = f"str{scope.rng.choice(list(WIDTHS))}{{c}}.{'n' if narrow else 'w'}"
    operand = f"[{base}, {index}, lsl #{shift}]" if shift else f"[{base}, {index}]"
    text = f"{name} {_aliased(among, base, index)}, {operand}"
    return Operation(text, before, holds=(base, index))


def dual_store(scope: Scope) -> Operation:
    base = scope.any()
    if scope.chance(0.5):
        offset = scope.edgy(-1020, 1020, 4)
        operand, values = f"[{base}, #{offset}]", [_aliased(scope, base), _aliased(scope, base)]
    else:
        operand, offset = _indexing(scope, base, 1020, 4)
        values = [scope.without([base]).any() for _ in range(2)]
    return _access(scope, f"strd{{c}} {', '.join(values)}, {operand}", base, offset)


def multiple_store(scope: Scope) -> Operation:
    if scope.chance(0.3) or len(scope.registers) < 6:
        base = scope.low().any()
        values = scope.low().without([base]).listed()
        if REGISTERS.index(base) < REGISTERS.index(values[0]) and scope.chance(0.5):
            values.insert(0, base)
        return _access(scope, f"stmia{{c}}.n {base}!, {braces(values)}", base, 0)
    base, update, mode = scope.any(), scope.rng.choice(["", "!"]), scope.rng.choice(["ia", "db"])
    # The hardener refuses a store that leaves it no two registers to borrow.
    spared = scope.without([base, "lr"]).some(2)
    values = scope.without([base, *spared] if update else spared).listed(2)
    text = f"stm{mode}{{c}}.w {base}{update}, {braces(values)}"
    return _access(scope, text, base, -4 * len(values) if mode == "db" else 0)


def float_list(scope: Scope) -> tuple[str, int]:
    """A list of FP registers, and its size in bytes."""
    bank, total, width = scope.rng.choice([("s", 32, 4), ("d", 16, 8)])
    count = scope.rng.choice([1, 2, 3, 4, total // 2, total])
    first = scope.rng.randint(0, total - count)
    return braces(f"{bank}{first + n}" for n in range(count)), count * width


def float_store(scope: Scope) -> Operation:
    base = scope.any()
    if scope.chance(0.6):
        offset = scope.edgy(-1020, 1020, 4)
        value = scope.rng.choice([f"s{scope.rng.randrange(32)}", f"d{scope.rng.randrange(16)}"])
        return _access(scope, f"vstr{{c}} {value}, [{base}, #{offset}]", base, offset)
    values, length = float_list(scope)
    mode, update = scope.rng.choice([("ia", ""), ("ia", "!"), ("db", "!")])
    text = f"vstm{mode}{{c}} {base}{update}, {values}"
    return _access(scope, text, base, -length if mode == "db" else 0)


def failing_exclusive(scope: Scope) -> Operation:
    base, status, value = scope.some(3)
    text = f"strex{scope.rng.choice(list(WIDTHS))}{{c}} {status}, {value}, [{base}]"
    return Operation(text, [*point(scope, base, 0), "clrex"], holds=(base,))


def frame_access(scope: Scope) -> Operation:
    if scope.frame < 64:
        return offset_store(scope)
    offset = scope.edgy(0, min(scope.frame - 8, 1020), 4)
    forms = [
        f"str{{c}}.n {scope.low().any()}, [sp, #{offset}]",
        f"str{scope.rng.choice(list(WIDTHS))}{{c}}.w {scope.any()}, [sp, #{offset + 3}]",
        f"strd{{c}} {scope.any()}, {scope.any()}, [sp, #{offset}]",
        f"stmia{{c}}.w sp, {braces(scope.listed(2))}",
        f"vstr{{c}} d{scope.rng.randrange(16)}, [sp, #{offset}]",
        f"ldr{{c}}.w {scope.any()}, [sp, #{offset}]",
    ]
    return Operation(scope.rng.choice(forms))


def computed_frame_store(scope: Scope) -> Operation:
    """Stack addresses differ between the images, so none stays in a register or is stored."""
    if scope.frame < 64:
        return indexed_store(scope)
    held, value = scope.some(2)
    if scope.chance(0.5):
        text = f"str{{c}}.w {_aliased(scope, held)}, [sp, {held}, lsl #2]"
        return Operation(text, [f"and.w {held}, {scope.any()}, #15"], holds=(held,))
    before = [f"addw {held}, sp, #{scope.edgy(0, scope.frame - 8, 4)}"]
    operand = scope.rng.choice([f"[{held}, #4]", f"[{held}, #4]!", f"[{held}], #4"])
    after = [f"sub.w {held}, sp, {held}"]
    return Operation(f"str{{c}}.w {value}, {operand}", before, after, (held,))


def load(scope: Scope) -> Operation:
    base = scope.any()
    return _access(scope, f"ldr{{c}}.w {scope.any()}, [{base}]", base, 0)


# These never hold a stack address in a register, so they can share an IT block.
PLAIN: list[Callable[[Scope], Operation]] = [
    *[arithmetic] * 4,
    *[narrow_arithmetic] * 3,
    narrow_store,
    offset_store,
    writeback,
    indexed_store,
    dual_store,
    multiple_store,
    float_store,
    failing_exclusive,
    frame_access,
    load,
]
