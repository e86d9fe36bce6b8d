"""Put terms into words: a test as a clause, several things as a group, and a thing as a phrase.

Each term is said once, and a definition is said in place only if it is short, so the words grow
in step with the rules.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import assert_never

from attrs import Factory, define, evolve

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker, ZoneFamily
from rulelang.model.terms import Local, Term
from rulelang.model.types import Board, PieceKind, Quoted, Sort, ValueKind, ZoneType
from rulelang.play.words import is_participle, plural
from rulelang.rulebook import layers
from rulelang.rulebook.grammar import YOU, Group, Phrase, a, among, joined, ordinal, quoted
from rulelang.rulebook.vocabulary import Vocabulary, said

_MOST_IN_PLACE = 14
"""The terms of a definition that is said where it is used."""
_LONGEST_ARGUMENTS = 100
_MOST_LISTED = 12
_SIGNS = {"+": "plus", "-": "minus", "*": "times"}
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "can": "can"} | {
    f"{verb}s": verb for verb in ("hold", "show", "belong")
}


@define(eq=False)
class Mentions:
    """What the words so far have referred to, and so must be told too."""

    definitions: list[t.Definition] = Factory(list)
    actions: list[t.Action] = Factory(list)
    trackers: set[Tracker] = Factory(set)
    locals: set[Local] = Factory(set)
    sizes: dict[Term, int] = Factory(dict)


@define(eq=False)
class Voice:
    """Says terms, with words for each name that is in scope."""

    words: Vocabulary
    mentions: Mentions = Factory(Mentions)
    names: Mapping[Local, Phrase] = Factory(dict)
    in_rule: bool = False
    """Inside a special rule on a definition, where `usual` has a meaning."""

    def given(self, names: Mapping[Local, Phrase]) -> Voice:
        return evolve(self, names={**self.names, **names})

    def naming(self, *locals: Local) -> Voice:
        voice = self
        for local in locals:
            voice = voice.given({local: voice.fresh(local)})
        return voice

    def fresh(self, local: Local, noun: str | None = None) -> Phrase:
        """Words for a name, unlike those for any other in scope."""
        noun, several = noun or self.words.local(local), local.type.is_many
        taken = {phrase.text.partition(" ")[2] for phrase in self.names.values()}
        if noun not in taken:
            is_vague = noun in ("player", "number", "team")
            return Phrase(f"{'that' if is_vague else 'the'} {noun}", several)
        others = (f"{'other' if n == 2 else ordinal(n)} {noun}" for n in range(2, len(taken) + 3))
        return Phrase(f"the {next(other for other in others if other not in taken)}", several)

    def message(self, message: t.Message) -> str:
        """The author's sentence, with words for what play fills in."""
        return "".join(p if isinstance(p, str) else self._slot(p) for p in message.parts)

    def _slot(self, term: Term) -> str:
        kind = term.type
        if isinstance(term, t.Variable) and isinstance(kind, ValueKind) and len(kind.values) <= 4:
            return self.words.values(kind, list(range(len(kind.values))), "or")
        return self.thing(term).text

    # Things

    def thing(self, term: Term) -> Phrase:
        term = self._plain(term)
        if self.in_rule and layers.is_usual(term):
            return Phrase("what it would usually be")
        if term.type.is_many:
            return Phrase(self.group(term).all(), several=not isinstance(term, t.One))
        if (value := self.words.settled.value(term)) is not None:
            return Phrase(self.words.value(term.type, value))
        if term.type is types.YES_NO and not isinstance(term, t.Variable | t.Defined):
            return Phrase(f"whether {self.clause(term)}")
        found = self._thing(term)
        return Phrase(found) if isinstance(found, str) else found

    def _plain(self, term: Term) -> Term:
        """Without what has no words of its own, and with a settled choice made."""
        while not (self.in_rule and layers.is_usual(term)):
            term = layers.bare(term)
            if isinstance(term, t.Marked):
                term = term.value
            elif isinstance(term, t.Either) and (
                (truth := self.words.settled.truth(term.test)) is not None
            ):
                term = term.yes if truth else term.no
            else:
                break
        return term

    def _thing(self, term: Term) -> Phrase | str:  # noqa: C901, PLR0911, PLR0912
        thing, words = self.thing, self.words
        match term:
            case t.Constant():
                return self._constant(term)
            case t.OwnedBy():
                assert isinstance(term.type, Sort)
                return a(words.sort(term.type)) + self.owned(term.owner)
            case t.Variable():
                self.mentions.locals.add(term.local)
                return self.names.get(term.local) or self.fresh(term.local)
            case t.Defined():
                if inner := self._in_place(term):
                    return inner.thing(term.definition.body)
                return self._named(term)
            case t.With():
                return self._chosen_column(term)
            case t.Arithmetic() | t.Division():
                return self._sum(term)
            case t.Either():
                yes, test = thing(term.yes), self.clause(term.test)
                return f"{yes} if {test}, or else {thing(term.no)}"
            case t.Lookup():
                return self._fact(term)
            case t.Count():
                return self._count(term.source)
            case t.Sum():
                return self._over("total", term.source)
            case t.Extreme():
                return self._over(term.which, term.source)
            case t.Best():
                return self._best(term)
            case t.First() | t.Last():
                return self._end("first" if isinstance(term, t.First) else "last", term.source)
            case t.Item():
                position, group = words.settled.value(term.position), self.group(term.source)
                if position is not None:
                    return group.one(f"the {ordinal(position)}")
                return f"{group.one('the')} whose place in that order is {thing(term.position)}"
            case t.Seat():
                return f"the player whose seat is {thing(term.number)}"
            case t.NextPlayer():
                start = thing(term.start)
                if start == YOU:
                    return f"the {'next' if term.way > 0 else 'previous'} player"
                return f"the player {'after' if term.way > 0 else 'before'} {start}"
            case t.SquareAt() | t.Step() | t.Along() | t.Edge():
                return self._square(term)
            case t.Spread():
                assert term.goal
                return f"the rounds needed to reach any of {thing(term.goal)}, {self._spread(term)}"
            case t.Printed():
                return thing(term.piece).own(self._column(term))
            case t.Face():
                return f"what {thing(term.die).does('show')}"
            case t.Whereabouts():
                piece = thing(term.piece)
                if term.what == "facing":
                    return f"the way that {piece.does('face')}"
                nouns = {"zone": "pile", "square": words.noun(types.SQUARE), "owner": "owner"}
                return piece.own(nouns[term.what])
            case t.TrackerOf():
                return self.tracker(term)
            case t.ZoneOf():
                return self._held(words.zone(term.family), term.family, term.holder)
            case t.Progress():
                return YOU if term.what == "player" else f"the {said(term.what)}"
            case t.Marked() | t.Cast() | t.AsSet():
                return thing(self._plain(term))
            case t.Equal() | t.Less() | t.Not() | t.And() | t.Or() | t.Some() | t.Contains():
                return f"whether {self.clause(term)}"
            case t.Matches() | t.Holds() | t.IsEmpty() | t.IsOut() | t.Knows() | t.Can():
                return f"whether {self.clause(term)}"
            case t.ListOf() | t.One() | t.Range() | t.Members() | t.Joined() | t.Where() | t.Map():
                return self.group(term).all()
            case t.Flatten() | t.Few() | t.Subsets() | t.Seats() | t.SeatsFrom() | t.SquaresOf():
                return self.group(term).all()
            case t.Neighbours() | t.Turned() | t.Contents() | t.Exits():
                return self.group(term).all()
        assert_never(term)

    def _constant(self, term: t.Constant) -> str:
        words, type = self.words, term.type
        if isinstance(type, Sort):
            return words.sort(type)
        if isinstance(type, Quoted):
            return type.text
        if isinstance(type, PieceKind | Board):
            return f"the {words.thing(type)}"
        if isinstance(type, ZoneType):
            family = next(f for f in words.components.families if term.value in f.zones)
            return f"the {words.zone(family)}"
        return words.value(type, term.value)

    def owned(self, owner: Term | None) -> str:
        if owner is None:
            return ""
        who = self.thing(owner)
        return " of yours" if who == YOU else f" belonging to {who}"

    def _held(self, name: str, thing: ZoneFamily | Tracker, holder: Term | None) -> str:
        if holder is None:
            return f"the {name}"
        if thing.per in ("player", "team"):
            return self.thing(holder).own(name)
        return f"the {name} {'at' if isinstance(thing, ZoneFamily) else 'on'} {self.thing(holder)}"

    def tracker(self, term: t.TrackerOf, read: bool = True) -> Phrase:
        if read:
            self.mentions.trackers.add(term.tracker)
        name = self.words.thing(term.tracker)
        if term.type is types.YES_NO:
            return Phrase(quoted(name) + (f" for {self.thing(term.holder)}" if term.holder else ""))
        if is_participle(name):
            name = f"{self.words.noun(term.type)} {name}"
        several = term.type is types.NUMBER and name.endswith("s") and not name.endswith("ss")
        return Phrase(self._held(name, term.tracker, term.holder), several)

    def _column(self, term: t.Printed) -> str:
        if term.span.text.startswith("facings"):
            return "different facings"
        name = self.words.column(types.kind_of_pieces(term.piece.type), term.column)
        is_vague = name in ("first", "second", "third", "last") or name.endswith("s")
        return f"{quoted(name)} number" if is_vague and term.type is types.NUMBER else name

    def _chosen_column(self, term: t.With) -> str:
        """`card[approach]`"""
        assert isinstance(term.body, t.With)
        noun = self.words.noun(term.type)
        return f"{self.thing(term.value).own(noun, 'on')} for {self.thing(term.body.value)}"

    def _fact(self, term: t.Lookup) -> str:
        key, name = self.thing(term.key), said(term.name)
        if term.name == "opposite":
            return f"the opposite of {key}"
        for board in self.words.components.boards if term.key.type is types.SQUARE else ():
            if term.name in board.columns:
                name = self.words.column(board, term.name)
        if term.type is types.SQUARE and term.key.type is types.SQUARE:
            return f"the {self.words.noun(term.type)} {quoted(name)} from {key}"
        return key.own(name)

    def _sum(self, term: t.Arithmetic | t.Division) -> str:
        value = self.words.settled.value
        if isinstance(term, t.Division):
            left, right = self._operand(term.left, True), self._operand(term.right, True)
            if term.operator == "mod":
                return f"the remainder when {left} is divided by {right}"
            return f"{left} divided by {right}, {term.operator}"
        is_product = term.operator == "*"
        if term.operator == "-" and value(term.left) == 0:
            return f"minus {self._operand(term.right, True)}"
        left = self._operand(term.left, is_product)
        right = self._operand(term.right, term.operator != "+")
        comma = "," if left.count(" ") > 5 and not is_product and not left.endswith(",") else ""
        return f"{left}{comma} {_SIGNS[term.operator]} {right}"

    def _operand(self, term: Term, binds: bool) -> str:
        text, term = self.thing(term).text, self._plain(term)
        while isinstance(term, t.Defined) and self._is_short(term):
            term = self._plain(term.definition.body)
        is_loose = isinstance(term, t.Either | t.Division) or (
            binds and isinstance(term, t.Arithmetic) and term.operator != "*"
        )
        return f"({text})" if is_loose and " " in text else text

    def _count(self, source: Term) -> str:
        return f"the number of {self.group(source).some()}"

    def _over(self, word: str, source: Term) -> str:
        """The total, highest or lowest."""
        source = self._plain(source)
        if isinstance(source, t.ListOf) and len(source.items) == 2 and word != "total":
            word = f"{word.removesuffix('st')}r"
        if not isinstance(source, t.Map):
            return f"the {word} of {self.group(source).all()}"
        group, value = self._items(source.source, source.item), self._measure(source)
        if isinstance(value, str):
            return f"the {word} {value} {'of' if word == 'total' else 'among'} {group.all()}"
        return f"the {word}, over {group.one('each')}, of {value}"

    def _best(self, term: t.Best) -> str:
        group, value = self._items(term.source, term.item), self._measure(term)
        if isinstance(value, str):
            return f"{group.one('the')} with the highest {value}, or the first such"
        return f"{group.one('the')} for which {value} is highest, or the first such"

    def _measure(self, term: t.Map | t.Best) -> Phrase | str:
        """What is taken of each item: just a noun if it is the item's own, such as `rank`."""
        mark = self._mark()
        value = self.given({term.item: mark}).thing(term.value)
        if value.text.startswith(f"{mark}'s ") and value.text.count(mark.text) == 1:
            if not isinstance(self._plain(term.value), t.Arithmetic | t.Division | t.Either):
                return value.text.removeprefix(f"{mark}'s ")
        name = self.fresh(term.item, self._items(term.source, term.item, True).noun)
        return Phrase(value.text.replace(mark.text, name.text))

    def _mark(self) -> Phrase:
        """Stands for an item until it is known how the sentence will name it."""
        return Phrase(f"\ue000{len(self.names)}\ue001")

    def _end(self, end: str, source: Term, amount: str | None = None) -> str:
        source = self._plain(source)
        if isinstance(source, t.Contents):
            if source.zone.type is types.SQUARE and end == "first" and amount is None:
                return self.group(source).one("the top")
            if not self._is_row(source.zone):
                end = "top" if end == "first" else "bottom"
        group = self.group(source)
        return group.one(f"the {end}") if amount is None else group.some(f"the {end} {amount}")

    def _is_row(self, zone: Term) -> bool:
        if isinstance(zone, t.ZoneOf):
            return bool(zone.family.places)
        families = self.words.components.families
        return isinstance(zone, t.Constant) and any(
            family.places and zone.value in family.zones for family in families
        )

    def _square(self, term: t.SquareAt | t.Step | t.Along | t.Edge) -> str:
        thing, noun = self.thing, self.words.noun(types.SQUARE)
        if isinstance(term, t.Edge):
            return f"the side of {thing(term.square)} toward {thing(term.side)}"
        if isinstance(term, t.SquareAt):
            column = term.column
            if isinstance(column, t.Arithmetic) and column.left.span == column.span:
                column = column.left
            return f"the {noun} whose column is {thing(column)} and whose row is {thing(term.row)}"
        start, steps = thing(term.start), self.words.settled.value(term.steps)
        if isinstance(term, t.Along):
            way = "after" if term.way > 0 else "before"
            if steps == 1:
                return f"the {noun} {way} {start}"
            if steps is None:
                return f"the {noun} as many steps {way} {start} as {thing(term.steps)}"
            return f"the {noun} {steps} steps {way} {start}"
        direction = thing(term.direction).text
        far = "1 step" if steps == 1 else f"{thing(term.steps)} steps"
        if " " not in direction:
            return f"the {noun} {far} {direction} of {start}"
        return f"the {noun} {far} from {start} in {direction}"

    def _spread(self, term: t.Spread) -> str:
        reached = Phrase("those reached so far", several=True)
        more = self.given({term.reached: reached}).thing(term.adding)
        return f"starting with {self.thing(term.start)} and again and again adding {more}"

    # Definitions

    def _is_short(self, term: t.Defined) -> bool:
        glossary, span = self.words.glossary, span_of(term.definition)
        if glossary.phrase(span) or glossary.label(span) or glossary.help(span):
            return False
        if layers.of_definition(term.definition, self.words.settled)[1]:
            return False
        return self._size(term.definition.body) <= _MOST_IN_PLACE

    def _size(self, term: Term) -> int:
        sizes = self.mentions.sizes
        if term not in sizes:
            sizes[term] = 1
            if isinstance(term, t.With):
                sizes[term] = 3
            elif self.words.settled.value(term) is None:
                sizes[term] += sum(map(self._size, t.parts(term)))
                sizes[term] += _MOST_IN_PLACE * isinstance(term, t.Either | t.Spread)
                if isinstance(term, t.Defined) and self._is_short(term):
                    sizes[term] += self._size(term.definition.body)
        return sizes[term]

    def _in_place(self, term: t.Defined) -> Voice | None:
        """The voice in which to say a definition's value where it is used, if that is best."""
        is_given = self.words.symbol(span_of(term.definition)) is None
        if not is_given and not (
            self._is_short(term) and sum(map(self._size, term.arguments)) <= _MOST_IN_PLACE
        ):
            return None
        arguments = zip(term.definition.parameters, term.arguments, strict=True)
        inner = self.given({local: self.thing(value) for local, value in arguments})
        return evolve(inner, in_rule=False)

    def _named(self, term: t.Defined, truly: bool = True) -> str:
        definition, words = term.definition, self.words
        arguments = [self.thing(value) for value in term.arguments]
        span = span_of(definition)
        label = words.glossary.phrase(span)
        overridden = layers.of_definition(definition, words.settled)[1]
        if overridden or not label or not span.source.in_library:
            self.mentions.definitions.append(definition)
        return self.reference(definition, arguments, truly)

    def reference(self, definition: t.Definition, given: list[Phrase], truly: bool = True) -> str:
        """A definition by its name or label, with what it is about."""
        span, is_test = span_of(definition), definition.body.type is types.YES_NO
        label = self.words.glossary.phrase(span)
        if label and (
            (is_test and not given)
            or span.source.in_library
            or not all(isinstance(part, str) for part in label)
        ):
            text = filled(label, definition.parameters, given)
            return text if truly else denied(text)
        name, rest = self.words.called(span, definition.name), list(given)
        pairs = list(zip(definition.parameters, given, strict=True))
        who = next((phrase for local, phrase in pairs if local.type is types.PLAYER), None)
        verb, _, after = name.partition(" ")
        if is_test and given and after and verb in ("is", "has", "can", "may"):
            subject = who if who and verb != "is" else given[0]
            rest.remove(subject)
            start = {"is": subject.does("are"), "has": subject.does("have")}.get(verb)
            text = f"{start or f'{subject} {verb}'} {'' if truly else 'not '}{quoted(after)}"
            return text.replace(" can not “", " cannot “") + _about(rest, "given")
        if is_test:
            return (
                f"the test {quoted(name)} is {'met' if truly else 'not met'}{_about(rest, 'for')}"
            )
        if who:
            rest.remove(who)
            return who.own(quoted(name)) + _about(rest, "for")
        return f"the {quoted(name)}{_about(rest, 'for')}"

    # Several things

    def group(self, term: Term) -> Group:  # noqa: C901, PLR0911, PLR0912
        term, words = self._plain(term), self.words
        noun = words.noun(types.single(term.type))
        if self.in_rule and layers.is_usual(term):
            return among(noun, "the usual ones")
        is_seats = isinstance(term, t.Seats | t.SeatsFrom | t.SquaresOf)
        if not is_seats and (group := self._settled_group(term, noun)):
            return group
        match term:
            case t.Contents():
                tail = f" {self.inside(term.zone)}"
                return Group(noun, tail, tail)
            case t.Where():
                return self._filtered(term)
            case t.Defined():
                if inner := self._in_place(term):
                    return inner.group(term.definition.body)
                return among(noun, self._named(term))
            case t.One():
                return among(noun, self.thing(term.item).text)
            case t.ListOf():
                return among(noun, joined(self.thing(i).text for i in term.items) or "nothing")
            case t.Range():
                tail = f" from {self.thing(term.first)} to {self.thing(term.last)}"
                return Group(noun, tail, tail)
            case t.Members():
                mask = term.mask
                if isinstance(mask, t.Printed):
                    whole = self.thing(mask.piece).own(self._column(mask).replace("” number", "”"))
                    return among(noun, whole.replace("“", "").replace("”", ""))
                return among(noun, self._thing_text(mask))
            case t.Joined():
                return among(
                    noun, f"{self.thing(term.left)} together with {self.thing(term.right)}"
                )
            case t.Map():
                group, value = self._items(term.source, term.item), self._measure(term)
                if isinstance(value, str):
                    return among(noun, f"the {plural(value)} of {group.all()}")
                if isinstance(term.value, t.Variable) and term.value.local is term.item:
                    return group
                return among(noun, f"{value}, taken for {group.one('each')}")
            case t.Flatten():
                return self._flattened(term, noun)
            case t.Few():
                return among(noun, self._end(term.end, term.source, self.thing(term.amount).text))
            case t.Subsets():
                return among(noun, self.pick(term))
            case t.Seats():
                tail = "" if not words.rules.has_outs else " still in"
                tail = ", in or out" if tail and term.which == "everyone" else tail
                return Group(noun, tail, tail, f"all the players{tail}")
            case t.SeatsFrom():
                return self.group(term.seats).narrowed(f" in turn from {self.thing(term.start)}")
            case t.SquaresOf():
                tail = f" of the {words.thing(term.board)}" * (len(words.components.boards) > 1)
                return Group(noun, tail, tail)
            case t.Neighbours():
                return Group(noun).narrowed(f" beside {self.thing(term.square)}")
            case t.Exits():
                return among(noun, f"the exits of the tile on {self.thing(term.square)}")
            case t.Turned():
                ways, facing = self.thing(term.directions), self.thing(term.facing)
                return among(noun, f"{ways} once turned to {facing}")
            case t.Spread():
                return among(noun, f"the {plural(noun)} reached by {self._spread(term)}")
        return among(noun, self._thing_text(term))

    def _thing_text(self, term: Term) -> str:
        return str(self._thing(term))

    def _settled_group(self, term: Term, noun: str) -> Group | None:
        values, item = self.words.settled.values(term), term.type.item
        if values is None:
            return None
        if isinstance(item, ValueKind) and values == list(range(len(item.values))):
            return Group(noun)
        whole = self.words.values(item, values) or "nothing"
        if " to " in whole and " and " not in whole:
            return Group(noun).narrowed(f" from {whole}")
        return among(noun, whole) if len(values) <= _MOST_LISTED else None

    def _flattened(self, term: t.Flatten, noun: str) -> Group:
        inner, source = term.inner, self._plain(term.source)
        if not term.item.name and isinstance(inner, t.Contents):
            if isinstance(source, t.SquaresOf):
                return Group(noun).narrowed(f" on the {self.words.thing(source.board)}")
            return Group(noun).narrowed(f" in {self.thing(source)}")
        each, voice = self.each(term.item, source)
        return among(noun, f"{voice.thing(inner)}, taken for {each}")

    def each(self, item: Local, source: Term) -> tuple[str, Voice]:
        """`each card in your hand`, and the voice in which that card has a name."""
        group = self._items(source, item)
        name = self.fresh(item, group.noun)
        if name.text.startswith("the other "):
            name = Phrase(f"the latter {group.noun}")
        return group.one("each"), self.given({item: name})

    def _items(self, source: Term, item: Local, noun_only: bool = False) -> Group:
        """A group whose members are called as the rule calls them, if their kind says little."""
        kind = types.single(source.type)
        group = Group(self.words.noun(kind)) if noun_only else self.group(source)
        is_vague = kind in (types.SQUARE, types.DIRECTION, self.words.components.any_piece)
        if is_vague and item.name and group.noun == self.words.noun(kind):
            name = self.words.local(item)
            return group._replace(noun=name if name not in ("start", "end") else group.noun)
        return group

    def _filtered(self, term: t.Where) -> Group:
        group, mark = self._items(term.source, term.item), self._mark()
        voice, clauses = self.given({term.item: mark}), []
        for test in self._chain(term.test, t.And):
            match test:
                case t.Matches(piece=t.Variable(local=term.item), sort=sort, owner=owner):
                    noun = group.noun if sort.kind.parent is None else self.words.sort(sort)
                    noun = self.words.sort(sort) if sort.designs else noun
                    tail = voice.owned(owner)
                    group = Group(noun, tail + group.tail, tail + group.tails)
                case _:
                    clauses.append(voice.clause(test, nested=True))
        name = self.fresh(term.item, group.noun).text
        pairs = [_relative(clause, mark.text, name) for clause in clauses]
        if not pairs:
            return group
        link = " and " if " that " in group.tail or " whose " in group.tail else " "
        return group.narrowed(*(link + " and ".join(side) for side in zip(*pairs, strict=True)))

    def pick(self, domain: Term, item: Local | None = None) -> str:
        """What a player picks: `a card in the market`, `1 to 6 cards in your hand`."""
        domain = self._plain(domain)
        if isinstance(domain, t.Where) and isinstance(domain.type, types.SubsetsType):
            test = self.naming(domain.item).clause(domain.test)
            return f"{self.pick(domain.source)}, such that {test}"
        if isinstance(domain, t.Subsets):
            fewest, most = self.thing(domain.fewest).text, None
            if domain.most is not domain.fewest:
                most = self.thing(domain.most).text
            group = self.group(domain.source)
            if " " in fewest + (most or ""):
                size = f"from {fewest} to {most}" if most else fewest
                return f"{group.some('some')}, {'in number' if most else 'as many as'} {size}"
            return group.amount(f"{fewest} to {most}" if most else fewest)
        values, kind = self.words.settled.values(domain), domain.type.item
        if values and len(values) <= _MOST_LISTED and isinstance(kind, ValueKind):
            noun = self.words.local(item) if item else self.words.noun(kind)
            return f"{a(noun)} out of {self.words.values(kind, values)}"
        return (self._items(domain, item) if item else self.group(domain)).one()

    def inside(self, zone: Term) -> str:
        return f"{'on' if zone.type is types.SQUARE else 'in'} {self.thing(zone)}"

    # Tests

    def clause(self, term: Term, truly: bool = True, nested: bool = False) -> str:  # noqa: C901, PLR0911, PLR0912
        """That a test holds or, unless `truly`, that it does not."""
        term, thing, words = self._plain(term), self.thing, self.words
        if self.in_rule and layers.is_usual(term):
            return f"it would {'' if truly else 'not '}usually be so"
        if (truth := words.settled.truth(term)) is not None:
            return f"{'always' if truth == truly else 'never'}, with these options"
        match term:
            case t.Not():
                return self.clause(term.test, not truly, nested)
            case t.And() | t.Or():
                return self._connected(term, truly, nested)
            case t.Defined():
                if inner := self._in_place(term):
                    return inner.clause(term.definition.body, truly, nested)
                return self._named(term, truly)
            case t.Equal():
                return self._equal(term, truly)
            case t.Less():
                return self._compared(term, truly)
            case t.Either():
                test, yes = self.clause(term.test), self.clause(term.yes, truly, True)
                return f"({yes} if {test}, or else {self.clause(term.no, truly, True)})"
            case t.Some():
                return self._some(term.source, truly)
            case t.Contains():
                item, group = thing(term.item), self.group(term.source)
                return item.is_(f"among {group.whole}" if group.whole else group.one(), truly)
            case t.Matches():
                return thing(term.piece).is_(
                    words.one_of(term.sort) + self.owned(term.owner), truly
                )
            case t.Holds():
                zone, owner = thing(term.zone), self.owned(term.owner)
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
                self.mentions.actions.append(term.offer.action)
                return f"{thing(term.who)} {'can' if truly else 'cannot'} {self.offer(term.offer)}"
            case t.Knows():
                return thing(term.who).verb("know", thing(term.pieces).text, truly)
            case t.TrackerOf():
                return self.tracker(term).is_("marked", truly)
            case t.Printed():
                return thing(term.piece).is_(f"marked {quoted(self._column(term))}", truly)
            case t.Lookup():
                return thing(term.key).is_(f"marked {quoted(said(term.name))}", truly)
        return f"{self._thing(term)} is {'yes' if truly else 'no'}"

    def offer(self, offer: t.Offer) -> str:
        """An action's name, with what is decided for the player."""
        name = quoted(self.words.called(span_of(offer.action), offer.action.name))
        given = [(local, self.thing(value)) for local, value in offer.fixed.items()]
        return name + self.arguments(given)

    def arguments(self, given: Iterable[tuple[Local, Phrase]]) -> str:
        """Those that are called the same on both sides go without saying."""
        plain = Voice(self.words)
        pairs = [(plain.fresh(local).text, phrase.text) for local, phrase in given]
        different = [f"{value} as {name}" for name, value in pairs if name != value]
        if len(pairs) == 1 and different:
            return f" for {pairs[0][1]}"
        return f", with {joined(different)}" if different else ""

    def _chain(self, term: Term, connective: type[t.And | t.Or]) -> list[Term]:
        """The tests that one connective joins, less those that the options make idle."""
        term = self._plain(term)
        if isinstance(term, connective) and not (self.in_rule and layers.is_usual(term)):
            return [*self._chain(term.left, connective), *self._chain(term.right, connective)]
        return [] if self.words.settled.truth(term) is (connective is t.And) else [term]

    def _connected(self, term: t.And | t.Or, truly: bool, nested: bool) -> str:
        tests = self._chain(term, type(term))
        if len(tests) == 1:
            return self.clause(tests[0], truly, nested)
        is_and = isinstance(term, t.And) == truly
        clauses = [self.clause(test, truly, nested=True) for test in tests]
        link = " and " if is_and else " or "
        if any(" and " in c or " or " in c or c.count(" ") > 9 for c in clauses) and not nested:
            link = f",{link}"
        return ("either " if nested and not is_and else "") + link.join(clauses)

    def _equal(self, term: t.Equal, truly: bool) -> str:
        left, right = term.left, term.right
        value = self.words.settled.value(right)
        if left.type is types.YES_NO:
            if value is not None:
                return self.clause(left, truly == bool(value))
            first, second = self.clause(left, nested=True), self.clause(right, nested=True)
            return (
                f"{first} just when {second}" if truly else f"either {first} or {second}, not both"
            )
        if value is not None and isinstance(left, t.Count):
            return self._how_many(left.source, f"{'' if truly else 'not '}exactly {value}")
        if isinstance(left, t.Face):
            return self.thing(left.die).verb("show", self.thing(right).text, truly)
        if right.type is types.NOTHING:
            nothing = "nobody" if left.type is types.PLAYER else "nothing"
            subject = self.thing(left)
            if nothing == "nothing":
                return subject.does("do") + " not exist" if truly else subject.does("exist")
            return subject.is_(nothing if truly else "somebody")
        return self.thing(left).is_(self.thing(right).text, truly)

    def _compared(self, term: t.Less, truly: bool) -> str:
        left, right, is_strict = term.left, term.right, term.operator == "<"
        is_less = left.span[1:3] <= right.span[1:3]
        if not is_less:
            left, right = right, left
        if not truly:
            is_less, is_strict = not is_less, not is_strict
        comparisons = [["at least", "more than"], ["at most", "less than"]]
        comparison, bound = comparisons[is_less][is_strict], self.thing(right).text
        if isinstance(left, t.Count) and " " not in bound:
            return self._how_many(left.source, f"{comparison.replace('less', 'fewer')} {bound}")
        return self.thing(left).is_(f"{comparison} {bound}")

    def _how_many(self, source: Term, amount: str) -> str:
        group = self.group(source)
        return f"there {'is' if amount.endswith(' 1') else 'are'} {group.amount(amount)}"

    def _some(self, source: Term, truly: bool) -> str:
        source = self._plain(source)
        if not truly and isinstance(source, t.Where) and isinstance(source.test, t.Not):
            group, mark = self._items(source.source, source.item), self._mark()
            test = self.given({source.item: mark}).clause(source.test.test, nested=True)
            if test.startswith(f"{mark} ") and test.count(mark.text) == 1:
                return group.one("every") + test.removeprefix(mark.text)
            name = self.fresh(source.item, group.noun).text
            return f"for {group.one('every')}, {test.replace(mark.text, name)}"
        return f"there is {self.group(source).one('' if truly else 'no')}"


