"""Draw what is in a zone: as cards, or in a few words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from rich.text import Text

from rulelang.play.words import plural
from rulelang.terminal import cards, clues
from rulelang.terminal.boards import draw_tile
from rulelang.terminal.boards.tiles import is_tile
from rulelang.terminal.layout import Block, beside, boxed, clipped, flow, padded, phrases, width_of
from rulelang.terminal.looks import HIDDEN, SECRET, Data, Fit, Looks

_MOST_NAMED = 6
"""Of a larger heap, only the top is named."""
_MOST_RECALLED = 3
"""More face-down cards that a seat has seen are listed only on request."""
_MOST_RUNS = 4
"""So are the backs of a pile that changes more often than this from the top down."""
_LONGEST_FACTS = 24
_CARD_WIDTHS = (16, 30)


def summary(looks: Looks, zone: Data, owner: int | None = None) -> Text:
    """The zone on one line. `owner` is the seat whose pieces need no name here."""
    return looks.labelled(zone["label"], contents(looks, zone, owner))


def square_in_words(looks: Looks, square: Data, names: Mapping[str, str]) -> Text:
    """`names` has those of the other squares, by key."""
    things = [_piece_in_words(looks, piece) for piece in square["pieces"]]
    things += [looks.screen.text(_mark_in_words(mark, names)) for mark in square["marks"]]
    things += cards.trackers(looks, square)
    things += [summary(looks, zone) for zone in square["zones"]]
    return looks.labelled(square["label"], Text(", ").join(things) or Text("nothing is there."))


def _mark_in_words(mark: Data, names: Mapping[str, str]) -> str:
    return str(mark["name"]) + (f" to {names[mark['to']]}" if mark["to"] in names else "")


def _piece_in_words(looks: Looks, piece: Data) -> Text:
    name = _group(looks, [piece], None) if piece["face_up"] else Text("something face down")
    if is_tile(piece) and piece["sides"]:
        sides = ", ".join(f"{way} {side['label']}" for way, side in piece["sides"].items())
        name += looks.screen.text(f" ({sides})")
    return Text(" ").join([name, *_extras(looks, piece)])


def contents(looks: Looks, zone: Data, owner: int | None) -> Text:
    text, unseen = _contents(looks, zone, owner), sum(p["secret"] for p in zone["pieces"])
    some = "" if unseen == zone["count"] else f"{unseen} "
    return Text.assemble(text, (f" ({some}{HIDDEN})", SECRET)) if unseen else text


def _contents(looks: Looks, zone: Data, owner: int | None) -> Text:
    pieces = zone["pieces"]
    if zone["room"]:
        return cards.places(looks, zone)
    if not pieces:
        return Text("none", "dim")
    if zone["mixed"] and not any(piece["known"] for piece in pieces):
        return _backs(looks, zone, owner)
    if all(piece["look"]["shape"] == "die" for piece in pieces):
        return Text(" ").join(looks.named(piece) for piece in pieces)
    if all(p["face_up"] and p["look"]["shape"] in ("pawn", "round") for p in pieces) and any(
        piece["owner"] or piece["look"]["shape"] == "pawn" for piece in pieces
    ):
        return _pawns(looks, pieces, owner)
    known = [piece for piece in pieces if piece["face_up"]]
    if not known:
        return _backs(looks, zone, owner)
    if zone["sorted_by"] and len(known) == len(pieces):
        return _sorted_out(looks, zone)
    groups: dict[tuple[str, int], list[Data]] = {}
    for piece in known if zone["sight"] != "face up" else reversed(known):
        groups.setdefault((piece["name"], piece["owner"]), []).append(piece)
    if zone["sight"] == "face up" and len(groups) > _MOST_NAMED:
        return Text.assemble(f"{len(pieces)}, ", looks.named(pieces[0]), " on top")
    names = [_group(looks, group, owner) for group in groups.values()]
    if len(known) < len(pieces):
        return Text.assemble(f"{len(pieces)}, with ", Text(", ").join(names))
    is_heap = owner is None and zone["sight"] == "face up" and 1 < len(names) == len(pieces)
    on_top = is_heap and pieces[0]["look"]["shape"] == "card" and not pieces[0]["owner"]
    facts = Text(", ").join(cards.facts(looks, known[0])) if owner is None else Text()
    if len(pieces) == 1 and 0 < facts.cell_len <= _LONGEST_FACTS:
        return Text.assemble(names[0], " (", facts, ")")
    return Text(", ").join(names) + (" on top" if on_top else "")


def _sorted_out(looks: Looks, zone: Data) -> Text:
    """`green 1 2, red 1`"""
    suits: dict[str, list[Data]] = {}
    for piece in zone["pieces"]:
        suits.setdefault(str(piece["attributes"][zone["sorted_by"]]), []).append(piece)
    parts = []
    for suit, pieces in sorted(suits.items()):
        rests = [piece["name"].removeprefix(f"{suit} ") for piece in pieces]
        if all(
            piece["name"] == f"{suit} {rest}" for piece, rest in zip(pieces, rests, strict=True)
        ):
            words = " ".join([suit, *sorted(rests, key=lambda rest: (len(rest), rest))])
            parts.append(looks.screen.text(words, looks.ink(pieces[0]["look"])))
        else:
            parts += map(looks.named, sorted(pieces, key=lambda piece: piece["name"]))
    return Text(", ").join(parts)


def runs(looks: Looks, pieces: list[Data]) -> list[Text]:
    """What can be told of hidden pieces, in their order, with alike neighbours counted."""
    found = []
    for _, same in groupby(pieces, outside):
        piece, *rest = same
        words = [piece["back"] or (None if piece["known"] or piece["owner"] else piece["name"])]
        words.insert(0, piece["owner"] and f"{looks.names[piece['owner'] - 1]}'s")
        name = looks.with_names(" ".join(filter(None, words)) or piece["name"])
        told = Text.assemble(name, " (", clues.in_brief(looks, piece), ")")
        found.append((told if outside(piece)[2] else name) + _copies(looks, [piece, *rest]))
    return found


def outside(piece: Data) -> tuple[str | None, int | None, str]:
    """What tells one hidden piece from another: its back, its owner and the clues about it."""
    briefs = [] if piece["known"] else [clue["brief"] for clue in piece["clues"]]
    return piece["back"], piece["owner"], "; ".join(briefs)


def has_long_order(zone: Data) -> bool:
    """Whether there is more to tell of its hidden pieces than the table has room for."""
    hidden = [piece for piece in zone["pieces"] if not piece["face_up"]]
    return not clues.is_clued(zone) and len(list(groupby(hidden, outside))) > _MOST_RUNS


def _outsides(looks: Looks, zone: Data, owner: int | None) -> list[Text]:
    pieces = [piece for piece in zone["pieces"] if not piece["face_up"]]
    sorts, is_pile = {*map(outside, pieces)}, zone["sight"] == "face down"
    if zone["mixed"] or not pieces:
        return [Text("mixed")] * zone["mixed"]
    if len(sorts) == 1:
        back, whose, clue = outside(pieces[0])
        if whose not in (None, owner) or clue:
            return runs(looks, pieces)
        return [looks.screen.text(f"{back} on top")] if back and is_pile else []
    first, *rest = runs(looks, pieces)
    more = [Text(looks.screen.either("…", "..."))] * has_long_order(zone)
    return [Text("from the top: " * is_pile) + first, *rest[: _MOST_RUNS - 1], *more]


def _backs(looks: Looks, zone: Data, owner: int | None) -> Text:
    pieces, text = zone["pieces"], looks.screen.text
    details = [text(f"{n} of {what}") for what, n in (zone["counts"] or {}).items()]
    details += _outsides(looks, zone, owner)
    seen = [piece for piece in pieces if piece["known"]]
    is_plain = zone["sight"] == "face down" or len(seen) == len(pieces) == 1
    if is_plain and 0 < len(seen) <= _MOST_RECALLED:
        details.append(Text("you saw ") + Text(" and ").join(map(looks.named, seen)))
    count = Text(str(len(pieces)))
    return Text.assemble(count, " (", Text(", ").join(details), ")") if details else count


def _group(looks: Looks, group: list[Data], owner: int | None) -> Text:
    piece = group[0]
    text = looks.named(piece)
    if len(group) > 1:
        text = Text(f"{len(group)} ") + looks.named(piece | {"name": plural(piece["name"])})
    if piece["owner"] not in (None, owner):
        text += looks.with_names(f" ({looks.names[piece['owner'] - 1]})")
    return text


def _pawns(looks: Looks, pieces: list[Data], owner: int | None) -> Text:
    groups = []
    if is_booty(pieces, owner) and all(map(looks.has_own_symbol, pieces)):
        men = [list(same) for _, same in groupby(sorted(pieces, key=_sort), _sort)]
        counts = [f"{_times(looks)}{len(same)}" * (len(same) > 1) for same in men]
        return Text(" ").join(looks.symbol(m[0]) + n for m, n in zip(men, counts, strict=True))
    ordered = sorted(pieces, key=lambda p: (p["owner"] is None, p["owner"], p["name"]))
    for (seat, _), same in groupby(ordered, lambda p: (p["owner"], p["name"])):
        group = list(same)
        symbol, ink = looks.symbol(group[0]), looks.ink(group[0]["look"])
        if seat is not None and seat == owner:
            groups.append(looks.screen.text(str(len(group)), ink))
        elif seat is not None:
            is_mixed = any(p["owner"] == seat and p["name"] != group[0]["name"] for p in pieces)
            whose = looks.names[seat - 1] + f"'s {group[0]['name']}" * is_mixed
            groups.append(looks.screen.text(f"{whose} {_times(looks)}{len(group)}", ink))
        else:
            groups.append(symbol + Text(f" {_times(looks)}{len(group)}", ink))
    if len(groups) > 1 and all(piece["owner"] == owner for piece in pieces):
        names = Counter(piece["name"] for piece in pieces)
        return looks.screen.text(
            ", ".join(f"{n} {plural(x) if n > 1 else x}" for x, n in names.items())
        )
    return Text(", ").join(groups)


def _sort(piece: Data) -> tuple[int, str]:
    return piece["owner"], piece["name"]


def is_booty(pieces: list[Data], holder: int | None) -> bool:
    """Whether they are all other players' men, which need only be counted."""
    return all(
        p["owner"] not in (None, holder) and p["look"]["shape"] in ("pawn", "round") for p in pieces
    )


