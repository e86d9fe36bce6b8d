"""A tuning's answer: as a report, and as a variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulelang.play.game import Game
from rulelang.play.words import capital
from rulelang.problems import counted, listing
from rulelang.shell import setting
from rulelang.studies import findings, words
from rulelang.studies.blocks import (
    Bar,
    Bars,
    Block,
    Finding,
    Grid,
    Outline,
    Ranking,
    Section,
    Verbatim,
)
from rulelang.studies.summary import Data
from rulelang.studies.tuning.search import Tuning
from rulelang.studies.words import amount, percent, roughly


def outline(tuning: Tuning, data: Data) -> Outline:
    seats = tuning.answer.seats if tuning.answer else tuning.seats.split(",")
    facts = [
        f"{counted(data['games'], 'game')} with {counted(len(data['tried']), 'setting')}",
        words.bots(seats),
        f"seed {data['seed']}",
    ]
    sections = [Section("What was tried", _tried(data))] if data["tried"] else []
    if tuning.answer:
        commands = (
            words.command(verb, tuning.answer, with_seats=verb != "run")
            for verb in ("run", "simulate")
        )
        sections.append(Section("Play it, or study it", [Verbatim("\n".join(commands))]))
    title = f"{data['title']}: tuning {listing(data['own'])}"
    caveat = findings.about_the_bots(list(seats), False)
    return Outline(title, ", ".join(facts), list(_findings(data)), caveat, sections)


def _named(values: Data) -> str:
    return ", ".join(f"{name}={setting(value)}" for name, value in values.items())


def _figure(target: Data, value: float) -> str:
    if target["measure"] == "fair":
        return f"{100 * abs(value):.1f}"
    return percent(value) if target["measure"] == "wins" else amount(value)


def _likely(target: Data, interval: Sequence[float]) -> list[float]:
    """An edge is told without its sign."""
    if target["measure"] != "fair":
        return list(interval)
    return [max(0, interval[0], -interval[1]), max(map(abs, interval))]


def _range(target: Data, interval: Sequence[float]) -> str:
    return " to ".join(_figure(target, end) for end in _likely(target, interval))


def _heading(target: Data) -> str:
    whose = "" if target["who"].startswith("the player") else f"{target['who']} "
    names = {"fair": "largest edge", "turns": "turns"}
    return capital(names.get(target["measure"], whose + target["measure"]))


def _tried(data: Data) -> list[Block]:
    targets, sound = data["targets"], [each for each in data["tried"] if each["figures"]]
    rows, bars = [], []
    for each in sound:
        (first, *rest), label = each["figures"], _named(each["setting"])
        cells = [_figure(t, f["value"]) for t, f in zip(targets[1:], rest, strict=True)]
        figure, likely = _figure(targets[0], first["value"]), _range(targets[0], first["interval"])
        rows.append([label, figure, likely, *cells, f"{each['games']:,}"])
        value = abs(first["value"]) if targets[0]["measure"] == "fair" else max(0, first["value"])
        interval = [max(0, end) for end in _likely(targets[0], first["interval"])]
        bars.append(Bar(label, value, figure, "", interval, each["setting"] != data["best"]))
    heading = ["", _heading(targets[0]), "Likely", *map(_heading, targets[1:]), "Games"]
    strong = [index for index, bar in enumerate(bars) if not bar.muted]
    aim = max(0, (targets[0]["low"] + targets[0]["high"]) / 2), "target"
    chart = Bars(bars, targets[0]["measure"] in ("wins", "fair"), aim)
    note = "More games went to the settings that were in doubt."
    if any(target["measure"] == "fair" for target in targets):
        note += " An edge is how many points a side's wins are from an even share."
    table = Grid(heading, rows, range(1, len(heading)), strong)
    blocks: list[Block] = [Ranking(chart, table, is_whole=True), note] if rows else []
    return blocks + [f"Left out, {names}: {why}" for why, names in _troubles(data).items()]


def _troubles(data: Data) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for each in (each for each in data["tried"] if each["trouble"]):
        found.setdefault(each["trouble"], []).append(f"`{_named(each['setting'])}`")
    return {why: listing(names, most=4) for why, names in found.items()}


def _result(target: Data) -> str:
    figure, likely = _figure(target, target["value"]), _range(target, target["interval"])
    s = "" if target["who"] == "the players" else "s"
    told = {
        "wins": f"{target['who']} win{s} {figure} of games",
        "score": f"{target['who']} score{s} {figure} on average",
        "turns": f"a game lasts {figure} turns on average",
        "fair": f"the largest gap to an even share of wins is {figure} points",
    }
    return f"{told[target['measure']]} (likely {likely})"


def _wish(target: Data) -> str:
    low, high = target["low"], target["high"]
    if target["measure"] == "fair":
        return f"a gap of at most {100 * high:.0f} points"
    if target["measure"] == "wins":
        return f"{roughly(max(0, low))} to {roughly(min(1, high))} of games won"
    return f"{low:,g} to {high:,g} {'turns' if target['measure'] == 'turns' else 'points'}"


def _findings(data: Data) -> Iterator[Finding]:
    if not data["best"]:
        if data["interrupted"]:
            yield Finding("warning", "Stopped before any setting was judged.")
        else:
            why = " ".join(list(_troubles(data))[:2])
            yield Finding("bad", "No setting that was tried gives sound games.", why)
        return
    best, targets, check = _named(data["best"]), data["targets"], data["confirmation"]
    where = f"In {counted(check['games'], 'fresh game')}" if check else "So far"
    detail = f"{where}, {listing(map(_result, targets))}."
    detail += f" You asked for {listing(map(_wish, targets))}."
    aim = "target" + "s" * bool(targets[1:])
    if data["interrupted"]:
        yield Finding("warning", f"Stopped early. The nearest so far is {best}.", detail)
    elif data["reached"]:
        headline = f"{best} reaches the {aim}."
        if data["best"] == data["own"]:
            headline = f"The game as it is, with {best}, reaches the {aim}."
        yield Finding("good", headline, detail)
    else:
        yield _missed(data, best, aim, detail)
    if check and check["ties"] > check["games"] / 2:
        yield Finding(
            "warning", f"{percent(check['ties'] / check['games'])} of its games are ties."
        )
    if broken := [each for each in data["tried"] if each["trouble"] and each["games"]]:
        headline = f"{counted(len(broken), 'setting')} gave no sound games."
        yield Finding(
            "warning", headline, f"{_named(broken[0]['setting'])}: {broken[0]['trouble']}"
        )


def _missed(data: Data, best: str, aim: str, detail: str) -> Finding:
    ranges = [(target, *target["interval"]) for target in data["targets"]]
    if all(low <= target["high"] and high >= target["low"] for target, low, high in ranges):
        games = 4 * data["confirmation"]["games"]
        more = f" That is near enough to be luck; to settle it, try --games {games}."
        return Finding(
            "warning", f"{best} just misses the {aim}, and comes nearest.", detail + more
        )
    which = "No setting that was tried" if data["gave_up"] else "No setting"
    if len(data["tried"]) < data["settings"] and not data["gave_up"]:
        detail += " Going by those that were tried, the others would do no better."
    detail += " You could vary something else too."
    return Finding("warning", f"{which} reaches the {aim}. The nearest is {best}.", detail)


def variant(tuning: Tuning, data: Data, title: str, base: str) -> str:
    """Its rules. `base` is how the file names the game that was tuned."""
    assert tuning.answer
    game, first = tuning.answer.game(), next(_findings(data))
    wishes = " ".join(f"--for {' '.join(target.text.split())}" for target in tuning.targets)
    lines = [
        f"# Tuned with {wishes}, {words.bots(tuning.answer.seats)}, and seed {data['seed']}.",
        f"# {first.headline}",
        "",
        f'variant "{title}" of "{base}"',
        "",
        *_players(game),
        *(f"set {name} = {setting(value)}" for name, value in game.chosen.items()),
    ]
    return "\n".join(lines).rstrip() + "\n"


def _players(game: Game) -> list[str]:
    counts, teams = game.rules.player_counts, game.rules.components.teams
    line = f"replace players {counts[0]} to {counts[-1]}, default {game.players}"
    line += ", cooperative" * game.cooperative + f", {teams} teams" * bool(teams)
    return [line] * (game.players != game.rules.default_players)
