"""What is in the box and on the table: the players, options, pieces, boards, zones and trackers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from math import gcd
from typing import TypeVar

from rulelang.model import types
from rulelang.model.components import BLANK, Series, Tracker, ZoneFamily
from rulelang.model.rules import Option, OptionValue
from rulelang.model.types import Board, PieceKind, ValueKind
from rulelang.play.words import capital, plural
from rulelang.rulebook import boards
from rulelang.rulebook.document import Block, Heading, Item, Table, listed, paragraphs
from rulelang.rulebook.grammar import joined, number_of, sentence
from rulelang.rulebook.vocabulary import Vocabulary, said

_Held = TypeVar("_Held", ZoneFamily, Tracker)
_SIGHTS = {
    "face up": "face up",
    "face down": "face down",
    "seen by owner": "seen only by its owner",
    "seen by team": "seen only by its owner's team",
    "seen by others": "seen by everyone but its owner",
}
_TOGETHER = ", who all win or lose together"
_SCREENED = "kept behind a screen until the end"


def with_help(text: str, help: str | None) -> str:
    return f"{sentence(text)} {help}" if help else sentence(text)


def player_counts(words: Vocabulary) -> str:
    counts, components = words.rules.player_counts, words.components
    text = number_of(counts[0], "player")
    if len(counts) > 1:
        is_run = counts.step == 1 and len(counts) > 2
        text = f"{counts[0]} to {counts[-1]}" if is_run else joined(map(str, counts), "or")
        text += " players"
    if components.teams:
        return f"{text}, in {components.teams} teams"
    return text + _TOGETHER * components.cooperative


def players(words: Vocabulary) -> list[Block]:
    components, texts = words.components, [f"For {player_counts(words)}."]
    if words.is_for_a_score and components.seats > 1:
        texts = [f"For {player_counts(words).removesuffix(_TOGETHER)}, who share one score."]
    if len(words.rules.player_counts) > 1:
        texts.append(f"These are the rules for {components.seats}.")
    for team in range(components.teams):
        seats = [str(n + 1) for n in range(components.seats) if components.team_of(n) == team]
        texts.append(f"Team {team + 1} is seat{'s' * (len(seats) > 1)} {joined(seats)}.")
    colours = {words.value(types.PLAYER, n): words.colour(n) for n in range(components.seats)}
    if all(colours.values()):
        texts.append(f"{joined(f'{seat} is {colour}' for seat, colour in colours.items())}.")
    options = [Item(option(words, each)) for each in words.rules.options.values()]
    return paragraphs(" ".join(texts)) + listed(options)


def setting(words: Vocabulary, value: OptionValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    kinds = (kind for kind in words.components.value_kinds if value in kind.values)
    kind = next(kinds, None)
    return (
        words.value(kind, kind.values.index(str(value))) if kind else str(value).replace("_", " ")
    )


def option(words: Vocabulary, option: Option) -> str:
    span, choices = option.span, option.choices
    if isinstance(choices, range):
        allowed = f"from {choices[0]} to {choices[-1]}"
    else:
        allowed = joined((setting(words, choice) for choice in choices), "or").replace(
            "no or yes", "yes or no"
        )
    text = (
        f"{words.called(span, option.name)}: {setting(words, option.value)} (it can be {allowed})"
    )
    return with_help(text, words.glossary.help(span) or option.help)


def contents(words: Vocabulary, explained: Collection[ValueKind]) -> list[Block]:
    components = words.components
    kinds = [kind for kind in components.any_piece.family() if kind.parent and kind.pieces]
    items = [Item(board(words, b), boards.arrows(words, b)) for b in components.declared_boards()]
    items += [
        Item(pieces(words, kind)) for kind in kinds if kind.designs or words.glossary.help(kind)
    ]
    blocks = listed(items)
    for each in components.declared_boards():
        if table := board_table(words, each):
            blocks += [Heading(capital(words.thing(each))), *table]
    for kind in kinds:
        if table := piece_table(words, kind):
            blocks += [Heading(capital(plural(words.thing(kind)))), *table]
    for value_kind in components.value_kinds:
        if value_kind not in explained and (meanings := values(words, value_kind)):
            blocks += [Heading(capital(words.thing(value_kind))), *listed(meanings)]
    return blocks


def board(words: Vocabulary, board: Board) -> str:
    whose = "Each player's" if board.copies else "The"
    text = f"{whose} {words.thing(board)}: {boards.description(words, board)}"
    return with_help(
        text + ". Pieces lie face down on it" * board.hidden, words.glossary.help(board)
    )


def pieces(words: Vocabulary, kind: PieceKind) -> str:
    return with_help(amount(words, kind), words.glossary.help(kind))


def amount(words: Vocabulary, kind: PieceKind) -> str:
    designs = [design for design in kind.designs if design.copies]
    count = sum(design.copies for design in designs) if kind.designs else len(kind.pieces)
    text = number_of(count, words.thing(kind)) + " for each player" * kind.per_player
    if kind.faces and kind.face_type:
        text += f", with sides that show {words.values(kind.face_type, list(kind.faces))}"
    elif designs and designs[0].generated:
        text += f": {_combinations(words, kind)}"
    elif designs and designs[0].name != kind.name and not kind.columns:
        names = [number_of(design.copies, words.design(design)) for design in designs]
        text = joined(names) + " for each player" * kind.per_player + f" ({words.thing(kind)})"
    return text


def _combinations(words: Vocabulary, kind: PieceKind) -> str:
    """`one for each suit (clubs and hearts) with each rank (2 to 9)`"""
    each, copies = [], kind.designs[0].copies
    for column, type in kind.columns.items():
        times = Counter(design.values[column] for design in kind.designs)
        fewest = gcd(*times.values())
        copies *= fewest if len(kind.columns) == 1 else 1
        repeated = [value for value, n in times.items() for _ in range(n // fewest)]
        each.append(f"each {words.column(kind, column)} ({words.values(type, repeated)})")
    return f"{'one' if copies == 1 else copies} for {' with '.join(each)}"


def piece_table(words: Vocabulary, kind: PieceKind) -> list[Block]:
    designs, names = [design for design in kind.designs if design.copies], dict[str, list[str]]()
    for design in designs:
        if text := words.glossary.card_text(design):
            names.setdefault(text, []).append(words.design(design))
    texts = [Item(f"{capital(joined(dict.fromkeys(n)))}: {text}") for text, n in names.items()]
    if not designs or designs[0].generated or not kind.columns:
        return listed(_column_help(words, kind) + texts)
    columns = {"Name": [capital(words.design(design)) for design in designs]}
    if any(design.copies != 1 for design in designs):
        columns["Copies"] = [str(design.copies) for design in designs]
    for column, type in kind.columns.items():
        if (column, type) != ("text", types.TEXT):
            cells = [words.printed(design, column) for design in designs]
            is_sparse = cells.count("0") * 2 > len(cells)
            columns[capital(words.column(kind, column))] = [
                "" if is_sparse and cell == "0" else cell for cell in cells
            ]
    is_sided = any(design.sides for design in designs)
    order = (
        f"{capital(words.column(kind, 'sides'))}: They go clockwise, from the {_first_side(words)}."
    )
    notes = [Item(order)] if is_sided else []
    return [_table(columns), *listed(notes + _column_help(words, kind) + texts)]


def _first_side(words: Vocabulary) -> str:
    return words.value(types.DIRECTION, words.components.sides[0])


def spaces(words: Vocabulary, board: Board) -> dict[str, dict[str, str]]:
    """The rows of a board's table, if it has one, without where they are drawn."""
    symbol = next((s for s in words.linked.declared("board") if s.name.text == board.name), None)
    table, rows = symbol.declaration.table if symbol else (), {}
    for number in (board.copies or [board])[0].squares if table else ():
        square, columns = words.components.squares[number], board.columns.items()
        cells = {
            words.column(board, column): words.cell(type, square.values[column])
            for column, type in columns
            if column not in ("x", "y", "links")
        }
        if any(cell.text == "links" for cell in table[0].cells):
            cells["joined to"] = words.values(types.SQUARE, sorted(square.neighbours))
        rows[words.value(types.SQUARE, number)] = cells
    return rows


