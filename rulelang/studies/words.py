"""Figures and names as a designer would say them."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.link.files import bundled_games
from rulelang.shell import command_line, setting
from rulelang.studies import drama
from rulelang.studies.plan import Arm
from rulelang.studies.summary import Data
from rulelang.studies.tally import SHARES


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if share in (0, 1):
        return f"{share:.0%}"
    if not 0.0005 <= share < 0.9995:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"


def roughly(share: float) -> str:
    """For a sentence, or a figure from few games."""
    return f"{share:.0%}" if 0.005 < share < 0.995 else percent(share)


def between(interval: Sequence[float]) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def mostly(spread: Data) -> str:
    """Where eight numbers in ten lie."""
    return " to ".join(dict.fromkeys(f"{spread[end]:,}" for end in ("p10", "p90")))


def points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def amount(value: float) -> str:
    return f"{value:,.2f}" if 0 < abs(value) < 1 else f"{value:,.1f}"


def likely_average(score: Data) -> list[float]:
    """It is not put below zero where no game's score was."""
    low, high = score["interval"]
    return [max(0, low) if score["min"] >= 0 else low, high]


def figure(measure: str, value: float) -> str:
    if measure == "shared_score":
        return amount(value)
    return percent(value) if measure in SHARES else f"{value:,.1f}"


def gap(measure: str, value: float) -> str:
    if measure == "shared_score":
        return "+" * (value >= 0) + amount(value)
    return points(value) if measure in SHARES else f"{value:+,.1f}"


def bots(seats: Sequence[str]) -> str:
    if len(set(seats)) == 1:
        return f"the {seats[0]} bot" + (" in every seat" if seats[1:] else "")
    return ", ".join(f"{bot} in seat {seat}" for seat, bot in enumerate(seats, 1))


def changed_options(arm: Arm) -> list[str]:
    options = arm.game().rules.options.values()
    return [f"{o.name}={setting(o.value)}" for o in options if o.value != o.default]


def replay_command(arm: Arm, seed: object) -> str:
    return command("run", arm, "--seed", str(seed))


def command(verb: str, arm: Arm, *more: str, with_seats: bool = True) -> str:
    game = arm.game()
    short = {file: name for name, file in bundled_games().items()}
    words = [short.get(arm.recipe.name, arm.recipe.name)]
    if game.players != game.rules.default_players:
        words += ["--players", str(game.players)]
    for option in changed_options(arm):
        words += ["--set", option]
    seats = ",".join(arm.seats if len(set(arm.seats)) > 1 else arm.seats[:1])
    return command_line(verb, *words, *["--seats", seats] * with_seats, *more)


def side_name(side: Data) -> str:
    if len(side.get("seats", ())) > 1 and side["name"].startswith("team"):
        return f"{side['name']} (seats {', '.join(map(str, side['seats']))})"
    return str(side["name"])


def ending(name: str, *studies: Data) -> str:
    return next(
        (str(s["words"]["endings"][name]) for s in studies if name in s["words"]["endings"]), name
    )


def unit_of(difference: Data, study: Data) -> str:
    """A measure whose figures are written as this difference's are."""
    measure = str(difference["measure"])
    if measure == "choices" and study["for_score"]:
        return "shared_score"
    return "wins" if measure in (*drama.SHARES, "decided", "choices") else measure


def measure_name(difference: Data, *studies: Data) -> str:
    name, score = difference["name"], studies[-1]["words"]["score"]
    return {
        "wins": f"{name} wins" if name else "wins",
        "side": f"{name} wins",
        "shared_score": "score",
        "ending": f"ends: {ending(name, *studies)}",
        "score": f"{name} {score}" if name else score,
        "close": "close finishes",
        "lead_changes": "changes of lead",
        "decided": "winner ahead from",
        "open_at_halfway": "open at halfway",
        "open_near_the_end": "open near the end",
        "choices": "gain from choosing",
    }.get(difference["measure"], str(difference["measure"]))
