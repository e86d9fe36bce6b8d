"""The rule file and the plain-Python Dragon Dash agree, move by move."""

import random
from collections import Counter
from functools import partial

import pytest

import rulelang
from rulelang.model.types import DIRECTION
from tests.games.dash_referee import SIDES, TILES, Dash, beyond, exits_of
from tests.games.onlooker import Chance, Spread, follow, loaded
from tests.profile import ROOT, size

GEAR = {"shield", "sword", "helmet"}


class DashChance(Chance):
    def roll(self):
        """The letter die counts from 0, and the number die from 1."""
        face = super().roll()
        return face if len(self.rolls) % 2 else face - 1


def meaning(move, tile):
    if move.action != "lay":
        return (move.action,)
    square, facing = (argument.text for argument in move.arguments)
    return "lay", (ord(square[0]) - ord("A") + 1, int(square[1:])), exits_of(tile, facing)


def compare_tables(state, dash):
    spread, paths, dragons, gear = Spread(state), {}, set(), set()
    for number, square in enumerate(state.game.rules.components.squares):
        at, pieces = (square.x + 1, square.y + 1), spread.pieces(number)
        assert len(pieces) <= 1
        for piece in pieces:
            name = spread.names[piece]
            if name in TILES:
                paths[at] = name, exits_of(name, DIRECTION.values[spread.facings[piece]])
            else:
                (gear if name in GEAR else dragons).add(at)
    assert (paths, dragons, gear) == (dash.paths, dash.dragons, dash.gear)
    assert spread["pile"] == dash.pile
    assert spread["drawn"] == ([dash.drawn] if dash.drawn else [])
    assert (len(spread["saved_gear"]), len(spread["discards"])) == (dash.saved_gear, dash.discarded)
    assert state.turns == dash.turns


def gap_left(dash, move):
    """How far from the far gate the path would then be. Random moves hardly ever win."""
    if move[0] != "lay":
        return move[0] == "let_land"
    dash.paths[move[1]] = dash.drawn, move[2]
    ends = [
        beyond(at, side) for at in dash.paved_from_start() for side in SIDES if dash.opens(at, side)
    ]
    target = beyond(dash.goal, "north")
    free = (dash.squares - dash.paths.keys() - dash.dragons) | {target}
    del dash.paths[move[1]]
    return min(
        (abs(x - target[0]) + abs(y - target[1]) for x, y in ends if (x, y) in free), default=99
    )


def detour(dash, move):
    """The long way round, which uses the pile up. Random moves soon seal the route."""
    if move[0] != "lay":
        return move[0] == "let_land"
    dash.paths[move[1]] = dash.drawn, move[2]
    seals = dash.test_endings() == "blocked"
    del dash.paths[move[1]]
    return seals, -gap_left(dash, move)


def referee_game(game, seed, **settings):
    state, chance, choices = game.start(seed), DashChance(), random.Random(seed)
    dash = Dash(chance, game.players, **settings)
    referee = chance, dash.play()
    question = follow(referee, state, None)
    while question:
        compare_tables(state, dash)
        moves = {meaning(move, dash.drawn): move for move in state.moves()}
        assert (state.seat, set(moves)) == question
        assert len(moves) == len(state.moves())
        options = choices.sample(list(moves), len(moves))
        style = (lambda dash, move: 0, gap_left, detour)[seed % 3]
        move = min(options, key=partial(style, dash))
        state.play(moves[move])
        question = follow(referee, state, move)
    compare_tables(state, dash)
    assert state.result[:2] == (dash.ending, dash.winners)
    return dash.ending


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("players", "dragons", "paths_removed", "endings"),
    [
        (2, 16, 0, {"blocked"}),
        (1, 0, 0, {"path_complete", "out_of_paths"}),
        (6, 16, 20, {"out_of_paths"}),
        (3, 0, 20, {"out_of_paths"}),
        (4, 5, 3, {"path_complete", "out_of_paths"}),
    ],
)
def test_the_referee_agrees(players, dragons, paths_removed, endings):
    options = {"dragons": dragons, "paths_removed": paths_removed}
    game = loaded("dash", players, **options)
    seen = Counter(referee_game(game, seed, **options) for seed in range(size(12, 200)))
    assert endings <= set(seen)


def test_editing_only_the_size_gives_a_correct_larger_game():
    text = (ROOT / "games" / "dash.rules").read_text("utf-8")
    assert text.count("6 by 6") == 1
    seen = Counter()
    for dragons in (0, 16):
        larger = text.replace("6 by 6", "8 by 8")
        game = rulelang.load("larger.rules", options={"dragons": dragons}, text=larger)
        seen.update(referee_game(game, n, dragons=dragons, size=8) for n in range(size(6, 100)))
    assert {"path_complete", "out_of_paths"} <= set(seen)
