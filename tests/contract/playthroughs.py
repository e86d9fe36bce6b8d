"""A random game of each game: every move, how many there were to pick from, and chance.

When the rules are meant to change, record them again and read the difference:

    python -m tests.contract.playthroughs
"""

import re
import textwrap
from pathlib import Path

from rulelang import Match
from rulelang.play.records import chance_in
from tests.contract.games import SHIPPED, load

FOLDER = Path(__file__).with_name("playthroughs")
SEEDS = {"dash": 34}
"""Where seed 1 gives a game that is over at once."""
MOST_MOVES = 40
WITH_SECRETS = ("curio_auction", "fog_fleet", "guild_town", "lantern_night", "mutiny", "picnic")
RECORDED = (*SHIPPED, *WITH_SECRETS)


def playthrough(name):
    seed = SEEDS.get(name, 1)
    match = Match(load(name), seed)
    lines = [f"{match.game.title} for {match.game.players}, seed {seed}", "", *chance(match)]
    while not match.state.over and len(match.entries) < MOST_MOVES:
        seat, choices = match.state.seat, len(match.state.moves())
        move = match.play(match.state.random_move(seed))
        lines += [f"seat {seat}: {move}  (of {choices})", *chance(match)]
    if result := match.state.result:
        outcome = f"{result.ending} after {result.turns} turns: winners {result.winners}"
    else:
        outcome = f"still going after {MOST_MOVES} moves"
    return "\n".join([*lines, "", f"{outcome}, scores {match.state.scores}", ""])


def chance(match):
    text = "; ".join(chance_in(match.state))
    text = re.sub(r"(rolled [^;]*)(; rolled [^;]*)+", lambda m: m[0].replace("; rolled", ","), text)
    return textwrap.wrap(text, 100, initial_indent="    ", subsequent_indent="    ")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in RECORDED:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), "utf-8")
