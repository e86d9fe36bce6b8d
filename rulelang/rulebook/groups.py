"""Put several things into words."""

from __future__ import annotations

import re

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Local, Term
from rulelang.model.types import ValueKind
from rulelang.model.words import Slot
from rulelang.play.words import plural
from rulelang.rulebook import boards, holdings, layers, references
from rulelang.rulebook.grammar import Group, Phrase, a, among, joined
from rulelang.rulebook.voice import Voice

_MOST_LISTED = 12
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "can": "can"} | {
    f"{verb}s": verb for verb in ("hold", "show", "belong")
}
_NARROWING = (" that hold ", " that have ", " that lie ")
_LINKS = {
    ("edges", None): "around",
    ("edges", "corner"): "leading from",
    ("corners", None): "of",
    ("corners", "edge"): "at an end of",
    ("neighbours", "corner"): "one edge away from",
    ("neighbours", "edge"): "touching",
}
"""By what is asked for, and of what."""


def group(voice: Voice, term: Term) -> Group:
    term, words = voice.plain(term), voice.words
    noun = voice.noun(term)
    if voice.in_rule and layers.is_usual(term):
        return among(noun, "the usual ones")
    is_seats = isinstance(term, t.Seats | t.SeatsFrom | t.SquaresOf)
    if not is_seats and (group := _settled_group(voice, term, noun)):
        return group
    match term:
        case t.Contents():
            tail = f" {voice.inside(term.zone)}"
            return Group(noun, tail, tail)
        case t.Where():
            return _filtered(voice, term)
        case t.Defined():
            if inner := references.in_place(voice, term):
                return inner.group(term.definition.body)
            return _named(voice, term, noun)
        case t.One():
            return among(noun, voice.thing(term.item).text)
        case t.WholeSeries():
            return among(noun, holdings.whole(voice, term))
        case t.ListOf():
            return among(noun, joined(voice.thing(i).text for i in term.items) or "nothing")
        case t.Range():
            tail = f" from {voice.thing(term.first)} to {voice.thing(term.last)}"
            return Group(noun, tail, tail)
        case t.Members():
            mask = term.mask
            if isinstance(mask, t.Printed):
                return among(noun, voice.thing(mask.piece).own(voice.column(mask, False)))
            return among(noun, str(voice.form(mask)))
        case t.Joined():
            parts = ((voice.thing(p), isinstance(p, t.Either)) for p in together(voice, term))
            texts = (f"({part})" if is_loose else part.text for part, is_loose in parts)
            return among(noun, " together with ".join(texts))
        case t.Map(value=t.Lookup(name="place", key=t.Variable(type=types.EDGE))):
            return voice.group(term.source)
        case t.Map():
            group, value = items_of(voice, term.source, term.item), measure(voice, term)
            if isinstance(value, str):
                return among(noun, f"the {plural(value)} of {group.all()}")
            if isinstance(term.value, t.Variable) and term.value.local is term.item:
                return group
            return among(noun, f"{value}, taken for {group.one('each')}")
        case t.Flatten():
            return _flattened(voice, term, noun)
        case t.Few():
            return among(noun, at_end(voice, term.end, term.source, voice.thing(term.amount).text))
        case t.Subsets():
            return among(noun, pick(voice, term))
        case t.Seats():
            tail = "" if not words.rules.has_outs else " still in"
            tail = ", in or out" if tail and term.which == "everyone" else tail
            return Group(noun, tail, tail, f"all the players{tail}")
        case t.SeatsFrom():
            order = f" (in turn, starting with {voice.thing(term.start)})"
            return voice.group(term.seats).narrowed(order)
        case t.Distinct():
            inner_group = voice.group(term.source)
            return inner_group._replace(noun=f"different {inner_group.noun}", whole=None)
        case t.RowOf():
            return (
                Group(noun)
                if isinstance(term.row, t.Constant)
                else among(noun, voice.thing(term.row).text)
            )
        case t.SquaresOf(owner=owner) if owner:
            return Group(noun).narrowed(f" of {voice.thing(owner).own(words.thing(term.board))}")
        case t.SquaresOf():
            board = words.thing(term.board.host or term.board)
            tail = f" of the {board}" * (len(words.components.boards) > 1)
            return Group(noun, tail, tail)
        case t.Neighbours():
            link = _LINKS.get((term.which, words.shapes.noun(term.square)), "beside")
            return Group(noun).narrowed(f" {link} {voice.thing(term.square)}")
        case t.Exits(side=side) if side:
            return among(
                noun,
                f"the exits of the path across {voice.thing(side)} of {voice.thing(term.square)}",
            )
        case t.Exits():
            return among(noun, f"the exits of the tile on {voice.thing(term.square)}")
        case t.Turned():
            ways, facing = voice.thing(term.directions), voice.thing(term.facing)
            return among(noun, f"{ways} once turned to {facing}")
        case t.Spread():
            return among(noun, f"the {plural(noun)} reached by {spreading(voice, term)}")
    return among(noun, str(voice.form(term)))


