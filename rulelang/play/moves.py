"""Moves, known by their content: what a person would type, never a piece's number."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from attrs import field, frozen

from rulelang.model import types
from rulelang.model.components import Components
from rulelang.model.values import Piece, Value, Viewer, Zone
from rulelang.play.runner import Runner
from rulelang.play.words import Words
from rulelang.runtime.notes import OfferInfo, Slot
from rulelang.runtime.primitives import knowledge
from rulelang.runtime.tabletop import Cells

Code = tuple[int, ...]
"""A move as the engine holds it. It means something only in the state that it came from."""
NO_ITEMS = "none"


class Argument(NamedTuple):
    name: str
    kind: str
    """piece, square, zone, player, direction, number or value"""
    text: str
    keys: tuple[str, ...]
    """What it points at in a view: the `key` of each piece, square or zone; otherwise the text."""
    several: bool = False
    """Picked from `subsets`: it has any number of keys, and `parts` has the text for each."""
    parts: tuple[str, ...] = ()


@frozen
class Move:
    text: str
    action: str = field(eq=False)
    arguments: tuple[Argument, ...] = field(eq=False, repr=False, default=())
    code: Code = field(eq=False, repr=False, default=())
    origin: bytes = field(eq=False, repr=False, default=b"")

    def __str__(self) -> str:
        return self.text


def kind_of(type: types.Type, components: Components) -> str:
    type = types.single(type)
    if type == types.EDGE and components.boards and components.boards[-1].host:
        return "square"
    if type is types.DIRECTION:
        return "direction"
    return type.word if type.word in ("piece", "square", "zone", "player", "number") else "value"


def read_code(runner: Runner, cells: Cells, start: int) -> Code:
    offer = runner.program.offers[cells[start]]
    code = [offer.number]
    for slot in offer.slots:
        at = start + slot.offset
        code += [cells[word] for word in range(at, at + 1 + (cells[at] if slot.capacity else 0))]
    return tuple(code)


def unpack(offer: OfferInfo, code: Code) -> list[Code]:
    """The items of each argument."""
    parts, at = [], 1
    for slot in offer.slots:
        length = code[at] if slot.capacity else 1
        at += bool(slot.capacity)
        parts.append(code[at : at + length])
        at += length
    return parts


def write_code(runner: Runner, code: Code) -> None:
    offer, answer = runner.program.offers[code[0]], runner.table.answer
    answer[0] = offer.number
    for slot, items in zip(offer.slots, unpack(offer, code), strict=True):
        for at, word in enumerate((len(items), *items) if slot.capacity else items, slot.offset):
            answer[at] = word


class Naming:
    """Names and keys for the things on the table, as one viewer knows them."""

    def __init__(self, runner: Runner, viewer: Viewer) -> None:
        self.runner = runner
        self.words = Words(runner.program.rules.components, viewer)
        self._zones: dict[int, dict[int, tuple[str, tuple[str, ...]]]] = {}

    def zone_key(self, zone: Zone) -> str:
        if zone.family is None:
            square = self.words.components.squares[zone.number]
            return f"{square.board.name}.{square.name}"
        if isinstance(zone.holder, Piece):
            # A holder may lie in a zone of another holder, or of its own, so go by its place alone.
            holder = zone.holder
            home = self.runner.reader.zone(holder.zone)
            where = (
                home.family.name
                if home.family and isinstance(home.holder, Piece)
                else self.zone_key(home)
            )
            return f"{zone.family.name}({where}/{self._in_zone(holder.zone)[holder.number][0]})"
        return (
            zone.family.name
            if zone.family.per == "game"
            else f"{zone.family.name}.{zone.holder + 1}"
        )

    def piece_key(self, piece: Piece) -> str:
        """The same for copies that can stand in for each other, and otherwise different."""
        zone = self.zone_key(self.runner.reader.zone(piece.zone))
        return f"{zone}/{self._in_zone(piece.zone)[piece.number][0]}"

    def piece_names(self, piece: Piece) -> tuple[str, ...]:
        """Ways to name it, from the shortest to one that fits no other."""
        return self._in_zone(piece.zone)[piece.number][1]

    def _in_zone(self, zone: int) -> dict[int, tuple[str, tuple[str, ...]]]:
        if zone not in self._zones:
            runner, words = self.runner, self.words
            place = runner.reader.zone(zone)
            where = f"{'in' if place.family else 'on'} {words.zone(place).removeprefix('the ')}"
            classes: dict[str, list[Piece]] = defaultdict(list)
            named = self._zones[zone] = {}
            contents = runner.reader.contents(zone)
            # What has been put there unseen must not shift the numbers of the rest.
            for piece in sorted(contents, key=lambda p: not words.viewer.knows(p.located)):
                known, face = words.knows(piece), words.face(piece)
                noun = " ".join(filter(None, [words.noun(piece), face])) if known else "hidden"
                rivals = classes[noun]
                twins = (
                    n
                    for n, p in enumerate(rivals)
                    if knowledge.alike(runner.table, p.number, piece.number)
                )
                ordinal = next(twins, len(rivals)) if known else len(rivals)
                if ordinal == len(rivals):
                    rivals.append(piece)
                exact = f"{noun} {'no. ' if known else ''}{ordinal + 1}"
                short = noun if known else exact
                named[piece.number] = (
                    exact,
                    tuple(dict.fromkeys([short, f"{short} {where}", f"{exact} {where}"])),
                )
        return self._zones[zone]

    def names(self, value: Value) -> tuple[str, ...]:
        if isinstance(value.content, Piece):
            return self.piece_names(value.content)
        text = self.words.value(value)
        if isinstance(value.content, Zone) and value.content.family is None:
            components, number = self.words.components, value.content.number
            on_board = f"{components.squares[number].board.name} {text}"
            return text, on_board, *components.other_names(number)
        if isinstance(value.content, Zone) and isinstance(value.content.holder, Piece):
            return text.removeprefix("the "), self.zone_key(value.content)
        return (text.removeprefix("the ") if isinstance(value.content, Zone) else text,)

    def key(self, value: Value) -> str:
        if value.type == types.EDGE and isinstance(value.content, int):
            number, side = divmod(value.content, types.DIRECTIONS)
            square = self.words.components.squares[number]
            if place := dict(zip(square.board.sides, square.edges, strict=False)).get(side):
                return self.zone_key(self.runner.reader.zone(place))
        if isinstance(value.content, Piece):
            return self.piece_key(value.content)
        return (
            self.zone_key(value.content)
            if isinstance(value.content, Zone)
            else self.words.value(value)
        )

    def order(self, value: Value) -> tuple[int, str]:
        """Where an item stands in a subset's text."""
        content = value.content
        if isinstance(content, Piece):
            return content.design.pieces.start if self.words.knows(content) else 2**31, self.key(
                value
            )
        if isinstance(content, Zone):
            return content.number, ""
        return content if isinstance(content, int) else 0, ""


