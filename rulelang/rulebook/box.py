"""What is in the box and on the table: the players, options, pieces, boards, zones and trackers."""

from __future__ import annotations

from rulelang.model import types
from rulelang.model.components import Tracker, ZoneFamily
from rulelang.model.rules import Option, OptionValue
from rulelang.model.types import Board, Design, PieceKind, ValueKind
from rulelang.play.words import capital, plural
from rulelang.problems import NOWHERE
from rulelang.rulebook.document import Block, Heading, Item, Table, listed, paragraphs
from rulelang.rulebook.grammar import joined, number_of, sentence
from rulelang.rulebook.vocabulary import Vocabulary, said

_SIGHTS = {
    "face up": "face up",
    "face down": "face down",
    "seen by owner": "seen only by its owner",
    "seen by team": "seen only by its owner's team",
}
_SCREENED = "kept behind a screen until the end"


def _with_help(text: str, help: str | None) -> str:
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
    return f"{text}, who all win or lose together" if components.cooperative else text


def players(words: Vocabulary) -> list[Block]:
    components, texts = words.components, [f"For {player_counts(words)}."]
    if len(words.rules.player_counts) > 1:
        texts.append(f"These are the rules for {components.seats}.")
    for team in range(components.teams):
        seats = [str(n + 1) for n in range(components.seats) if components.team_of(n) == team]
        texts.append(f"Team {team + 1} is seat{'s' * (len(seats) > 1)} {joined(seats)}.")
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
    span, choices = getattr(option, "span", NOWHERE), option.choices
    if isinstance(choices, range):
        allowed = f"from {choices[0]} to {choices[-1]}"
    else:
        allowed = joined((setting(words, choice) for choice in choices), "or")
    text = f"{words.called(span, option.name)}: {setting(words, option.value)}. It can be {allowed}"
    return _with_help(text, words.glossary.help(span) or option.help)


def contents(words: Vocabulary) -> list[Block]:
    components = words.components
    kinds = [kind for kind in components.any_piece.family() if kind.parent and kind.pieces]
    items = [Item(board(words, each)) for each in components.boards]
    items += [
        Item(pieces(words, kind)) for kind in kinds if kind.designs or words.glossary.help(kind)
    ]
    blocks = listed(items)
    for each in components.boards:
        if table := board_table(words, each):
            blocks += [Heading(capital(words.thing(each))), *table]
    for kind in kinds:
        if table := piece_table(words, kind):
            blocks += [Heading(capital(plural(words.thing(kind)))), *table]
    for value_kind in components.value_kinds:
        if meanings := values(words, value_kind):
            blocks += [Heading(capital(words.thing(value_kind))), *meanings]
    return blocks


def board(words: Vocabulary, board: Board) -> str:
    size = f"{board.width} by {board.height} {board.shape}"
    if not board.sides:
        size = number_of(len(board.squares), "space") + " in a loop" * board.loop
    elif board.squares:
        size += f", with {words.value(types.SQUARE, board.squares[0])} at the top left"
    hidden = ". Pieces lie face down on it" * board.hidden
    text = f"The {words.thing(board)}: a board of {size}{hidden}"
    return _with_help(text, words.glossary.help(board))


def pieces(words: Vocabulary, kind: PieceKind) -> str:
    designs = [design for design in kind.designs if design.copies]
    count = sum(design.copies for design in designs) if kind.designs else len(kind.pieces)
    text = number_of(count, words.thing(kind)) + " for each player" * kind.per_player
    if kind.faces and kind.face_type:
        text += f", with sides that show {words.values(kind.face_type, list(kind.faces))}"
    elif designs and designs[0].generated:
        each = [
            f"each {words.column(kind, column)} of "
            + words.values(type, list(dict.fromkeys(d.values[column] for d in designs)))
            for column, type in kind.columns.items()
        ]
        is_even = len({design.name for design in designs}) == len(designs)
        text += f": {designs[0].copies if is_even else 'some'} for {', with '.join(each)}"
    elif designs and designs[0].name != kind.name and not piece_table(words, kind):
        names = (number_of(d.copies, words.design(d)) for d in designs)
        text += f": {joined(names)}"
    return _with_help(text, words.glossary.help(kind))


def card_text(words: Vocabulary, design: Design) -> str:
    return words.glossary.help(design) or ""


