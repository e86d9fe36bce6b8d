"""The whole rulebook, in a rulebook's order."""

from __future__ import annotations

from rulelang.limits import room_for_deep_rules
from rulelang.model.statements import Procedure
from rulelang.play.game import Game
from rulelang.play.words import capital
from rulelang.rulebook import box
from rulelang.rulebook.document import Block, Heading, Item, Section, listed, paragraphs, prose
from rulelang.rulebook.entries import Entries
from rulelang.rulebook.index import Index, where
from rulelang.rulebook.vocabulary import Place, Vocabulary, place


@room_for_deep_rules
def sections(game: Game) -> list[Section]:
    """The rules of a game, for its number of players and its options."""
    index = Index(Vocabulary(game))
    # Only a first draft shows which quiet trackers a reader never has to look at.
    draft = Entries(index)
    _play(draft)
    read = draft.voice.mentions.trackers
    needless = frozenset(t for t in game.rules.components.trackers if t.quiet and t not in read)
    entries, words = Entries(index, needless), index.words
    play = _play(entries)
    book = [
        Section("The aim", paragraphs(words.glossary.about) or _aim(index)),
        Section("Players and options" if game.options else "Players", box.players(words)),
        Section("In the box", box.contents(words)),
        Section("On the table", box.table(words, entries.voice.mentions.trackers)),
        *play,
    ]
    return [section for section in book if section.blocks]


def _aim(index: Index) -> list[Block]:
    return []


def _play(entries: Entries) -> list[Section]:
    words, index = entries.words, entries.index
    phases = {name: prose(entries.procedure(each)) for name, each in words.rules.phases.items()}
    endings = [
        _titled(entries.title(ending.point.span, ending.name), entries.ending(ending))
        for ending in words.rules.endings
        if words.settled.truth(ending.condition) is not False
    ]
    score = entries.score()
    rules = [
        _titled(entries.title(rule.span, rule.name), entries.rule(rule))
        for rule in index.rules.values()
    ]
    choices, steps, meanings = _referred_to(entries)
    order = "Seat 1 begins, and turns go round in seat order. " * (words.components.seats > 1)
    turn = paragraphs(f"{order}“You” are the player whose turn it is.") + phases["turn"]
    tested = any(ending.condition for ending in words.rules.endings)
    when = "After every turn, check these in order." if tested else None
    return [
        Section("Setting up", phases.get("setup", [])),
        Section("At the start of each round", phases.get("round", [])),
        Section("A turn", turn),
        Section("The choices", choices),
        Section("The steps", steps),
        Section("Special rules", listed(rules)),
        Section("How it ends", paragraphs(when) + listed(endings)),
        Section("Scoring", prose(score)),
        Section("What the words mean", listed(meanings)),
    ]


def _titled(title: str, items: list[Item]) -> Item:
    first, *rest = items
    return Item(f"{title}:", items) if rest else Item(f"{title}: {first.text}", first.items)


def _referred_to(entries: Entries) -> tuple[list[Block], list[Block], list[Item]]:
    """The actions, steps and definitions that have been named, and those that they name."""
    index, mentions = entries.index, entries.voice.mentions
    phases = entries.words.rules.phases.values()
    told: set[Place] = {place(phase.span) for phase in phases}
    choices: list[Block] = []
    steps: list[Block] = []
    meanings: list[Item] = []
    named = entries.instructor.named
    actions = [
        part
        for phase in phases
        for part in index.under(phase)
        if isinstance(part, Procedure)
        and part.action
        and entries.instructor.is_possible(part.action)
    ]
    while named or mentions.definitions or mentions.actions or actions:
        named += filter(None, map(index.effect, mentions.actions))
        mentions.actions.clear()
        part = (named or mentions.definitions or actions).pop(0)
        if place(where(part)) in told:
            continue
        told.add(place(where(part)))
        if isinstance(part, Procedure):
            heading = Heading(capital(entries.title(part.span, part.name, part.parameters)))
            (choices if part.action else steps).extend([heading, *prose(entries.procedure(part))])
        else:
            meanings += entries.definition(part)
    return choices, steps, meanings
