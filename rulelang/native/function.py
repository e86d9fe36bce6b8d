"""Write one routine as an LLVM function.

The code cannot leave its memory: every index is clamped to its column, whatever the state holds,
and LLVM drops the clamps that it can prove idle. What an author can get wrong has already been
made an explicit fault, so a clamp never changes a result.
"""

from __future__ import annotations

from rulelang.native.rows import Row, row_in
from rulelang.native.symbols import Symbols
from rulelang.runtime import ir
from rulelang.runtime.ir import (
    ITEM_BYTES,
    Assign,
    Block,
    Call,
    Column,
    Const,
    Expr,
    Op,
    Read,
    Routine,
    Tell,
    Var,
    Write,
)

_PLAIN = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor"}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle"}
_OBSERVED = Op("observed", ())


def _targets(block: Block) -> tuple[Block, ...]:
    unobserved = block.exit.kind == "branch" and block.exit.values == (_OBSERVED,)
    return block.exit.targets[1:] if unobserved else block.exit.targets


def _laid_out(entry: Block) -> list[Block]:
    """Quick code keeps this order: each block runs on into its first target, and faults go last."""
    found: dict[Block, None] = {}
    waiting = [entry]
    while waiting:
        if (block := waiting.pop()) not in found:
            found[block] = None
            waiting += reversed(_targets(block))
    return sorted(found, key=lambda block: block is not entry and block.exit.kind == "fail")


