"""The whole rulebook, in a rulebook's order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from rulelang.limits import room_for_deep_rules
from rulelang.model import statements as s
from rulelang.model.statements import Procedure
from rulelang.play.game import Game
from rulelang.play.words import capital
from rulelang.rulebook import box, changes, endings, pictures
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
from rulelang.rulebook.index import Index, Key, Part, key
from rulelang.rulebook.vocabulary import Vocabulary


@room_for_deep_rules
def sections(game: Game) -> list[Section]:
    """The rules of a game, for its number of players and its options."""
    index = Index(Vocabulary(game))
    # Only a first draft shows which quiet trackers a reader never has to look at.
    draft = Entries(index)
    _play(draft)
    quiet = {tracker for tracker in game.rules.components.trackers if tracker.quiet}
    needless, words = frozenset(quiet - draft.mentions.trackers), index.words
    entries = Entries(index, needless)
    opening = [*changes.sections(index, needless), Section("The aim", endings.aim(entries))]
    play = _play(entries)
    book = [
        *opening,
        Section("Players and options" if game.options else "Players", box.players(words)),
        Section("In the box", box.contents(words, entries.mentions.kinds)),
        Section("On the table", box.table(words, needless)),
        *play,
    ]
    return [section for section in book if section.blocks]


def _play(entries: Entries) -> list[Section]:
    words, index = entries.words, entries.index
    phases = {name: prose(entries.procedure(each)) for name, each in words.rules.phases.items()}
    score, sides = endings.score(entries), endings.sides(entries)
    for ending in index.endings:
        endings.ending(entries, ending)
    rules = {rule.span: entries.rule(rule) for rule in index.rules.values()}
    done: list[Part] = [
        *words.rules.phases.values(),
        *filter(None, [endings.score_definition(entries), endings.side_definition(entries)]),
    ]
    told = {key(part): found for part, found in referred_to(entries, _wanted(index), done)}
    choices: list[Block] = []
    steps: list[Block] = []
    meanings: list[Item] = []
    for part in (part for part in in_order(index) if key(part) in told):
        if isinstance(part, Procedure):
            blocks = choices if part.action else steps
            blocks += [Heading(entries.heading(part)), *prose(told[key(part)])]
        else:
            meanings += told[key(part)]
    special: list[Item] = []
    for rule in index.rules.values():
        is_named = rule.span in entries.mentions.rules or words.glossary.label(rule.span)
        title = capital(words.called(rule.span, rule.name)) if is_named else None
        special += titled(title, rules[rule.span])
    setup = words.rules.phases.get("setup")
    at_first = index.pictures_under(setup) if setup else []
    later = [line for line in index.pictures.values() if line not in at_first]
    return [
        Section("Setting up", phases.get("setup", []) + pictures.drawn(index, at_first)),
        Section("At the start of each round", phases.get("round", [])),
        Section("A turn", paragraphs(_turn_order(index)) + phases["turn"]),
        Section("The choices", choices),
        Section("The steps", steps),
        Section("Special rules", paragraphs(_precedence(index)) + listed(special)),
        Section("Pictures", pictures.drawn(index, later)),
        Section("Sides", prose(sides)),
        Section("How it ends", endings.all_endings(entries)),
        Section("Scoring", prose(score)),
        Section("What the words mean", listed(meanings)),
    ]


def _wanted(index: Index) -> Iterator[Part]:
    """What is told even if no line names it, because the author's words stand in for that line."""
    words = index.words
    for part in index.parts:
        symbol, is_action = words.symbol(part.span), isinstance(part, Procedure) and part.action
        has_help = words.glossary.help(part.span) and not words.is_printed(part.span)
        if is_action or has_help or (symbol and symbol.declaration.replaces):
            yield part


def referred_to(
    entries: Entries, wanted: Iterable[Part], done: Iterable[Part]
) -> Iterator[tuple[Part, list[Item]]]:
    """The actions, steps and definitions that have been named, and those that they name."""
    told: set[Key] = set(map(key, done))
    waiting = [*entries.mentions.taken(entries.index.effect), *wanted]
    for part in waiting:
        if key(part) not in told:
            told.add(key(part))
            yield part, entries.part(part)
            waiting += entries.mentions.taken(entries.index.effect)


def in_order(index: Index) -> list[Part]:
    """As the author wrote them, with those of libraries last."""
    order = {id(symbol): n for n, symbol in enumerate(index.words.linked.symbols)}

    def position(part: Part) -> tuple[bool, int]:
        return part.span.source.in_library, order.get(id(index.words.symbol(part.span)), 0)

    return sorted(index.parts, key=position)


def _turn_order(index: Index) -> str | None:
    if index.words.components.seats == 1:
        return None
    lines = s.statements_of(index.words.rules.procedures)
    is_steered = any(isinstance(line, s.NextTurn) for line in lines)
    order = (
        "Turns go round in seat order from Seat 1" + ", unless a rule says otherwise" * is_steered
    )
    return f"{order}. “You” are the player whose turn it is."


def _precedence(index: Index) -> str | None:
    rules = (rule for rule in index.rules.values() if not index.words.glossary.help(rule.span))
    rivals = Counter(rule.target.span for rule in rules if rule.timing == "instead of")
    if max(rivals.values(), default=0) < 2:
        return None
    return (
        "Of the rules that take the place of one thing, use the first that applies. "
        "To it, the next is what is usual."
    )
