"""Answer a question about one thing of a game, by its name or its label."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from rulelang.limits import room_for_deep_rules
from rulelang.model import terms as t
from rulelang.model.components import Tracker, ZoneFamily
from rulelang.model.statements import Ending, Procedure
from rulelang.model.types import Board, Design, PieceKind, Sort, ValueKind, ZoneType, kind_of_pieces
from rulelang.play.game import Game
from rulelang.play.words import capital, plural, spoken
from rulelang.problems import closest, listing, printable
from rulelang.rulebook import boards, box, endings, pictures
from rulelang.rulebook.book import referred_to
from rulelang.rulebook.document import (
    Block,
    Heading,
    Item,
    Section,
    listed,
    paragraphs,
    prose,
    titled,
)
from rulelang.rulebook.entries import Entries
from rulelang.rulebook.grammar import a, joined, sentence
from rulelang.rulebook.index import Index, Part, SpecialRule
from rulelang.rulebook.vocabulary import Vocabulary

_MOST_REFERRED_TO = 4
_MOST_ANSWERS = 6


class _Topic(NamedTuple):
    title: str
    name: str
    blocks: Callable[[], list[Block]]


def _key(words: str) -> str:
    letters = re.sub(r"[^\w ]", "", spoken(words).casefold())
    return " ".join(letters.split()).removeprefix("the ")


@room_for_deep_rules
def explain(game: Game, words: str) -> list[Section]:
    """A section about each thing that the words name. Raises LookupError if there is none."""
    topics = list(_topics(Entries(Index(Vocabulary(game)))))
    wanted = _key(words[:200]) or _key(_drawn_as(game, words))
    if not wanted:
        raise LookupError("Name a card, a choice or anything else in the game.")
    keys = [(topic, {_key(topic.title), _key(topic.name)}) for topic in topics]
    found = [topic for topic, own in keys if wanted in own]
    found += [t for t, own in keys if wanted not in own and wanted in map(plural, own)]
    found = found or [t for t, own in keys if plural(wanted) in own]
    near = [t for t, own in keys if any(f" {wanted}" in f" {key}" for key in own)]
    titles = list(dict.fromkeys(topic.title for topic in near))
    if found or len(titles) == 1:
        return [Section(capital(t.title), t.blocks()) for t in (found or near)[:_MOST_ANSWERS]]
    titles = titles or list(filter(None, [closest(wanted, (topic.title for topic in topics))]))
    advice = f" Did you mean {listing(titles, 'or', most=8)}?" if titles else ""
    raise LookupError(f"Nothing in this game is called “{printable(words[:60].strip())}”.{advice}")


def _drawn_as(game: Game, symbol: str) -> str:
    """The name of the piece, value, column or tracker that has this symbol."""
    for thing, look in game.rules.components.looks.items():
        if look.symbol and look.symbol.strip("\ufe0f") == symbol.strip(" \ufe0f"):
            match thing:
                case (ValueKind(values=values), int(value)):
                    return values[value]
                case (_, str(name)) | PieceKind(name=name) | Design(name=name) | Tracker(name=name):
                    return name
    return ""


def _topics(entries: Entries) -> Iterator[_Topic]:
    words, index, components = entries.words, entries.index, entries.words.components

    def topic(title: str, name: str, answer: Callable[..., list[Block]], *about: object) -> _Topic:
        return _Topic(title, name, partial(answer, entries, *about))

    kinds = [kind for kind in components.any_piece.family() if kind.parent]
    for design in {(design.kind, design.name): design for design in components.designs()}.values():
        if design.name != design.kind.name:
            yield topic(words.design(design), design.name, _card, design)
    for kind in kinds:
        yield topic(words.thing(kind), kind.name, _kind, kind)
    for part in index.parts:
        if part is endings.score_definition(entries):
            yield topic("scoring", "score", _score)
        elif part is endings.side_definition(entries):
            yield topic("sides", "side", _sides)
        elif words.symbol(part.span):
            yield topic(entries.title(part), part.name, _part, part)
    for value_kind in components.value_kinds:
        yield topic(words.thing(value_kind), value_kind.name, _values, value_kind)
        for n, name in enumerate(value_kind.values):
            yield topic(words.value(value_kind, n), name, _value, value_kind, n)
    holders: list[PieceKind | Board] = [*kinds, *components.declared_boards()]
    for holder in holders:
        for name in holder.columns:
            yield topic(words.column(holder, name), name, _column, holder, name)
    for board in components.declared_boards():
        yield topic(words.thing(board), board.name, _board, board)
    for family in components.families[2:]:
        yield topic(words.zone(family) + words.key(family), family.name, _zone, family)
    for tracker in components.trackers:
        yield topic(words.thing(tracker) + words.key(tracker), tracker.name, _tracker, tracker)
    for family in (each for each in box.declared(components.families) if each.one_of):
        yield topic(words.zone(family), box.subject(family).name, _zone, family)
    for tracker in (each for each in box.declared(components.trackers) if each.one_of):
        yield topic(words.thing(tracker), box.subject(tracker).name, _tracker, tracker)
    for rule in index.rules.values():
        yield topic(words.called(rule.span, rule.name), rule.name, _rule, rule)
    for ending in index.endings:
        yield topic(words.called(ending.point.span, ending.name), ending.name, _ending, ending)
    for option in words.rules.options.values():
        title = words.called(option.span, option.name)
        yield _Topic(title, option.name, paragraphs(box.option(words, option)).copy)
    live = {words.symbol(thing.span) for thing in (*index.parts, *index.rules.values())}
    live |= {words.symbol(ending.point.span) for ending in index.endings}
    for symbol in words.linked.declared("action", "rule", "ending"):
        if symbol not in live:
            idle = paragraphs("It plays no part with these players and options.")
            yield _Topic(words.called(symbol.span, symbol.name.text), symbol.name.text, idle.copy)


def _further(entries: Entries, *done: Part) -> list[Block]:
    """The first few of the steps and words that an answer has had to name."""
    items: list[Item] = []
    for part, told in islice(referred_to(entries, (), done), _MOST_REFERRED_TO):
        items += titled(entries.heading(part) if isinstance(part, Procedure) else None, told)
    return [Heading("Where"), *listed(items)] if items else []


def _part(entries: Entries, part: Part) -> list[Block]:
    rules = entries.index.rules_on(part.span)
    told = prose(entries.part(part)) + _rules(entries, rules) + _further(entries, part)
    return told + pictures.drawn(entries.index, entries.index.pictures_under(part))


def _rule(entries: Entries, rule: SpecialRule) -> list[Block]:
    return prose(entries.rule(rule)) + _further(entries)


def _ending(entries: Entries, ending: Ending) -> list[Block]:
    return prose(endings.ending(entries, ending)) + _further(entries)


def _score(entries: Entries) -> list[Block]:
    return prose(endings.score(entries)) + _further(entries)


def _sides(entries: Entries) -> list[Block]:
    return prose(endings.sides(entries)) + _further(entries)


def _rules(entries: Entries, rules: list[SpecialRule], printed: str = "") -> list[Block]:
    """Less those whose words are printed on the card."""
    items: list[Item] = []
    for rule in rules:
        told, is_named = entries.rule(rule), rule.span in entries.mentions.rules
        title = capital(entries.words.called(rule.span, rule.name)) if is_named else None
        items += titled(title, [item for item in told if item.text not in printed])
    return [Heading("Special rules"), *listed(items)] if items else []


def _naming(entries: Entries, is_it: Callable[[t.Term], bool]) -> list[Part]:
    index = entries.index
    own = (part for part in index.parts if not part.span.source.in_library)
    return [part for part in own if any(map(is_it, index.terms(part)))]


def _comes_up(entries: Entries, is_it: Callable[[t.Term], bool]) -> list[Block]:
    names = dict.fromkeys(map(entries.name, _naming(entries, is_it)))
    return paragraphs(f"It comes up in {joined(names)}." if names else None)


def _card(entries: Entries, design: Design) -> list[Block]:
    words, index, kind = entries.words, entries.index, design.kind
    copies = sum(each.copies for each in kind.designs if each.name == design.name)
    count = f"There {'is' if copies == 1 else 'are'} {copies}{' for each player' * kind.per_player}"
    about = [sentence(a(words.thing(kind))), f"{count}.", words.glossary.help(kind)]
    cells = []
    for column, type in kind.columns.items():
        value, is_text = design.values[column], column == "text"
        cell = words.printed(design, column)
        if cell not in ("", "0") and not is_text:
            help = words.glossary.help((kind, column))
            if isinstance(type, ValueKind):
                help = help or words.glossary.help((type, value))
            cells.append(Item(box.with_help(f"{words.column(kind, column)}: {cell}", help)))

    def is_it(term: t.Term) -> bool:
        sort = term.sort if isinstance(term, t.Matches | t.Holds) else term.type
        return isinstance(sort, Sort) and design in (sort.designs or ())

    text = words.glossary.card_text(design)
    rules = [rule for rule in index.rules.values() if any(map(is_it, index.terms(rule)))]
    for part in _naming(entries, is_it):
        entries.mention(part)
    return [
        *paragraphs(" ".join(filter(None, about)), text),
        *listed(cells),
        *_rules(entries, rules, text or ""),
        *_further(entries),
    ]


def _kind(entries: Entries, kind: PieceKind) -> list[Block]:
    words = entries.words
    kinds = [each for each in kind.family() if each is kind or each.designs]
    return [b for k in kinds for b in paragraphs(box.pieces(words, k)) + box.piece_table(words, k)]


def _board(entries: Entries, board: Board) -> list[Block]:
    words = entries.words
    about = paragraphs(box.board(words, board)) + listed(boards.arrows(words, board))
    return about + box.board_table(words, board)


def _values(entries: Entries, kind: ValueKind) -> list[Block]:
    values = entries.words.values(kind, list(range(len(kind.values))), "or")
    return paragraphs(sentence(f"It can be {values}")) + listed(box.values(entries.words, kind))


def _value(entries: Entries, kind: ValueKind, value: int) -> list[Block]:
    def is_it(term: t.Term) -> bool:
        return isinstance(term, t.Constant) and (term.type, term.value) == (kind, value)

    if help := entries.words.glossary.help((kind, value)):
        return paragraphs(help)
    others = entries.words.values(kind, list(range(len(kind.values))), "or")
    about = sentence(f"{a(entries.words.thing(kind))} can be {others}")
    return paragraphs(about) + _comes_up(entries, is_it)


def _column(entries: Entries, holder: PieceKind | Board, name: str) -> list[Block]:
    def is_it(term: t.Term) -> bool:
        if isinstance(term, t.Printed) and isinstance(holder, PieceKind):
            return term.column == name and holder in kind_of_pieces(term.piece.type).family()
        return isinstance(term, t.Lookup) and term.name == name

    words = entries.words
    where = "space of the " * isinstance(holder, Board) + words.thing(holder)
    help = words.glossary.help((holder, name))
    printed = paragraphs(f"It is printed on each {where}. {help or ''}".strip())
    return printed if help else printed + _comes_up(entries, is_it)


def _zone(entries: Entries, family: ZoneFamily) -> list[Block]:
    def is_it(term: t.Term) -> bool:
        if isinstance(term, t.Constant) and isinstance(term.type, ZoneType):
            return term.value in family.zones
        return isinstance(term, t.ZoneOf) and term.family is family

    about = paragraphs(box.zone(entries.words, family))
    has_help = entries.words.glossary.help(box.subject(family))
    return about if has_help else about + _comes_up(entries, is_it)


def _tracker(entries: Entries, tracker: Tracker) -> list[Block]:
    def is_it(term: t.Term) -> bool:
        return isinstance(term, t.TrackerOf) and term.tracker is tracker

    about = paragraphs(box.tracker(entries.words, tracker))
    has_help = entries.words.glossary.help(box.subject(tracker))
    return about if has_help else about + _comes_up(entries, is_it)
