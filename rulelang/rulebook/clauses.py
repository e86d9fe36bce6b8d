"""Put a test into words."""

from __future__ import annotations

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Term
from rulelang.rulebook import groups, holdings, layers, positions, references
from rulelang.rulebook.grammar import a, quoted
from rulelang.rulebook.vocabulary import said
from rulelang.rulebook.voice import Voice


def clause(voice: Voice, term: Term, truly: bool = True, nested: bool = False) -> str:
    """That a test holds or, unless `truly`, that it does not."""
    term, thing, words = voice.plain(term), voice.thing, voice.words
    if voice.in_rule and layers.is_usual(term):
        return f"it would {'' if truly else 'not '}usually be so"
    if (truth := words.settled.truth(term)) is not None:
        return f"{'always' if truth == truly else 'never'}, with these options"
    match term:
        case t.Not():
            return voice.clause(term.test, not truly, nested)
        case t.And() | t.Or():
            return _connected(voice, term, truly, nested)
        case t.Defined():
            if inner := references.in_place(voice, term):
                return inner.clause(term.definition.body, truly, nested)
            return references.named(voice, term, truly)
        case t.With(body=t.With(body=t.And()) as inner):
            return thing(term.value).is_(f"what {thing(inner.value).does('name')}", truly)
        case t.Equal():
            return _equal(voice, term, truly)
        case t.Less():
            return _compared(voice, term, truly)
        case t.Either():
            test, yes = voice.clause(term.test), voice.clause(term.yes, truly, True)
            return f"({yes} if {test}, or else {voice.clause(term.no, truly, True)})"
        case t.Some():
            return _some(voice, term.source, truly)
        case t.Contains():
            item, group = thing(term.item), voice.group(term.source)
            return item.is_(f"among {group.whole}" if group.whole else group.one(), truly)
        case t.Matches():
            return thing(term.piece).is_(words.one_of(term.sort) + voice.owned(term.owner), truly)
        case t.Holds():
            zone, owner = thing(term.zone), voice.owned(term.owner)
            one = words.one_of(term.sort)
            if one.startswith(("a ", "an ")) and not truly:
                return zone.verb("hold", f"no {words.sort(term.sort)}{owner}")
            return zone.verb("hold", one + owner, truly)
        case t.IsEmpty():
            zone = thing(term.zone)
            if truly:
                return zone.is_("empty")
            return zone.verb("hold", "something")
        case t.IsOut():
            return thing(term.who).is_("out" if truly else "still in")
        case t.Can():
            voice.mentions.actions.append(term.offer.action)
            return f"{thing(term.who)} {'can' if truly else 'cannot'} {voice.offer(term.offer)}"
        case t.Knows():
            pieces = thing(term.pieces)
            known = pieces.own(voice.column(term.column)) if term.column else pieces.text
            return thing(term.who).verb("know", known, truly)
        case t.TrackerOf() | t.Item() if held := holdings.holding(voice, term):
            return holdings.test(voice, held, truly)
        case t.Printed():
            return thing(term.piece).is_(f"marked {quoted(voice.column(term))}", truly)
        case t.Lookup():
            return thing(term.key).is_(f"marked {quoted(said(term.name))}", truly)
    return f"{voice.form(term)} is {'yes' if truly else 'no'}"


def _connected(voice: Voice, term: t.And | t.Or, truly: bool, nested: bool) -> str:
    tests = voice.chain(term, type(term))
    if len(tests) == 1:
        return voice.clause(tests[0], truly, nested)
    is_and = isinstance(term, t.And) == truly
    clauses = [voice.clause(test, truly, nested=True) for test in tests]
    link = " and " if is_and else " or "
    if any(" and " in c or " or " in c or c.count(" ") > 9 for c in clauses) and not nested:
        link = f",{link}"
    return ("either " if nested and not is_and else "") + link.join(clauses)


def _equal(voice: Voice, term: t.Equal, truly: bool) -> str:
    left, right = term.left, term.right
    value = voice.words.settled.value(right)
    if left.type is types.YES_NO:
        if value is not None:
            return voice.clause(left, truly == bool(value))
        if isinstance(right, t.Variable) and (given := voice.thing(right).text) in ("yes", "no"):
            return voice.clause(left, truly == (given == "yes"))
        first, second = voice.clause(left, nested=True), voice.clause(right, nested=True)
        return f"{first} just when {second}" if truly else f"either {first} or {second}, not both"
    if value is not None and isinstance(left, t.TimesSeen):
        return positions.has_come_up(voice, left, f"{'' if truly else 'not '}exactly {value}")
    if value is not None and isinstance(left, t.Count):
        if value == 0:
            return _some(voice, left.source, not truly)
        return _how_many(voice, left.source, f"{'' if truly else 'not '}exactly {value}")
    if isinstance(left, t.Face):
        return voice.thing(left.die).verb("show", voice.thing(right).text, truly)
    if right.type is types.NOTHING:
        is_player, subject = left.type is types.PLAYER, voice.thing(left)
        nothing, something = ("nobody", "somebody") if is_player else ("none", "not none")
        is_name = subject.text.startswith("the ") and not isinstance(left, t.Printed)
        if not truly:
            return f"there is {a(subject.text[4:])}" if is_name else subject.is_(something)
        return f"there is no {subject.text[4:]}" if is_name else subject.is_(nothing)
    return voice.thing(left).is_(voice.thing(right).text, truly)


def _compared(voice: Voice, term: t.Less, truly: bool) -> str:
    left, right, is_strict = term.left, term.right, term.operator == "<"
    is_less = left.span[1:3] <= right.span[1:3]
    if not is_less:
        left, right = right, left
    if not truly:
        is_less, is_strict = not is_less, not is_strict
    comparisons = [["at least", "more than"], ["at most", "less than"]]
    comparison, bound = comparisons[is_less][is_strict], voice.thing(right).text
    if isinstance(left, t.TimesSeen) and " " not in bound:
        return positions.has_come_up(voice, left, f"{comparison.replace('less', 'fewer')} {bound}")
    if isinstance(left, t.Count) and " " not in bound:
        return _how_many(voice, left.source, f"{comparison.replace('less', 'fewer')} {bound}")
    return voice.thing(left).is_(f"{comparison} {bound}")


def _how_many(voice: Voice, source: Term, amount: str) -> str:
    group = voice.group(source)
    return f"there {'is' if amount.endswith(' 1') else 'are'} {group.amount(amount)}"


def _some(voice: Voice, source: Term, truly: bool) -> str:
    source = voice.plain(source)
    if not truly and isinstance(source, t.Where) and isinstance(source.test, t.Not):
        group, mark = groups.items_of(voice, source.source, source.item), voice.mark()
        test = voice.given({source.item: mark}).clause(source.test.test, nested=True)
        starts = (f"{mark} ",) if group.tail else (f"{mark} ", f"{mark}'s ")
        if test.startswith(starts) and test.count(mark.text) == 1:
            return group.one("every") + test.removeprefix(mark.text)
        test = voice.unmarked(test, source.item, group.noun, source.test)
        return f"for {group.one('every')}, {test}"
    return f"there is {voice.group(source).one('' if truly else 'no')}"
