"""How things look: what the rule file declares, over defaults that suit any game."""

from __future__ import annotations

from rulelang.model.components import COLOURS, NOTHING, Components, Look
from rulelang.model.types import Design, PieceKind, ValueKind
from rulelang.model.values import Piece
from rulelang.play.words import Words

_SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")


def as_data(look: Look) -> dict[str, str | None]:
    return look._asdict()


def of_seat(components: Components, seat: int) -> Look:
    usual = Look(None, None, _SEAT_COLOURS[seat % len(_SEAT_COLOURS)])
    return components.looks.get(seat, Look()).over(usual)


def of_piece(words: Words, piece: Piece) -> Look:
    """A piece that is not known shows only its back."""
    components, design = words.components, piece.design
    known = words.knows(piece) or bool(design.kind.faces)
    kind = design.kind if known else piece.pool
    look = Look(shape=_usual_shape(components, kind))
    if known:
        look = _from_cells(words, design).over(look)
    if (back := words.back(piece)) in COLOURS and not (known and look.colour):
        look = look._replace(colour=back)
    for ancestor in kind.lineage():
        look = components.looks.get(ancestor, Look()).over(look)
    if known:
        look = components.looks.get(design, Look()).over(look)
    if piece.owner != NOTHING and (kind.per_player or piece.zone < len(components.squares)):
        seat = of_seat(components, piece.owner)
        look = (look if look.symbol else seat.over(look))._replace(
            colour=seat.colour, shape=look.shape
        )
        owned: list[PieceKind | Design] = [*kind.lineage(), *([design] if known else [])]
        for each in owned:
            look = components.looks.get((each, piece.owner), Look()).over(look)
    return look


def _usual_shape(components: Components, kind: PieceKind) -> str:
    members = [member for member in kind.family() if member.designs]
    if any("exits" in m.columns or any(d.sides for d in m.designs) for m in members):
        return "tile"
    if members and all(member.faces for member in members):
        return "die"
    if any(member.columns for member in members) or (
        not components.boards and len(kind.designs) != 1
    ):
        return "card"
    return "round" if components.boards else "pawn"


def _from_cells(words: Words, design: Design) -> Look:
    """A card of hearts is red because hearts are; a generated card shows its values' symbols."""
    colour, symbols, plains = None, [], []
    for column, value in design.values.items():
        type = design.kind.columns[column]
        own = (
            words.components.looks.get((type, value), Look())
            if isinstance(type, ValueKind)
            else Look()
        )
        text = " ".join(words.cell(type, value))
        if column != "back":
            colour = colour or own.colour or (text if text in COLOURS else None)
        if own.symbol or text not in COLOURS:
            symbols.append(own.symbol or text)
            plains.append(own.plain or (text[:1].upper() if own.symbol else text))
    if not design.generated or not symbols:
        return Look(colour=colour)
    # A rank is read before its suit, though cards are sorted by suit first.
    order = sorted(range(len(symbols)), key=lambda n: not symbols[n].isalnum())
    symbols, plains = [symbols[n] for n in order], [plains[n] for n in order]
    joiner = "" if sum(len(symbol) for symbol in symbols) <= len(symbols) + 1 else " "
    return Look(joiner.join(symbols), joiner.join(plains), colour)
