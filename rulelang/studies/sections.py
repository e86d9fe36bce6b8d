"""The parts that the reports of one study and of several have in common."""

from __future__ import annotations

from rulelang.problems import counted
from rulelang.studies import words
from rulelang.studies.blocks import (
    Bar,
    Bars,
    Block,
    Grid,
    Section,
    rate,
)
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT
from rulelang.studies.summary import Data
from rulelang.studies.words import amount

WATCH = "Watch a game"
_UNTRUSTED = " (not to be trusted)"


def untrusted(section: Section) -> Section:
    return section._replace(title=section.title.removesuffix(_UNTRUSTED) + _UNTRUSTED)


def average_scores(named: list[tuple[str, Data | None]], muted: str = "") -> list[Block]:
    scores = [(name, score) for name, score in named if score and score["games"]]
    bars = []
    for name, score in scores:
        likely = words.likely_average(score) if score["games"] >= FEWEST_FOR_A_VERDICT else None
        remark = " to ".join(map(amount, likely)) if likely else "too few games"
        bars.append(Bar(name, score["mean"], amount(score["mean"]), remark, likely, name == muted))
    if not bars:
        return ["No game ended with a score."]
    note = "The ranges allow for luck: 95% of such ranges hold the true average."
    if all(bar.value >= 0 for bar in bars):
        return [Bars(bars, shares=False), note]
    rows = [[bar.label, bar.figure, bar.remark] for bar in bars]
    return [Grid(["", "Average", "Likely"], rows, range(1, 3)), note]


def skill(title: str, study: Data) -> Section:
    lines = study["skill"]
    if study["for_score"]:
        blocks = average_scores([(line["bot"], line["shared_score"]) for line in lines])
        blocks.append(
            f"Scores in {counted(lines[0]['games'], 'game')} each, where one bot plays all."
        )
    else:
        blocks = _skill_in_wins(lines, "seat" if study["dealt_sides"] else "side")
    section = Section(title, blocks)
    return untrusted(section) if any(line["doubts"] for line in lines) else section


def _skill_in_wins(lines: list[Data], place: str) -> list[Block]:
    bars = [
        rate(" against ".join(filter(None, (n["bot"], n["against"]))), n["share"], n["interval"])
        for n in lines
    ]
    how = (
        f"the stronger bot takes each {place} in turn"
        if lines[0]["against"]
        else "one bot plays all"
    )
    return [Bars(bars), f"Win rates in {counted(lines[0]['games'], 'game')} each, where {how}."]