class Function:
    def __init__(self, module: Symbols, routine: Routine) -> None:
        self.module = module
        self.routine = routine
        self.lines: list[str] = []
        self.current: dict[Var, str] = {}
        """What each variable holds at this point of the block."""

    def text(self, name: str, is_primitive: bool) -> str:
        blocks = _laid_out(self.routine.entry)
        self.labels = {block: f"b{number}" for number, block in enumerate(blocks)}
        self.stored = {var: None for block in blocks for var in _carried_into(block)}
        for var in self.stored:
            self.lines.append(f"%v{var.number} = alloca {self.type(var)}")
            self.lines.append(f"store {self.type(var)} 0, ptr %v{var.number}")
        for parameter in self.routine.parameters:
            self.assign(parameter, f"%a{parameter.number}")
        self.lines.append("br label %b0")
        for block in blocks:
            self.block(block)
        parameters = [
            "ptr noalias align 64 %m",
            *(f"i64 %a{p.number}" for p in self.routine.parameters),
        ]
        # A function for each routine compiles several times faster than one for the whole game.
        manner = "nounwind" if is_primitive or len(blocks) < 4 else "nounwind noinline"
        return (
            f"define internal i64 @{name}({', '.join(parameters)}) {manner} {{\n"
            + "\n".join(self.lines)
            + "\n}"
        )

    def type(self, value: Expr) -> str:
        return self.module.set_type if value.wide else "i64"

    def emit(self, operation: str) -> str:
        name = f"%r{len(self.lines)}"
        self.lines.append(f"{name} = {operation}")
        return name

    def assign(self, var: Var, value: str) -> None:
        self.current[var] = value
        if var in self.stored:
            self.lines.append(f"store {self.type(var)} {value}, ptr %v{var.number}")

    def block(self, block: Block) -> None:
        self.lines.append(f"{self.labels[block]}:")
        self.current = {}
        for instruction in block.instructions:
            if isinstance(instruction, Assign):
                self.assign(instruction.var, self.value(instruction.value))
            elif isinstance(instruction, Write):
                self.write(
                    instruction.column,
                    instruction.at,
                    self.value(instruction.value),
                    instruction.value.wide,
                )
            elif isinstance(instruction, Call):
                args = ", ".join(
                    ["ptr %m", *(f"i64 {self.value(arg)}" for arg in instruction.args)]
                )
                self.assign(
                    instruction.var,
                    self.emit(f"call i64 @{self.module.function(instruction.callee)}({args})"),
                )
            else:
                self.assign(instruction.var, "0")
        self.exit(block)

    def exit(self, block: Block) -> None:
        exit, columns = block.exit, self.module.machine.columns
        labels = [f"label %{self.labels[target]}" for target in _targets(block)]
        if len(labels) == 1:
            self.lines.append(f"br {labels[0]}")
        elif exit.kind == "return":
            self.lines.append(f"ret i64 {self.value(exit.values[0])}")
        elif exit.kind == "fail":
            for index, value in enumerate((Const(exit.number), *exit.values)):
                self.write(columns["fault"], Const(index), self.value(value))
            self.lines.append(f"ret i64 {ir.FAULT}")
        elif exit.kind == "switch":
            cases = " ".join(f"i64 {n}, {label}" for n, label in enumerate(labels[:-1]))
            self.lines.append(f"switch i64 {self.value(exit.values[0])}, {labels[-1]} [{cases}]")
        else:
            if exit.kind == "spend":
                cost = Op("*", (exit.values[0], Const(exit.number)))
                left = self.value(Op("-", (Read(columns["fuel"], Const(0)), cost)))
                self.write(columns["fuel"], Const(0), left)
                test = self.emit(f"icmp sge i64 {left}, 0")
            else:
                test = self.test(exit.values[0])
            likely = ", !prof !1" if exit.targets[1].exit.kind == "fail" else ""
            self.lines.append(f"br i1 {test}, {labels[0]}, {labels[1]}{likely}")

    def address(self, column: Column, at: Expr, wide: bool) -> str | None:
        item = ITEM_BYTES[column.code]
        last = column.size - (self.module.machine.program.layout.set_bytes // item if wide else 1)
        if last < 0:
            return None
        fixed = column.area == "fixed"
        base, start = (
            (self.module.table(column), 0)
            if fixed
            else ("%m", self.module.machine.placement.offsets[column])
        )
        if isinstance(at, Const):
            start += item * max(0, min(at.value, last))
            return self.emit(f"getelementptr inbounds i8, ptr {base}, i64 {start}")
        index = self.emit(f"call i64 @llvm.umin.i64(i64 {self.value(at)}, i64 {last})")
        first = self.emit(f"getelementptr inbounds i8, ptr {base}, i64 {start}")
        return self.emit(f"getelementptr inbounds i{8 * item}, ptr {first}, i64 {index}")

    def write(self, column: Column, at: Expr, value: str, wide: bool = False) -> None:
        item = ITEM_BYTES[column.code]
        if address := self.address(column, at, wide):
            type = self.module.set_type if wide else f"i{8 * item}"
            value = value if wide or item == 8 else self.emit(f"trunc i64 {value} to {type}")
            self.lines.append(
                f"store {type} {value}, ptr {address}, align {item}, {self.module.tag(column)}"
            )

    def read(self, read: Read) -> str:
        column, item = read.column, ITEM_BYTES[read.column.code]
        address = self.address(column, read.at, read.wide)
        if address is None:
            return "0"
        type = self.module.set_type if read.wide else f"i{8 * item}"
        word = self.emit(f"load {type}, ptr {address}, align {item}, {self.module.tag(column)}")
        extend = "zext" if column.code.isupper() or column.sure else "sext"
        return word if read.wide or item == 8 else self.emit(f"{extend} {type} {word} to i64")

    def test(self, value: Expr) -> str:
        if isinstance(value, Op) and value.name in _COMPARISONS:
            left, right = map(self.value, value.args)
            return self.emit(
                f"icmp {_COMPARISONS[value.name]} {self.type(value.args[0])} {left}, {right}"
            )
        return self.emit(f"icmp ne i64 {self.value(value)}, 0")

    def value(self, value: Expr) -> str:
        if isinstance(value, Const):
            bits = int(self.type(value)[1:])
            return (
                f"u0x{value.value % (1 << bits):X}"
                if value.value >> 63 > 0 or bits > 64
                else str(value.value)
            )
        if isinstance(value, Var):
            if value not in self.current:
                self.current[value] = self.emit(f"load {self.type(value)}, ptr %v{value.number}")
            return self.current[value]
        if isinstance(value, Read):
            return self.read(value)
        if value.name in _COMPARISONS:
            return self.emit(f"zext i1 {self.test(value)} to i64")
        if value.name == "observed":
            return "0"
        if value.name == "|" and (row := row_in(value)):
            return self.row(row, self.type(value))
        if value.name == "select":
            test, type = self.test(value.args[0]), self.type(value)
            return self.select(test, type, self.value(value.args[1]), self.value(value.args[2]))
        type, args = (
            self.type(value if value.name == "single" else value.args[0]),
            [self.value(a) for a in value.args],
        )
        if value.name in _PLAIN:
            return self.emit(f"{_PLAIN[value.name]} {type} {args[0]}, {args[1]}")
        if value.name in ("//", "%"):
            return self.division(value.name, *args)
        return self.on_bits(value.name, type, args)

    def row(self, row: Row, type: str) -> str:
        """In parts that fill a register. The last may overlap the one before."""
        first, end = (row.among & -row.among).bit_length() - 1, row.among.bit_length()
        count = 8 if end - first >= 8 else 4
        vector, found = f"<{count} x i32>", "0"

        def side(of: Column | int, start: int) -> str:
            if isinstance(of, int):
                return f"<{', '.join([f'i32 {of}'] * count)}>"
            address = self.address(of, Const(start), False)
            return self.emit(f"load {vector}, ptr {address}, align 4, {self.module.tag(of)}")

        for start in (min(start, end - count) for start in range(first, end, count)):
            left, right = (side(of, start) for of in row.sides)
            passed = self.emit(f"icmp {_COMPARISONS[row.comparison]} {vector} {left}, {right}")
            bits = self.emit(f"bitcast <{count} x i1> {passed} to i{count}")
            bits = self.emit(f"shl {type} {self.emit(f'zext i{count} {bits} to {type}')}, {start}")
            found = self.emit(f"or {type} {found}, {bits}")
        return self.emit(f"and {type} {found}, {row.among}")

    def select(self, test: str, type: str, yes: str, no: str) -> str:
        return self.emit(f"select i1 {test}, {type} {yes}, {type} {no}")

    def division(self, name: str, amount: str, divisor: str) -> str:
        """Rounds down, as Python does, and never traps."""
        emit = self.emit
        divisor = self.select(emit(f"icmp eq i64 {divisor}, 0"), "i64", "1", divisor)
        amount = self.select(emit(f"icmp eq i64 {amount}, {-(2**63)}"), "i64", "0", amount)
        rest = emit(f"srem i64 {amount}, {divisor}")
        unlike = emit(f"icmp slt i64 {emit(f'xor i64 {rest}, {divisor}')}, 0")
        adjust = emit(f"and i1 {unlike}, {emit(f'icmp ne i64 {rest}, 0')}")
        if name == "%":
            return emit(f"add i64 {rest}, {self.select(adjust, 'i64', divisor, '0')}")
        return emit(
            f"sub i64 {emit(f'sdiv i64 {amount}, {divisor}')}, {emit(f'zext i1 {adjust} to i64')}"
        )

    def shift(self, direction: str, type: str, bits: str, by: str) -> str:
        """Gives 0 for a shift that is negative or wider than the type."""
        inside = self.emit(f"icmp ult i64 {by}, {type[1:]}")
        by = by if type == "i64" else self.emit(f"zext i64 {by} to {type}")
        return self.select(inside, type, self.emit(f"{direction} {type} {bits}, {by}"), "0")

    def narrow(self, type: str, value: str) -> str:
        return value if type == "i64" else self.emit(f"trunc {type} {value} to i64")

    def on_bits(self, name: str, type: str, args: list[str]) -> str:
        emit, bits = self.emit, args[0]
        match name:
            case "<<" | ">>":
                return self.shift("shl" if name == "<<" else "lshr", type, *args)
            case "without":
                return emit(f"and {type} {bits}, {emit(f'xor {type} {args[1]}, -1')}")
            case "single":
                return self.shift("shl", type, "1", args[0])
            case "member":
                return emit(f"and i64 {self.narrow(type, self.shift('lshr', type, *args))}, 1")
            case "size":
                return self.narrow(type, emit(f"call {type} @llvm.ctpop.{type}({type} {bits})"))
            case "nth":
                return emit(f"call i64 @nth.{type}({type} {bits}, i64 {args[1]})")
        count = "cttz" if name == "first" else "ctlz"
        zeros = self.narrow(
            type, emit(f"call {type} @llvm.{count}.{type}({type} {bits}, i1 false)")
        )
        if name == "last":
            return emit(f"sub i64 {int(type[1:]) - 1}, {zeros}")
        return self.select(emit(f"icmp eq {type} {bits}, 0"), "i64", "-1", zeros)


def _carried_into(block: Block) -> list[Var]:
    """The variables that the block reads before it sets them. Only those need a place in memory."""
    carried, assigned = [], set[Var]()
    for instruction in block.instructions:
        if not isinstance(instruction, Tell):
            carried += [var for var in ir.variables(ir.inputs(instruction)) if var not in assigned]
        if not isinstance(instruction, Write):
            assigned.add(instruction.var)
    return carried + [var for var in ir.variables(block.exit.values) if var not in assigned]