def board_table(words: Vocabulary, board: Board) -> list[Block]:
    rows = spaces(words, board)
    columns = {capital(c): [row[c] for row in rows.values()] for c in next(iter(rows.values()), ())}
    table = _table({"Name": list(rows), **columns})
    return [table, *listed(_column_help(words, board))] if rows else []


def _table(columns: dict[str, list[str]]) -> Table:
    shown = {heading: cells for heading, cells in columns.items() if any(cells)}
    return Table(list(shown), [list(row) for row in zip(*shown.values(), strict=True)])


def _column_help(words: Vocabulary, holder: PieceKind | Board) -> list[Item]:
    helps = ((column, words.glossary.help((holder, column))) for column in holder.columns)
    return [Item(f"{capital(words.column(holder, c))}: {help}") for c, help in helps if help]


def values(words: Vocabulary, kind: ValueKind) -> list[Item]:
    helps = ((n, words.glossary.help((kind, n))) for n in range(len(kind.values)))
    items = [Item(f"{capital(words.value(kind, n))}: {help}") for n, help in helps if help]
    about = words.glossary.help(kind)
    return [Item(about), *items] if about else items


def declared(things: Iterable[_Held], name: str | None = None) -> list[_Held]:
    """Those with this name, or all. The first of a series stands for the rest."""
    firsts = (each for each in things if not (each.one_of and each.one_of.key))
    return [each for each in firsts if name in (None, subject(each).name)]


