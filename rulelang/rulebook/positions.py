"""Put `times_seen` into words."""

from __future__ import annotations

from rulelang.model import terms as t
from rulelang.rulebook.grammar import joined
from rulelang.rulebook.voice import Voice


def times(voice: Voice, term: t.TimesSeen) -> str:
    return f"the number of times that this position has come up {_how(voice, term, True)}"


def has_come_up(voice: Voice, term: t.TimesSeen, amount: str) -> str:
    """With an amount such as `at least 3`."""
    if amount in ("exactly 1", "at most 1", "fewer than 2"):
        return f"this position has not come up before {_how(voice, term, False)}"
    if amount in ("not exactly 1", "more than 1", "at least 2"):
        return f"this position has come up before {_how(voice, term, False)}"
    return f"this position has come up {amount} times {_how(voice, term, True)}"


def _how(voice: Voice, term: t.TimesSeen, counts_now: bool) -> str:
    notes = [f"going by {joined(_thing(voice, thing) for thing in term.things.items)}"]
    if term.within:
        turns = voice.thing(term.within).text
        back = (
            f"as many turns as {turns}" if " " in turns else f"{turns} turn{'s' * (turns != '1')}"
        )
        notes.append(f"looking back only {back}")
    return f"({', '.join(notes + ['and counting this time'] * counts_now)})"


def _thing(voice: Voice, term: t.Term) -> str:
    match term := voice.plain(term):
        case t.Progress(what="player"):
            return "whose turn it is"
        case t.SquaresOf(owner=None):
            return f"the {voice.words.thing(term.board)}"
    return voice.thing(term).text
