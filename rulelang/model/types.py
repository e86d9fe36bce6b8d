"""The types of values, and how each is put into words."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulelang.model.components import DIRECTION as DIRECTION_KIND
from rulelang.model.components import PieceKind, ValueKind


class Type(NamedTuple):
    form: str
    of: Any = None
    """For `value` a ValueKind; for `piece` and `zone` a PieceKind; for `list` and `subsets` a Type.

    `sort`, `quoted` and `board` are known in full at load time, and `of` is the thing itself.
    """

    @property
    def is_many(self) -> bool:
        return self.form in ("list", "squares", "subsets")

    @property
    def is_static(self) -> bool:
        return self.form in ("sort", "quoted", "board")

    @property
    def is_simple(self) -> bool:
        return not self.is_many and not self.is_static

    @property
    def is_place(self) -> bool:
        return self.form in ("zone", "square")

    @property
    def may_be_nothing(self) -> bool:
        return self.is_simple and self not in (NUMBER, YES_NO)

    @property
    def item(self) -> Type:
        if self.form == "subsets":
            return list_of(self.of)
        found: Type = self.of if self.form == "list" else SQUARE if self == SQUARES else UNKNOWN
        return found

    def __str__(self) -> str:
        if self.form == "list":
            return f"a list of {_plural(self.of)}" if self.of != NOTHING else "an empty list"
        if self.form in ("value", "piece"):
            name: str = self.of.name
            return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"
        return _WORDS.get(self.form, f"a {self.form}")


NUMBER = Type("number")
YES_NO = Type("yes or no")
TEXT = Type("text")
PLAYER = Type("player")
TEAM = Type("team")
SQUARE = Type("square")
EDGE = Type("edge")
SQUARES = Type("squares")
"""A set of squares: in board order, none twice."""
NOTHING = Type("nothing")
UNKNOWN = Type("unknown")
"""Of something already reported. It fits everywhere, so that one mistake is one message."""
DIRECTION = Type("value", DIRECTION_KIND)

_WORDS = {
    "yes or no": "a yes or no",
    "text": "words",
    "quoted": "words in quotes",
    "edge": "an edge",
    "squares": "a set of squares",
    "subsets": "a choice of subsets",
    "sort": "a kind of piece",
    "nothing": "nothing",
}


def _plural(item: Type) -> str:
    if item.form == "piece" and item.of.parent:
        return f"{item.of.name} pieces"
    if item.form == "value":
        return f"{item.of.name} values"
    return {"yes or no": "yeses and noes", "text": "words"}.get(item.form, f"{item.form}s")


def list_of(item: Type) -> Type:
    return UNKNOWN if item == UNKNOWN else Type("list", item)


def piece_of(kind: PieceKind) -> Type:
    return Type("piece", kind)


def value_of(kind: ValueKind) -> Type:
    return Type("value", kind)


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that both fit, if there is one."""
    if a == b or UNKNOWN in (a, b):
        return a if a == b else UNKNOWN
    if NOTHING in (a, b):
        other = b if a == NOTHING else a
        return other if other.may_be_nothing else None
    if a.form == b.form and a.form in ("piece", "zone"):
        return Type(a.form, a.of.shared_with(b.of))
    if a.is_place and b.is_place:
        return Type("zone", (a.of or b.of).lineage()[0])
    if {a.form, b.form} <= {"list", "squares"}:
        items = [item for item in (a.item, b.item) if item != NOTHING]
        item = join(items[0], items[-1])
        if item and SQUARES in (a, b):
            return SQUARES if item == SQUARE else None
        return item and list_of(item)
    return None
