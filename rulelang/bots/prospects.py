"""A glance one move ahead, to put a few moves in order for a person."""

from __future__ import annotations

from rulelang.model.events import RoundBegan, TurnBegan
from rulelang.play.moves import Move
from rulelang.play.state import State
from rulelang.problems import RulesError


def prospect(sample: State, move: Move) -> tuple[int, int]:
    """Higher is better: whether the move wins or loses at once, then the hint as its turn ends."""
    seat, game, after = sample.seat or 0, sample.game, sample.copy()
    try:
        after.play(sample.move_for(move.code))
        ends = [
            n for n, event in enumerate(after.events) if isinstance(event, TurnBegan | RoundBegan)
        ]
        if (result := after.result) and not ends:
            return (1 if seat in result.winners else 0 if result.tie else -1), 0
        table = after.tables_after(ends[:1] or [len(after.events)])[0]
        worth = game.runner.open(table).measures("measure_hints")[seat - 1]
    except RulesError:
        return 0, 0
    measure = game.rules.hint or game.rules.score
    return 0, -worth if measure and measure.lowest_wins else worth
