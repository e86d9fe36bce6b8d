"""What a study's figures mean, most pressing first, with what to do about it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rulelang.play.words import capital
from rulelang.problems import counted, listing
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT
from rulelang.studies.summary import Data
from rulelang.studies.tally import SHARES
from rulelang.studies.words import between, measure_name, mostly, percent, points

_SLIGHT_EDGE = 0.02
_CLOSE_ENOUGH = 0.05
_MANY_TIES = 0.2
_FEW_CHOICES = 0.5
_MANY_BROKEN = 0.05


class Finding(NamedTuple):
    tone: Literal["bad", "warning", "good", "change", "plain"]
    headline: str
    detail: str = ""


_NO_VERDICT = Finding(
    "plain",
    "Too many games broke off for a verdict.",
    "Those that finish may not be typical. Once nearly all do, run the study again.",
)


def of_study(study: Data) -> Iterator[Finding]:
    yield from _troubles(study, "")
    if _too_broken(study):
        yield _NO_VERDICT
        return
    yield _balance(study)
    if (ties := study["ties"] / study["games"]) >= _MANY_TIES:
        yield Finding(
            "warning", f"{percent(ties)} of games are ties.", "A tie-break would settle them."
        )
    yield _length(study["turns"])
    if study["skill"]:
        yield _skill(study["skill"])
    if study["details"]:
        yield from _usage(study["details"])


def _too_broken(study: Data) -> bool:
    return bool(study["faults"] + study["unfinished"] > _MANY_BROKEN * study["games"])


def _troubles(study: Data, where: str) -> Iterator[Finding]:
    if study["faults"]:
        first = study["fault_reports"][0]
        yield Finding(
            "bad",
            f"{counted(study['faults'], 'game')}{where} ran into a fault in the rules.",
            f"Mend that first. {first['file']}:{first['line']}: {first['message']}",
        )
    if study["unfinished"]:
        yield Finding(
            "warning",
            f"{counted(study['unfinished'], 'game')}{where} never finished.",
            "Play went on until it was cut off. Watch one: if people could stall as the bots did,"
            " add an ending that is sure to come.",
        )


def _balance(study: Data) -> Finding:
    sides, games = study["sides"], study["games"]
    best = max(sides, key=lambda side: side["wins"])
    wins = f"{percent(best['share'])} of games"
    likely = f"The true rate is likely {between(best['interval'])}."
    if len(sides) == 1:
        if study["endings"].keys() - {(usual := max(study["endings"], key=study["endings"].get))}:
            share = percent(study["endings"][usual] / games)
            likely += f" The most common ending is `{usual}` ({share})."
        verb = "win" if study["players"] > 1 else "wins"
        return Finding("plain", f"{capital(best['name'])} {verb} {wins}.", likely)
    kind = best["name"].split()[0]
    if not best["wins"]:
        return Finding("warning", "Nobody won any of these games.", "See how the games end.")
    if len(set(study["seats"])) > 1:
        who = listing(dict.fromkeys(study["seats"][seat - 1] for seat in best["seats"]))
        detail = f"{likely} The bots differ, so this does not tell whether the {kind}s are fair."
        return Finding("plain", f"{capital(best['name'])} ({who}) wins {wins}.", detail)
    even = percent(sum(side["share"] for side in sides) / len(sides))
    if uneven := [side for side in sides if side["edge"]["real"]]:
        side = max(uneven, key=lambda side: (side["edge"]["size"] > 0, abs(side["edge"]["size"])))
        size = side["edge"]["size"]
        slight = abs(size) < _SLIGHT_EDGE
        what = ("has a slight edge", "has an edge")
        if size < 0:
            what = ("has a slight handicap", "has a handicap")
        advice = "The gap is too large to put down to luck. " + (
            "Few players would notice it." if slight else _remedy(size, kind)
        )
        # A gap that only just clears the noise is the kind that luck makes one time in twenty.
        if not slight and min(map(abs, side["edge"]["interval"])) < abs(size) / 4:
            what = ("", f"probably {what[1]}")
            advice = f"Luck seldom makes such a gap, but make sure with --games {4 * games}."
        return Finding(
            "plain" if slight else "warning",
            f"{capital(side['name'])} {what[not slight]}:"
            f" it wins {percent(side['share'])} of games.",
            f"An even share would be {even}. {advice}",
        )
    hidden = max(abs(end) for side in sides for end in side["edge"]["interval"])
    leader = f"{capital(best['name'])} wins {wins} against an even {even}, which luck can explain."
    if hidden <= 2 * _CLOSE_ENOUGH and games >= FEWEST_FOR_A_VERDICT:
        headline = f"No {kind} has a clear edge."
        detail = f"{leader} Any edge is under {math.ceil(1000 * hidden) / 10} points."
        if hidden <= _CLOSE_ENOUGH:
            return Finding("good", headline, detail)
        return Finding("plain", headline, f"{detail} To look closer, try --games {4 * games}.")
    return Finding(
        "plain",
        f"Too few games to tell whether a {kind} has an edge.",
        f"{leader} Try --games {max(1000, 4 * games)}.",
    )


def _remedy(edge: float, kind: str) -> str:
    whom = "the others" if edge > 0 else f"that {kind}"
    return f"Try a head start for {whom}, and compare the two versions."


def _length(turns: Data) -> Finding:
    if turns["min"] == turns["max"]:
        return Finding("plain", f"Every game lasts {counted(turns['min'], 'turn')}.")
    return Finding(
        "plain",
        f"A game lasts about {counted(turns['median'], 'turn')}.",
        f"Most take {mostly(turns)}; the longest took {turns['max']:,}.",
    )


def _skill(lines: list[Data]) -> Finding:
    if lines[0]["against"]:
        real = lines[0]["interval"][0] > lines[0]["even_share"]
        deep = lines[1]["interval"][0] > lines[1]["even_share"]
        rates = listing(f"{percent(line['share'])} against {line['against']}" for line in lines)
        even = percent(lines[1]["even_share"])
        detail = f"The {lines[0]['bot']} bot wins {rates}; an even share is {even}."
    else:
        real, deep = (lines[-1]["interval"][0] > line["interval"][1] for line in lines[:2])
        rates = listing(f"{percent(line['share'])} with {line['bot']}" for line in lines)
        detail = f"The win rate is {rates}."
    if deep:
        return Finding("good", "Skill matters, and thinking ahead pays.", detail)
    if real:
        return Finding(
            "plain", "Skill matters, but thinking far ahead shows no clear gain.", detail
        )
    return Finding("warning", "These games show no clear reward for skill.", detail)


def _usage(details: Data) -> Iterator[Finding]:
    share, never = details["real_choice_share"], details["never_used"]
    if share is not None:
        few = share < _FEW_CHOICES
        headline = f"{percent(share)} of turns offer" if share < 1 else "Every turn offers"
        detail = "In the rest there is only one thing to do, or nothing." if few else ""
        yield Finding("warning" if few else "plain", f"{headline} a real choice.", detail)
    kinds = [kind for kind in ("actions", "rules") if never[kind]]
    if kinds:
        amounts = listing(counted(len(never[kind]), kind[:-1]) for kind in kinds)
        names = listing((name for kind in kinds for name in never[kind]), most=6)
        advice = "Unless an option switches them off, make them easier to reach, or cut them."
        yield Finding("warning", f"Never used: {amounts}.", f"{names}. {advice}")
    if never["pieces"]:
        yield Finding(
            "plain",
            f"Never moved or picked: {counted(len(never['pieces']), 'piece')}.",
            f"{listing(never['pieces'], most=6)}. That is fine if the rules only look at them.",
        )
    if strong := [p for p in details["pieces"] if p["real"] and p["win_share"] > p["usual_share"]]:
        best = strong[0]
        yield Finding(
            "plain",
            f"Having {best['name']} goes with winning.",
            f"Seats that had it won {percent(best['win_share'])} of games, against their usual"
            f" {percent(best['usual_share'])}. To see if it is the cause, weaken it and compare.",
        )


def of_comparison(data: Data) -> Iterator[Finding]:
    studies, base = data["studies"], data["studies"][data["baseline"]]
    for study in studies:
        yield from _troubles(study, f" of {study['label']}")
    broken = [study for study in studies if _too_broken(study)]
    if broken:
        yield _NO_VERDICT
    if base in broken:
        return
    if "sweep" in data and studies[2:]:
        yield from () if broken else _trends(data)
        return
    for index, study in enumerate(studies):
        if study is not base and study not in broken:
            found = [each for each in data["differences"] if each["study"] == index]
            yield from _against(study, base, found)


def figure(measure: str, value: float) -> str:
    return percent(value) if measure in SHARES else f"{value:,.1f}"


def gap(measure: str, value: float) -> str:
    return points(value) if measure in SHARES else f"{value:+,.1f}"


def _against(study: Data, base: Data, found: list[Data]) -> Iterator[Finding]:
    label, other = study["label"], base["label"]
    real = [each for each in found if each["real"]]
    if not real:
        if found and all(each["identical"] for each in found):
            detail = "Every seed gave the same result in both. If they differ, it never mattered."
            yield Finding("plain", f"{label} plays just like {other}.", detail)
        else:
            detail = "Every gap is within the noise. More games could still show a small one."
            yield Finding("plain", f"No real difference between {label} and {other}.", detail)
        return
    wins = [each for each in found if each["measure"] == "wins"]
    shown = []
    if wins:
        shown = [most := max(wins, key=lambda e: (e["real"], round(abs(e["difference"]), 9)))]
        rates = f"{percent(most['value'])} against {percent(most['baseline'])}"
        up = most["difference"] > 0
        if not most["real"]:
            detail = f"The largest gap in wins, {rates}, is within the noise."
            yield Finding("plain", f"{label} makes no real difference to who wins.", detail)
        elif most["name"]:
            headline = f"In {label}, {most['name']} wins {'more' if up else 'less'} often: {rates}."
            yield Finding("change", headline, _sureness(most))
        else:
            headline = f"{label} is {'easier' if up else 'harder'} than {other}: it is won {rates}."
            yield Finding("change", headline, _sureness(most))
    for each in real:
        if each["measure"] == "turns":
            shown.append(each)
            way = "longer" if each["difference"] > 0 else "shorter"
            lengths = f"{each['value']:,.1f} turns against {each['baseline']:,.1f}"
            yield Finding("change", f"Games of {label} are {way}: {lengths}.", _sureness(each))
    if rest := [each for each in real if each not in shown]:
        changes = (
            f"{measure_name(e['measure'], e['name'])} ({figure(e['measure'], e['value'])}"
            f" against {figure(e['measure'], e['baseline'])})"
            for e in rest
        )
        headline = f"{label} really differs in {counted(len(rest), 'other figure')}."
        yield Finding("plain", headline, f"{capital(listing(changes, most=5))}.")


def _sureness(found: Data) -> str:
    low, high = (gap(found["measure"], end)[1:] for end in sorted(map(abs, found["interval"])))
    unit = "points" if found["measure"] in SHARES else "turns"
    return f"The difference is real, not luck: likely {low} to {high} {unit}."


def _trends(data: Data) -> Iterator[Finding]:
    studies, base = data["studies"], data["studies"][data["baseline"]]
    whose = (
        f"{capital(base['sides'][0]['name'])}'s win rate" if base["sides"][1:] else "The win rate"
    )
    for measure, subject, values in (
        ("wins", whose, [study["sides"][0]["share"] for study in studies]),
        ("turns", "The number of turns", [study["turns"]["mean"] or 0 for study in studies]),
    ):
        name = base["sides"][0]["name"] if measure == "wins" else ""
        found = [
            d for d in data["differences"] if d["measure"] == measure and d["name"] in ("", name)
        ]
        if not found:
            continue
        real = [studies[each["study"]]["label"] for each in found if each["real"]]
        ends = sorted({values.index(min(values)), values.index(max(values))})
        first, last = (
            f"{figure(measure, values[n])} at {studies[n]['label']}" for n in (ends[0], ends[-1])
        )
        if not real:
            headline = f"{subject} shows no real change with {data['sweep']}."
            detail = f"It goes from {first} to {last}, which is within the noise."
            yield Finding("plain", headline, detail)
            continue
        way = "rises" if values[ends[0]] < values[ends[-1]] else "falls"
        headline = f"{subject} {way} from {first} to {last}."
        if ends != [0, len(values) - 1]:
            headline = f"{subject} ranges between {first} and {last}."
        which = "every other value" if len(real) == len(studies) - 1 else listing(real, most=6)
        detail = f"Against {base['label']}, the difference is real, not luck, for {which}."
        yield Finding("change", headline, detail)


def about_the_bots(seats: list[str]) -> str:
    """How far these bots stand for people."""
    if "random" in seats:
        return (
            "The random bot does not try to win, so it tests that the rules work more than how"
            " they play. For balance, use --seats search."
        )
    if "greedy" in seats:
        return (
            "The greedy bot looks one move ahead, like a beginner. Before you change a rule,"
            " confirm with --seats search, which is slower and stronger."
        )
    return "The search bot thinks ahead, but it is not a person. Try a change at the table too."
