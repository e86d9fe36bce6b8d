"""What a report says, in its order. The terminal and the web page each draw this one outline.

All its text is plain, and whoever draws it must keep it so.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rulelang.play.words import capital
from rulelang.problems import counted, listing
from rulelang.studies import findings, words
from rulelang.studies.findings import Finding, figure, gap
from rulelang.studies.intervals import share_interval
from rulelang.studies.plan import Arm
from rulelang.studies.summary import Data
from rulelang.studies.tally import SHARES
from rulelang.studies.words import between, percent

_MOST_PIECES = 5
_RANGES = "The ranges allow for luck: 95% of such ranges hold the true rate."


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
        found += findings.of_comparison(data) if several else findings.of_study(data)
        sections += _comparison(arms, data) if several else _study(arms[0], data)
        sections += _faults(arms, studies)
    return Outline(
        title, ", ".join(facts), found, findings.about_the_bots(first["seats"]), sections
    )


def _share(label: str, count: int, games: int, muted: bool = False) -> Bar:
    return Bar(label, count / games, percent(count / games), counted(count, "game"), None, muted)


def _rate(label: str, share: float, interval: Sequence[float], muted: bool = False) -> Bar:
    return Bar(label, share, percent(share), between(interval), interval, muted)


def _study(arm: Arm, study: Data) -> Iterator[Section]:
    games, sides = study["games"], study["sides"]
    bars = [_rate(capital(words.side_name(s)), s["share"], s["interval"]) for s in sides]
    if ties := study["ties"]:
        bars.append(_rate("Tie", ties / games, share_interval(ties, games), muted=True))
    even = (sum(side["share"] for side in sides) / len(sides), "even share") if sides[1:] else None
    yield Section("Who wins", [Bars(bars, mark=even), _RANGES])
    apart = {"never finished": study["unfinished"], "fault in the rules": study["faults"]}
    bars = [_share(name, n, games) for name, n in study["endings"].items() if name != "unfinished"]
    bars += [_share(f"({name})", n, games, muted=True) for name, n in apart.items() if n]
    totals = (
        f"Ties: {ties:,}. Never finished: {study['unfinished']:,}. Faults: {study['faults']:,}."
    )
    only = f"Every game has the ending `{bars[0].label}`." if len(bars) == 1 else None
    yield Section("How games end", [only or Bars(bars), totals])
    turns, moves = study["turns"], study["moves"]
    if not turns["histogram"]:
        yield from _examples(arm, study["examples"])
        return
    average = f"On average {turns['mean']:,.1f} turns and {moves['mean']:,.1f} moves."
    if study["unfinished"] or study["faults"]:
        average += " Only games that finished count here and in the scores."
    yield Section("How long games last", [*_histogram("turns", turns), average])
    if study["scores"]:
        yield _scores(study)
    if study["skill"]:
        yield Section("How much skill matters", _skill(study["skill"]))
    if study["details"]:
        yield from _details(study["details"], games)
    yield from _examples(arm, study["examples"])


def _examples(arm: Arm, examples: Data) -> Iterator[Section]:
    seeds = [[f"has the ending `{name}`", str(seed)] for name, seed in examples["endings"].items()]
    extremes = [what for what in ("shortest", "longest") if examples[what] is not None]
    seeds += [[f"is the {what}", str(examples[what])] for what in extremes]
    if not seeds:
        return
    command = Verbatim(words.replay_command(arm, seeds[0][1]))
    yield Section("Watch a game", [command, Grid(["A game that", "Seed"], seeds, range(1, 2))])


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


def _skill(lines: list[Data]) -> list[Block]:
    bars = [
        _rate(" against ".join(filter(None, (n["bot"], n["against"]))), n["share"], n["interval"])
        for n in lines
    ]
    how = "the stronger bot takes each side in turn" if lines[0]["against"] else "one bot plays all"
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


def _comparison(arms: Sequence[Arm], data: Data) -> Iterator[Section]:
    studies, base = data["studies"], data["studies"][data["baseline"]]
    brief = "sweep" in data and len(studies) > 2
    bars = [
        _rate(
            f"{study['label']}, {side['name']}" if study["sides"][1:] else study["label"],
            side["share"],
            side["interval"],
            study is base,
        )
        for study in studies
        for side in study["sides"][: 1 if brief else None]
    ]
    yield Section("Who wins" if base["sides"][1:] else "How often it is won", [Bars(bars), _RANGES])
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
            yield Section(f"{study['label']} against {base['label']}", _differences(found))
    for study in studies:
        if study["skill"]:
            yield Section(f"How much skill matters in {study['label']}", _skill(study["skill"]))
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
    yield Section("Watch a game", [seeds, Verbatim(commands)])


def _differences(found: list[Data]) -> list[Block]:
    rows = [
        [
            capital(words.measure_name(measure := each["measure"], each["name"])),
            "real" if each["real"] else "same" if each["identical"] else "noise",
            figure(measure, each["baseline"]),
            figure(measure, each["value"]),
            gap(measure, each["difference"]),
            " to ".join(gap(measure, end) for end in each["interval"]),
        ]
        for each in found
    ]
    real = [index for index, each in enumerate(found) if each["real"]]
    note = (
        "A change is real when its whole range is on one side of zero; noise could be luck alone."
    )
    if any(each["measure"] in SHARES for each in found):
        note += " Rates change by points: from 40% to 45% is +5."
    return [Grid(["", "Verdict", "From", "To", "Change", "Likely"], rows, range(2, 6), real), note]


def _sweep_table(data: Data) -> Section:
    studies, rows, strong = data["studies"], [], []
    for index, study in enumerate(studies):
        real = [d["measure"] for d in data["differences"] if d["study"] == index and d["real"]]
        names = [{"ending": "endings", "score": "scores"}.get(m, m) for m in dict.fromkeys(real)]
        verdict = ", ".join(names) or "none: within the noise"
        wins = " ".join(percent(side["share"]) for side in study["sides"])
        ties = percent(study["ties"] / study["games"])
        rows.append(
            [study["label"], wins, ties, "(baseline)" if index == data["baseline"] else verdict]
        )
        strong += [index] * bool(real)
    table = Grid(["", "Wins", "Ties", "Real differences"], rows, range(1, 3), strong)
    return Section(f"Against {studies[data['baseline']]['label']}", [table])
