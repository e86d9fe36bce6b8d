"""A player aid: what somebody who has been taught the game needs to look up."""

from __future__ import annotations

from rulelang.limits import room_for_deep_rules
from rulelang.model.statements import Procedure
from rulelang.play.game import Game
from rulelang.play.words import capital
from rulelang.problems import Span
from rulelang.rulebook import endings
from rulelang.rulebook.book import in_order
from rulelang.rulebook.document import Item, Section, listed, paragraphs, prose, titled
from rulelang.rulebook.entries import Entries
from rulelang.rulebook.index import Index
from rulelang.rulebook.vocabulary import Vocabulary


@room_for_deep_rules
def aid(game: Game) -> list[Section]:
    """The author's help alone, where there is any that still holds; else what the rulebook says."""
    words = Vocabulary(game)
    index = Index(words)
    entries = Entries(index)

    def helped(span: Span) -> list[Item]:
        text = words.glossary.help(span)
        return [Item(text)] if text else []

    turn = words.rules.phases["turn"]
    actions = [p for p in in_order(index) if isinstance(p, Procedure) and p.action]
    choices = [
        item
        for action in actions
        if action.action and index.is_possible(action.action)
        for item in titled(
            capital(words.called(action.span, action.name)),
            helped(action.span) or entries.procedure(action),
        )
    ]
    rules = index.rules.values()
    found = [
        Section("The aim", paragraphs(words.glossary.about) or endings.aim(entries)),
        Section("A turn", prose(helped(turn.span) or entries.procedure(turn))),
        Section("The choices", listed(choices)),
        Section(
            "Special rules", listed([i for r in rules for i in helped(r.span) or entries.rule(r)])
        ),
        Section("How it ends", endings.all_endings(entries)),
        Section("Scoring", prose(endings.score(entries))),
    ]
    return [section for section in found if section.blocks]
