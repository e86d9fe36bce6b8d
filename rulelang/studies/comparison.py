"""The tables and charts of several studies side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulelang.play.words import capital
from rulelang.studies import contrasts, standings, words
from rulelang.studies.blocks import (
    RANGES,
    Bar,
    Bars,
    Block,
    Grid,
    Items,
    Section,
    Verbatim,
    rate,
)
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT
from rulelang.studies.plan import Arm
from rulelang.studies.sections import WATCH, average_scores, skill
from rulelang.studies.summary import Data, contenders
from rulelang.studies.tally import SHARES
from rulelang.studies.words import amount, figure, gap, percent


def _has_rivals(study: Data) -> bool:
    return not study["for_score"] and bool(study["sides"][1:])


def sections(arms: Sequence[Arm], data: Data) -> Iterator[Section]:
    studies, base = data["studies"], data["studies"][data["baseline"]]
    brief = "sweep" in data and len(studies) > 2
    bars = [
        rate(
            f"{study['label']}, {side['name']}" if _has_rivals(study) else study["label"],
            side["share"],
            side["interval"],
            study is base,
        )
        for study in studies
        for side in contenders(study)[: 1 if brief else None]
    ]
    if bars:
        title = "Who wins" if any(map(_has_rivals, studies)) else "How often it is won"
        yield Section(title, [Bars(bars), RANGES])
    if any(study["shared_score"] for study in studies):
        scores = [(study["label"], study["shared_score"]) for study in studies]
        yield Section("The average score", average_scores(scores, base["label"]))
    bars = [
        Bar(
            s["label"],
            t["mean"],
            f"{t['mean']:,.1f}",
            f"mostly {words.mostly(t)}",
            None,
            s is base,
        )
        for s in studies
        if (t := s["turns"])["histogram"]
    ]
    if bars:
        yield Section("Turns in a game", [Bars(bars, shares=False)])
    if brief:
        yield _sweep_table(data)
    for index, study in enumerate(studies):
        found = contrasts.differences_of(data, index)
        if found and not brief:
            blocks = _differences(found, base, study)
            yield Section(f"{study['label']} against {base['label']}", blocks)
    for study in studies:
        if study["skill"]:
            yield skill(f"How much skill matters in {study['label']}", study)
        if details := study["details"]:
            choice = percent(details["real_choice_share"] or 0)
            lines = [f"{choice} of turns offer a real choice.", *standings.never_used(study, base)]
            part = f" (first {details['games']:,} games)" * (details["games"] < study["games"])
            yield Section(f"What gets used in {study['label']}{part}", [*lines])
            if study is not base:
                yield from standings.sections(study, f" in {study['label']}", only_outliers=True)
    seeds = (
        f"All played the seeds {data['first_seed']} to {data['first_seed'] + data['games'] - 1}."
    )
    shown = [arms[0], arms[-1]] if brief else arms
    commands = "\n".join(words.replay_command(arm, data["first_seed"]) for arm in shown)
    yield Section(WATCH, [seeds, Verbatim(commands)])


def _is_judged(study: Data, base: Data) -> bool:
    return bool(study["verdict"] and base["verdict"] and study["games"] >= FEWEST_FOR_A_VERDICT)


def _verdict(found: Data) -> str:
    return "real" if found["real"] else "same" if found["identical"] else "luck?"


def _differences(found: list[Data], base: Data, study: Data) -> list[Block]:
    is_judged = _is_judged(study, base)
    rows = [
        [
            capital(words.measure_name(each, base, study)),
            _verdict(each) if is_judged else "none",
            figure(measure := words.unit_of(each, study), each["baseline"]),
            figure(measure, each["value"]),
            gap(measure, each["difference"]),
            " to ".join(gap(measure, end) for end in each["interval"]) * is_judged,
        ]
        for each in found
    ]
    real = [index for index, each in enumerate(found) if each["real"] and is_judged]
    note = (
        "A change is real when its whole range is on one side of zero. Others could be luck alone."
        if is_judged
        else "These games allow no verdict."
    )
    if any(each["measure"] in SHARES for each in found):
        note += " Rates change by points: from 40% to 45% is +5."
    return [Grid(["", "Verdict", "From", "To", "Change", "Likely"], rows, range(2, 6), real), note]


def _sweep_cells(study: Data) -> dict[str, str]:
    cells = {}
    if sides := contenders(study):
        if study["dealt_sides"]:
            cells = {f"{capital(side['name'])} wins": percent(side["share"]) for side in sides}
        else:
            cells["Wins"] = " ".join(percent(side["share"]) for side in sides)
        cells["Ties"] = percent(study["ties"] / study["games"])
    if (score := study["shared_score"]) and score["games"]:
        cells["Score"] = amount(score["mean"])
    return cells


def _sweep_table(data: Data) -> Section:
    studies, base, rows, strong = data["studies"], data["studies"][data["baseline"]], [], []
    cells = [_sweep_cells(study) for study in studies]
    columns = list(dict.fromkeys(column for each in cells for column in each))
    called = {"ending": "endings", "score": "scores", "shared_score": "score", "side": "wins"}
    for index, study in enumerate(studies):
        real = [d["measure"] for d in data["differences"] if d["study"] == index and d["real"]]
        verdict = ", ".join(called.get(m, m) for m in dict.fromkeys(real))
        if study is base or not _is_judged(study, base):
            verdict = "(baseline)" if study is base else "no verdict"
        elif real:
            strong.append(index)
        figures = [cells[index].get(column, "") for column in columns]
        rows.append([study["label"], *figures, verdict or "none that luck could not make"])
    table = Grid(["", *columns, "Real differences"], rows, range(1, len(columns) + 1), strong)
    return Section(f"Against {base['label']}", [table])


def what_changed(data: Data) -> list[Section]:
    """Each variant's changes once, in its rulebook's words."""

    def lines(items: list[Data], depth: int = 0) -> list[tuple[int, str]]:
        return [n for i in items for n in ((depth, i["text"]), *lines(i["items"], depth + 1))]

    lists = {c["title"]: c["items"] for study in data["studies"] for c in study["changes"]}
    return [
        Section(title, [Items(lines(items)) if items else contrasts.NO_CHANGES])
        for title, items in lists.items()
    ]