def piece_table(words: Vocabulary, kind: PieceKind) -> list[Block]:
    designs = [design for design in kind.designs if design.copies]
    if not designs or designs[0].generated or designs[0].name == kind.name:
        texts = {words.design(d): card_text(words, d) for d in designs}
        return listed([Item(f"{capital(name)}: {text}") for name, text in texts.items() if text])
    texts = {words.design(d): card_text(words, d) for d in designs}
    columns = {"Name": [capital(words.design(design)) for design in designs]}
    if any(design.copies != 1 for design in designs):
        columns["Copies"] = [str(design.copies) for design in designs]
    for column, type in kind.columns.items():
        if column != "text":
            cells = [words.cell(type, design.values[column]) for design in designs]
            is_sparse = cells.count("0") * 2 > len(cells)
            columns[capital(words.column(kind, column))] = [
                "" if is_sparse and cell == "0" else cell for cell in cells
            ]
    notes = _column_help(words, kind)
    notes += [Item(f"{capital(name)}: {text}") for name, text in texts.items() if text]
    return [_table(columns), *listed(notes)] if kind.columns else listed(notes)


def board_table(words: Vocabulary, board: Board) -> list[Block]:
    squares = [words.components.squares[n] for n in board.squares]
    columns = {"Name": [words.value(types.SQUARE, n) for n in board.squares]}
    for column, type in board.columns.items():
        if column not in ("x", "y", "links"):
            cells = [words.cell(type, square.values[column]) for square in squares]
            columns[capital(words.column(board, column))] = cells
    symbol = next((s for s in words.linked.declared("board") if s.name.text == board.name), None)
    table = symbol.declaration.table if symbol else ()
    if table and any(cell.text == "links" for cell in table[0].cells):
        columns["Joined to"] = [words.values(types.SQUARE, sorted(s.neighbours)) for s in squares]
    return [_table(columns), *listed(_column_help(words, board))] if table else []


def _table(columns: dict[str, list[str]]) -> Table:
    shown = {heading: cells for heading, cells in columns.items() if any(cells)}
    return Table(list(shown), [list(row) for row in zip(*shown.values(), strict=True)])


def _column_help(words: Vocabulary, holder: PieceKind | Board) -> list[Item]:
    helps = ((column, words.glossary.help((holder, column))) for column in holder.columns)
    return [Item(f"{capital(words.column(holder, c))}: {help}") for c, help in helps if help]


def values(words: Vocabulary, kind: ValueKind) -> list[Block]:
    helps = ((n, words.glossary.help((kind, n))) for n in range(len(kind.values)))
    items = [Item(f"{capital(words.value(kind, n))}: {help}") for n, help in helps if help]
    return paragraphs(words.glossary.help(kind)) + listed(items)


def _holder(words: Vocabulary, thing: ZoneFamily | Tracker, name: str) -> str:
    if thing.per == "game":
        return f"The {name}"
    holder = words.thing(thing.per) if isinstance(thing.per, PieceKind) else thing.per
    return f"Each {words.noun(types.SQUARE) if holder == 'square' else holder}'s {name}"


def zone(words: Vocabulary, family: ZoneFamily) -> str:
    facts = [_SCREENED if family.screened else _SIGHTS[family.sight]]
    if family.places:
        facts.insert(0, f"a row of {number_of(family.places, 'place')}")
    if family.holds.parent:
        facts.insert(0, plural(words.thing(family.holds)))
    if family.counted_by:
        facts.append(f"but all know how many it has of each {said(family.counted_by)}")
    text = f"{_holder(words, family, words.zone(family))}: {', '.join(facts)}"
    return _with_help(text, words.glossary.help(family))


def tracker(words: Vocabulary, tracker: Tracker) -> str:
    name = words.thing(tracker)
    if tracker.type is types.YES_NO:
        name, start = f"mark “{name}”", "marked" if tracker.initial else "clear"
    elif tracker.type.may_be_nothing and tracker.initial < 0:
        start = "none"
    elif isinstance(tracker.type, PieceKind | types.ZoneType):
        start = f"a {words.noun(tracker.type)}"
    else:
        start = words.value(tracker.type, tracker.initial)
    text = (
        f"{_holder(words, tracker, name)}: {start} at first" + f", {_SCREENED}" * tracker.screened
    )
    return _with_help(text, words.glossary.help(tracker))


def table(words: Vocabulary, mentioned: set[Tracker]) -> list[Block]:
    """Where things lie, and what is kept count of."""
    components = words.components
    zones = [Item(zone(words, family)) for family in components.families[2:] if not family.quiet]
    kept = [each for each in components.trackers if not each.quiet or each in mentioned]
    counts = [Item(tracker(words, each)) for each in kept]
    return listed(zones) + ([Heading("Keep track of"), *listed(counts)] if counts else [])
