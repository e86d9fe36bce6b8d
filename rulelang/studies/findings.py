"""What a study's figures mean, most pressing first, with what to do about it."""

from __future__ import annotations

import math
from collections.abc import Iterator

from rulelang.bots.names import BY_CHANCE
from rulelang.play.words import capital
from rulelang.problems import counted, listing
from rulelang.studies import excitement, house_rules, standings
from rulelang.studies.blocks import Finding, NextStep, more_games
from rulelang.studies.doubts import is_too_broken
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT
from rulelang.studies.summary import Data, finished
from rulelang.studies.words import amount, between, ending, likely_average, mostly, percent

_SLIGHT_EDGE = 0.02
_CLOSE_ENOUGH = 0.05
_MANY_TIES = 0.2
_FEW_CHOICES = 0.5
_MOST_DOUBTS = 3
_FEWEST_FOR_A_SECOND_QUESTION = 100


BROKE_OFF = Finding(
    "plain",
    "Too many games broke off for a verdict.",
    "Those that finish may not be typical. Once nearly all do, run the study again.",
)


def of_study(study: Data) -> Iterator[Finding]:
    yield from troubles(study, "")
    if is_too_broken(study):
        yield BROKE_OFF
    yield from doubted([study])
    if not study["verdict"]:
        return
    out = list(standings.standing_out(study))
    yield from (finding for finding in out if finding.tone == "warning")
    if study["dealt_sides"]:
        yield _dealt_balance(study)
        yield from _seat_among_sides(study)
    elif not study["for_score"]:
        yield _balance(study)
    if study["shared_score"]:
        yield _score(study)
    if (ties := study["ties"] / study["games"]) >= _MANY_TIES:
        yield Finding("warning", f"{percent(ties)} of games are ties.")
    yield _length(study["turns"])
    yield from (told for told in house_rules.findings(study) if told.tone != "warning")
    yield from excitement.findings(study)
    if study["skill"]:
        yield _skill(study["skill"], study["for_score"])
    if study["details"]:
        yield from _choices(study["details"]["real_choice_share"])
        yield from standings.unused(study)
    yield from (finding for finding in out if finding.tone != "warning")


def doubted(studies: list[Data], subject: str = "") -> Iterator[Finding]:
    """Each line once, however many of the studies have it."""
    doubts = [(study, doubt) for study in studies for doubt in study["doubts"]]
    more = dict.fromkeys(_place(d) + f" {d['suggestion']}" for _, d in doubts if _knows_more(d))
    if more:
        headline = f"No verdict{subject}: the bots may know more than a person would."
        rest = f" `rulelang check` lists all {len(more)} lines." * (len(more) > _MOST_DOUBTS)
        yield Finding("warning", headline, " ".join(list(more)[:_MOST_DOUBTS]) + rest)
    if less := [(study, doubt) for study, doubt in doubts if not _knows_more(doubt)]:
        lost, thought = (
            sum(study[key] for study, _ in less) for key in ("lost_decisions", "bot_decisions")
        )
        places = " ".join(list(dict.fromkeys(_place(doubt) for _, doubt in less))[:_MOST_DOUBTS])
        yield Finding(
            "warning",
            f"No verdict{subject}: the bots lost track of a secret.",
            f"They had to guess in {percent(lost / thought)} of their decisions. {places}"
            " A secret card or die is easier for them.",
        )


def _knows_more(doubt: Data) -> bool:
    return bool(doubt["code"] == "bots-know-more")


def _place(doubt: Data) -> str:
    return f"{doubt['file']}:{doubt['line']}: {doubt['message']}"


def troubles(study: Data, where: str) -> Iterator[Finding]:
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
            likely += f" The most common ending is “{ending(usual, study)}” ({share})."
        verb = "win" if study["players"] > 1 else "wins"
        return Finding("plain", f"{capital(best['name'])} {verb} {wins}.", likely)
    kind = best["name"].split()[0]
    if not best["wins"]:
        return Finding("warning", "Nobody won any of these games.", "See how the games end.")
    if len(set(study["seats"])) > 1:
        who = listing(dict.fromkeys(study["seats"][seat - 1] for seat in best["seats"]))
        detail = f"{likely} The bots differ, so this does not tell whether the {kind}s are fair."
        return Finding("plain", f"{capital(best['name'])} ({who}) wins {wins}.", detail)
    return _fairness(sides, study, kind)


