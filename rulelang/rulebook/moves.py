"""Put a `move` line into words."""

from __future__ import annotations

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.rulebook.grammar import Group
from rulelang.rulebook.index import Index
from rulelang.rulebook.voice import Voice


def _source(what: t.Term) -> t.Term | None:
    """The one zone that the pieces come from."""
    while isinstance(what, t.Where):
        what = what.source
    return what.zone if isinstance(what, t.Contents) else None


class Mover:
    def __init__(self, index: Index) -> None:
        self._components, self._settled = index.words.components, index.words.settled
        lines = s.statements_of(index.words.rules.procedures)
        moves = (line for line in lines if isinstance(line, s.Move) and not self._is_none(line))
        self._unpacking = {
            move.span: types.kind_of_pieces(move.what.type)
            for move in moves
            if self._is(_source(move.what), self._components.supply)
        }

    def _is(self, zone: t.Term | None, number: int) -> bool:
        return isinstance(zone, t.Constant) and zone.value == number

    def _is_a_bag(self, zone: t.Term | None) -> bool:
        if isinstance(zone, t.ZoneOf):
            return zone.family.mixed
        bags = (family for family in self._components.families if family.mixed)
        return any(self._is(zone, number) for bag in bags for number in bag.zones)

    def _is_none(self, line: s.Move) -> bool:
        return line.amount is not None and self._settled.value(line.amount) == 0

    def move(self, line: s.Move, voice: Voice) -> str:
        if self._is_none(line):
            return ""
        group, source = voice.group(line.what), _source(line.what)
        is_unpacked = self._is(source, self._components.supply)
        if source and group.whole is None:
            inside = f" {voice.inside(source)}"
            instead = "" if is_unpacked else f" from{inside[3:]}"
            group = Group(group.noun).narrowed(
                *(tail.replace(inside, instead, 1) for tail in (group.tail, group.tails))
            )
        verb, to = self._destination(line, voice, is_unpacked)
        if line.amount is None:
            rest = "all the remaining" if is_unpacked and self._has_rivals(line) else "all the"
            return f"{verb} {group.whole or group.some(rest)} {to}"
        at_random = line.at_random or self._is_a_bag(source)
        amount, randomly = voice.thing(line.amount).text, ", picked at random," * at_random
        if " " in amount:
            most = "up to " * line.up_to
            return f"{verb} {group.some()}{randomly} {to}: {most}as many as {amount}"
        if line.up_to:
            to += ", if there is one" if amount == "1" else ", or as many as there are"
        if is_unpacked or at_random or not source or self._are_alike(line):
            return f"{verb} {group.amount(amount)}{randomly} {to}"
        top = "the top" if isinstance(line.what, t.Contents) else "the topmost"
        return f"{verb} {group.one(top) if amount == '1' else group.some(f'{top} {amount}')} {to}"

    def _destination(self, line: s.Move, voice: Voice, is_unpacked: bool) -> tuple[str, str]:
        if self._is(line.where, self._components.box):
            return "Put", "in the box, out of the game"
        if self._is(line.where, self._components.supply):
            return "Return", "to the supply"
        if line.under:
            verb, to = "Move", f"to the bottom of {voice.thing(line.where)}"
        elif is_unpacked:
            verb, to = "Put", voice.inside(line.where)
        else:
            verb, to = "Move", f"to {voice.thing(line.where)}"
        return verb, to + (f", turned to {voice.thing(line.facing)}" if line.facing else "")

    def _has_rivals(self, line: s.Move) -> bool:
        """Whether another line may have taken some of these from the supply."""
        kind = types.kind_of_pieces(line.what.type)
        others = (other for span, other in self._unpacking.items() if span != line.span)
        return any(kind.covers(other) or other.covers(kind) for other in others)

    def _are_alike(self, line: s.Move) -> bool:
        kinds = types.kind_of_pieces(line.what.type).family()
        return sum(len(kind.designs) for kind in kinds) == 1