def subject(thing: ZoneFamily | Tracker) -> ZoneFamily | Tracker | Series:
    """What the author declared, and has words for."""
    return thing.one_of.series if thing.one_of else thing


def _holder(words: Vocabulary, thing: ZoneFamily | Tracker, name: str) -> str:
    if thing.one_of:
        key, members = thing.one_of.series.key, thing.one_of.series.members
        name += f", one for each {words.noun(key)} ({words.values(key, [*range(len(members))])})"
    if thing.per == "game":
        return f"The {name}"
    holder = words.thing(thing.per) if isinstance(thing.per, PieceKind) else thing.per
    if thing.per == "square":
        holder = words.noun(types.SQUARE)
    return f"Each {holder}'s {name}"


def zone(words: Vocabulary, family: ZoneFamily) -> str:
    facts = [_SCREENED if family.screened else _SIGHTS[family.sight]]
    if family.places:
        facts.insert(0, f"a row of {number_of(family.places, 'place')}")
    if family.holds.parent and plural(words.thing(family.holds)) not in words.zone(family):
        facts.insert(0, plural(words.thing(family.holds)))
    if family.mixed:
        held = plural(words.thing(family.holds)) if family.holds.parent else "pieces"
        facts = [f"a bag of {held}, which are mixed and drawn without looking"]
    if family.counted_by:
        facts.append(f"but all know how many it has of each {said(family.counted_by)}")
    text = f"{_holder(words, family, words.zone(family))}: {', '.join(facts)}"
    return with_help(text, words.glossary.help(subject(family)))


def tracker(words: Vocabulary, tracker: Tracker) -> str:
    name = words.tracker(tracker)
    if tracker.type is types.YES_NO:
        name, start = f"mark “{name}”", "marked" if tracker.initial else "clear"
    elif tracker.may_be_empty and tracker.initial == BLANK:
        start = "empty (which counts as 0)"
    elif tracker.type.may_be_nothing and tracker.initial < 0:
        start = "none"
    elif isinstance(tracker.type, PieceKind | types.ZoneType):
        start = f"a {words.noun(tracker.type)}"
    else:
        start = words.value(tracker.type, tracker.initial)
    text = (
        f"{_holder(words, tracker, name)}: {start} at first" + f", {_SCREENED}" * tracker.screened
    )
    if tracker.sight != "face up":
        sight = "seen by nobody" if tracker.sight == "face down" else _SIGHTS[tracker.sight]
        text += f", {sight} until the end"
    return with_help(text, words.glossary.help(subject(tracker)))


def table(words: Vocabulary, needless: Collection[Tracker]) -> list[Block]:
    """Where things lie, and what is kept count of."""
    components = words.components
    zones = [
        Item(zone(words, family))
        for family in declared(components.families[2:])
        if not family.quiet
    ]
    kept = {subject(each): each for each in components.trackers if each not in needless}
    counts = [Item(tracker(words, each)) for each in kept.values()]
    return listed(zones) + ([Heading("Keep track of"), *listed(counts)] if counts else [])