def _dealt_balance(study: Data) -> Finding:
    sides = study["dealt_sides"]
    best = max(sides, key=lambda side: side["wins"])
    if not best["wins"]:
        return Finding("warning", "Nobody won any of these games.", "See how the games end.")
    if len(set(study["seats"])) > 1:
        reason = "The bots differ, so this does not tell whether the sides are fair."
    elif not sides[1:]:
        reason = "No other side had players when a game ended."
    elif any(side["games"] < finished(study) for side in sides):
        reason = "Not every side is in every game, so there is no even share to expect."
    else:
        return _fairness(sides, study, "side")
    headline = f"{capital(best['name'])} wins {percent(best['share'])} of games."
    likely = f"The true rate is likely {between(best['interval'])}."
    return Finding("plain", headline, f"{likely} {reason}")


def _seat_among_sides(study: Data) -> Iterator[Finding]:
    """A seat that is always on one side only repeats what is said of that side."""
    if any(finished(study) in side["games_by_seat"] for side in study["dealt_sides"]):
        return
    if study["games"] < _FEWEST_FOR_A_SECOND_QUESTION:
        return
    seats = study["sides"]
    differ = len(set(study["seats"])) > 1
    uneven = [s for s in seats if s["edge"]["real"] and abs(s["edge"]["size"]) >= _SLIGHT_EDGE]
    if not uneven:
        return
    seat = max(uneven, key=lambda seat: abs(seat["edge"]["size"]))
    who = capital(seat["name"]) + f" ({study['seats'][seat['seats'][0] - 1]})" * differ
    usual = percent(seat["share"] - seat["edge"]["size"])
    cause = "The bots differ, which may be why." if differ else "Where a player sits may matter."
    yield Finding(
        "plain" if differ else "warning",
        f"{who} is on the winning side in {percent(seat['share'])} of games.",
        f"For the average seat it is {usual}, and luck seldom makes such a gap. {cause}",
        NextStep("") if differ else more_games("To make sure", 4 * study["games"]),
    )


def _score(study: Data) -> Finding:
    score = study["shared_score"]
    if not score["games"]:
        return Finding("plain", "No game ended with a score.", "See how the games end.")
    alike = score["min"] == score["max"]
    what = f"{score['min']:,} every time" if alike else f"{amount(score['mean'])} on average"
    who = "players score" if study["players"] > 1 else "player scores"
    headline = f"The {who} {what}."
    if score["games"] < finished(study):
        share = percent(score["games"] / study["games"])
        headline = f"{share} of games end with only a score: {what}."
    if alike:
        return Finding("plain", headline)
    likely = f"The true average is likely {' to '.join(map(amount, likely_average(score)))}."
    if score["games"] < FEWEST_FOR_A_VERDICT:
        likely = "That is from too few games to rely on."
    spread = f"Most games score {mostly(score)}; the best scored {score['max']:,}."
    return Finding("plain", headline, f"{likely} {spread}")


def _fairness(sides: list[Data], study: Data, kind: str) -> Finding:
    games = study["games"]
    best = max(sides, key=lambda side: side["wins"])
    wins = f"{percent(best['share'])} of games"
    even = percent(sum(side["share"] for side in sides) / len(sides))
    if uneven := [side for side in sides if side["edge"]["real"]]:
        side = max(uneven, key=lambda side: (side["edge"]["size"] > 0, abs(side["edge"]["size"])))
        size = side["edge"]["size"]
        slight = abs(size) < _SLIGHT_EDGE
        what = ("has a slight edge", "has an edge")
        if size < 0:
            what = ("has a slight handicap", "has a handicap")
        advice = "The gap is too large to put down to luck. " + (
            "Few players would notice it." if slight else _remedy(size, kind, study["seats"][0])
        )
        step = NextStep("")
        # A gap that only just clears the noise is the kind that luck makes one time in twenty.
        if not slight and min(map(abs, side["edge"]["interval"])) < abs(size) / 4:
            what = ("", f"probably {what[1]}")
            advice, step = "Luck seldom makes such a gap.", more_games("To make sure", 4 * games)
        return Finding(
            "plain" if slight else "warning",
            f"{capital(side['name'])} {what[not slight]}:"
            f" it wins {percent(side['share'])} of games.",
            f"An even share would be {even}. {advice}",
            step,
        )
    hidden = max(abs(end) for side in sides for end in side["edge"]["interval"])
    leader = f"{capital(best['name'])} wins {wins} against an even {even}, which luck can explain."
    if hidden <= 2 * _CLOSE_ENOUGH and games >= FEWEST_FOR_A_VERDICT:
        headline = f"No {kind} has a clear edge."
        detail = f"{leader} Any edge is under {math.ceil(1000 * hidden) / 10} points."
        if hidden <= _CLOSE_ENOUGH:
            return Finding("good", headline, detail)
        return Finding("plain", headline, detail, more_games("To look closer", 4 * games))
    return Finding(
        "plain",
        f"Too few games to tell whether a {kind} has an edge.",
        leader,
        more_games("To find out", max(1000, 4 * games)),
    )


