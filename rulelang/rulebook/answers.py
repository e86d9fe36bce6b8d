"""Answer a question about one thing of a game, by its name or its label."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rulelang.limits import room_for_deep_rules
from rulelang.model import terms as t
from rulelang.model.statements import Procedure
from rulelang.model.types import Board, Design, PieceKind, Sort, ValueKind
from rulelang.play.game import Game
from rulelang.play.words import capital, plural, spoken
from rulelang.problems import NOWHERE, closest, listing, printable
from rulelang.rulebook import box, layers
from rulelang.rulebook.document import Block, Heading, Item, Section, listed, paragraphs, prose
from rulelang.rulebook.entries import Entries
from rulelang.rulebook.grammar import a, number_of, sentence
from rulelang.rulebook.index import Index, SpecialRule, where
from rulelang.rulebook.vocabulary import Vocabulary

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
    topics, wanted = list(_topics(Entries(Index(Vocabulary(game))))), _key(words[:200])
    if not wanted:
        raise LookupError("Name a card, a choice or anything else in the game.")
    keys = [(topic, {_key(topic.title), _key(topic.name)}) for topic in topics]
    found = [topic for topic, own in keys if wanted in own]
    found = found or [t for t, own in keys if wanted in map(plural, own) or plural(wanted) in own]
    near = [t for t, own in keys if any(f" {wanted}" in f" {key}" for key in own)]
    titles = list(dict.fromkeys(topic.title for topic in near))
    if found or len(titles) == 1:
        return [Section(capital(t.title), t.blocks()) for t in (found or near)[:_MOST_ANSWERS]]
    titles = titles or list(filter(None, [closest(wanted, (topic.title for topic in topics))]))
    advice = f" Did you mean {listing(titles, 'or', most=8)}?" if titles else ""
    raise LookupError(f"Nothing in this game is called “{printable(words[:60].strip())}”.{advice}")


def _topics(entries: Entries) -> Iterator[_Topic]:
    words, index, components = entries.words, entries.index, entries.words.components
    kinds = [kind for kind in components.any_piece.family() if kind.parent]
    for design in {design.name: design for design in components.designs()}.values():
        if design.name != design.kind.name:
            yield _Topic(words.design(design), design.name, partial(_card, entries, design))
    for kind in kinds:
        yield _Topic(words.thing(kind), kind.name, partial(_kind, entries, kind))
    for part in index.parts.values():
        if words.symbol(where(part)) and part.name != "score":
            title = entries.title(where(part), part.name, part.parameters)
            yield _Topic(title, part.name, partial(_part, entries, part))
    if words.rules.score:
        yield _Topic(
            "score",
            "scoring",
            lambda: prose(
                entries.score()
                or [Item(sentence(f"It is a player's {spoken(words.rules.score.name)}"))]
            ),
        )
    for value_kind in components.value_kinds:
        yield _Topic(words.thing(value_kind), value_kind.name, partial(_values, words, value_kind))
        for n, name in enumerate(value_kind.values):
            yield _Topic(words.value(value_kind, n), name, partial(_value, words, value_kind, n))
    holders: list[PieceKind | Board] = [*kinds, *components.boards]
    for holder in holders:
        for name in holder.columns:
            yield _Topic(words.column(holder, name), name, partial(_column, words, holder, name))
    for board in components.boards:
        blocks = [*paragraphs(box.board(words, board)), *box.board_table(words, board)]
        yield _Topic(words.thing(board), board.name, blocks.copy)
    for family in components.families[2:]:
        yield _Topic(words.thing(family), family.name, paragraphs(box.zone(words, family)).copy)
    for tracker in components.trackers:
        yield _Topic(
            words.thing(tracker), tracker.name, paragraphs(box.tracker(words, tracker)).copy
        )
    for rule in index.rules.values():
        yield _Topic(words.called(rule.span, rule.name), rule.name, partial(_rule, entries, rule))
    for ending in words.rules.endings:
        title = words.called(ending.point.span, ending.name)
        yield _Topic(title, ending.name, prose(entries.ending(ending)).copy)
    for option in words.rules.options.values():
        title = words.called(getattr(option, "span", NOWHERE), option.name)
        yield _Topic(title, option.name, paragraphs(box.option(words, option)).copy)


def _part(entries: Entries, part: Procedure | t.Definition) -> list[Block]:
    items = entries.procedure(part) if isinstance(part, Procedure) else entries.definition(part)
    return prose(items) + _rules(entries, entries.index.rules_on(where(part)))


def _rule(entries: Entries, rule: SpecialRule) -> list[Block]:
    return prose(entries.rule(rule))


def _rules(entries: Entries, rules: list[SpecialRule]) -> list[Block]:
    items = [item for rule in rules for item in entries.rule(rule)]
    return [Heading("Special rules"), *listed(items)] if items else []


def _card(entries: Entries, design: Design) -> list[Block]:
    words, kind = entries.words, design.kind
    copies = sum(each.copies for each in kind.designs if each.name == design.name)
    count = (
        f"There {'is' if copies == 1 else 'are'} {copies}{' for each player' * kind.per_player}."
    )
    cells = []
    for column, type in kind.columns.items():
        cell = words.cell(type, design.values[column])
        if cell not in ("", "0") and column != "text":
            text = sentence(f"{words.column(kind, column)}: {cell}")
            cells.append(Item(" ".join(filter(None, [text, words.glossary.help((kind, column))]))))
    return [
        *paragraphs(f"{sentence(a(words.thing(kind)))} {count}", box.card_text(words, design)),
        *listed(cells),
    ]


def _kind(entries: Entries, kind: PieceKind) -> list[Block]:
    words = entries.words
    kinds = [each for each in kind.family() if each is kind or each.designs]
    return [b for k in kinds for b in paragraphs(box.pieces(words, k)) + box.piece_table(words, k)]


def _values(words: Vocabulary, kind: ValueKind) -> list[Block]:
    listing = words.values(kind, list(range(len(kind.values))), "or")
    return paragraphs(sentence(f"It can be {listing}")) + box.values(words, kind)


def _value(words: Vocabulary, kind: ValueKind, value: int) -> list[Block]:
    return paragraphs(words.glossary.help((kind, value)) or sentence(a(words.thing(kind))))


def _column(words: Vocabulary, holder: PieceKind | Board, name: str) -> list[Block]:
    printed = f"It is printed on each {words.thing(holder)}."
    return paragraphs(words.glossary.help((holder, name)) or printed)
