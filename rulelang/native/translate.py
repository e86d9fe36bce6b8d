"""Translate a primitive from its Python source into a routine.

A primitive takes integers, and perhaps first the table `t`. It may use:

- integer locals, which are 64 bits wide. `>>` is for values that are not negative, and a result
  that is meant to wrap is masked with `& WORD`;
- `if`, `while`, `for ... in range(...)` with a constant step, `break`, `continue`, `return`;
- plain, tuple and augmented assignment; arithmetic, comparisons, `and`, `or`, `not`, `if`-`else`;
- `min`, `max`, `abs`, `int`, its module's integer constants, and other primitives (no recursion);
- `t.constant`, `t.column[index]` and the table's routines.
"""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
from collections.abc import Callable
from typing import Any

from rulelang.lower.builder import Builder, straighten
from rulelang.lower.folding import ONE, ZERO, known, negate, op, read, select
from rulelang.runtime.ir import Block, Column, Const, Expr, Routine, Var
from rulelang.runtime.machine import Machine

INTRINSICS = {name: Routine(name) for name in ("save", "restore", "keep", "revert")}
"""Written directly in LLVM's language."""

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
}
_MIRRORED: dict[type, str] = {ast.Gt: "<", ast.GtE: "<="}


@functools.cache
def _definitions(filename: str) -> dict[str, ast.FunctionDef]:
    module = ast.parse("".join(linecache.getlines(filename)))
    return {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}


def translate(function: Callable[..., Any], machine: Machine) -> Routine:
    filename = inspect.getfile(function)
    if function.__name__ not in _definitions(filename):
        raise OSError(f"the source of {function.__name__} is not installed")
    return _Translator(function, machine).routine(_definitions(filename)[function.__name__])