def _remedy(edge: float, kind: str, bot: str) -> str:
    if bot in BY_CHANCE:
        return "But these bots do not try to win, so it may be otherwise among people."
    whom = "the others" if edge > 0 else f"that {kind}"
    if kind == "side":
        whom = "weakens" if edge > 0 else "helps"
        return f"If the sides should be even, try a rule that {whom} it, and compare the versions."
    return f"If that bothers you, try a rule that helps {whom}, and compare the two versions."


def _length(turns: Data) -> Finding:
    if turns["min"] == turns["max"]:
        return Finding("plain", f"Every game lasts {counted(turns['min'], 'turn')}.")
    return Finding(
        "plain",
        f"A game lasts about {counted(turns['median'], 'turn')}.",
        f"Most take {mostly(turns)}; the longest took {turns['max']:,}.",
    )


def _skill(lines: list[Data], for_score: bool) -> Finding:
    if doubts := [doubt for line in lines for doubt in line["doubts"]]:
        why = (
            "may know more than a person would"
            if _knows_more(doubts[0])
            else "lost track of a secret"
        )
        return Finding("warning", f"No verdict on skill: the bots {why}.", _place(doubts[0]))
    if for_score:
        scores = [line["shared_score"] for line in lines]
        rates = listing(
            f"{amount(score['mean']) if score['games'] else 'none'} with {line['bot']}"
            for line, score in zip(lines, scores, strict=True)
        )
        detail = f"The average score is {rates}."
        if min(score["games"] for score in scores) < min(FEWEST_FOR_A_VERDICT, lines[0]["games"]):
            return Finding("plain", "Too few games ended with a score to judge skill.", detail)
        real, deep = (scores[-1]["interval"][0] > score["interval"][1] for score in scores[:2])
    elif lines[0]["against"]:
        real = lines[0]["interval"][0] > lines[0]["even_share"]
        deep = lines[1]["interval"][0] > lines[1]["even_share"]
        rates = listing(f"{percent(line['share'])} against {line['against']}" for line in lines)
        even = percent(lines[1]["even_share"])
        detail = f"The {lines[0]['bot']} bot wins {rates}; an even share is {even}."
    else:
        real, deep = (lines[-1]["interval"][0] > line["interval"][1] for line in lines[:2])
        rates = listing(f"{percent(line['share'])} with {line['bot']}" for line in lines)
        detail = f"The win rate is {rates}."
    if lines[0]["games"] < FEWEST_FOR_A_VERDICT:
        return Finding("plain", "Too few games to tell whether skill matters.", detail)
    if deep:
        return Finding("good", "Skill matters, and thinking ahead pays.", detail)
    if real:
        return Finding(
            "plain", "Skill matters, but thinking far ahead shows no clear gain.", detail
        )
    return Finding("warning", "These games show no clear reward for skill.", detail)


def _choices(share: float | None) -> Iterator[Finding]:
    if share is not None:
        few = share < _FEW_CHOICES
        headline = f"{percent(share)} of turns offer" if share < 1 else "Every turn offers"
        detail = "In the rest there is only one thing to do, or nothing." if few else ""
        yield Finding("warning" if few else "plain", f"{headline} a real choice.", detail)


def about_the_bots(seats: list[str], for_score: bool) -> str:
    """How far these bots stand for people."""
    if bot := next((bot for bot in BY_CHANCE if bot in seats), None):
        aim, question = ("score", "real scores") if for_score else ("win", "balance")
        return (
            f"The {bot} bot does not try to {aim}, so it tests that the rules work more than how"
            f" they play. For {question}, use --seats search."
        )
    if "greedy" in seats:
        return (
            "The greedy bot looks one move ahead, and overlooks nothing there. Before you change a"
            " rule, confirm with --seats search, which is slower and stronger."
        )
    if any(bot.startswith("learner") for bot in seats):
        return "A learner makes slips, but its level is not an age. Try a change at the table too."
    return "The search bot thinks ahead, but it is not a person. Try a change at the table too."
