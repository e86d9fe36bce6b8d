"""What loads, but is probably not what its author meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rulelang.check.scopes import Checking
from rulelang.link.namespaces import WHAT, Symbol
from rulelang.model import types
from rulelang.model.types import DIRECTION, Board, Design, PieceKind, ValueKind
from rulelang.problems import MOST_PROBLEMS, Problem, Span, closest, listing, rewriting

_WITH_A_MEANING = ("back", "exits", "text")
_COPIES = ("qty", "quantity", "count", "number", "amount", "num", "no", "how_many", "copy")


def give_all(checking: Checking) -> None:
    _unused(checking)
    checking.rules.mere_words = {
        (kind, column)
        for kind, column in checking.headings
        if isinstance(kind, PieceKind)
        and kind.columns.get(column) == types.TEXT
        and column != "back"
        and not _is_read(checking, kind, column)
    }
    is_own = not checking.problems and checking.linked.heading != "scenarios"
    for kind in checking.components.any_piece.family() if is_own else ():
        found = [*_unread_columns(checking, kind), *_impossible_exits(checking, kind)]
        checking.rules.warnings += found or _idle_cards(checking, kind)
        if len(checking.rules.warnings) > MOST_PROBLEMS:
            break


def _warning(code: str, span: Span, message: str, advice: str) -> Problem:
    return Problem(code, span, message, advice, warning=True)


def _unused(checking: Checking) -> None:
    linked, rules = checking.linked, checking.rules
    for symbol in linked.symbols:
        if _is_unused(checking, symbol):
            advice = {
                "action": f"Offer it in a turn, with `player takes {symbol.name.text}`.",
                "ending": f"Give it a `when`, or reach it with `end {symbol.name.text}`.",
            }.get(symbol.word, "Use it, or remove it.")
            message = f"`{symbol.name.text}` is {WHAT[symbol.word]} that nothing uses."
            rules.warnings.append(Problem("unused", symbol.span, message, advice, warning=True))
    read = {local.span for local in checking.lets if local.uses}
    for local in checking.lets:
        if local.span not in read and not local.span.source.in_library:
            message = f"Nothing uses `{local.name}`."
            advice = "Use it, or remove this line."
            rules.warnings.append(Problem("unused", local.span, message, advice, warning=True))
    if not rules.endings:
        advice = "Add one, such as: ending out_of_cards when deck is empty: highest score wins"
        message = "This game has no ending, so it can never finish."
        rules.warnings.append(Problem("no-ending", rules.span, message, advice, warning=True))


def _is_unused(checking: Checking, symbol: Symbol) -> bool:
    linked = checking.linked
    meaning = checking.meanings.get(symbol)
    spans = {symbol.span, *(meaning.spans if isinstance(meaning, ValueKind) else ())}
    if isinstance(meaning, Board):
        spans.update(checking.components.squares[n].span for n in meaning.squares)
    if spans & checking.uses.needed or symbol.word in ("rule", "piece"):
        return False
    # What a variant leaves unused in its base, or only scenarios use, is no mistake.
    in_this_file = symbol.span.source.name == linked.name and linked.heading != "scenarios"
    return in_this_file and not (symbol.word in ("to", "define") and linked.lines("scenario"))


def _is_read(checking: Checking, kind: PieceKind, column: str) -> bool:
    return column == "exits" or checking.headings[kind, column] in checking.uses.needed


def _unread_columns(checking: Checking, kind: PieceKind) -> Iterator[Problem]:
    """Words are for people to read, and so is a column that has a look or words of its own."""
    uses = checking.uses.declarations.items()
    is_a_table = kind.designs and not kind.designs[0].generated
    for column, type in islice(kind.columns.items(), MOST_PROBLEMS if is_a_table else 0):
        heading = checking.headings[kind, column]
        if (
            checking.is_borrowed(heading)
            or column in _WITH_A_MEANING
            or _is_read(checking, kind, column)
        ):
            continue
        meant = _likely_column(checking, kind, column)
        if (type == types.TEXT and not meant) or any(
            heading in found and not _is_in_a_table(use) for use, found in uses
        ):
            continue
        advice = (
            f"Read it in a rule, as `.{column}`. If it is only for show, give it a `help` line."
        )
        if meant:
            advice = rewriting(heading, meant.replace("_", " "), "Did you mean `{}`?")
        message = f"No rule reads the column `{heading.text}`, so it changes nothing."
        yield _warning("unread-column", heading, message, advice)


def _is_in_a_table(use: Span) -> bool:
    return use.source.owner != use.source.name or use.line_text.lstrip().startswith("|")


def _likely_column(checking: Checking, kind: PieceKind, column: str) -> str | None:
    heading, copies = checking.headings[kind, column], checking.headings.get((kind, "copies"))
    has_copies = copies and copies[:2] == heading[:2]
    if column in _COPIES and kind.columns[column] == types.NUMBER and not has_copies:
        return "copies"
    others = [c for c in kind.columns if checking.headings[kind, c][:2] != heading[:2]]
    for other in others:
        label = checking.rules.words.get(("label", (kind, other)))
        said = "".join(map(str, label.parts)).lower().replace(" ", "_") if label else other
        if column == said or other in column.split("_") or column.endswith(other):
            return other
    return closest(column, others)


def _impossible_exits(checking: Checking, kind: PieceKind) -> Iterator[Problem]:
    boards = [board for board in checking.components.boards if board.sides]
    sides = {side for board in boards for side in board.sides}
    for design in kind.designs if boards and "exits" in kind.columns else ():
        wrong = [
            d for d in range(types.DIRECTIONS) if design.values["exits"] >> d & 1 and d not in sides
        ]
        if wrong and not checking.is_borrowed(design.span):
            names, own = ([DIRECTION.values[d] for d in sorted(ways)] for ways in (wrong, sides))
            message = f'"{design.name}" has an exit to the {listing(names)}'
            message += f", where {boards[0].shape} have no side."
            advice = f"Their sides are {listing(own)}. A bend is two of them: `{own[0]}, {own[1]}`."
            yield _warning("impossible-exit", design.span, message, advice)


def _idle_cards(checking: Checking, kind: PieceKind) -> Iterator[Problem]:
    """A variant's new card that no rule names, and whose numbers do not do what it promises."""
    read = [column for column in kind.columns if _is_read(checking, kind, column)]
    unread = [c for c, type in kind.columns.items() if type == types.TEXT and c not in read]
    numbers = [column for column in read if kind.columns[column] == types.NUMBER]
    bonuses = [c for c in numbers if any(not design.values[c] for design in kind.designs)]
    bonuses = bonuses if len(kind.designs) > 1 else []

    def facts(design: Design) -> tuple[int, ...]:
        return (*(design.values[column] for column in read), *design.paths)

    is_variant = checking.linked.heading == "variant" and kind not in checking.names_read
    alike = Counter(map(facts, kind.designs))
    for design in kind.designs if is_variant and kind.columns else ():
        if checking.is_borrowed(design.span) or design.span in checking.uses.needed:
            continue
        is_blank = bool(bonuses) and not any(design.values[column] for column in bonuses)
        promises = any(design.values[column] >= 0 for column in unread)
        if (promises and (alike[facts(design)] > 1 or not read)) or (
            is_blank and (promises or len(bonuses) > 1)
        ):
            message = f'No rule names "{design.name}", and it has no number of its own to add.'
            if not is_blank and read:
                message = (
                    f'No rule names "{design.name}", so it plays like another with its numbers.'
                )
            advice = "What is written on a card does nothing by itself. Give it a rule, such as:\n"
            advice += f'after turn when player has "{design.name}":'
            yield _warning("idle-card", design.span, message, advice)
