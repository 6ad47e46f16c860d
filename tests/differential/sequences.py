"""Random Thumb-2 functions that end, and whose results don't depend on where they are placed."""

from __future__ import annotations

import random
from dataclasses import replace

from differential import operations
from differential.thumb import (
    CONDITIONS,
    REGISTERS,
    Code,
    Scope,
    braces,
    constant,
    opposite,
    point,
    size,
)

HEADER = ".syntax unified\n.thumb\n"

# Every operation needs at most this many low registers.
LEAST_LOW = 4
DEEPEST = 2


def source(name: str, seed: int) -> str:
    """The assembly of one case and of the functions that it calls."""
    sequence = _Sequence(name, random.Random(seed))
    lines = [f'.section .text.{name}, "ax"', f".global {name}", *sequence.case()]
    return "\n".join([*lines, *sequence.callees, ""])


def _function(name: str, body: Code) -> Code:
    return [".balign 2", f".type {name}, %function", f"{name}:", *body, f".size {name}, . - {name}"]


class _Sequence:
    def __init__(self, name: str, rng: random.Random) -> None:
        self.name = name
        self.rng = rng
        self.callees: Code = []
        self.depth = 0

    def case(self) -> Code:
        """Loads every register, runs the body, and reports some: the others are free to use."""
        scope = Scope(self.rng, REGISTERS, self.rng.choice([0, 64, 64, 64, 200, 520, 1208]))
        live = list(REGISTERS) if scope.chance(0.5) else scope.listed(2)
        reported = scope.frame + 4 * len(live)
        body = [
            "push.w {r3-r11, lr}",
            f"subw sp, sp, #{scope.frame}",
            "mov r0, sp",
            f"movw r1, #{scope.frame}",
            *constant("r2", self.rng.getrandbits(32)),
            "bl sequence_begin",
            "vldmia r0!, {s0-s31}",
            "ldr r1, [r0], #4",
            "msr apsr_nzcvqg, r1",
            "ldmia r0, {r0-r12, lr}",
            *self.block(scope, self.rng.randint(2, 4)),
            f"push.w {braces(live)}",
            "mrs r2, apsr" if scope.chance(0.7) else "movs r2, #0",
            "mov r0, sp",
            f"movw r1, #{reported}",
            "vpush {s0-s31}",
            f"sub sp, #{reported % 8}",
            "bl sequence_end",
            f"addw sp, sp, #{reported + 128 + reported % 8}",
            "pop.w {r3-r11, pc}",
        ]
        return _function(self.name, body)

    def block(self, scope: Scope, count: int) -> Code:
        return [line for _ in range(count) for line in self.statement(scope)]

    def statement(self, scope: Scope) -> Code:
        if self.depth >= DEEPEST or len(scope.low().registers) <= LEAST_LOW or scope.chance(0.75):
            return self.straight(scope)
        kinds = [self.branch, self.branch, self.loop, self.literal, self.table, self.pushed]
        kinds += [self.dynamic, self.call, self.call, self.indirect_call]
        self.depth += 1
        code = self.rng.choice(kinds)(scope)
        self.depth -= 1
        return code

    def straight(self, scope: Scope) -> Code:
        roll = self.rng.random()
        if roll < 0.3:
            return self.it_block(scope)
        if roll < 0.35:
            return operations.computed_frame_store(scope).code()
        if roll < 0.39:
            return self.exclusive(scope)
        return self.rng.choice(operations.PLAIN)(scope).code()

    def filled(self, scope: Scope, limit: int) -> Code:
        """Code of exactly this size, but for alignment."""
        code: Code = []
        room = limit
        while True:
            kept = len(self.callees)
            more = self.statement(scope)
            if size(more) > room:
                del self.callees[kept:]
                return code + ["nop.n"] * (room // 2)
            code += more
            room -= size(more)

    def reach(self, scope: Scope, limit: int) -> Code:
        """What an instruction has to reach across. Long stretches are rarer, to bound the size."""
        at_edge = scope.chance(min(0.3, 40 / limit))
        return self.filled(scope, limit - self.rng.choice([0, 0, 2, 6]) if at_edge else 24)

    def it_block(self, scope: Scope) -> Code:
        condition = self.rng.choice(CONDITIONS)
        before: Code = []
        block: Code = []
        pattern = ""
        for _ in range(self.rng.randint(1, 4)):
            if len(scope.low().registers) < LEAST_LOW:
                break
            operation = self.rng.choice(operations.PLAIN)(scope)
            scope = scope.without(operation.holds)
            # All set-up precedes the block, so no earlier instruction may overwrite an address.
            if any(_mentions(line, r) for line in block for r in operation.holds):
                break
            pattern += self.rng.choice("te") if block else "t"
            before += operation.before
            block.append(operation.under(condition if pattern[-1] == "t" else opposite(condition)))
        return [*before, f"i{pattern} {condition}", *block]

    def exclusive(self, scope: Scope) -> Code:
        """It retries, since a tick may come between the load and the store."""
        status = scope.low().any()
        base, value = scope.without([status]).some(2)
        suffix = self.rng.choice(list(operations.WIDTHS))
        offset = 0 if suffix else scope.edgy(0, 1020, 4)
        operand = f"[{base}, #{offset}]" if offset else f"[{base}]"
        again, done = scope.label(), scope.label()
        return [
            *point(scope, base, offset),
            f"{again}:",
            f"ldrex{suffix} {value}, {operand}",
            f"add.w {value}, {value}, {scope.without([status]).any()}",
            f"strex{suffix} {status}, {value}, {operand}",
            f"cbz {status}, {done}",
            f"b.n {again}",
            f"{done}:",
        ]

    def branch(self, scope: Scope) -> Code:
        target, condition = scope.label(), self.rng.choice(CONDITIONS)
        tested = scope.low().any()
        zero = [f"and.w {tested}, {tested}, #1", f"{self.rng.choice(['cbz', 'cbnz'])} {tested},"]
        jump, limit = self.rng.choice(
            [
                (zero, 128),
                ([f"b{condition}.n"], 256),
                ([f"b{condition}.w"], 256),
                ([f"it {condition}", f"b{condition}.n"], 2048),
            ]
        )
        return [*jump[:-1], f"{jump[-1]} {target}", *self.reach(scope, limit), f"{target}:"]

    def loop(self, scope: Scope) -> Code:
        counter, top = scope.any(), scope.label()
        return [
            f"mov.w {counter}, #{self.rng.randint(1, 3)}",
            f"{top}:",
            *self.reach(scope.without([counter]), 248),
            f"subs.w {counter}, {counter}, #1",
            f"bne.n {top}",
        ]

    def literal(self, scope: Scope) -> Code:
        pool, past, low = scope.label(), scope.label(), scope.low().any()
        load, limit = self.rng.choice(
            [
                ([f"ldr.n {low}, {pool}"], 1020),
                ([f"{self.rng.choice(['ldr', 'ldrsh', 'ldrb'])}.w {scope.any()}, {pool}"], 4092),
                ([f"ldrd {', '.join(scope.some(2))}, {pool}"], 1020),
                ([f"vldr s{self.rng.randrange(32)}, {pool}"], 1020),
                ([f"vldr d{self.rng.randrange(16)}, {pool}"], 1020),
                ([f"adr.n {low}, {pool}", f"ldr.n {low}, [{low}, #4]"], 1018),
            ]
        )
        words = [f".word {self.rng.getrandbits(32)}" for _ in range(2)]
        data = [f"b.n {past}", ".balign 4", f"{pool}:", *words, f"{past}:"]
        if ".n" not in load[0] and scope.chance(0.3):
            return [*data, *self.reach(scope, limit - 12), *load]
        return [*load, *self.reach(scope, limit - 4), *data]

    def table(self, scope: Scope) -> Code:
        index, base = scope.some(2)
        start, done = scope.label(), scope.label()
        arms = [scope.label() for _ in range(4)]
        code = [f"and.w {index}, {index}, #3"]
        if scope.chance(0.7):
            code = [f"and.w {index}, {index}, #7", f"cmp.w {index}, #3", f"bhi.w {done}"]
        kind = self.rng.choice(["tbb", "tbb", "tbh", "ldr"])
        # A bound that the hardener adds may use the flags, as the compiler's own would have.
        enter = [f"cmp.w {index}, #2"]
        if kind == "ldr":
            code += [f"adr.w {base}, {start}", f"ldr.w pc, [{base}, {index}, lsl #2]", ".balign 4"]
            entries = [f".word {arm} + 1" for arm in arms]
            enter.append(f"mov.w {base}, #0")
        else:
            code.append(f"tbb [pc, {index}]" if kind == "tbb" else f"tbh [pc, {index}, lsl #1]")
            entries = [
                f"{'.byte' if kind == 'tbb' else '.hword'} ({a} - {start}) / 2" for a in arms
            ]
        code += [f"{start}:", *entries]
        for arm in arms:
            body = self.reach(scope, 164 - size(enter))
            code += [f"{arm}:", *enter, *body, f"b.w {done}"]
        return [*code, f"{done}:"]

    def pushed(self, scope: Scope) -> Code:
        values, low, one = scope.listed(2), scope.low().listed(), scope.any()
        floats, length = operations.float_list(scope)
        push, pop, length = self.rng.choice(
            [
                (f"push.w {braces(values)}", f"pop.w {braces(values)}", 4 * len(values)),
                (f"push.n {braces(low)}", f"pop.n {braces(low)}", 4 * len(low)),
                (f"str.w {one}, [sp, #-4]!", f"ldr.w {scope.any()}, [sp], #4", 4),
                (f"strd {one}, {low[0]}, [sp, #-8]!", f"ldrd {', '.join(values[:2])}, [sp], #8", 8),
                (f"vpush {floats}", f"vpop {floats}", length),
            ]
        )
        return [push, *self.block(replace(scope, frame=scope.frame + length), 2), pop]

    def dynamic(self, scope: Scope) -> Code:
        """What `alloca` compiles to. It needs a frame of its own, and gets a function for it."""
        if not {"r7", "lr"} <= set(scope.registers):
            return self.straight(scope)
        inner = replace(scope.without(["r7"]), frame=0)
        amount, value = inner.some(2)
        body = [
            "push.n {r7, lr}",
            "mov.w lr, #1",
            "mov.n r7, sp",
            f"and.w {amount}, {amount}, #0xf8",
            f"add.w {amount}, {amount}, #8",
            f"sub.w sp, sp, {amount}",
            f"str.w {value}, [sp, #4]",
            *self.straight(inner),
            *self.straight(inner),
            f"ldr.w {inner.any()}, [sp, #4]",
            "mov.n sp, r7",
            "pop.n {r7, pc}",
        ]
        return [f"bl {self.callee(body)}", "mov.w lr, #2"]

    def callee(self, body: Code) -> str:
        name = f"{self.name}_{self.rng.getrandbits(32):x}"
        self.callees += _function(name, body)
        return name

    def returning(self, scope: Scope) -> Code:
        """A function's body. It keeps no convention but to leave the scope's registers defined."""
        leaf = replace(scope.without(["lr"]), frame=0)
        condition = self.rng.choice(CONDITIONS)
        saved = leaf.listed()
        enter, leave, inner = self.rng.choice(
            [
                ([], "bx{}.n lr", leaf),
                ([f"push.w {braces([*saved, 'lr'])}"], f"pop{{}}.w {braces([*saved, 'pc'])}", None),
                (["str.w lr, [sp, #-8]!"], "ldr{}.w pc, [sp], #8", None),
            ]
        )
        if inner is None:
            enter, inner = [*enter, "mov.w lr, #3"], replace(scope, frame=0)
        code = [*enter, *self.block(inner, 2)]
        if scope.chance(0.4):
            code += [f"it {condition}", leave.replace("{}", condition), *self.block(inner, 1)]
        if scope.chance(0.7):
            return [*code, leave.replace("{}", "")]
        restore = [leave.replace("{}", "").replace("pc", "lr")] if enter else []
        return [*code, *restore, f"b.w {self.callee([*self.straight(leaf), 'bx.n lr'])}"]

    def call(self, scope: Scope) -> Code:
        """Every register and flag is live across it, as after -fipa-ra or outlining."""
        if "lr" not in scope.registers:
            return self.straight(scope)
        condition = self.rng.choice(["", "", *self.rng.sample(CONDITIONS, 1)])
        call = [f"bl{condition} {self.callee(self.returning(scope))}", "mov.w lr, #4"]
        return [f"it {condition}", *call] if condition else call

    def indirect_call(self, scope: Scope) -> Code:
        """It keeps the procedure call standard: only r0 to r3 go in, and r0 and r1 come out."""
        if not {*REGISTERS[:4], "r12", "lr"} <= set(scope.registers):
            return self.straight(scope)
        inner = Scope(self.rng, REGISTERS[:4])
        flags = ["uadd8 r0, r0, r1", "cmp.w r0, r1"]
        name = self.callee([*flags, *self.block(inner, 2), "bx.n lr"])
        target = scope.without(inner.registers).any()
        return [
            f"movw {target}, #:lower16:{name}",
            f"movt {target}, #:upper16:{name}",
            f"blx.n {target}",
            *(f"mov.w {register}, #5" for register in ("r2", "r3", "r12", "lr", target)),
            *flags,
        ]


def _mentions(instruction: str, register: str) -> bool:
    return register in instruction.translate(str.maketrans("[]{},!", "      ")).split()
