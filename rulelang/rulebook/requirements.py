"""Put what an action requires into words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import evolve

from rulelang.model import terms as t
from rulelang.rulebook import layers
from rulelang.rulebook.document import Item, saying
from rulelang.rulebook.grammar import joined, quoted, sentence
from rulelang.rulebook.instructions import noting
from rulelang.rulebook.vocabulary import place
from rulelang.rulebook.voice import Mentions, Voice

_PLAIN_ENOUGH = 120


def condition(head: str, test: t.Term, voice: Voice) -> Item:
    """A test after its head. A long one is a list of its parts."""
    test = voice.plain(test)
    tests = voice.chain(test, type(test)) if isinstance(test, t.And | t.Or) else [test]
    whole = voice.clause(test)
    if len(tests) < 2 or len(whole) <= _PLAIN_ENOUGH:
        return Item(sentence(f"{head} {whole}"))
    which = ("both" if len(tests) == 2 else "all") if isinstance(test, t.And) else "at least one"
    verb = "are" if isinstance(test, t.And) else "is"
    parts = [Item(sentence(voice.clause(each))) for each in tests]
    return Item(sentence(f"{head} {which} of these {verb} so:"), parts)


def in_scope(guards: Iterable[t.Guard], voice: Voice) -> Iterator[tuple[t.Guard, Voice]]:
    for guard in guards:
        yield guard, voice
        voice = voice.naming(guard.local) if isinstance(guard, t.Binding) else voice


def in_full(guards: Iterable[t.Guard], voice: Voice) -> list[Item]:
    items = []
    for guard, inner in in_scope(guards, voice):
        if isinstance(guard, t.Binding):
            items += noting(guard.local, guard.value, inner)
        elif isinstance(guard, t.Require) and voice.words.settled.truth(guard.test) is not True:
            items.append(_in_full(guard, inner))
    return items


def _in_full(guard: t.Require, voice: Voice) -> Item:
    test = layers.demand(guard).test
    is_never = voice.words.settled.truth(test) is False
    text, parts = Item("It is not allowed.") if is_never else condition(_head(guard), test, voice)
    more = [waiver(guard, voice)]
    if is_never or parts or len(text) > _PLAIN_ENOUGH or "“" in text:
        more.insert(0, reason(guard, voice))
    if parts:
        lead = f"{more[0]} " if more[0] else ""
        return Item(lead + text, [*parts, *saying(more[1])])
    return Item(" ".join(filter(None, [text, *more])))


def _head(guard: t.Require) -> str:
    return "Only if, once the move is made," if guard.afterwards else "Only if"


def aim(
    aim: t.Aim, voice: Voice, rivals: Iterable[str] = (), granted: t.Term | None = None
) -> Item:
    """An `ends up`, shared with these other choices. What is `granted` has been said already."""
    value, best = voice.thing(aim.value), "low" if aim.lowest else "high"
    others = f", with this or with {names}" if (names := joined(rivals, "or")) else ""
    said = {place(test.span) for test in voice.chain(granted, t.And)} if granted else set()
    tests = voice.chain(aim.when, t.And) if aim.when else []
    when = joined(voice.clause(test) for test in tests if place(test.span) not in said)
    return Item(
        f"Only if you can still end your turn with {value} as {best} as it could be{others}."
        + (f" This applies only if {when}." if when else "")
    )


def in_brief(guards: Iterable[t.Guard], voice: Voice, also: Iterable[Item] = ()) -> list[Item]:
    """Beside the author's words for an action: each by what a refused player is told."""
    guards, items, waived = tuple(guards), [], []
    for guard, inner in in_scope(guards, voice):
        if isinstance(guard, t.Binding):
            items += (
                [] if all(map(_has_reason, guards)) else noting(guard.local, guard.value, inner)
            )
        elif isinstance(guard, t.Require):
            if voice.words.settled.truth(guard.test) is True:
                waived += [title(guard, inner)] * bool(layers.demand(guard).excuses)
            elif words := reason(guard, inner):
                items.append(Item(f"{words} {waiver(guard, inner)}".strip()))
            else:
                items.append(_in_full(guard, inner))
    lists = (
        ("What can stop you:", [*items, *also]),
        ("But this variant waives:", [*map(Item, waived)]),
    )
    return [Item(head, found) for head, found in lists if found]


def _has_reason(guard: t.Guard) -> bool:
    return not isinstance(guard, t.Require) or bool(guard.requirement and guard.requirement.reason)


def reason(guard: t.Require | t.Aim, voice: Voice) -> str:
    if not guard.requirement or not guard.requirement.reason:
        return ""
    words = evolve(voice, mentions=Mentions()).message(guard.requirement.reason)
    return quoted(sentence(words.replace("“", "").replace("”", "")))


def title(guard: t.Require, voice: Voice) -> str:
    """How to tell a requirement from the others."""
    clause = evolve(voice, mentions=Mentions()).clause(layers.demand(guard).test)
    return reason(guard, voice) or quoted(sentence(f"{_head(guard)} {clause}"))


def waiver(guard: t.Require, voice: Voice) -> str:
    truth = voice.words.settled.truth
    excuses = [voice.clause(e) for e in layers.demand(guard).excuses if truth(e) is None]
    return f"This is waived if {joined(excuses, 'or')}." if excuses else ""
