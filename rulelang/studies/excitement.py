"""A study's `drama` in words: whether games are close, stay open, and turn on choices."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.problems import counted
from rulelang.studies.blocks import Block, Finding, Grid, NextStep, Section
from rulelang.studies.summary import Data
from rulelang.studies.words import amount, roughly

_FEWEST_GAMES = 30
_LITTLE_LEFT = 0.3
"""Of the doubt that there is at the start."""
_EARLY = 0.25
_SMALL_GAIN = 0.05
_CHANGES = {
    "close": ("has more close finishes", "has fewer close finishes"),
    "lead_changes": ("has more changes of lead", "has fewer changes of lead"),
    "decided": ("is decided later", "is decided sooner"),
    "open_at_halfway": ("has more suspense at halfway", "has less suspense at halfway"),
    "open_near_the_end": ("has more suspense near the end", "has less suspense near the end"),
    "choices": ("rewards good choices more", "rewards good choices less"),
}


def section(study: Data) -> Iterator[Section]:
    drama, score = study["drama"], study["words"]["score"]
    lead = score if drama["lead_by"] == "score" else "the file's `hint`"
    told = {
        "close": ("Close finishes", "A finish is close within a tenth of the winner's score."),
        "lead_changes": ("Changes of lead in a game", f"The lead goes by {lead}."),
        "decided": ("Part played before the winner leads for good", ""),
        "open_at_halfway": (
            "Still open at halfway",
            "A game is open if it ends otherwise when it is played again from there, with new luck."
            f" From the very start, that goes for {roughly(drama['open_at_the_start'])}.",
        ),
        "open_near_the_end": ("Still open with a tenth to go", ""),
    }
    rows, notes = [], []
    for name, (label, note) in told.items():
        if found := drama[name]:
            write = amount if name == "lead_changes" else roughly
            low, high = found["interval"]
            likely = f"{write(max(0, low))} to {write(high if write is amount else min(1, high))}"
            rows.append([label, write(found["value"]), likely])
            notes.append(note)
    blocks: list[Block] = [Grid(["", "", "Likely"], rows, range(1, 3))] if rows else []
    blocks += [" ".join(filter(None, notes))] if any(notes) else []
    if choices := drama["choices"]:
        blocks.append(f"{_careless(study)} That is from {counted(choices['games'], 'game')}.")
    if blocks:
        yield Section("How exciting games are", blocks)


def _careless(study: Data) -> str:
    choices = study["drama"]["choices"]
    if study["for_score"]:
        careless, careful = amount(choices["careless"]), amount(choices["careful"])
        return f"Moving at random scores {careless}, where the bots score {careful}."
    careless, careful = roughly(choices["careless"]), roughly(choices["careful"])
    if not study["sides"][1:]:
        return f"Moving at random wins {careless} of games, where the bots win {careful}."
    who = study["sides"][0]["name"].split()[0]
    return f"A {who} that moves at random wins {careless} of games, where the bot won {careful}."


def findings(study: Data) -> Iterator[Finding]:
    drama = {n: f for n, f in study["drama"].items() if isinstance(f, dict)}
    drama = {name: found for name, found in drama.items() if found["games"] >= _FEWEST_GAMES}
    yield from _suspense(drama, study["drama"]["open_at_the_start"])
    if not (choices := drama.get("choices")):
        return
    low, high = choices["interval"]
    if low > 0:
        yield Finding("good", "Choices matter.", _careless(study))
    elif not study["for_score"] and high < _SMALL_GAIN < choices["careful"]:
        headline = "Choices make little difference for these bots."
        step = NextStep("To see whether deeper thought pays, try --skill.")
        yield Finding("warning", headline, _careless(study), step)


def _suspense(drama: Data, at_first: float) -> Iterator[Finding]:
    facts = []
    if half := drama.get("open_at_halfway"):
        facts.append(
            f"At halfway, new luck would still change the result of {roughly(half['value'])} of"
            f" games; at the start, of {roughly(at_first)}."
        )
    if changes := drama.get("lead_changes"):
        facts.append(f"The lead changes {amount(changes['value'])} times in the average game.")
    if close := drama.get("close"):
        facts.append(f"{roughly(close['value'])} of finishes are close.")
    decided = drama.get("decided")
    if half and at_first > _SMALL_GAIN:
        is_early = half["interval"][1] < _LITTLE_LEFT * at_first
        is_late = half["interval"][0] > 1.5 * _LITTLE_LEFT * at_first
    elif decided:
        is_early, is_late = decided["interval"][1] < _EARLY, decided["interval"][0] > 0.5
    else:
        return
    if is_early:
        yield Finding("warning", "Games are mostly decided by halfway.", " ".join(facts))
    elif is_late:
        yield Finding("good", "At halfway, games are far from decided.", " ".join(facts))
    elif changes or close:
        yield Finding("plain", facts[-1], " ".join(facts[:-1]))


def change(label: str, difference: Data) -> str:
    """The start of a sentence about a real difference."""
    return f"{label} {_CHANGES[difference['measure']][difference['difference'] < 0]}"
