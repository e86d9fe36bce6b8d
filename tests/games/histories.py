"""Random games of Dragonrealm, kept decision by decision, for the tests of secrets and samples."""

from functools import cache

from rulelang.model.events import Moved
from tests.games.onlooker import loaded
from tests.profile import size

TABLES = size(
    [(3, "academy", 1), (4, "alley", 2), (2, "alley", 3)],
    [(n, side, seed) for n in (3, 4, 2) for side in ("academy", "alley") for seed in (1, 2)],
)
MOMENTS = ("setup", "rockslide", "any")


@cache
def history(players, side, seed):
    """The states, and the move made in each but the last. Resting brings the events sooner."""
    state = loaded("realm", players, side=side).start(seed)
    states, moves = [state.copy()], []
    for number in range(size(160, 600)):
        resting = number % 3 and not state.refusal("rest")
        moves.append(state.play("rest" if resting else state.random_move(seed)))
        if state.over:
            return states, moves[:-1]
        states.append(state.copy())
    return states, moves


def is_rockslide(states, number):
    """Whether a Rockslide! was turned up just before the first of the seats began to choose."""
    first = number - states[number].seat + 1
    moved = [e.piece for e in states[first].events if isinstance(e, Moved)]
    return (
        first > 0
        and bool(moved)
        and moved[-1].design.kind.name == "Rockslide"
        and states[first].seat == 1
    )


@cache
def moments(moment):
    """Pairs of a table and the number of a decision."""
    found = []
    for table in TABLES:
        states, _ = history(*table)
        for number in range(len(states) - table[0]):
            during = (
                "setup"
                if number < table[0]
                else "rockslide"
                if is_rockslide(states, number)
                else "any"
            )
            if moment in (during, "any"):
                found.append((table, number))
    return found
