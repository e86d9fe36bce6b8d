"""`arrange`: a position that is given as a picture."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from rulelang.check import attributes, borders, coercion
from rulelang.check.scopes import Scope, reading
from rulelang.model import statements as model
from rulelang.model import terms, types
from rulelang.model.components import NOTHING
from rulelang.model.terms import Constant, Local, Term
from rulelang.model.types import NUMBER, YES_NO, Design, ValueKind, ZoneType
from rulelang.problems import Span, counted, did_you_mean, listing
from rulelang.syntax import tree

_ITEM = re.compile(r"([0-9]{1,4})? *(.*?[^0-9 ]) *([0-9]{1,2})?")
_EMPTY = ("", ".", "·")
_ONE_EACH = "Draw one cell for each place, with no headings. An empty one is blank, or `.`."


def arrange(scope: Scope, line: tree.Arrange) -> model.Statement | None:
    squares = coercion.plain(scope, scope.term(line.board))
    if not isinstance(squares, terms.SquaresOf) or squares.board.host:
        coercion.mismatch(scope, squares, "a board", "Put pieces anywhere else with `move`.")
        return None
    board, before = squares.board, len(scope.checking.problems)
    if board.copies and not squares.owner:
        attributes.whose_board(scope, board, squares.span)
        return None
    own = (board.copies or [board])[0].squares
    places = sorted(
        own, key=lambda n: (scope.components.squares[n].y, scope.components.squares[n].x)
    )
    rows = [list(row) for _, row in groupby(places, lambda n: scope.components.squares[n].y)]
    if len(rows) != len(line.picture):
        message = f"`{board.name}` has {counted(len(rows), 'row')}, and this picture has"
        scope.report("bad-picture", line.span, f"{message} {len(line.picture)}.", _ONE_EACH)
        return None
    laid: list[tuple[int, Design, int]] = []
    cells: list[tuple[model.Drawn, ...]] = []
    used, names = Counter[tuple[Design, int]](), _names(scope)
    for row, drawn in zip(rows, line.picture, strict=True):
        if len(row) != len(drawn.cells):
            message = (
                f"This row of `{board.name}` has {counted(len(row), 'place')}, and the picture"
            )
            scope.report("bad-picture", drawn.span, f"{message} has {len(drawn.cells)}.", _ONE_EACH)
            continue
        for square, cell in zip(row, drawn.cells, strict=True):
            cells.append(())
            for word in (word.strip() for word in cell.text.split(",")):
                if word in _EMPTY or not (item := _item(scope, word, cell.span, names)):
                    continue
                count, owner = int(item.amount or 1), _owner(item)
                if _has_enough(scope, used, count, item.design, owner, cell.span):
                    laid += [(square - own.start, item.design, owner)] * count
                    cells[-1] += (item,)
    if len(scope.checking.problems) > before:
        return None
    once = terms.One(types.list_of(NUMBER), line.span, Constant(NUMBER, line.span, 0))
    body = _lines(scope, squares, laid, line.span)
    return model.Arrange(line.span, Local("", NUMBER, line.span), once, body, squares, tuple(cells))


def _names(scope: Scope) -> dict[str, list[Design]]:
    """A piece goes by its name, and by its `letter` or else its first one."""
    texts = list(scope.components.texts)
    initials, letters = dict[str, list[Design]](), dict[str, list[Design]]()
    designs = [design for design in scope.components.designs() if design.copies]
    for design in designs:
        letter, type = design.values.get("letter", NOTHING), design.kind.columns.get("letter")
        # Letters that happen to be a kind's values are read as those.
        spellings = (
            type.values if isinstance(type, ValueKind) else texts if type is types.TEXT else ()
        )
        if spellings and letter != NOTHING:
            scope.checking.uses.needed.add(scope.checking.headings[design.kind, "letter"])
            letters.setdefault(spellings[letter].casefold(), []).append(design)
        else:
            initials.setdefault(design.name[0].casefold(), []).append(design)
    by_name = groupby(sorted(designs, key=_folded), _folded)
    return initials | letters | {name: list(same) for name, same in by_name}


def _folded(design: Design) -> str:
    return design.name.casefold()


def _item(
    scope: Scope, word: str, span: Span, names: dict[str, list[Design]]
) -> model.Drawn | None:
    parts = _ITEM.fullmatch(word) if word.casefold() not in names else None
    count, name, seat = parts.groups() if parts else (None, word, None)
    if seat and f"{name} {seat}".casefold() in names:
        name, seat = f"{name} {seat}", None
    designs = names.get(name.casefold(), [])
    if not designs:
        if not (coercion.lost_rows(scope) or coercion.is_a_name(scope, name)):
            usual = "Write a piece's name, its first letter, or what its `letter` column has."
            advice = did_you_mean(name.casefold(), names) if name[1:] else None
            if name in ("-", "_"):
                advice = "For an empty place, leave the cell blank, or write `.`."
            scope.report("unknown-piece", span, f"No piece goes by `{name}`.", advice or usual)
        return None
    if designs[1:]:
        message = f"`{name}` could be {listing((design.name for design in designs), 'or')}."
        advice = "Write the name in full, or give the pieces a `letter` column."
        scope.report("bad-picture", span, message, advice)
        return None
    scope.checking.uses.add(span, designs[0].span)
    if seat and not designs[0].kind.per_player:
        advice = f"For several of them, the number goes first: `{seat} {name}`."
        scope.report("bad-picture", span, f"{designs[0].name} belongs to no player.", advice)
    return model.Drawn(word, count, name, seat, designs[0])


def _owner(item: model.Drawn) -> int:
    if not item.design.kind.per_player:
        return NOTHING
    return int(item.seat) - 1 if item.seat else int(item.word[0].islower())


def _has_enough(
    scope: Scope,
    used: Counter[tuple[Design, int]],
    count: int,
    design: Design,
    owner: int,
    at: Span,
) -> bool:
    """The pieces of a seat that is not playing stay out."""
    if design.kind.per_player and not 0 <= owner < scope.components.seats:
        if not 0 <= owner < scope.checking.rules.player_counts[-1]:
            advice = "Capitals are seat 1's, and small letters seat 2's. `R3` is seat 3's."
            scope.report("bad-picture", at, f"This game has no seat {owner + 1}.", advice)
        return False
    used[design, owner] += count
    if used[design, owner] > design.copies >= used[design, owner] - count:
        whose = f" for seat {owner + 1}" * design.kind.per_player
        message = (
            f"The picture needs more of {design.name}{whose} than the {design.copies} there are."
        )
        scope.report("bad-picture", at, message, "Draw fewer, or declare more `copies`.")
    return used[design, owner] <= design.copies


def _lines(
    scope: Scope, squares: Term, laid: list[tuple[int, Design, int]], span: Span
) -> model.Body:
    components = scope.components
    supply = Constant(ZoneType(components.any_piece), span, components.supply)
    places = [squares]
    if scope.checking.has_borders:
        places += [borders.around(scope, part, squares, span) for part in borders.PARTS]
    clear = tuple(
        model.Move(span, coercion.pieces(scope, each), supply, False, None, None, False, False)
        for each in places
    )
    if not laid:
        return clear
    number, piece = Local("", NUMBER, span), Local("", components.any_piece, span)

    def listed(type: types.Type, values: list[int]) -> Term:
        return terms.Lookup(type, span, "picture", reading(number), tuple(values))

    firsts = tuple(design.pieces.start for design in components.pieces)
    which = terms.Printed(NUMBER, span, reading(piece), "name", firsts)
    test: Term = terms.Equal(
        YES_NO, span, which, listed(NUMBER, [design.pieces.start for _, design, _ in laid])
    )
    if scope.checking.rules.has_owners:
        owner = terms.Whereabouts(types.PLAYER, span, reading(piece), "owner")
        owners = listed(types.PLAYER, [owner for _, _, owner in laid])
        is_nobodys = terms.Equal(YES_NO, span, owners, Constant(types.NOTHING, span, NOTHING))
        is_theirs = terms.Or(YES_NO, span, is_nobodys, terms.Equal(YES_NO, span, owner, owners))
        test = terms.And(YES_NO, span, test, is_theirs)
    stock = coercion.many(scope, supply)
    what = terms.Where(stock.type, span, stock, piece, test)
    where = terms.Item(types.SQUARE, span, squares, listed(NUMBER, [n + 1 for n, _, _ in laid]))
    move = model.Move(span, what, where, False, None, Constant(NUMBER, span, 1), False, False)
    ends = Constant(NUMBER, span, 0), Constant(NUMBER, span, len(laid) - 1)
    return *clear, model.ForEach(
        span, number, terms.Range(types.list_of(NUMBER), span, *ends), (move,)
    )