def _times(looks: Looks) -> str:
    return looks.screen.either("×", "x")


def is_trick(zone: Data) -> bool:
    """Whether it holds a card or two from each of some players, for all to see."""
    owners = Counter(piece["owner"] for piece in zone["pieces"])
    are_cards = all(p["face_up"] and p["look"]["shape"] == "card" for p in zone["pieces"])
    return bool(owners) and are_cards and None not in owners and max(owners.values()) <= 2


def is_laden(piece: Data) -> bool:
    """Whether something lies on it."""
    return bool(piece["trackers"]) or any(zone["count"] for zone in piece["zones"])


def is_spread(zone: Data, own: bool = False) -> bool:
    """Whether its pieces are worth drawing one by one."""
    pieces = zone["pieces"]
    if zone["places"] or (
        any(piece["trackers"] for piece in pieces) and len(pieces) <= _MOST_NAMED
    ):
        return True
    if any(map(is_laden, pieces)) or (zone["picked_from"] and any(p["zones"] for p in pieces)):
        return bool(zone["sight"] != "face down")
    shapes = {piece["look"]["shape"] if piece["face_up"] else None for piece in pieces}
    is_shop = not own and zone["picked_from"] and zone["sight"] == "face up"
    if (own and zone["sight"].startswith("seen")) or is_shop:
        return bool(shapes) and shapes <= {"card", "tile", "die"}
    return zone["sight"] == "face up" and (shapes == {"die"} or (not own and is_trick(zone)))