def together(voice: Voice, term: Term) -> list[Term]:
    """The lists that `+` joins."""
    if isinstance(term := voice.plain(term), t.Joined):
        return [*together(voice, term.left), *together(voice, term.right)]
    return [term]


def _named(voice: Voice, term: t.Defined, noun: str) -> Group:
    """A library's `those of {area} that hold ...` narrows the area, and needs no `those of`."""
    definition, words = term.definition, voice.words
    is_plain = definition.span.source.in_library and not words.layers.of_definition(definition)[1]
    match words.phrase(definition.span) if is_plain else None:
        case ("those of ", Slot(name=name), str(start), *rest) if start.startswith(_NARROWING):
            given = dict(zip(definition.parameters, term.arguments, strict=True))
            area = given.pop(next(local for local in given if local.name == name))
            label = (start.removeprefix(" that "), *rest)
            text = references.filled(label, given, [voice.thing(v) for v in given.values()])
            verb, _, after = text.partition(" ")
            if isinstance(area.type, types.Board):
                group = Group(noun).narrowed(f" of the {words.thing(area.type)}")
            else:
                group = voice.group(area)
            link = Phrase(" and" if " that " in group.tail and not group.whole else " that")
            return group.narrowed(f"{link.does(verb)} {after}", f"{link} {text}")
    return among(noun, references.named(voice, term))


def _joins(voice: Voice, rows: list[tuple[int, ...]]) -> str | None:
    """`the ladders and the slides`, if these lists are just those that such looks join."""
    known = {n: own for n, own in boards.joins(voice.words).items() if set(own) <= set(rows)}
    is_all = rows and {row for own in known.values() for row in own} == set(rows)
    return joined(f"the {name}" for name in known) if is_all else None


def _settled_group(voice: Voice, term: Term, noun: str) -> Group | None:
    values, item = voice.words.settled.values(term), term.type.item
    if values is None:
        return None
    if isinstance(item, types.RowType) and (joins := _joins(voice, [item.rows[n] for n in values])):
        return among(noun, joins)
    if voice.words.shapes.noun(term) and isinstance(term, t.Neighbours | t.Flatten):
        return None
    is_all = isinstance(item, ValueKind) and values == list(range(len(item.values)))
    if is_all and len(values) > _MOST_LISTED // 2:
        return Group(noun)
    whole = voice.words.values(item, values) or "nothing"
    if len(values) > 1 and whole.count(" ") == 2 and " to " in whole:
        return Group(noun).narrowed(f" from {whole}")
    return among(noun, whole) if len(values) <= _MOST_LISTED else None


def _flattened(voice: Voice, term: t.Flatten, noun: str) -> Group:
    inner, source = term.inner, voice.plain(term.source)
    if not term.item.name and isinstance(inner, t.Contents):
        if isinstance(source, t.SquaresOf) and source.owner:
            board = voice.thing(source.owner).own(voice.words.thing(source.board))
            return Group(noun).narrowed(f" on {board}")
        if isinstance(source, t.SquaresOf) and not source.board.host:
            return Group(noun).narrowed(f" on the {voice.words.thing(source.board)}")
        on = "on" if source.type.item is types.SQUARE else "in"
        return Group(noun).narrowed(f" {on} {voice.thing(source)}")
    outer, mark = items_of(voice, source, term.item), voice.mark()
    group = voice.given({term.item: mark}).group(inner)
    is_simple = group.whole is None and group.tail.count(mark.text) == 1
    if is_simple and (not outer.tail or group.tail.endswith(mark.text)):
        tails = (tail.replace(mark.text, outer.one("any")) for tail in (group.tail, group.tails))
        return Group(group.noun).narrowed(*tails)
    whole = group.all().replace(mark.text, voice.fresh(term.item, outer.noun).text)
    return among(noun, f"{whole}, taken for {outer.one('each')}")


def each(voice: Voice, item: Local, source: Term) -> tuple[str, Voice]:
    """`each card in your hand`, and the voice in which that card has a name."""
    group = items_of(voice, source, item)
    return group.one("each"), voice.given({item: voice.fresh(item, group.noun)})


def items_of(voice: Voice, source: Term, item: Local, noun_only: bool = False) -> Group:
    """A group whose members are called as the rule calls them, if their kind says little."""
    kind = types.single(source.type)
    group = Group(voice.noun(source)) if noun_only else voice.group(source)
    is_vague = kind in (types.SQUARE, types.DIRECTION, voice.words.components.any_piece)
    is_vague |= isinstance(kind, types.RowType)
    if is_vague and item.name and group.noun == voice.kind(kind):
        name = voice.words.local(item)
        return group._replace(noun=name if name not in ("start", "end", "goal") else group.noun)
    return group


