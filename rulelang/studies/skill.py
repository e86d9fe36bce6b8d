"""How much skill matters: `search` against weaker bots, on each side in turn."""

from __future__ import annotations

from rulelang.studies.doubts import doubts
from rulelang.studies.intervals import share_interval
from rulelang.studies.plan import Arm, Side, sides_of
from rulelang.studies.stakes import is_for_score, scored_endings
from rulelang.studies.summary import Data, shared_score
from rulelang.studies.tally import Tally

WEAKER = ("random", "greedy")
MOST_GAMES = 200
"""Against each weaker bot."""


def _strong(arm: Arm) -> str:
    return next((bot for bot in arm.seats if bot.startswith("search")), "search")


def _sides(arm: Arm) -> list[Side]:
    """Where nobody can win, nobody is a rival."""
    game = arm.game()
    return [Side("", tuple(range(1, game.players + 1)))] if is_for_score(game) else sides_of(game)


def skill_arms(arm: Arm) -> list[Arm]:
    sides, strong = _sides(arm), _strong(arm)
    seats = range(1, len(arm.seats) + 1)
    if len(sides) == 1:
        return [Arm(bot, (bot,) * len(seats), arm.recipe) for bot in (*WEAKER, strong)]
    return [
        Arm(weak, tuple(strong if seat in side.seats else weak for seat in seats), arm.recipe)
        for weak in WEAKER
        for side in sides
    ]


def skill_seeds(arm: Arm, seeds: range) -> range:
    return seeds[: -(-min(len(seeds), MOST_GAMES) // len(_sides(arm)))]


def skill(arm: Arm, tallies: list[Tally]) -> list[Data]:
    """From the tallies of `skill_arms`. Where all are on one side, each bot plays by itself."""
    game, sides, strong = arm.game(), _sides(arm), _strong(arm)
    if len(sides) == 1:
        return [
            _line(bot, None, tally.wins(1), tally.games, None)
            | {"shared_score": shared_score(tally) if scored_endings(game) else None}
            | {"doubts": doubts(game, [tally])}
            for bot, tally in zip((*WEAKER, strong), tallies, strict=True)
        ]
    lines = []
    for index, weak in enumerate(WEAKER):
        turns = tallies[index * len(sides) : (index + 1) * len(sides)]
        wins = sum(t.wins(side.seats[0]) for t, side in zip(turns, sides, strict=True))
        anyone = sum(t.wins(side.seats[0]) for t in turns for side in sides)
        games = sum(tally.games for tally in turns)
        line = _line(strong, weak, wins, games, anyone / len(sides) / games)
        lines.append(line | {"shared_score": None, "doubts": doubts(game, turns)})
    return lines


def _line(bot: str, against: str | None, wins: int, games: int, even: float | None) -> Data:
    return {
        "bot": bot,
        "against": against,
        "games": games,
        "wins": wins,
        "share": wins / games,
        "interval": share_interval(wins, games),
        "even_share": even,
    }