def spread(looks: Looks, zone: Data, width: int, label: str | None = None) -> Block:
    """The zone's pieces side by side under its name; or after it, where rows are scarce."""
    screen, label, piles = looks.screen, label or zone["label"], _piles(zone)
    tops = [pile[0] for pile in piles if pile]
    wordy = any(cards.is_wordy(piece) or piece["zones"] for piece in tops)
    if looks.fit >= Fit.SHORT and not wordy and not any(map(is_tile, tops)):
        return _in_a_line(looks, zone, piles, label, width)
    legend = [looks.with_names(label, "dim"), *cards.legend(looks, tops)]
    heading = phrases(screen, legend, width)
    if looks.fit >= Fit.TIGHT:
        line = Text("  ").join(legend)
        heading = [clipped(screen, line, width)]
        heading = screen.wrapped(line, width=width) if looks.fit is Fit.TIGHT else heading
    drawn = _framed(looks, piles, width, is_trick(zone))
    gap = int(sum(width_of(card) + 1 for card in drawn) <= width + 1)
    rows = flow(drawn, width, gap)
    if looks.fit < Fit.TIGHT or not wordy:
        return heading + rows
    if looks.fit is Fit.TIGHT and len(rows) <= len(piles) + 1:
        for piece in tops:
            for text in cards.card_text(looks, piece):
                rows += screen.wrapped(cards.title(looks, piece) + ": " + text, width=width)
        return heading + rows
    return heading * (looks.fit < Fit.LEAST) + listed(looks, piles, width, spelt_out=False)


def _piles(zone: Data) -> list[list[Data]]:
    """An empty place is an empty pile. Where pieces are picked, alike copies lie on one another."""
    pieces = zone["pieces"]
    if zone["places"]:
        return [[p for p in pieces if p["place"] == n] for n in range(1, zone["places"] + 1)]
    if not zone["picked_from"] or zone["sight"] != "face up" or any(p["face"] for p in pieces):
        return [[piece] for piece in pieces]
    piles: dict[str, list[Data]] = {}
    for piece in pieces:
        piles.setdefault(piece["key"], []).append(piece)
    return list(piles.values())


