"""What a report says, in its order. The terminal and the web page each draw this one outline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulelang.play.words import capital
from rulelang.problems import counted
from rulelang.studies import comparison, contrasts, excitement, findings, standings, words
from rulelang.studies.blocks import (
    RANGES,
    Bar,
    Bars,
    Block,
    Finding,
    Grid,
    Histogram,
    Outline,
    Section,
    Verbatim,
    rate,
)
from rulelang.studies.intervals import share_interval
from rulelang.studies.plan import Arm
from rulelang.studies.sections import WATCH, skill, untrusted
from rulelang.studies.summary import Data, contenders, finished
from rulelang.studies.words import amount, percent

_NOT_PEOPLE = "Bots are not people. Try a change at the table too."


def outline(arms: Sequence[Arm], data: Data, has_terminal: bool = True) -> Outline:
    """A reader without a terminal is told of no flag, seed or command."""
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
        *[f"seed {data['seed']}"] * has_terminal,
    ]
    found, sections = list[Finding](), list[Section]()
    if data["interrupted"]:
        headline = f"Stopped after {data['games']:,} of {counted(data['games_wanted'], 'game')}."
        found.append(
            Finding("warning", headline, "The figures are for those games." * bool(data["games"]))
        )
    if data["games"]:
        # A terminal has scrolled past the opening by the time that it shows the findings.
        found += contrasts.changes(studies) if several and has_terminal else ()
        found += contrasts.of_comparison(data) if several else findings.of_study(data)
        sections += comparison.sections(arms, data) if several else _study(arms[0], data)
        if any(study["doubts"] for study in studies):
            sections = [s if s.title == WATCH else untrusted(s) for s in sections]
        sections = [s for s in sections if has_terminal or s.title != WATCH]
        sections += _faults(arms, studies, has_terminal)
    if data["timed"] and data["games"] and has_terminal:
        again = f"--games {data['games']} --seed {data['seed']}"
        detail = f"For the same figures again, give `{again}` in place of `--time`."
        headline = f"There was time for {counted(data['games'], 'game')}{' each' * several}."
        found.append(Finding("plain", headline, detail))
    caveat = findings.about_the_bots(first["seats"], first["for_score"])
    opening = comparison.what_changed(data) if several else []
    found = [
        Finding(tone, headline, f"{detail} {flags if has_terminal else plain}".strip())
        for tone, headline, detail, (flags, plain) in found
    ]
    caveat = caveat if has_terminal else _NOT_PEOPLE
    return Outline(title, ", ".join(facts), found, caveat, sections, opening)


def _share(label: str, count: int, games: int, muted: bool = False) -> Bar:
    return Bar(label, count / games, percent(count / games), counted(count, "game"), None, muted)


def _rates(sides: list[Data]) -> list[Bar]:
    return [rate(capital(words.side_name(s)), s["share"], s["interval"]) for s in sides]


def _average_share(sides: list[Data]) -> float:
    return float(sum(side["share"] for side in sides) / len(sides))


def _who_wins(study: Data) -> Section:
    games, sides = study["games"], contenders(study)
    scored = study["shared_score"]["games"] if study["shared_score"] else 0
    bars = _rates(sides) + [
        rate(name, count / games, share_interval(count, games), muted=True)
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
    return Section(title, [Bars(bars, mark=even), RANGES, *over, *absent])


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
    bars = [
        _share(capital(name), study["endings"][key], games)
        for key, name in study["words"]["endings"].items()
    ]
    bars += [_share(f"({name})", n, games, muted=True) for name, n in apart.items() if n]
    totals = "" if study["for_score"] else f"Ties: {study['ties']:,}. "
    totals += f"Never finished: {study['unfinished']:,}. Faults: {study['faults']:,}."
    only = f"Every game ends the same way: {bars[0].label}." if len(bars) == 1 else None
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
    yield from excitement.section(study)
    if study["skill"]:
        yield skill("How much skill matters", study)
    if study["details"]:
        yield standings.what_gets_used(study)
        yield from standings.sections(study)
    yield from _examples(arm, study)


def _examples(arm: Arm, study: Data) -> Iterator[Section]:
    examples, turns = study["examples"], study["turns"]
    seeds = [
        [f"ends: {words.ending(name, study)}", str(seed)]
        for name, seed in examples["endings"].items()
    ]
    extremes = ("shortest", "longest") if turns["min"] != turns["max"] else ()
    seeds += [[f"is the {what}", str(examples[what])] for what in extremes]
    if not seeds:
        return
    command = Verbatim(words.replay_command(arm, seeds[0][1]))
    yield Section(WATCH, [command, Grid(["A game that", "Seed"], seeds, range(1, 2))])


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
    name = study["words"]["score"]
    return Section("Scores" + f", in {name}" * (name != "points"), blocks)


def _faults(arms: Sequence[Arm], studies: list[Data], has_terminal: bool) -> Iterator[Section]:
    blocks: list[Block] = []
    for arm, study in zip(arms, studies, strict=True):
        for fault in study["fault_reports"]:
            often = f"That happened in {counted(fault['games'], 'game')}."
            blocks += [Verbatim(fault["text"]), often + " To see the first:" * has_terminal]
            if has_terminal:
                blocks.append(Verbatim(words.replay_command(arm, fault["seed"])))
                blocks += [f"Its record is {fault['record']}."] if fault["record"] else []
    if blocks:
        yield Section("Faults in the rules", blocks)
