"""What a short trial shows of a game's secrets: leaks, and secrets that bots cannot follow."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from rulelang.link.linker import Linked
from rulelang.model.rules import Rules
from rulelang.model.secrecy import Reach
from rulelang.play.game import Game
from rulelang.play.samples import misfit, out_of_reach
from rulelang.play.state import State
from rulelang.problems import Problem, RulesError
from rulelang.runtime.primitives.replay import FAR_OFF
from rulelang.tools.leaks import leaks_in

_MOVES, _MOST_GAMES = 120, 8
_MOST_STEPS = 300_000
_LONGEST_GAME = 400
_MOST_LOST = 2
"""Of the samples that are tried. Bots can do with being lost now and then."""
_SAMPLES = 8


def warnings(linked: Linked, rules: Rules) -> list[Problem]:
    game = Game(linked.name, linked.texts, evolve(rules))
    game.rules.limits = evolve(rules.limits, steps=min(rules.limits.steps, _MOST_STEPS))
    found = [leak.problem for leak in leaks_in(game, range(1, _MOST_GAMES + 1), _MOVES)]
    if rules.secrecy.reach != Reach.PIECES and _is_out_of_reach(game):
        found.append(out_of_reach(game, warning=True))
    return found


def _is_out_of_reach(game: Game) -> bool:
    states, lost = list(_decisions(game)), 0
    for state in states[:: -max(1, len(states) // _SAMPLES)]:
        seat = state.seat or 1
        mistakes = misfit(game, state.past_for(seat), seat - 1)
        lost += mistakes > 0
        if mistakes > FAR_OFF or lost > _MOST_LOST or (lost and len(states) <= _SAMPLES):
            return True
    return False


def _decisions(game: Game) -> Iterator[State]:
    """Of one random game, as far as it goes without a fault."""
    try:
        state = game.start(1)
        for _ in range(_LONGEST_GAME):
            if state.over:
                return
            yield state.copy()
            state.play(state.random_move(1))
    except RulesError:
        return
