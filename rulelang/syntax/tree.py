"""The syntax tree. Two trees are equal when they differ only in layout."""

from __future__ import annotations

import typing
from collections.abc import Iterator
from typing import Any, TypeAlias

from attrs import field, fields, frozen

from rulelang.problems import NOWHERE, Source, Span


@frozen(eq=False, repr=False, slots=False)
class Node:
    span: Span = field(default=NOWHERE, eq=False, kw_only=True)

    def _parts(self) -> tuple[object, ...]:
        """One set of methods serves all nodes: making them for each would slow every start."""
        return type(self).__name__, *(getattr(self, f.name) for f in fields(type(self))[1:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        return repr(self._parts())


@frozen(eq=False, repr=False, slots=False)
class Name(Node):
    text: str


@frozen(eq=False, repr=False, slots=False)
class Literal(Node):
    """A number, or words in quotes."""

    value: int | str


@frozen(eq=False, repr=False, slots=False)
class Operation(Node):
    """An operator with its operands; also `if`, `to` (a range), `list`, `index` and `can`."""

    operator: str
    operands: tuple[Expression, ...]


@frozen(eq=False, repr=False, slots=False)
class Attribute(Node):
    """`base.name`"""

    base: Expression
    name: Name


@frozen(eq=False, repr=False, slots=False)
class Argument(Node):
    """`name: value`, `name = value`, or the value alone"""

    name: Name | None
    value: Expression


@frozen(eq=False, repr=False, slots=False)
class Call(Node):
    name: Name
    arguments: tuple[Argument, ...]


@frozen(eq=False, repr=False, slots=False)
class Binder(Node):
    """`target in source from start where condition`; a parameter may be the target alone."""

    target: Expression
    source: Expression | None
    start: Expression | None = None
    condition: Expression | None = None


@frozen(eq=False, repr=False, slots=False)
class Each(Node):
    """`value for each binder`, or one binder alone"""

    value: Expression | None
    binders: tuple[Binder, ...]


@frozen(eq=False, repr=False, slots=False)
class Template(Node):
    """`"Words with {values} in them."`"""

    parts: tuple[str | Expression, ...]


Expression: TypeAlias = Name | Literal | Operation | Attribute | Call | Each | Template


@frozen(eq=False, repr=False, slots=False)
class Trait(Node):
    """A keyword of a declaration, and what goes with it: `face up`, `3 copies`."""

    word: str
    operands: tuple[Expression | None, ...] = ()


# Statements


@frozen(eq=False, repr=False, slots=False)
class Let(Node):
    name: Name
    value: Expression


@frozen(eq=False, repr=False, slots=False)
class Set(Node):
    target: Expression
    value: Expression


@frozen(eq=False, repr=False, slots=False)
class Add(Node):
    amount: Expression
    target: Expression
    subtracts: bool = False


@frozen(eq=False, repr=False, slots=False)
class Move(Node):
    """`move what to where`, or `move amount pattern from what to where`"""

    what: Expression
    where: Expression
    under: bool
    facing: Expression | None
    takes: typing.Literal["these", "exactly", "up to", "all"] = "these"
    amount: Expression | None = None
    at_random: bool = False
    pattern: Expression | None = None
    from_anywhere: bool = False
    """With no `from`, `what` is the pattern."""


@frozen(eq=False, repr=False, slots=False)
class Deal(Node):
    """`deal amount pattern from source to each player.zone`"""

    takes: typing.Literal["exactly", "up to", "all"]
    amount: Expression | None
    pattern: Expression | None
    source: Expression | None
    zone: Name | None


@frozen(eq=False, repr=False, slots=False)
class Arrange(Node):
    board: Expression
    picture: tuple[Row, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class Shuffle(Node):
    zone: Expression


@frozen(eq=False, repr=False, slots=False)
class Roll(Node):
    dice: tuple[Expression, ...]


@frozen(eq=False, repr=False, slots=False)
class Show(Node):
    pieces: Expression
    audience: Expression | None


@frozen(eq=False, repr=False, slots=False)
class Say(Node):
    words: Template
    audience: Expression | None = None


@frozen(eq=False, repr=False, slots=False)
class Secretly(Node):
    body: tuple[Statement, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class Branch(Node):
    word: typing.Literal["if", "else if", "else"]
    test: Expression | None = None
    body: tuple[Statement, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class If(Node):
    branches: tuple[Branch, ...]


@frozen(eq=False, repr=False, slots=False)
class Repeat(Node):
    times: Expression | None
    body: tuple[Statement, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class While(Node):
    test: Expression
    body: tuple[Statement, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class ForEach(Node):
    binder: Binder
    at_once: bool
    body: tuple[Statement, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class Ask(Node):
    """`who takes offers`, `who may take offers` or `who chooses choice`"""

    who: Expression
    prompt: Template | None
    offers: tuple[Call, ...] = ()
    choice: Binder | None = None
    optional: bool = False
    repeatedly: bool = False
    secret: bool = False


@frozen(eq=False, repr=False, slots=False)
class Stop(Node):
    pass


@frozen(eq=False, repr=False, slots=False)
class Give(Node):
    value: Expression


@frozen(eq=False, repr=False, slots=False)
class Require(Node):
    name: Name
    test: Expression
    reason: Template | None
    afterwards: bool = False
    aim: typing.Literal["high", "low"] | None = None
    """If the `test` is a number that must end up as high, or as low, as possible."""


@frozen(eq=False, repr=False, slots=False)
class Standing(Node):
    """`who is out` or `who is playing`"""

    who: Expression
    out: bool


@frozen(eq=False, repr=False, slots=False)
class NextTurn(Node):
    who: Expression


@frozen(eq=False, repr=False, slots=False)
class NextRound(Node):
    pass


@frozen(eq=False, repr=False, slots=False)
class End(Node):
    name: Name


@frozen(eq=False, repr=False, slots=False)
class Broken(Node):
    """A line that has been reported, with every name that it may have meant to introduce."""

    names: tuple[Name, ...] = ()
    body: tuple[Statement, ...] = ()


Statement: TypeAlias = (
    (Let | Set | Add | Move | Shuffle | Roll | Show | Say | Standing | NextTurn | NextRound | End)
    | (If | ForEach | Repeat | While | Stop | Give | Require | Ask | Call | Deal | Secretly)
    | (Arrange | Broken)
)


# The lines of a scenario


@frozen(eq=False, repr=False, slots=False)
class Given(Node):
    empty_table: bool
    body: tuple[Statement, ...] = ()


@frozen(eq=False, repr=False, slots=False)
class GivenCount(Node):
    of: str
    number: Literal


@frozen(eq=False, repr=False, slots=False)
class DiceShow(Node):
    faces: tuple[Expression, ...]


@frozen(eq=False, repr=False, slots=False)
class TurnBegins(Node):
    pass


@frozen(eq=False, repr=False, slots=False)
class Plays(Node):
    who: Expression
    move: Literal


@frozen(eq=False, repr=False, slots=False)
class Expect(Node):
    test: Expression


@frozen(eq=False, repr=False, slots=False)
class ExpectMove(Node):
    move: Literal
    refused_by: Name | None = None
    allowed: bool = False


@frozen(eq=False, repr=False, slots=False)
class ExpectHeard(Node):
    who: Expression
    words: Literal


@frozen(eq=False, repr=False, slots=False)
class ExpectEnding(Node):
    name: Name


ScenarioLine: TypeAlias = (
    Given
    | GivenCount
    | DiceShow
    | TurnBegins
    | Plays
    | Expect
    | ExpectMove
    | ExpectHeard
    | ExpectEnding
)


# Declarations


@frozen(eq=False, repr=False, slots=False)
class Row(Node):
    cells: tuple[Name, ...]


@frozen(eq=False, repr=False, slots=False)
class Declaration(Node):
    """A line at the left edge, with all that is indented under it.

    `word` is its keyword. The grammar says which of the other fields each keyword fills.
    """

    word: str
    names: tuple[Name, ...] = ()
    value: Expression | None = None
    traits: tuple[Trait, ...] = ()
    parameters: tuple[Binder, ...] = ()
    arguments: tuple[Argument, ...] = ()
    condition: Expression | None = None
    table: tuple[Row, ...] = ()
    body: tuple[Statement, ...] = ()
    script: tuple[ScenarioLine | Broken, ...] = ()
    replaces: bool = False

    @property
    def name(self) -> Name:
        return self.names[0]

    @property
    def parameter_names(self) -> list[Name]:
        return [p.target for p in self.parameters if isinstance(p.target, Name)]

    def trait(self, word: str) -> Trait | None:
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
            waiting += [(v, depth + 1) for name, v in vars(part).items() if v and name != "span"]
        elif isinstance(part, tuple):
            waiting += [(item, depth) for item in part]


def moved(part: Any, source: Source, lines: int) -> Any:
    """A node, or several, as they would be read so many lines further down in another text."""
    kind = type(part)
    if kind is tuple:
        return tuple([moved(item, source, lines) for item in part])
    if not isinstance(part, Node):
        return part
    # This runs for every node at each key that an author presses, and `evolve` is far slower.
    copy = object.__new__(kind)
    own = vars(copy)
    for name, value in vars(part).items():
        if name == "span":
            if value is not NOWHERE:
                value = Span(source, value.line + lines, value.column, value.length)
        elif value and type(value) is not str:
            value = moved(value, source, lines)
        own[name] = value
    return copy
