"""Put values into words, as far as a viewer knows them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import groupby

from rulelang.model import types
from rulelang.model.components import HOLDER_TYPES, NOTHING, Components, Series, Tracker, ZoneFamily
from rulelang.model.terms import Local, Message
from rulelang.model.types import DIRECTION, DIRECTIONS, Board, PieceKind, Type
from rulelang.model.values import Piece, Value, Viewer, Zone
from rulelang.model.words import Subject
from rulelang.problems import listing

_PARTICIPLES = (
    *(
        "borne",
        "bought",
        "built",
        "caught",
        "chosen",
        "dealt",
        "drawn",
        "found",
        "held",
        "hidden",
        "kept",
    ),
    *("laid", "lost", "paid", "shown", "slain", "sold", "spent", "stolen", "taken", "used", "won"),
)
_EMPTY_NAMES = (
    *("one", "other", "another", "first", "second", "third", "this", "that", "which", "what"),
    *("who", "whom", "where", "many", "much", "mine", "theirs", "yours", "thing", "item", "pick"),
    *("from", "start", "end", "new", "old", "next", "here", "there", "num", "dir", "pos", "choice"),
)
_MOST_NAMED = 14


def spoken(name: str) -> str:
    """`saved_gear` and `SavedGear` as they are said."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(noun: str) -> str:
    if noun.endswith(("s", "!")) or not noun[-1:].isalpha():
        return noun
    if noun.lower().endswith("die") and noun[-4:-3] in ("", " "):
        return f"{noun[:-1]}ce"
    if re.search(r"(\b[Mm]|[^u]m)an$", noun):
        return f"{noun[:-2]}en"
    return with_s(noun)


def with_s(word: str) -> str:
    """A noun's plural, or what a verb is after `Seat 1`."""
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word in ("go", "do") or word.endswith(("s", "x", "ch", "sh")) else "s")


def is_participle(name: str) -> bool:
    """Whether a name such as `drawn` or `turned up` says what was done, and so takes no `the`."""
    first, *rest = spoken(name).split() or [""]
    regular = len(first) > 4 and first.endswith("ed") and not first.endswith("eed")
    return (regular or first in _PARTICIPLES) and set(rest) <= {"up", "down", "out", "off", "aside"}


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
    return f"{count} {f'copies of {noun}' if noun[:1].isdigit() else plural(noun)}"


def noun_for(parameter: Local) -> str:
    """What is picked, in a word: the parameter's name, unless that says nothing."""
    name, type = spoken(parameter.name), types.single(parameter.type)
    if says_something(parameter):
        return name
    usual = (
        {types.YES_NO: "answer", types.TEXT: "name"}.get(type)
        if isinstance(type, types.Plain)
        else None
    )
    noun = spoken(type.name).lower() if isinstance(type, PieceKind | types.ValueKind) else type.word
    return plural(usual or noun) if parameter.type.is_many else usual or noun


def says_something(parameter: Local) -> bool:
    *_, last = spoken(parameter.name).split() or [""]
    return len(last) > 2 and last not in _EMPTY_NAMES and not is_participle(parameter.name)


def bare_numbers(names: Sequence[str]) -> list[str] | None:
    """`9` for `space 9`, if the names differ only in such a number."""
    parts = [name.rpartition(" ") for name in names]
    alike = len({start for start, _, _ in parts}) == 1
    return [end for *_, end in parts] if alike and all(p[2].isdecimal() for p in parts) else None


def seat_name(seat: int) -> str:
    """From the engine's number for a seat, which counts from 0."""
    return f"Seat {seat + 1}"


