"""Write down a game that went wrong as a record, with as few moves as can be found."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from rulelang.play.game import Game
from rulelang.play.match import Match
from rulelang.play.playouts import play_out
from rulelang.play.records import Record
from rulelang.play.state import State
from rulelang.problems import IllegalMove, Problem, RulesError

STUCK = "stuck-game"
SLOW = (STUCK, "limit-steps", "limit-game-steps", "limit-candidates", "limit-moves")
"""The codes of what takes a long time to happen."""
_SHRINKING_MOVES = 3000
"""How many moves may be played in search of a shorter way to one fault."""
_LONGEST_STUCK_RECORD = 2048
_TRIES = 10


class Failure(NamedTuple):
    problem: Problem
    record: Record

    @property
    def moves(self) -> list[str]:
        failed = [self.record.failed_move] if self.record.failed_move else []
        return [entry.move for entry in self.record.entries] + failed


class Played(NamedTuple):
    """The game that the `random` bot plays from a seed, or with `evenly` the `uniform` bot."""

    game: Game
    seed: int
    evenly: bool = False


def kind(problem: Problem) -> tuple[str, str]:
    return problem.code, str(problem.span)


def inspect(state: State) -> None:
    """Work out all that a front end or a bot would ask about this state. Raises RulesError."""
    state.moves()
    state.view(state.seat)
    runner = state.game.runner.open(state.data)
    if state.over:
        runner.measures("measure_scores")
    elif state.game.rules.hint:
        runner.measures("measure_hints")


def _attempt(game: Game, seed: int, play: Callable[[Match], None]) -> Failure | None:
    match = None
    try:
        match = Match(game, seed)
        play(match)
        inspect(match.state)
    except RulesError as error:
        record = match.record() if match else Record(game.recipe, seed, ["human"] * game.players)
        return Failure(error.problems[0], record)
    return None


def random_game(played: Played, moves: int, inspecting: bool = False) -> Failure | None:
    """The fault, if any, within this many moves."""
    game, seed, evenly = played

    def play(match: Match) -> None:
        while len(match.entries) < moves and not match.state.over:
            if inspecting:
                inspect(match.state)
            match.play(match.state.random_move(seed, evenly))

    return _attempt(game, seed, play)


def _replayed(game: Game, seed: int, moves: Iterable[str]) -> Failure | None:
    """Moves that are not legal any more are left out."""

    def play(match: Match) -> None:
        for move in moves:
            with suppress(IllegalMove):
                match.play(move)

    return _attempt(game, seed, play)


def faulty_game(played: Played, length: int, problem: Problem) -> tuple[Problem, Record]:
    """Leave out runs of moves, long runs first, for as long as the same fault follows."""
    game, seed, _ = played
    best = random_game(played, length)
    if best is None:
        raise AssertionError(f"The engines disagree about the game of seed {seed}:\n{problem}")
    budget = 0 if best.problem.code in SLOW else _SHRINKING_MOVES
    for run in _run_lengths(len(best.moves), game.players):
        start = 0
        while start + run <= len(moves := best.moves) and budget > 0:
            budget -= len(moves)
            shorter = _replayed(game, seed, moves[:start] + moves[start + run :])
            if shorter and kind(shorter.problem) == kind(best.problem):
                best = shorter
            else:
                start += 1 if run <= game.players else run
    return best


def _run_lengths(moves: int, players: int) -> list[int]:
    """Whole rounds first: leaving those out keeps the later moves with their seats."""
    rounds = [players << power for power in range(moves.bit_length()) if players << power <= moves]
    return [*reversed(rounds), 1]


def endless(game: Game, evidence: str = "") -> Problem:
    limits = game.rules.limits
    message = f"A game had not ended after {limits.turns:,} turns or {limits.decisions:,} moves."
    advice = f"{evidence}Check that an ending can still be reached."
    return Problem(STUCK, game.rules.phases["turn"].span, message, advice)


def stuck_game(played: Played, engine: str | None) -> tuple[Problem, Record]:
    """The game up to where it is stuck: from there, random play never comes to an ending."""
    game, seed, evenly = played

    def is_stuck(state: State) -> bool:
        try:
            ends = (play_out(state, seed + n, engine, evenly).result for n in range(_TRIES))
            return all(end and end.ending == game.endings[-1] for end in ends)
        except RulesError:
            return False

    match = Match(game, seed)
    while not (stuck := match.state.over or is_stuck(match.state)):
        if len(match.entries) >= _LONGEST_STUCK_RECORD:
            break
        for _ in range(max(1, len(match.entries))):
            if not match.state.over:
                match.play(match.state.random_move(seed, evenly))
    if not stuck:
        evidence = "Other games from the same position do end, so it may only be very long.\n"
        return endless(game, evidence), match.record()
    match.undo(bisect_left(match.states[:-1], True, key=is_stuck))
    evidence = f"From where its record stops, none of {_TRIES} random games came to an ending.\n"
    return endless(game, "" if match.state.over else evidence), match.record()