def may_have_a_namesake(runner: Runner, move: Move) -> bool:
    """Whether the text of a move that was named alone could depend on the other legal moves."""
    offer, components = runner.program.offers[move.code[0]], runner.program.rules.components
    for slot, items, argument in zip(
        offer.slots, unpack(offer, move.code), move.arguments, strict=True
    ):
        type = types.single(slot.parameter.type)
        if argument.text in (NO_ITEMS, "nothing") or type.word in ("text", "zone"):
            return True
        if type in (types.SQUARE, types.EDGE) and len(components.boards) > 1:
            return True
        if isinstance(type, types.PieceKind):
            names = [design.name for design in components.designs() for _ in design.pieces[:2]]
            pieces = [runner.reader.piece(item) for item in items if item >= 0]
            if any(
                names.count(p.design.name) > 1 or not p.known >> runner.table.asked[0] & 1
                for p in pieces
            ):
                return True
    return False


def name_moves(runner: Runner, codes: Sequence[Code], origin: bytes) -> list[Move]:
    """Give each item the shortest name that no rival among these moves shares."""
    naming, offers = Naming(runner, Viewer(1 << runner.table.asked[0])), runner.program.offers
    unpacked = [(offers[code[0]], unpack(offers[code[0]], code)) for code in codes]
    rivals: dict[Slot, set[int]] = defaultdict(set)
    for offer, parts in unpacked:
        for slot, items in zip(offer.slots, parts, strict=True):
            rivals[slot].update(items)
    labels = {slot: _labels(naming, slot, items) for slot, items in rivals.items()}
    arguments: dict[tuple[Slot, Code], Argument] = {}
    moves, taken = [], Counter[str]()
    for code, (offer, parts) in zip(codes, unpacked, strict=True):
        chosen = []
        for slot, items in zip(offer.slots, parts, strict=True):
            if (slot, items) not in arguments:
                arguments[slot, items] = _argument(
                    naming, slot, sorted(labels[slot][item] for item in items)
                )
            chosen.append(arguments[slot, items])
        texts = [argument.text for argument in chosen]
        text = f"{offer.name} {(', ' if any(' ' in t for t in texts) else ' ').join(texts)}"
        taken[text := text.strip()] += 1
        text += f" #{taken[text]}" if taken[text] > 1 else ""
        moves.append(Move(text, offer.name, tuple(chosen), code, origin))
    return moves


_Label = tuple[tuple[int, str], str, str]


def _labels(naming: Naming, slot: Slot, items: set[int]) -> dict[int, _Label]:
    type = types.single(slot.parameter.type)
    values = {item: naming.runner.reader.value(type, item) for item in items}
    keys = {item: naming.key(value) for item, value in values.items()}
    meanings: dict[str, set[str]] = defaultdict(set)
    for item, value in values.items():
        for name in naming.names(value):
            meanings[name.casefold()].add(keys[item])
    labels = {}
    for item, value in values.items():
        names = naming.names(value)
        text = next((name for name in names if len(meanings[name.casefold()]) == 1), keys[item])
        labels[item] = naming.order(value), text, keys[item]
    return labels


def _argument(naming: Naming, slot: Slot, labels: list[_Label]) -> Argument:
    texts, keys = tuple(label[1] for label in labels), tuple(label[2] for label in labels)
    text = " + ".join(texts) or NO_ITEMS
    kind = kind_of(slot.parameter.type, naming.words.components)
    return Argument(slot.parameter.name, kind, text, keys, bool(slot.capacity), texts)