def _extras(looks: Looks, piece: Data) -> list[Text]:
    """What lies on a piece, and what is known of it or kept from others."""
    notes = [] if piece["known"] else clues.known_of(looks, piece)
    notes += [Text(HIDDEN, SECRET)] * piece["secret"]
    return (
        notes
        + cards.trackers(looks, piece)
        + [
            cards.places(looks, zone) if zone["room"] else summary(looks, zone)
            for zone in piece["zones"]
        ]
    )


def _copies(looks: Looks, pile: list[Data]) -> Text:
    return Text(f" {_times(looks)}{len(pile)}" if len(pile) > 1 else "")


def _in_a_line(looks: Looks, zone: Data, piles: list[list[Data]], label: str, width: int) -> Block:
    items = []
    for pile in piles:
        if not pile:
            items.append(Text("[ ]", "dim"))
            continue
        piece = pile[0]
        is_die = piece["look"]["shape"] == "die"
        name = looks.named(piece) if is_die else cards.title(looks, piece)
        name = Text(" ").join([name, *_extras(looks, piece)])
        name = name if is_die else Text.assemble(("[", "dim"), name, ("]", "dim"))
        whose = f" {looks.names[piece['owner'] - 1]} " if is_trick(zone) else ""
        items.append(name + _copies(looks, pile) + looks.with_names(whose))
    start = looks.labelled(label, Text())
    if start.cell_len + width_of(items) > width:
        return phrases(looks.screen, [start, *items], width, 1)
    return beside([[start], phrases(looks.screen, items, width - start.cell_len, 1)], 0)


def listed(looks: Looks, piles: list[list[Data]], width: int, spelt_out: bool = True) -> Block:
    """A line for each card: its name, then all that is on it."""
    piles = [pile for pile in piles if pile]
    names = [cards.title(looks, pile[0]) + _copies(looks, pile) for pile in piles]
    indent, lines = min(width_of(names), width // 2), []
    for name, (piece, *_) in zip(names, piles, strict=True):
        items = [*cards.facts(looks, piece, spelt_out), *_extras(looks, piece)]
        items += cards.card_text(looks, piece) if looks.fit < Fit.BRIEF else []
        name = padded(clipped(looks.screen, name, indent), indent)
        rows = phrases(looks.screen, items, width - indent - 2)
        if looks.fit >= Fit.BRIEF and len(rows) < 2 and (text := cards.card_text(looks, piece)):
            rows = [clipped(looks.screen, Text("  ").join([*items, *text]), width - indent - 2)]
        lines += beside([[name], rows], 2)
    return lines


def _framed(looks: Looks, piles: list[list[Data]], width: int, owned: bool) -> list[Block]:
    screen = looks.screen
    across = max(min(len(piles), width // (_CARD_WIDTHS[0] + 8)), 1)
    room = min(max((width + 1) // across - 3, _CARD_WIDTHS[0]), _CARD_WIDTHS[1])
    faces, titles, feet = [], [], []
    for pile in piles:
        piece = pile[0] if pile else None
        face = cards.face(looks, piece, room) if piece else []
        extras = _extras(looks, piece) if piece else []
        # One short thing can stand in the frame itself.
        if extras and (looks.fit is Fit.FULL or len(extras) > 1 or extras[0].cell_len + 2 > room):
            face, extras = face + phrases(screen, extras, room), []
        for text in cards.card_text(looks, piece) if piece and looks.fit < Fit.TIGHT else ():
            face += screen.wrapped(text, width=room)
        faces.append(face)
        named = piece and cards.is_wordy(piece)
        titles.append(clipped(screen, cards.title(looks, pile[0]), room) if named else Text())
        whose = looks.with_names(looks.names[pile[0]["owner"] - 1]) if owned and pile else None
        foot = Text.assemble(" ", extras[0], " ") if extras else _copies(looks, pile)
        feet.append(clipped(screen, whose or foot, room))
    inner = max(width_of(block) for block in [*faces, titles, feet, [Text("  ")]])
    inner = min(inner + 2, max(room, inner)) if any(titles) else inner
    height = max([1, *map(len, faces)])
    drawn = []
    for pile, face, title, foot in zip(piles, faces, titles, feet, strict=True):
        if pile and is_tile(pile[0]):
            drawn.append(beside([draw_tile(looks, pile[0], pile[0]["facing"]), [foot]], 0))
            continue
        ink = "dim"
        if pile:
            ink = looks.ink(pile[0]["look"]) if pile[0]["face_up"] else looks.back_ink(pile[0])
        lines = [padded(line, inner, centred=bool(title)) for line in face]
        if title and title.cell_len + 2 <= inner:
            title = Text.assemble(" ", title, " ")
        lines += [Text()] * (height - len(face))
        drawn.append(boxed(screen, lines, inner, ink, title, foot))
    return drawn
