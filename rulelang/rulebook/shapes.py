"""Tell edges and corners from squares. To the checker they are all squares, but not to a reader."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import NOTHING
from rulelang.model.parts import terms_in
from rulelang.model.rules import Rules
from rulelang.model.types import Board

_Given = Iterator[tuple[t.Local, t.Term]]


class Shapes:
    def __init__(self, rules: Rules) -> None:
        self._squares = rules.components.squares
        self.has_borders = any(board.host for board in rules.components.boards)
        self._sources: dict[t.Local, list[t.Term]] = defaultdict(list)
        for local, source in _all_given(rules) if self.has_borders else ():
            self._sources[local].append(source)

    def noun(self, thing: t.Term | t.Local) -> str | None:
        """`edge` or `corner`, if that is all that it can stand for."""
        if not self.has_borders or types.single(thing.type) is not types.SQUARE:
            return None
        nouns, seen, waiting = set[str | None](), {thing}, [thing]
        for each in waiting:
            origins = self._sources[each] if isinstance(each, t.Local) else self._origins(each)
            for origin in origins:
                if origin is None or isinstance(origin, str):
                    nouns.add(origin)
                elif origin not in seen:
                    seen.add(origin)
                    waiting.append(origin)
        return nouns.pop() if len(nouns) == 1 else None

    def _origins(self, term: t.Term) -> Iterable[t.Term | t.Local | str | None]:
        """Where its places come from. A noun settles that, and None is a square or unknown."""
        match term:
            case t.Constant():
                is_place = term.type is types.SQUARE and term.value != NOTHING
                return [border(self._squares[term.value].board)] if is_place else []
            case t.SquaresOf():
                return [border(term.board)]
            case t.Neighbours():
                return [term.square if term.which == "neighbours" else term.which[:-1]]
            case t.Lookup() if term.key.type is types.EDGE and term.name == "place":
                return ["edge"]
            case t.Variable():
                return [term.local]
            case t.Defined():
                return [term.definition.body]
            case t.Where() | t.Best() | t.First() | t.Last() | t.Item() | t.Few() | t.Distinct():
                return [term.source]
            case t.Subsets():
                return [term.source]
            case t.Map() | t.Marked():
                return [term.value]
            case t.Flatten():
                return [term.inner]
            case t.Either():
                return [term.yes, term.no]
            case t.Spread():
                return [term.start, term.adding]
            case t.AsSet() | t.One() | t.ListOf() | t.Joined():
                return t.parts(term)
        return [None]


def border(board: Board) -> str | None:
    return board.shape[:-1] if board.host else None


def _all_given(rules: Rules) -> _Given:
    """Each name in the rules, with everything that it takes its values from."""
    lines = list(s.statements_of(rules.procedures))
    actions = [procedure.action for procedure in rules.procedures if procedure.action]
    for line in lines:
        yield from _given_by_line(line)
        actions += (offer.action for offer in line.offers) if isinstance(line, s.Ask) else ()
    for action in actions:
        yield from action.domains.items()
        yield from ((g.local, g.value) for g in action.guards if isinstance(g, t.Binding))
    others = [[e.condition for e in rules.endings], rules.score and rules.score.value]
    waiting = list(terms_in([lines, actions, others]))
    seen = set(waiting)
    for term in waiting:
        yield from _given_by_term(term)
        body = [term.definition.body] if isinstance(term, t.Defined) else []
        fresh = {part for part in (*t.parts(term), *body) if part not in seen}
        seen |= fresh
        waiting += fresh


def _given_by_line(line: s.Statement) -> _Given:
    match line:
        case s.Let():
            yield line.local, line.value
        case s.Set(target=t.Variable(local=local)):
            yield local, line.value
        case s.ForEach():
            yield line.item, line.source
        case s.Do():
            yield from zip(line.procedure.parameters, line.arguments, strict=True)
        case s.Ask():
            yield from (pair for offer in line.offers for pair in offer.fixed.items())


def _given_by_term(term: t.Term) -> _Given:
    match term:
        case t.Where() | t.Map() | t.Flatten() | t.Best():
            yield term.item, term.source
        case t.Spread():
            yield term.reached, term.start
        case t.Defined():
            yield from zip(term.definition.parameters, term.arguments, strict=True)