class _Translator:
    def __init__(self, function: Callable[..., Any], machine: Machine) -> None:
        self.function = function
        self.machine = machine
        self.b = Builder(Routine(function.__name__))
        self.locals: dict[str, Var] = {}
        self.loops: list[tuple[Block, Block]] = []
        self.among_calls = False

    def routine(self, definition: ast.FunctionDef) -> Routine:
        names = [argument.arg for argument in definition.args.args if argument.arg != "t"]
        self.b.routine.parameters = tuple(map(self.local, names))
        for node in ast.walk(definition):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.local(node.id)
        self.body(definition.body)
        straighten(self.b.routine)
        return self.b.routine

    def unsupported(self, node: ast.AST) -> SyntaxError:
        return SyntaxError(
            f"{self.function.__name__}: a primitive cannot use `{ast.unparse(node)}`"
        )

    def local(self, name: str) -> Var:
        if name not in self.locals:
            self.locals[name] = self.b.var()
        return self.locals[name]

    def body(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        b = self.b
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        self.among_calls = any(isinstance(n, ast.Call) for part in parts for n in ast.walk(part))
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.value(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                found = [b.copy(self.value(value)) for value in values]
                for target, result in zip(targets, found, strict=True):
                    self.store(target, result)
            case ast.Assign(targets, value):
                result = b.copy(self.value(value))
                for target in targets:
                    self.store(target, result)
            case ast.AnnAssign(target, _, value) if value:
                self.store(target, self.value(value))
            case ast.AugAssign(ast.Subscript(cells, index), operator, value):
                column, at = self.column(cells), b.copy(self.value(index))
                before = b.copy(read(column, at))
                b.write(column, at, op(_OPERATORS[type(operator)], before, self.value(value)))
            case ast.AugAssign(ast.Name(name), operator, value):
                var = self.locals[name]
                b.assign(var, op(_OPERATORS[type(operator)], var, self.value(value)))
            case ast.If(test, body, otherwise):
                self.branches(self.value(test), body, otherwise)
            case ast.While(test, body, []):
                again, after = b.enter(), Block()
                b.unless(self.value(test), after)
                self.loop(body, again, after)
                b.jump(again, after)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), args), body, []):
                self.count(self.locals[name], [b.copy(self.value(arg)) for arg in args], body)
            case ast.Continue() | ast.Break():
                b.jump(self.loops[-1][isinstance(node, ast.Break)])
            case ast.Return(value):
                b.give(self.value(value) if value else 0)
            case _:
                raise self.unsupported(node)

    def branches(self, test: Expr, body: list[ast.stmt], otherwise: list[ast.stmt]) -> None:
        if isinstance(test, Const):
            return self.body(body if test.value else otherwise)
        second, after = Block(), Block()
        self.b.unless(test, second)
        self.body(body)
        self.b.jump(after, second)
        self.body(otherwise)
        self.b.enter(after)

    def loop(self, body: list[ast.stmt], onward: Block, after: Block) -> None:
        self.loops.append((onward, after))
        self.body(body)
        self.loops.pop()

    def count(self, var: Var, args: list[Expr], body: list[ast.stmt]) -> None:
        b, onward, after = self.b, Block(), Block()
        start, stop, step = [*([ZERO] if len(args) == 1 else []), *args, ONE][:3]
        if not known(step):
            raise SyntaxError(f"{self.function.__name__}: a range needs a constant step")
        counter, again = b.var(start), b.enter()
        b.unless(
            op("<", counter, stop) if (known(step) or 0) > 0 else op("<", stop, counter), after
        )
        b.assign(var, counter)
        self.loop(body, onward, after)
        b.enter(onward)
        b.assign(counter, op("+", counter, step))
        b.jump(again, after)

    def store(self, target: ast.expr, value: Expr) -> None:
        match target:
            case ast.Name(name):
                self.b.assign(self.locals[name], value)
            case ast.Subscript(cells, index):
                self.b.write(self.column(cells), self.value(index), value)
            case _:
                raise self.unsupported(target)

    def column(self, node: ast.expr) -> Column:
        match node:
            case ast.Attribute(ast.Name("t"), name):
                return self.machine.columns[name]
        raise self.unsupported(node)

    def named(self, node: ast.expr) -> Any:
        """What a global name, or a module's attribute, stands for."""
        match node:
            case ast.Name(name) if name in self.function.__globals__:
                return self.function.__globals__[name]
            case ast.Attribute(module, name):
                return getattr(self.named(module), name)
        raise self.unsupported(node)

    def value(self, node: ast.expr) -> Expr:
        b = self.b
        match node:
            case ast.Constant(int(number)):
                return Const(int(number))
            case ast.Name(name) if name in self.locals:
                return self.locals[name]
            case ast.Attribute(ast.Name("t"), name):
                return Const(int(self.machine.constants[name]))
            case ast.Name() | ast.Attribute():
                return Const(int(self.named(node)))
            case ast.Subscript(cells, index):
                found = read(self.column(cells), self.value(index))
                # A call later in the statement may change the cell.
                return b.copy(found) if self.among_calls else found
            case ast.BinOp(left, operator, right):
                return op(_OPERATORS[type(operator)], self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return negate(self.value(operand))
            case ast.UnaryOp(ast.USub() | ast.Invert() as operator, operand):
                return op("-", -isinstance(operator, ast.Invert), self.value(operand))
            case ast.IfExp(test, yes, no):
                return b.choose(self.value(test), lambda: self.value(yes), lambda: self.value(no))
            case ast.BoolOp(operator, [first, *rest]):
                found = self.value(first)
                tail = ast.BoolOp(operator, rest) if rest[1:] else rest[0]
                if isinstance(operator, ast.And):
                    return b.choose(found, lambda: self.value(tail), lambda: ZERO)
                return b.choose(found, lambda: found, lambda: self.value(tail))
            case ast.Compare(first, operators, others):
                return self.comparison(self.value(first), operators, others)
            case ast.Call(callee, args, []):
                values = [
                    self.value(a) for a in args if not (isinstance(a, ast.Name) and a.id == "t")
                ]
                return self.call(callee, values)
        raise self.unsupported(node)

    def comparison(self, left: Expr, operators: list[ast.cmpop], others: list[ast.expr]) -> Expr:
        kind = type(operators[0])
        if kind in (ast.In, ast.NotIn) and isinstance(others[0], ast.Tuple) and not others[1:]:
            tests = [op("==", left, self.value(item)) for item in others[0].elts]
            found = functools.reduce(lambda a, b: op("|", a, b), tests)
            return found if kind is ast.In else negate(found)
        right = self.value(others[0])
        test = (
            op(_MIRRORED[kind], right, left)
            if kind in _MIRRORED
            else op(_OPERATORS[kind], left, right)
        )
        if not others[1:]:
            return test
        return self.b.choose(
            test, lambda: self.comparison(right, operators[1:], others[1:]), lambda: ZERO
        )

    def call(self, callee: ast.expr, args: list[Expr]) -> Expr:
        match callee:
            case ast.Name("int"):
                return args[0]
            case ast.Name("abs"):
                return select(op("<", args[0], 0), op("-", 0, args[0]), args[0])
            case ast.Name("min"):
                return functools.reduce(lambda a, b: select(op("<", b, a), b, a), args)
            case ast.Name("max"):
                return functools.reduce(lambda a, b: select(op("<", a, b), b, a), args)
            case ast.Attribute(ast.Name("t"), name):
                routines = INTRINSICS | self.machine.program.routines
                return self.b.call(routines[name], *args)
        return self.b.call(self.named(callee), *args)
