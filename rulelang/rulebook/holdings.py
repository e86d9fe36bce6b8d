"""Put zones and trackers into words, with whose they are and which value they are for."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import Tracker, ZoneFamily
from rulelang.model.terms import Term
from rulelang.rulebook.grammar import Phrase, is_plural, quoted
from rulelang.rulebook.voice import Voice


class Holding(NamedTuple):
    """What a term points at. Of a series with a key that play decides, the first member."""

    thing: Tracker | ZoneFamily
    holder: Term | None
    key: Term | None = None
    asks_if_empty: bool = False

    def trackers(self) -> list[Tracker]:
        """Those that are told together with it."""
        members = self.thing.one_of.series.members if self.thing.one_of else [self.thing]
        return [member for member in members if isinstance(member, Tracker)]


def holding(voice: Voice, term: Term) -> Holding | None:
    match term:
        case t.Item(source=t.WholeSeries(items=items), position=t.Lookup(key=key)):
            first = holding(voice, items[0])
            return first and first._replace(key=key)
        case t.TrackerOf():
            found = Holding(term.tracker, term.holder, None, term.asks_if_empty)
        case t.ZoneOf():
            found = Holding(term.family, term.holder)
        case t.Constant(type=types.ZoneType(), value=zone):
            families = voice.words.components.families
            found = Holding(next(family for family in families if zone in family.zones), None)
        case _:
            return None
    if one_of := found.thing.one_of:
        return found._replace(key=t.Constant(one_of.series.key, term.span, one_of.key))
    return found


def phrase(voice: Voice, held: Holding, read: bool = True) -> Phrase:
    """`your hand`, `the season on the hex`, `your store for timber`"""
    thing, holder, words = held.thing, held.holder, voice.words
    if read:
        voice.mentions.trackers.update(held.trackers())
    if isinstance(thing, Tracker) and thing.type is types.YES_NO:
        return Phrase(_mark(voice, held) + (f" for {voice.thing(holder)}" if holder else ""))
    name = words.zone(thing) if isinstance(thing, ZoneFamily) else words.tracker(thing)
    if holder is None:
        text = f"the {name}"
    elif thing.per in ("player", "team"):
        text = voice.thing(holder).own(name)
    else:
        text = f"the {name} {'at' if isinstance(thing, ZoneFamily) else 'on'} {voice.thing(holder)}"
    several = is_plural(name) and (isinstance(thing, ZoneFamily) or thing.type is types.NUMBER)
    return Phrase(text + (f" for {voice.thing(held.key)}" if held.key else ""), several)


def whole(voice: Voice, series: t.WholeSeries, determiner: str = "each") -> str:
    """`your store for each good`"""
    first, key = holding(voice, series.items[0]), voice.words.noun(series.series.key)
    assert first
    return f"{phrase(voice, first._replace(key=None))} for {determiner} {key}"


def test(voice: Voice, held: Holding, truly: bool) -> str:
    """That a tracker is marked, or is empty."""
    if held.asks_if_empty:
        return phrase(voice, held).is_("empty" if truly else "filled in")
    voice.mentions.trackers.update(held.trackers())
    if held.holder:
        return voice.thing(held.holder).is_(f"marked {_mark(voice, held)}", truly)
    return Phrase(_mark(voice, held)).is_("marked", truly)


def _mark(voice: Voice, held: Holding) -> str:
    name = quoted(voice.words.thing(held.thing))
    return f"{name} (for {voice.thing(held.key)})" if held.key else name
