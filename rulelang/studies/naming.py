"""What a game calls the things that a report speaks of, and what its rulebook knows of them."""

from __future__ import annotations

from typing import Any

from rulelang.limits import room_for_deep_rules
from rulelang.model.components import Tracker
from rulelang.model.statements import Procedure
from rulelang.play.game import Game
from rulelang.rulebook import changes
from rulelang.rulebook.index import Index
from rulelang.rulebook.vocabulary import Vocabulary, place, said


def ending_names(game: Game) -> dict[str, str]:
    label = game.glossary.label
    return {each.name: label(each.point.span) or said(each.name) for each in game.rules.endings}


def score_name(game: Game) -> str:
    """A plural, such as `coins`."""
    subject = game.rules.score and game.rules.score.subject
    named = said(subject.name) if isinstance(subject, Tracker) else ""
    name = (subject and game.glossary.label(subject)) or named
    return name if name.endswith("s") else "points"


@room_for_deep_rules
def names(game: Game) -> dict[str, dict[str, str]]:
    """For each name in the rules, by what it is the name of."""
    words = Vocabulary(game)
    found = {
        f"{word}s": {s.name.text: words.called(s.span, s.name.text) for s in symbols}
        for word in ("action", "rule")
        for symbols in [words.linked.declared(word)]
    }
    kinds = game.rules.components.any_piece.family()
    found["kinds"] = {kind.name: words.thing(kind) for kind in kinds}
    return found | {"pieces": {d.name: words.design(d) for d in game.rules.components.designs()}}


@room_for_deep_rules
def switched_off(game: Game) -> dict[str, list[str]]:
    """The actions and rules that cannot come into play with these options and players."""
    index = Index(Vocabulary(game))
    live = {*index.rules} | {
        place(part.span)
        for part in index.parts
        if isinstance(part, Procedure) and part.action and index.is_possible(part.action)
    }
    return {
        f"{word}s": [
            symbol.name.text
            for symbol in index.words.linked.declared(word)
            if place(symbol.span) not in live and not symbol.span.source.in_library
        ]
        for word in ("action", "rule")
    }


@room_for_deep_rules
def what_changed(base: Game, game: Game) -> list[dict[str, Any]]:
    """The rulebook's own lists, each with its title; none for games that are not related."""
    return [
        {"title": title, "items": [item.as_data() for item in items], "mere_words": words}
        for title, items, words in changes.between(base, game)
    ]
