"""What to say of lines that may give a secret away, or keep one too well."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.check.secrets.murk import Murk, is_open
from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.problems import Problem, Span

_UNOBSERVED = "If nobody should notice, put it under a line `secretly:`."
_LEAKS = {
    "showing": (
        "Everyone is told who shows something to whom, and here that depends on a secret.",
        _UNOBSERVED,
    ),
    "moving": (
        "Everyone sees how many pieces go where, and here that depends on a secret.",
        f"{_UNOBSERVED} If they should, `say` why.",
    ),
    "asking": (
        "Everyone sees who is asked, and here that depends on a secret.",
        "Ask them all, and let a `require` leave the others only one move.",
    ),
    "offering": (
        "Which moves are offered here depends on a secret that the player cannot see.",
        "Let the move be made, and look at the secret afterwards; or `say` it first.",
    ),
}


def leak(kind: str, span: Span) -> Problem:
    return Problem("leak", span, *_LEAKS[kind], warning=True)


def untold(span: Span) -> Problem:
    message = "Players would get to see this piece, but a `quiet` zone is never drawn or told."
    advice = "Bots would know more than people. Leave out `quiet`, or make the zone `face down`."
    return Problem("bots-know-more", span, message, advice, warning=True)


def announces(body: s.Body, murk: Murk) -> bool:
    """Whether these lines openly do something, so that it is meant to show that they ran."""
    return any(_announces(line, murk) for line in _done_by(body))


def _done_by(body: s.Body) -> Iterator[s.Statement]:
    """Without what a player's move does."""
    seen, waiting = set(body), list(body)
    while waiting:
        yield (line := waiting.pop())
        inner = line.procedure.body if isinstance(line, s.Do) else s.nested(line)
        fresh = [] if isinstance(line, s.Secretly) else [n for n in inner if n not in seen]
        seen.update(fresh)
        waiting += fresh


def _announces(line: s.Statement, murk: Murk) -> bool:
    match line:
        case s.Say() | s.Show() | s.Clue():
            return line.audience is None
        case s.Move():
            return all(map(is_open, murk.places(line.where)))
        case (
            s.Set(target=t.TrackerOf(tracker=tracker)) | s.Add(target=t.TrackerOf(tracker=tracker))
        ):
            return tracker.sight == "face up" and not tracker.quiet
    return isinstance(line, s.Standing | s.End)