def span_of(thing: t.Definition | t.Action):  # TEMPORARY
    span = getattr(thing, "span", None)
    if span:
        return span
    from rulelang.problems import NOWHERE

    if isinstance(thing, t.Definition):
        for part in layers.within(thing.body):
            if isinstance(part, t.Marked) and part.point.label.startswith("define"):
                return part.point.span
    return NOWHERE


def _about(given: list[Phrase], link: str) -> str:
    return f" {link} {joined(phrase.text for phrase in given)}" if given else ""


def _relative(clause: str, mark: str, name: str) -> tuple[str, str]:
    """A clause about an item, as it follows the noun for one item and for several."""
    if clause.count(mark) == 1 and clause.startswith(f"{mark}'s "):
        return ("whose" + clause.removeprefix(f"{mark}'s"),) * 2
    verb, _, rest = clause.removeprefix(f"{mark} ").partition(" ")
    if clause.count(mark) == 1 and clause.startswith(f"{mark} ") and verb in _PLURAL_VERBS:
        return f"that {verb} {rest}", f"that {_PLURAL_VERBS[verb]} {rest}"
    return (f"where {clause.replace(mark, name)}",) * 2


def filled(label: Iterable[object], parameters: Iterable[Local], given: list[Phrase]) -> str:
    """A label, with words for each of its parameters."""
    by_name = {local.name: phrase.text for local, phrase in zip(parameters, given, strict=True)}
    return "".join(p if isinstance(p, str) else by_name[p.name] for p in label)


def denied(clause: str) -> str:
    return f"it is not so that {clause}"
