"""The syntax tree. Two trees are equal when they differ only in layout."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from attrs import field, fields, frozen

from rulelang.problems import NOWHERE, Span


@frozen
class Node:
    span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)


@frozen
class Name(Node):
    text: str


@frozen
class Literal(Node):
    """A number, or words in quotes."""

    value: int | str


@frozen
class Operation(Node):
    """An operator with its operands; also `if`, `to` (a range), `list`, `index` and `can`."""

    operator: str
    operands: tuple[Expression, ...]


@frozen
class Attribute(Node):
    """`base.name`"""

    base: Expression
    name: Name


@frozen
class Argument(Node):
    """`name: value`, `name = value`, or the value alone"""

    name: Name | None
    value: Expression


@frozen
class Call(Node):
    name: Name
    arguments: tuple[Argument, ...]


@frozen
class Binder(Node):
    """`target in source from start where condition`; a parameter may be the target alone."""

    target: Expression
    source: Expression | None
    start: Expression | None = None
    condition: Expression | None = None


@frozen
class Each(Node):
    """`value for each binder`, or one binder alone"""

    value: Expression | None
    binders: tuple[Binder, ...]


@frozen
class Template(Node):
    """`"Words with {values} in them."`"""

    parts: tuple[str | Expression, ...]


Expression: TypeAlias = Name | Literal | Operation | Attribute | Call | Each | Template


@frozen
class Phrase(Node):
    """A keyword and what goes with it: a simple statement, a trait, a scenario line."""

    word: str
    operands: tuple[Expression | None, ...] = ()
    body: tuple[Statement, ...] = ()


@frozen
class Move(Node):
    """`move what to where`, or `move amount pattern from what to where`"""

    what: Expression
    where: Expression
    under: bool
    facing: Expression | None
    amount: Phrase | None = None
    at_random: bool = False
    pattern: Expression | None = None


@frozen
class If(Node):
    """Its branches are the phrases `if`, `else if` and `else`."""

    branches: tuple[Phrase, ...]


@frozen
class ForEach(Node):
    binder: Binder
    at_once: bool
    body: tuple[Statement, ...] = ()


@frozen
class Ask(Node):
    """`who takes offers`, `who may take offers` or `who chooses choice`"""

    who: Expression
    prompt: Template | None
    offers: tuple[Call, ...] = ()
    choice: Binder | None = None
    optional: bool = False
    repeatedly: bool = False


Statement: TypeAlias = Phrase | Move | If | ForEach | Ask


@frozen
class Row(Node):
    cells: tuple[Name, ...]


@frozen
class Declaration(Node):
    """A line at the left edge, with all that is indented under it.

    `word` is its keyword. The grammar says which of the other fields each keyword fills.
    """

    word: str
    names: tuple[Name, ...] = ()
    value: Expression | None = None
    traits: tuple[Phrase, ...] = ()
    parameters: tuple[Binder, ...] = ()
    arguments: tuple[Argument, ...] = ()
    condition: Expression | None = None
    table: tuple[Row, ...] = ()
    body: tuple[Statement, ...] = ()
    replaces: bool = False

    @property
    def name(self) -> Name:
        return self.names[0]

    def trait(self, word: str) -> Phrase | None:
        return next((trait for trait in self.traits if trait.word == word), None)

    def operand(self, word: str) -> Expression | None:
        """What goes with one of the traits, if it is there."""
        trait = self.trait(word)
        return trait.operands[0] if trait and trait.operands else None


def walk(tree: Node | tuple[Node, ...]) -> Iterator[tuple[Node, int]]:
    """Every node, with how many nodes deep it lies, found without recursion."""
    waiting: list[tuple[Any, int]] = [(tree, 1)]
    while waiting:
        part, depth = waiting.pop()
        if isinstance(part, Node):
            yield part, depth
            waiting += [(getattr(part, f.name), depth + 1) for f in fields(type(part))[1:]]
        elif isinstance(part, tuple):
            waiting += [(item, depth) for item in part]
