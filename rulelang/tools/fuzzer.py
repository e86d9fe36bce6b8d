"""Hunt for faults and stuck games, and keep the shortest game that shows each."""

from __future__ import annotations

from typing import NamedTuple

from rulelang.limits import collector_paused
from rulelang.model.rules import OptionValue
from rulelang.play.engines import QUICK, machine_for
from rulelang.play.faults import fault
from rulelang.play.game import Game, Recipe
from rulelang.play.playouts import FAULTED, PLAYOUTS, begin_game, play_on, random_games
from rulelang.play.records import Record
from rulelang.play.state import State
from rulelang.problems import Problem, RulesError
from rulelang.runtime.ir import FAULT, WAITING
from rulelang.tools import shrinker
from rulelang.tools.clashes import first_clash
from rulelang.tools.leaks import leaks_in
from rulelang.tools.settings import Setting

_ENOUGH_BAD_GAMES = 200
_ENOUGH_SLOW_GAMES = 3
"""A game that runs into a limit takes as long as thousands of others."""
_INSPECTED_MOVES = 40
"""For each setting: how many positions are also worked out in full, as for a person or a bot."""
_WATCHED_MOVES = 150
"""For each setting: how many are watched for leaks, if some line may be one."""
_MOVES_AT_A_TIME = 256


class Finding(NamedTuple):
    problem: Problem
    setting: Setting
    record: Record | None
    """None if the rules do not even load with this setting."""

    @property
    def moves(self) -> int:
        return len(self.record.entries) + bool(self.record.failed_move) if self.record else 0


class _Lead(NamedTuple):
    """A game that went wrong, not yet written down move by move."""

    problem: Problem
    setting: Setting
    game: Game | None = None
    seed: int = 0
    moves: int = 0
    record: Record | None = None
    evenly: bool = False
    """Whether `uniform` played it, and not `random`."""

    def followed(self, engine: str | None) -> Finding:
        if self.game is None:
            return Finding(self.problem, self.setting, self.record)
        played = shrinker.Played(self.game, self.seed, self.evenly)
        if self.problem.code == shrinker.STUCK:
            problem, record = shrinker.stuck_game(played, engine)
        else:
            problem, record = shrinker.faulty_game(played, self.moves, self.problem)
        return Finding(problem, self.setting, record)


class Haul(NamedTuple):
    """What a hunt in another process brings back."""

    games: int
    bad_games: int
    leads: list[_Lead]


def hunt_apart(
    recipe: Recipe,
    chosen: dict[str, OptionValue],
    engine: str | None,
    setting: Setting,
    seeds: range,
) -> Haul:
    """`recipe` and `chosen` are those of the game under test."""
    options = chosen | setting.options
    try:
        game = recipe._replace(players=setting.players, options=options).load(chosen=options)
    except RulesError as error:
        return Haul(0, 0, [_Lead(problem, setting) for problem in error.problems])
    return Hunt(game, engine).haul(setting, seeds)


class Hunt:
    def __init__(self, game: Game, engine: str | None = None) -> None:
        self.game = game
        self.engine = engine or QUICK
        """Each setting has code of its own, and seldom plays long enough to repay optimising it."""
        self.games = 0
        self.bad_games = 0
        self._leads: dict[tuple[str, str], _Lead] = {}

    def search(self, setting: Setting, seeds: range) -> None:
        """Play the games of these seeds, half by `random` and then half by `uniform`."""
        self.take_in(hunt_apart(self.game.recipe, self.game.chosen, self.engine, setting, seeds))

    @collector_paused()
    def haul(self, setting: Setting, seeds: range) -> Haul:
        """The same, of a game that has this setting already."""
        game, half = self.game, (len(seeds) + 1) // 2
        halves = (seeds[:half], False), (seeds[half:], True)
        if all(self._play(game, setting, part, evenly) for part, evenly in halves):
            self._inspect(game, setting, seeds[0])
            for leak in leaks_in(game, seeds, _WATCHED_MOVES):
                self._keep(_Lead(leak.problem, setting, record=leak.record))
        return Haul(self.games, self.bad_games, list(self._leads.values()))

    def take_in(self, haul: Haul) -> None:
        self.games += haul.games
        self.bad_games += haul.bad_games
        for lead in haul.leads:
            self._keep(lead)

    def _play(self, game: Game, setting: Setting, seeds: range, evenly: bool) -> bool:
        """Gives whether it is worth going on: not if games are slow, or many go wrong."""
        bad = slow = 0
        unfinished = len(game.endings) - 1
        for batch in random_games(game, seeds, self.engine, evenly):
            for seed, ending, moves in zip(batch.seeds, batch.endings, batch.moves, strict=True):
                self.games += 1
                if ending not in (FAULTED, unfinished):
                    continue
                problem = self._fault(game, seed) if ending == FAULTED else shrinker.endless(game)
                self._keep(_Lead(problem, setting, game, seed, moves, evenly=evenly))
                self.bad_games += 1
                bad, slow = bad + 1, slow + (problem.code in shrinker.SLOW)
                if bad == _ENOUGH_BAD_GAMES or slow == _ENOUGH_SLOW_GAMES:
                    return False
        return not slow

    def _fault(self, game: Game, seed: int) -> Problem:
        # A machine that `random_games` is using keeps its bot, and the first state in slot 0.
        machine = machine_for(game, PLAYOUTS, self.engine)
        begin_game(machine.table, seed)
        while (status := machine.call(play_on, _MOVES_AT_A_TIME)) == WAITING:
            pass
        if status != FAULT:
            try:
                shrinker.inspect(State(game, machine.state()))
            except RulesError as error:
                return error.problems[0]
        return fault(machine)

    def _inspect(self, game: Game, setting: Setting, seed: int) -> None:
        """Random play never lists all moves, draws the table or asks for a hint. This does."""
        if failure := shrinker.random_game(shrinker.Played(game, seed), _INSPECTED_MOVES, True):
            self._keep(_Lead(failure.problem, setting, game, seed, len(failure.moves)))
        elif clash := first_clash(game, seed):
            self._keep(_Lead(clash.problem, setting, record=clash.record))

    def _keep(self, lead: _Lead) -> None:
        known = self._leads.setdefault(shrinker.kind(lead.problem), lead)
        if lead.moves < known.moves:
            self._leads[shrinker.kind(lead.problem)] = lead

    def findings(self) -> list[Finding]:
        """One of each kind, shrunk, the shortest record first."""
        found = [lead.followed(self.engine) for lead in self._leads.values()]
        # Two leads can come to one fault, since playing move by move tests more of the moves.
        shortest: dict[tuple[str, str], Finding] = {}
        for finding in sorted(found, key=lambda finding: (finding.record is None, finding.moves)):
            shortest.setdefault(shrinker.kind(finding.problem), finding)
        return list(shortest.values())