class Words:
    """Move texts and records are written with no `labels` and no `names`, so they never change."""

    def __init__(
        self,
        components: Components,
        viewer: Viewer,
        in_story: bool = False,
        labels: Mapping[Subject, str] | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self._in_story = in_story
        self.components = components
        self.viewer = viewer
        self._labels = labels or {}
        self._names = names
        self._texts = list(components.texts)

    def seat(self, seat: int) -> str:
        return self._names[seat] if self._names else seat_name(seat)

    def name(self, component: ZoneFamily | Tracker | Board | Series) -> str:
        if isinstance(component, ZoneFamily | Tracker) and component.one_of:
            series, key = component.one_of
            return f"{self.simple(series.key, key)} {self.name(series)}"
        if isinstance(component, Board) and component.original:
            return f"{self.seat(component.owner)}'s {self.name(component.original)}"
        return self._labels.get(component) or spoken(component.name)

    def knows(self, piece: Piece) -> bool:
        return self.viewer.knows(piece.known)

    def simple(self, type: Type, word: int) -> str:
        """A value that is neither a piece nor a zone."""
        if word == NOTHING and type.may_be_nothing:
            return "nobody" if type == types.PLAYER else "nothing"
        if isinstance(type, types.ValueKind):
            return self._labels.get((type, word)) or type.values[word].replace("_", " ")
        match type:
            case types.RowType(of, rows):
                return listing((self.simple(of, item) for item in rows[word]), most=40)
            case types.YES_NO:
                return "yes" if word else "no"
            case types.PLAYER:
                return self.seat(word)
            case types.TEAM:
                return f"Team {word + 1}"
            case types.TEXT:
                return self._texts[word]
            case types.SQUARE:
                square = self.components.squares[word]
                is_owned = self._in_story and square.board.original
                return square.name.replace("_", " ") + (
                    f" of {self.name(square.board)}" if is_owned else ""
                )
            case types.EDGE:
                number, side = divmod(word, DIRECTIONS)
                return f"{self.components.squares[number].name} {DIRECTION.values[side]}"
        return str(word)

    def cell(self, type: Type, word: int) -> list[str]:
        """A table's cell: one value, several, or none."""
        if type.is_many:
            return [self.simple(type.item, n) for n in range(word.bit_length()) if word >> n & 1]
        return [] if word == NOTHING and type.may_be_nothing else [self.simple(type, word)]

    def back(self, piece: Piece) -> str | None:
        design = piece.design
        if "back" not in design.values:
            return None
        return " ".join(self.cell(design.kind.columns["back"], design.values["back"])) or None

    def noun(self, piece: Piece) -> str:
        """The piece's name if it is known; otherwise what can be told from its back."""
        design = piece.design
        if self.knows(piece) or design.kind.faces:
            own = self.kind(design.kind) if design.name == design.kind.name else design.name
            return self._labels.get(design) or own
        return " ".join(filter(None, [self.back(piece), self.kind(piece.pool)]))

    def kind(self, kind: PieceKind) -> str:
        """In a story, `Card` is a word like any other."""
        usual = spoken(kind.name).lower() if self._in_story else spoken(kind.name)
        return self._labels.get(kind) or usual

    def face(self, piece: Piece) -> str | None:
        kind = piece.design.kind
        if piece.face is None or kind.face_type is None or not self.knows(piece):
            return None
        return self.simple(kind.face_type, piece.face)

    def piece(self, piece: Piece) -> str:
        """A die is named by what it shows."""
        return self.face(piece) or self.pieces([piece])

    def pieces(self, pieces: Iterable[Piece], in_order: bool = False) -> str:
        """`red 5, the shield and 2 Cards`"""
        ordered = list(pieces)
        if not in_order:
            ordered.sort(key=lambda p: p.design.pieces.start if self.knows(p) else 2**31)
        told = [(self.noun(p), self._is_unique(p), self.face(p)) for p in ordered]
        runs = ((alike, len(list(run))) for alike, run in groupby(told))
        groups = list(runs if in_order else Counter(told).items())
        if len(groups) > _MOST_NAMED:
            kinds = (p.design.kind if self.knows(p) else p.pool for p in ordered)
            return counted(len(ordered), self.kind(reduce(PieceKind.shared_with, kinds)))
        phrases = [
            (self._unique(noun) if unique and count == 1 else counted(count, noun))
            + (f" showing {face}" if face else "")
            for (noun, unique, face), count in groups
        ]
        return listing(phrases, most=_MOST_NAMED) or "nothing"

    def _lies_open(self, piece: Piece) -> bool:
        """Whether everyone sees where it lies, so that its place in a list is no secret."""
        squares, families = self.components.squares, self.components.families
        if piece.zone < len(squares):
            return not squares[piece.zone].board.hidden
        family = next(family for family in families if piece.zone in family.zones)
        return family.sight == "face up" and not family.screened

    def _is_unique(self, piece: Piece) -> bool:
        return self.knows(piece) and len(piece.design.pieces) == 1

    def _unique(self, noun: str) -> str:
        return noun if noun[:1].isupper() else f"the {noun}"

    def zone(self, zone: Zone) -> str:
        if zone.family is None:
            return self.simple(types.SQUARE, zone.number)
        name, per = self.name(zone.family), zone.family.per
        if per == "game":
            return f"the {name}"
        if isinstance(zone.holder, Piece):
            return f"the {name} at {self.pieces([zone.holder])}"
        holder = self.simple(HOLDER_TYPES[per], zone.holder)
        return f"the {name} at {holder}" if per == "square" else f"{holder}'s {name}"

    def value(self, value: Value) -> str:
        content = value.content
        if content is None:
            return self.simple(value.type, NOTHING)
        if isinstance(content, Piece):
            return self.piece(content)
        if isinstance(content, Zone):
            return self.zone(content)
        if isinstance(content, int):
            return self.simple(value.type, content)
        pieces = [item.content for item in content if isinstance(item.content, Piece)]
        if len(pieces) == len(content) and all(piece.face is None for piece in pieces):
            return self.pieces(pieces, in_order=all(map(self._lies_open, pieces)))
        return listing((self.value(item) for item in content), most=40)

    def message(self, message: Message, values: Sequence[Value]) -> str:
        rest = iter(values)
        text = "".join(p if isinstance(p, str) else self.value(next(rest)) for p in message.parts)
        return text if message.parts and isinstance(message.parts[0], str) else capital(text)
