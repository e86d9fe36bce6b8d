"""The aim, how the game ends and who wins, and the score."""

from __future__ import annotations

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model.statements import Ending, Measure
from rulelang.play.words import capital
from rulelang.rulebook import layers
from rulelang.rulebook.document import Block, Item, headed, listed, paragraphs, saying, titled
from rulelang.rulebook.entries import Entries
from rulelang.rulebook.grammar import YOU, Phrase, is_plural, quoted, sentence


def aim(entries: Entries) -> list[Block]:
    words, endings = entries.words, entries.index.endings
    if about := words.glossary.about:
        spans = [ending.point.span for ending in endings]
        is_changed = any(words.is_newer(span, "about") for span in spans)
        return paragraphs(about + " But this variant changes how the game ends." * is_changed)
    outcomes = [ending.outcome for ending in endings]
    if outcomes and all(isinstance(each, s.Ranking | str) for each in outcomes):
        firsts = {_ranked(entries, o.measures[0]) for o in outcomes if isinstance(o, s.Ranking)}
        if len(firsts) == 1:
            return paragraphs(f"Have {firsts.pop()} when the game ends.")
    if entries.words.is_for_a_score:
        together = "Together, get" if entries.words.components.seats > 1 else "Get"
        return paragraphs(f"{together} the highest score that you can.")
    decisive = [e for e in endings if e.condition and not isinstance(e.outcome, str)]
    wins = [e for e in decisive if not isinstance(e.outcome, s.Named) or e.outcome.wins]
    texts = [item.text for each in (wins or decisive)[:3] for item in ending(entries, each)]
    return paragraphs(" ".join(texts))


def all_endings(entries: Entries) -> list[Block]:
    words, endings, items = entries.words, entries.index.endings, []
    for each in endings:
        span = each.point.span
        is_named = each in entries.mentions.endings or words.glossary.label(span)
        title = capital(words.called(span, each.name)) if is_named else None
        items += titled(title, ending(entries, each))
    tested = sum(each.condition is not None for each in endings)
    when = f"After every turn, check {'these, in order' if tested > 1 else 'this'}:"
    return paragraphs(when if tested else None) + listed(items)


def ending(entries: Entries, ending: Ending) -> list[Item]:
    if items := entries.helps(ending):
        return items
    when = "When the rules above end the game" + " this way" * (len(entries.index.endings) > 1)
    if ending.condition:
        is_sure = entries.words.settled.truth(ending.condition)
        when = "After the first turn" if is_sure else f"If {entries.voice.clause(ending.condition)}"
    return saying(f"{when}, {_outcome(entries, ending)}")


def _outcome(entries: Entries, ending: Ending) -> str:
    outcome, is_alone = ending.outcome, entries.words.components.seats == 1
    if isinstance(outcome, str):
        return "the game is a tie"
    if isinstance(outcome, s.Scored):
        scores = "you score" if is_alone else "everyone scores"
        scores += f" {entries.voice.thing(outcome.points)}"
        return f"the game ends, and {scores}" if ending.condition else scores
    if isinstance(outcome, s.Named):
        who = _named(entries, outcome.who)
        is_all = is_alone or who.text == "everyone" or entries.words.components.cooperative
        if outcome.wins or is_all:
            return who.does("win" if outcome.wins else "lose")
        return f"{who.does('lose')}, and everyone else wins"
    first, *rest = (_ranked(entries, measure) for measure in outcome.measures)
    texts = [f"the game ends, and whoever has {first} wins."]
    texts = texts if ending.condition else [f"whoever has {first} wins."]
    texts += (f"A tie goes to whoever has {measure}." for measure in rest)
    if outcome.ties_share:
        texts.append(f"Those who {'are still tied' if rest else 'tie'} share the win.")
    else:
        texts.append(f"If {'there is still' if rest else 'that is'} a tie, nobody wins.")
    return texts[0] if is_alone else " ".join(texts)


def _named(entries: Entries, who: t.Term) -> Phrase:
    side = entries.words.rules.side
    if side and isinstance(who, t.Where) and who.item is side.who:
        assert isinstance(who.test, t.Equal)
        name = entries.voice.thing(who.test.right)
        is_settled = entries.words.settled.value(who.test.right) is not None
        return Phrase(f"the {name} side" if is_settled else f"whoever is on {name}")
    if isinstance(who, t.Seats):
        is_all = who.which == "everyone" or not entries.words.rules.has_outs
        return Phrase("everyone" if is_all else "whoever is still in")
    return entries.voice.thing(who.item if isinstance(who, t.One) else who)


def _ranked(entries: Entries, measure: Measure) -> str:
    words, value = entries.words, layers.bare(measure.value)
    name, key = words.called(value.span, measure.name), ""
    if isinstance(value, t.Defined):
        name = words.called(value.definition.span, measure.name)
        if value.definition is not score_definition(entries):
            entries.mention(value.definition)
            name = quoted(name)
    elif isinstance(value, t.TrackerOf):
        entries.mentions.trackers.add(value.tracker)
        name = words.tracker(value.tracker)
        key = words.key(value.tracker)
    extremes = ("most", "fewest") if is_plural(name.rstrip("”")) else ("highest", "lowest")
    return f"the {extremes[measure.lowest_wins]} {name}{key}"


def score_definition(entries: Entries) -> t.Definition | None:
    """The game's `score:` line."""
    score = entries.words.rules.score
    value = layers.bare(score.value) if score and score.name == "score" else None
    return value.definition if isinstance(value, t.Defined) else None


def side_definition(entries: Entries) -> t.Definition | None:
    """The game's `side` line."""
    side = entries.words.rules.side
    value = layers.bare(side.value) if side else None
    return value.definition if isinstance(value, t.Defined) else None


def sides(entries: Entries) -> list[Item]:
    if (definition := side_definition(entries)) is None:
        return []
    items = entries.helps(definition)
    if not items:
        own, _ = entries.words.layers.of_definition(definition)
        voice = entries.voice.given(dict.fromkeys(definition.parameters, YOU))
        items = headed("Your side is", entries.value(own, voice), "") if own else []
        items += entries.see_also(definition)
    return items + saying("When a player wins, so does everyone on the same side")


def score(entries: Entries) -> list[Item]:
    words, definition = entries.words, score_definition(entries)
    if definition is None:
        return []
    if items := entries.helps(definition):
        return items
    own, _ = words.layers.of_definition(definition)
    parts = [
        Item(sentence(f"{part.name}: {entries.voice.given({part.who: YOU}).thing(part.value)}"))
        for part in words.rules.score_parts
    ]
    if own and parts:
        items = [Item("Add up:", parts)]
    elif own:
        voice = entries.voice.given(dict.fromkeys(definition.parameters, YOU))
        items = headed("Your score is", entries.value(own, voice), "")
    return items + entries.see_also(definition)