def _filtered(voice: Voice, term: t.Where) -> Group:
    group, mark = items_of(voice, term.source, term.item), voice.mark()
    inner, clauses = voice.given({term.item: mark}), []
    for test in voice.chain(term.test, t.And):
        match test:
            case t.Matches(piece=t.Variable(local=term.item), sort=sort, owner=owner):
                is_any = sort.kind.parent is None and sort.designs is None
                noun = group.noun if is_any else voice.words.sort(sort)
                tail = inner.owned(owner)
                group = Group(noun, tail + group.tail, tail + group.tails)
            case t.Not(test=t.Equal(left=t.Variable(local=term.item), right=other)):
                clauses.append(f"{mark} other than {inner.thing(other)}")
            case t.Not(test=t.Contains(item=t.Variable(local=term.item), source=others)):
                clauses.append(f"{mark} other than {inner.thing(others)}")
            case _:
                clauses.append(inner.clause(test, nested=True))
    that = "who" if term.item.type is types.PLAYER else "that"
    pairs = [
        (
            voice.unmarked(one, term.item, group.noun, term.test),
            voice.unmarked(several, term.item, group.noun, term.test),
        )
        for one, several in (_relative(clause, mark.text, that) for clause in clauses)
    ]
    if not pairs:
        return group
    link = " and " if re.search(r" (that (is|holds|has)|who|whose|where) ", group.tail) else " "
    if link != " " and pairs[0][0].startswith("other than "):
        link = ", "
    return group.narrowed(*(link + " and ".join(side) for side in zip(*pairs, strict=True)))


def pick(voice: Voice, domain: Term, item: Local | None = None) -> str:
    """What a player picks: `a card in the market`, `1 to 6 cards in your hand`."""
    domain = voice.plain(domain)
    if isinstance(domain, t.Where) and isinstance(domain.type, types.SubsetsType):
        test = voice.naming(domain.item).clause(domain.test)
        return f"{pick(voice, domain.source)}, such that {test}"
    if isinstance(domain, t.Subsets):
        fewest, most = voice.thing(domain.fewest).text, None
        if domain.most is not domain.fewest:
            most = voice.thing(domain.most).text
        group = voice.group(domain.source)
        if " " in fewest + (most or ""):
            size = f"from {fewest} to {most}" if most else fewest
            return f"{group.some()}: {size if most else f'as many as {size}'}"
        return group.amount(f"{fewest} to {most}" if most else fewest)
    values, kind = voice.words.settled.values(domain), domain.type.item
    if values and len(values) <= _MOST_LISTED and isinstance(kind, ValueKind):
        noun = voice.words.local(item) if item else voice.words.noun(kind)
        return f"{a(noun)}: {voice.words.values(kind, values, 'or')}"
    return (items_of(voice, domain, item) if item else voice.group(domain)).one()


def measure(voice: Voice, term: t.Map | t.Best) -> Phrase | str:
    """What is taken of each item: just a noun if it is the item's own, such as `rank`."""
    mark = voice.mark()
    value = voice.given({term.item: mark}).thing(term.value)
    is_own = value.text.startswith(f"{mark}'s ") and value.text.count(mark.text) == 1
    if is_own and not isinstance(voice.plain(term.value), t.Arithmetic | t.Division | t.Either):
        return value.text.removeprefix(f"{mark}'s ")
    name = voice.fresh(term.item, items_of(voice, term.source, term.item, True).noun)
    return Phrase(value.text.replace(mark.text, name.text))


def at_end(voice: Voice, end: str, source: Term, amount: str | None = None) -> str:
    source = voice.plain(source)
    if isinstance(source, t.Contents):
        end = end if _is_row(voice, source.zone) else "top" if end == "first" else "bottom"
    group = voice.group(source)
    return group.one(f"the {end}") if amount is None else group.some(f"the {end} {amount}")


def _is_row(voice: Voice, zone: Term) -> bool:
    if isinstance(zone, t.ZoneOf):
        return bool(zone.family.places)
    families = voice.words.components.families
    return isinstance(zone, t.Constant) and any(
        family.places and zone.value in family.zones for family in families
    )


def spreading(voice: Voice, term: t.Spread) -> str:
    reached = Phrase("those reached so far", several=True)
    more = voice.given({term.reached: reached}).thing(term.adding)
    return f"starting with {voice.thing(term.start)} and again and again adding {more}"


def _relative(clause: str, mark: str, that: str) -> tuple[str, str]:
    """A clause about an item, as it follows the noun for one item and for several."""
    if clause.count(mark) == 1 and clause.startswith(f"{mark}'s "):
        return ("whose" + clause.removeprefix(f"{mark}'s"),) * 2
    if clause.count(mark) == 1 and clause.startswith(f"{mark} other than "):
        return (clause.removeprefix(f"{mark} "),) * 2
    if clause.startswith(f"{mark} other than "):
        clause = clause.replace("other than", "is not", 1)
    verb, _, rest = clause.removeprefix(f"{mark} ").partition(" ")
    if clause.count(mark) == 1 and clause.startswith(f"{mark} ") and verb in _PLURAL_VERBS:
        return f"{that} {verb} {rest}", f"{that} {_PLURAL_VERBS[verb]} {rest}"
    return (f"where {clause}",) * 2
