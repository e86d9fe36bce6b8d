"""What a report says, in its order. The terminal and the web page each draw this one outline.

All its text is plain, and whoever draws it must keep it so.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rulelang.play.words import capital
from rulelang.problems import counted, listing
from rulelang.studies import contrasts, findings, words
from rulelang.studies.findings import Finding
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT, share_interval
from rulelang.studies.plan import Arm
from rulelang.studies.summary import Data, contenders, finished
from rulelang.studies.tally import SHARES
from rulelang.studies.words import amount, between, figure, gap, percent

_MOST_PIECES = 5
_RANGES = "The ranges allow for luck: 95% of such ranges hold the true rate."
_WATCH = "Watch a game"
_UNTRUSTED = " (not to be trusted)"


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    remark: str = ""
    interval: Sequence[float] | None = None
    muted: bool = False


class Bars(NamedTuple):
    bars: list[Bar]
    shares: bool = True
    mark: tuple[float, str] | None = None
    """A value to set the bars against, and its name."""


class Histogram(NamedTuple):
    unit: str
    bars: list[list[int]]


class Grid(NamedTuple):
    heading: list[str]
    rows: list[list[str]]
    figures: range = range(0)
    """The columns that hold numbers."""
    strong: Sequence[int] = ()
    """The rows that matter most."""


class Verbatim(NamedTuple):
    text: str


Block: TypeAlias = Bars | Histogram | Grid | Verbatim | str


class Section(NamedTuple):
    title: str
    blocks: list[Block]


class Outline(NamedTuple):
    title: str
    subtitle: str
    findings: list[Finding]
    caveat: str
    sections: list[Section]


def outline(arms: Sequence[Arm], data: Data) -> Outline:
    studies = data.get("studies", [data])
    first, several = studies[0], "studies" in data
    title = first["title"]
    if several:
        labels = " against ".join(study["label"] for study in studies)
        title = f"{title}: the effect of {data['sweep']}" if "sweep" in data else labels
    facts = [counted(data["games"], "game") + (" each" if several else "")]
    if len({study["players"] for study in studies}) == 1:
        facts.append(counted(first["players"], "player"))
    shared = [
        o
        for o in words.changed_options(arms[0])
        if all(o in words.changed_options(a) for a in arms)
    ]
    facts += [
        *shared,
        words.bots(max((s["seats"] for s in studies), key=len)),
        f"seed {data['seed']}",
    ]
    found, sections = list[Finding](), list[Section]()
    if data["interrupted"]:
        headline = f"Stopped after {data['games']:,} of {counted(data['games_wanted'], 'game')}."
        found.append(
            Finding("warning", headline, "The figures are for those games." * bool(data["games"]))
        )
    if data["games"]:
        found += contrasts.of_comparison(data) if several else findings.of_study(data)
        sections += _comparison(arms, data) if several else _study(arms[0], data)
        if any(study["doubts"] for study in studies):
            sections = [s if s.title == _WATCH else _untrusted(s) for s in sections]
        sections += _faults(arms, studies)
    caveat = findings.about_the_bots(first["seats"], first["for_score"])
    return Outline(title, ", ".join(facts), found, caveat, sections)


def _untrusted(section: Section) -> Section:
    return section._replace(title=section.title.removesuffix(_UNTRUSTED) + _UNTRUSTED)


def _share(label: str, count: int, games: int, muted: bool = False) -> Bar:
    return Bar(label, count / games, percent(count / games), counted(count, "game"), None, muted)


def _rate(label: str, share: float, interval: Sequence[float], muted: bool = False) -> Bar:
    return Bar(label, share, percent(share), between(interval), interval, muted)


def _rates(sides: list[Data]) -> list[Bar]:
    return [_rate(capital(words.side_name(s)), s["share"], s["interval"]) for s in sides]


def _average_share(sides: list[Data]) -> float:
    return float(sum(side["share"] for side in sides) / len(sides))


def _who_wins(study: Data) -> Section:
    games, sides = study["games"], contenders(study)
    scored = study["shared_score"]["games"] if study["shared_score"] else 0
    bars = _rates(sides) + [
        _rate(name, count / games, share_interval(count, games), muted=True)
        for name, count in (("Tie", study["ties"]), ("Only a score", scored))
        if count
    ]
    absent = [
        f"{capital(side['name'])} had players at the end of {counted(side['games'], 'game')},"
        f" and won {percent(side['wins'] / side['games'])} of those."
        for side in study["dealt_sides"] or ()
        if side["games"] < finished(study)
    ]
    even = (_average_share(sides), "even share") if sides[1:] and not absent else None
    title = "Which side wins" if study["dealt_sides"] else "Who wins"
    together = sum(side["wins"] for side in sides) + study["ties"] + scored > games
    over = ["Some wins are shared, so the rates add up to more than 100%."] * together
    return Section(title, [Bars(bars, mark=even), _RANGES, *over, *absent])


def _shared_score(study: Data) -> Section:
    score = study["shared_score"]
    if score["min"] == score["max"]:
        lines = [f"The score is always {score['min']:,}."]
    else:
        lines = [
            f"On average {amount(score['mean'])}, and mostly {words.mostly(score)}."
            f" The lowest was {score['min']:,} and the highest {score['max']:,}."
        ]
    if score["games"] < finished(study):
        lines.append(f"From the {counted(score['games'], 'game')} that ended with only a score.")
    return Section("What the players score", [*_histogram("score", score), *lines])


def _study(arm: Arm, study: Data) -> Iterator[Section]:
    games, shared = study["games"], study["shared_score"]
    if not study["for_score"]:
        yield _who_wins(study)
    if shared and shared["games"]:
        yield _shared_score(study)
    apart = {"never finished": study["unfinished"], "fault in the rules": study["faults"]}
    bars = [_share(name, n, games) for name, n in study["endings"].items() if name != "unfinished"]
    bars += [_share(f"({name})", n, games, muted=True) for name, n in apart.items() if n]
    totals = "" if study["for_score"] else f"Ties: {study['ties']:,}. "
    totals += f"Never finished: {study['unfinished']:,}. Faults: {study['faults']:,}."
    only = f"Every game has the ending `{bars[0].label}`." if len(bars) == 1 else None
    yield Section("How games end", [only or Bars(bars), totals])
    turns, moves = study["turns"], study["moves"]
    if not turns["histogram"]:
        yield from _examples(arm, study)
        return
    average = f"On average {turns['mean']:,.1f} turns and {moves['mean']:,.1f} moves."
    if study["unfinished"] or study["faults"]:
        average += " Only games that finished count here and in the scores."
    yield Section("How long games last", [*_histogram("turns", turns), average])
    if study["dealt_sides"]:
        seats = Bars(_rates(study["sides"]), mark=(_average_share(study["sides"]), "average seat"))
        yield Section("How often each seat is on the winning side", [seats])
    scores = study["scores"]
    if scores and (not shared or any(each != scores[0] for each in scores)):
        yield _scores(study)
    if study["skill"]:
        yield _skill("How much skill matters", study)
    if study["details"]:
        yield from _details(study["details"], games)
    yield from _examples(arm, study)


def _examples(arm: Arm, study: Data) -> Iterator[Section]:
    examples, turns = study["examples"], study["turns"]
    seeds = [[f"has the ending `{name}`", str(seed)] for name, seed in examples["endings"].items()]
    extremes = ("shortest", "longest") if turns["min"] != turns["max"] else ()
    seeds += [[f"is the {what}", str(examples[what])] for what in extremes]
    if not seeds:
        return
    command = Verbatim(words.replay_command(arm, seeds[0][1]))
    yield Section(_WATCH, [command, Grid(["A game that", "Seed"], seeds, range(1, 2))])


def _histogram(unit: str, spread: Data) -> list[Block]:
    return [Histogram(unit, spread["histogram"])] if spread["histogram"][1:] else []


def _scores(study: Data) -> Section:
    named = [(f"Seat {seat}", scores) for seat, scores in enumerate(study["scores"], 1)]
    if all(scores == named[0][1] for _, scores in named):
        named = [("Everyone", named[0][1])]
    rows = [
        [
            name,
            f"{s['mean']:,.1f}",
            words.mostly(s),
            f"{s['min']:,}",
            f"{s['max']:,}",
        ]
        for name, s in named
    ]
    blocks: list[Block] = [Grid(["", "Average", "Mostly", "Lowest", "Highest"], rows, range(1, 5))]
    if margins := study["margins"]:
        blocks.append(
            f"The winner's margin is about {margins['median']:,},"
            f" and mostly {words.mostly(margins)}."
        )
        blocks += _histogram("margin", margins)
    return Section("Scores", blocks)


def _average_scores(named: list[tuple[str, Data | None]], muted: str = "") -> list[Block]:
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


def _skill(title: str, study: Data) -> Section:
    lines = study["skill"]
    if study["for_score"]:
        blocks = _average_scores([(line["bot"], line["shared_score"]) for line in lines])
        blocks.append(
            f"Scores in {counted(lines[0]['games'], 'game')} each, where one bot plays all."
        )
    else:
        blocks = _skill_in_wins(lines, "seat" if study["dealt_sides"] else "side")
    section = Section(title, blocks)
    return _untrusted(section) if any(line["doubts"] for line in lines) else section


def _skill_in_wins(lines: list[Data], place: str) -> list[Block]:
    bars = [
        _rate(" against ".join(filter(None, (n["bot"], n["against"]))), n["share"], n["interval"])
        for n in lines
    ]
    how = (
        f"the stronger bot takes each {place} in turn"
        if lines[0]["against"]
        else "one bot plays all"
    )
    return [Bars(bars), f"Win rates in {counted(lines[0]['games'], 'game')} each, where {how}."]


def _never_used(details: Data) -> list[str]:
    never = details["never_used"]
    lines = [
        f"{capital(kind)} never {how}: {listing(never[kind], most=20)}."
        for kind, how in (("actions", "used"), ("rules", "used"), ("pieces", "moved or picked"))
        if never[kind]
    ] or ["Every action, rule and piece was used."]
    if never["branches"]:
        places = [place.rpartition("/")[2].removeprefix("games:") for place in never["branches"]]
        lines.append(f"Branches of an `if` never taken: {listing(places, most=8)}.")
    return lines


def _details(details: Data, games: int) -> Iterator[Section]:
    part = [f"From the first {counted(details['games'], 'game')}."] * (details["games"] < games)
    total = sum(details["actions"].values())
    bars = [
        Bar(name, n / total, percent(n / total), f"{n / details['games']:,.1f} a game")
        for name, n in details["actions"].items()
        if n
    ]
    chart: list[Block] = ["Each action's share of those taken:", Bars(bars)] if bars[1:] else []
    yield Section("What gets used", [*chart, *_never_used(details), *part])
    if not (pieces := details["pieces"]):
        return
    real = [piece for piece in pieces if piece["real"]]
    better = [piece for piece in real if piece["win_share"] > piece["usual_share"]]
    shown = better[:_MOST_PIECES] + real[len(better) :][-_MOST_PIECES:]
    blocks: list[Block] = ["No card or piece goes with winning or losing by more than luck."]
    if shown:
        usual = sum(piece["usual_share"] for piece in shown) / len(shown)
        bars = [_rate(p["name"], p["win_share"], p["interval"], p not in better) for p in shown]
        blocks = [
            Bars(bars, mark=(usual, "usual win rate")),
            "The win rate of seats that played the piece or ended with it. More than luck is at"
            f" work for {len(real)} of {len(pieces)}, but a piece may be a prize, not a cause.",
        ]
    yield Section("Cards and pieces that go with winning", [*blocks, *part])


def _faults(arms: Sequence[Arm], studies: list[Data]) -> Iterator[Section]:
    blocks: list[Block] = []
    for arm, study in zip(arms, studies, strict=True):
        for fault in study["fault_reports"]:
            blocks += [
                Verbatim(fault["text"]),
                f"That happened in {counted(fault['games'], 'game')}. To see the first:",
                Verbatim(words.replay_command(arm, fault["seed"])),
                *([f"Its record is {fault['record']}."] if fault["record"] else []),
            ]
    if blocks:
        yield Section("Faults in the rules", blocks)


def _has_rivals(study: Data) -> bool:
    return not study["for_score"] and bool(study["sides"][1:])


def _comparison(arms: Sequence[Arm], data: Data) -> Iterator[Section]:
    studies, base = data["studies"], data["studies"][data["baseline"]]
    brief = "sweep" in data and len(studies) > 2
    bars = [
        _rate(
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
        yield Section(title, [Bars(bars), _RANGES])
    if any(study["shared_score"] for study in studies):
        scores = [(study["label"], study["shared_score"]) for study in studies]
        yield Section("The average score", _average_scores(scores, base["label"]))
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
        found = [each for each in data["differences"] if each["study"] == index]
        if found and not brief:
            blocks = _differences(found, _is_judged(study, base))
            yield Section(f"{study['label']} against {base['label']}", blocks)
    for study in studies:
        if study["skill"]:
            yield _skill(f"How much skill matters in {study['label']}", study)
        if details := study["details"]:
            choice = percent(details["real_choice_share"] or 0)
            lines = [f"{choice} of turns offer a real choice.", *_never_used(details)]
            part = f" (first {details['games']:,} games)" * (details["games"] < study["games"])
            yield Section(f"What gets used in {study['label']}{part}", [*lines])
    seeds = (
        f"All played the seeds {data['first_seed']} to {data['first_seed'] + data['games'] - 1}."
    )
    shown = [arms[0], arms[-1]] if brief else arms
    commands = "\n".join(words.replay_command(arm, data["first_seed"]) for arm in shown)
    yield Section(_WATCH, [seeds, Verbatim(commands)])


def _is_judged(study: Data, base: Data) -> bool:
    return bool(study["verdict"] and base["verdict"] and study["games"] >= FEWEST_FOR_A_VERDICT)


def _verdict(found: Data) -> str:
    return "real" if found["real"] else "same" if found["identical"] else "noise"


def _differences(found: list[Data], is_judged: bool) -> list[Block]:
    rows = [
        [
            capital(words.measure_name(measure := each["measure"], each["name"])),
            _verdict(each) if is_judged else "none",
            figure(measure, each["baseline"]),
            figure(measure, each["value"]),
            gap(measure, each["difference"]),
            " to ".join(gap(measure, end) for end in each["interval"]),
        ]
        for each in found
    ]
    real = [index for index, each in enumerate(found) if each["real"] and is_judged]
    note = (
        "A change is real when its whole range is on one side of zero; noise could be luck alone."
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
        rows.append([study["label"], *figures, verdict or "none: within the noise"])
    table = Grid(["", *columns, "Real differences"], rows, range(1, len(columns) + 1), strong)
    return Section(f"Against {base['label']}", [table])
