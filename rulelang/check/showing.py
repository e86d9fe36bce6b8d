"""Check the lines that tell somebody something, and the test of who knows what."""

from __future__ import annotations

from rulelang.check import coercion, series
from rulelang.check.operands import message, players, typed
from rulelang.check.scopes import Checking, Scope
from rulelang.model import statements as model
from rulelang.model import terms, types
from rulelang.model.parts import terms_in
from rulelang.model.statements import Body, Statement
from rulelang.model.terms import Local, Printed, Term, Variable
from rulelang.problems import Span
from rulelang.syntax import tree


def needs_secrecy(scope: Scope) -> None:
    scope.checking.rules.has_secrets = scope.checking.rules.has_secretly = True


def show(scope: Scope, line: tree.Show) -> Statement:
    scope.checking.rules.has_shows = True
    to = f" to {line.audience.span.text}" if line.audience else ""
    advice = f'To tell a value, write `say "It is {{{line.pieces.span.text}}}."{to}`.'
    pieces, column = _pieces_or_column(scope, line.pieces, advice)
    audience = players(scope, line.audience) if line.audience else None
    if column:
        return model.Clue(line.span, pieces, column, None, audience)
    return model.Show(line.span, pieces, audience)


def say(scope: Scope, line: tree.Say) -> Statement | None:
    words = message(scope, line.words)
    audience = players(scope, line.audience) if line.audience else None
    if audience:
        scope.checking.rules.has_secrets = scope.checking.rules.has_shows = True
    return model.Say(line.span, words, audience) if words else None


def knows(scope: Scope, who: tree.Expression, what: tree.Expression, span: Span) -> Term:
    test = terms.Knows(
        types.YES_NO, span, typed(scope, who, types.PLAYER), *_pieces_or_column(scope, what)
    )
    scope.checking.asks_who_knows |= not scope.in_scenario
    return test


def keep_knowing_out_of_play(checking: Checking) -> None:
    """How much a seat is taken to remember may improve, which must never change a game."""
    rules = checking.rules
    played = [rules.phases[name] for name in rules.phases]
    lines = model.statements_of({*played, *model.reachable(played)})
    roots = [*lines, *(e.condition for e in rules.endings), *(e.outcome for e in rules.endings)]
    for term in terms_in([roots, rules.score, rules.side]):
        for part in terms.within(term):
            if isinstance(part, terms.Knows):
                text = "Only a scenario or a `hint` can ask who `knows`."
                advice = "If play depends on who was shown something, keep that in a tracker."
                checking.report("scenario-only", part.span, text, advice)


def _is_only_a_value(type: types.Type) -> bool:
    return type in (types.NUMBER, types.YES_NO) or isinstance(type, types.ValueKind)


def _pieces_or_column(
    scope: Scope, node: tree.Expression, advice: str | None = None
) -> tuple[Term, Printed | None]:
    found = scope.term(node)
    if not isinstance(found, Printed) and _is_only_a_value(found.type):
        return coercion.mismatch(scope, found, "a piece or a zone", advice), None
    if not isinstance(found, Printed):
        return coercion.pieces(scope, found), None
    columns = scope.checking.rules.clue_columns
    earlier = columns.setdefault(found.column, found)
    if earlier.type != found.type:
        text = f"`{found.column}` is shown by itself for two kinds, and means different things."
        scope.report("ambiguous-attribute", found.span, text, "Rename one of the two columns.")
    both = zip(earlier.values, found.values, strict=True)
    values = tuple(first if first is not None else second for first, second in both)
    columns[found.column] = Printed(found.type, found.span, found.piece, found.column, values)
    return coercion.pieces(scope, found.piece), found


def as_one_clue(loop: model.ForEach) -> Statement:
    """A loop that shows a column wherever it has some value also tells where it has not."""
    match loop.source, loop.body:
        case terms.Where(source=among, test=terms.Equal() as test), (model.Clue() as clue,):
            for read, wanted in ((test.left, test.right), (test.right, test.left)):
                if (
                    isinstance(read, Printed)
                    and read.column == clue.column.column
                    and all(_is_just(each.piece, loop.item) for each in (read, clue.column))
                    and not any(_reads(each, loop.item) for each in (wanted, clue.audience))
                ):
                    return model.Clue(clue.span, among, clue.column, wanted, clue.audience)
    return loop


def _is_just(term: Term, local: Local) -> bool:
    return isinstance(term, Variable) and term.local is local


def _reads(term: Term | None, local: Local) -> bool:
    return term is not None and any(_is_just(part, local) for part in terms.within(term))


def untold(scope: Scope, picks: list[model.Pick], line: Statement) -> Body:
    """What `random` picks for a secret tracker is not told."""
    changed = line.target if isinstance(line, model.Set | model.Add | model.ChangeOneOf) else None
    target = changed and series.tracker_in(changed)
    if picks and target and target.tracker.sight != "face up":
        needs_secrecy(scope)
        return (model.Secretly(line.span, (*picks, line)),)
    return *picks, line
