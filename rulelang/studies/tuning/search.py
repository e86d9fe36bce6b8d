"""Try settings, play more games with those in doubt, and confirm the best on fresh seeds.

Every step follows from the figures so far and never from a clock, so one seed gives one answer.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from attrs import Factory, define, field

from rulelang.play.engines import QUICK
from rulelang.play.game import Game
from rulelang.problems import RulesError
from rulelang.shell import setting as written
from rulelang.studies.plan import DEFAULT_SEATS, Arm, Plan, StudyError, game_seeds
from rulelang.studies.scheduler import Errand, Run
from rulelang.studies.summary import Data, summary
from rulelang.studies.tally import Tally
from rulelang.studies.tuning import forecast
from rulelang.studies.tuning.dials import Dial, Setting, game_with, values_of
from rulelang.studies.tuning.targets import Reading, Target
from rulelang.workers import Crew

_FEWEST_A_DIAL, _SETTINGS_A_DIAL = 7, 12
_AT_A_TIME = 2
_MOST_RIVALS = 3
_MOST_CHECKS = 3
_FIRST_PART, _FEWEST_GAMES = 8, 20
_WORTH_IT = 0.2
"""How much nearer a setting must be able to come, in halves of a target's band."""
_LUCK = 2
"""In standard errors."""
_USUAL_WORK = 5
"""In multiples of `games`."""


@define
class _Trial:
    setting: Setting
    arm: Arm | None = None
    trouble: str | None = None
    """Why this setting cannot be the answer."""
    tally: Tally = Factory(Tally)
    study: Data = Factory(dict)
    readings: list[Reading] = Factory(list)


@define
class Tuning(Errand):
    game: Game
    dials: Sequence[Dial]
    targets: Sequence[Target]
    seed: int
    seats: str = DEFAULT_SEATS
    games: int = 1000
    """To confirm the answer with, and the most that one setting gets before that."""
    engine: str | None = None
    crew: Crew = Factory(Crew)
    progress: Callable[[str, int, int], object] = lambda stage, done, total: None
    warn: Callable[[float, bool], object] | None = None
    stopped: bool = False
    failure: StudyError | None = None
    answer: Arm | None = field(init=False, default=None)
    _trials: dict[Setting, _Trial] = field(init=False, factory=dict)
    _played: int = field(init=False, default=0)

    def run(self) -> Data:
        start = tuple(dial.start(self.game) for dial in self.dials)
        ends = [
            (*start[:n], at, *start[n + 1 :]) for n, d in enumerate(self.dials) for at in d.ends()
        ]
        self._try(list(dict.fromkeys([start, *ends])))
        best, check = None, None
        for attempt in range(1, _MOST_CHECKS + 1):
            self._search()
            if not (sound := self._sound()) or sound[0] is best:
                break
            best, check = sound[0], self._check(sound[0], attempt)
            if check.trouble:
                best.trouble, best.readings, best = check.trouble, [], None
            elif self.stopped or self._miss(check) <= 1 or self._miss(check, -_LUCK) > 1:
                break
            else:
                # A near miss may be the search's bad luck, so it goes on with these games too.
                self._enter(best, check.tally)
        if self.failure and not best:
            raise self.failure
        return self._answer(best, check)

    def _search(self) -> None:
        while not self.stopped:
            if new := self._promising():
                self._try(new)
            elif doubtful := self._in_doubt():
                played = min(trial.tally.games for trial in doubtful)
                self._play([t for t in doubtful if t.tally.games == played], 2 * played)
            else:
                break

    def _check(self, best: _Trial, attempt: int) -> _Trial:
        """The search picks what luck has flattered, so only fresh games give the figures."""
        check = _Trial(best.setting, best.arm)
        seeds = game_seeds(self.seed, (attempt + 1) * self.games)[attempt * self.games :]
        self._add("Confirming", [check], seeds)
        return check

    def _sound(self) -> list[_Trial]:
        """The nearest first. Of equals, the one that was tried first, as the game's own is."""
        return sorted((t for t in self._trials.values() if t.readings), key=self._miss)

    def _offs(self, trial: _Trial) -> tuple[list[float], list[float]]:
        pairs = list(zip(self.targets, trial.readings, strict=True))
        offs = [target.off(reading.value) for target, reading in pairs]
        return offs, [2 * reading.error / (target.high - target.low) for target, reading in pairs]

    def _miss(self, trial: _Trial, luck: float = 0) -> float:
        """By the target that it misses most. Up to 1, it reaches them all."""
        return max(0, *(abs(off) + luck * n for off, n in zip(*self._offs(trial), strict=True)))

    def _has_room(self) -> bool:
        return len(self._trials) < _SETTINGS_A_DIAL * (len(self.dials) + 1)

    def _promising(self) -> list[Setting]:
        sound = self._sound()
        miss, found = self._miss(sound[0]) if sound else math.inf, []
        if sound and miss > 2 * _WORTH_IT and self._has_room():
            known = {trial.setting: self._offs(trial) for trial in sound}
            # While the best is itself in doubt, its neighbours would only add more doubt.
            to_beat = self._miss(sound[0], -1) - _WORTH_IT
            found = forecast.promising(self.dials, known, self._trials, to_beat, _AT_A_TIME)
        # A figure may rise and fall again, so look about before saying that nothing will do.
        if not found and miss > 1 and len(self._trials) < _FEWEST_A_DIAL * len(self.dials):
            return forecast.least_known(self.dials, self._trials)
        return found

    def _in_doubt(self) -> list[_Trial]:
        """The best, and those that luck may have kept from beating it."""
        if not (sound := self._sound()):
            return []
        best, *others = sound
        to_beat = self._miss(best, _LUCK / 2) - _WORTH_IT
        rivals = [trial for trial in others if self._miss(trial, -_LUCK) < to_beat][:_MOST_RIVALS]
        enough = self.games if rivals else self.games // 4
        return [trial for trial in (best, *rivals) if trial.tally.games < enough]

    def _try(self, settings: list[Setting]) -> None:
        trials = [_Trial(setting) for setting in settings]
        for trial in trials:
            label = ", ".join(
                f"{n}={written(v)}" for n, v in values_of(self.dials, trial.setting).items()
            )
            try:
                trial.arm = Arm.of(
                    game_with(self.game, self.dials, trial.setting), self.seats, label
                )
            except RulesError as error:
                trial.trouble = error.problems[0].message
            self._trials[trial.setting] = trial
        self._play([t for t in trials if t.arm], max(_FEWEST_GAMES, self.games // _FIRST_PART))

    def _play(self, trials: list[_Trial], games: int) -> None:
        """All settings play the same seeds, so that luck favours none."""
        if trials:
            seeds = game_seeds(self.seed, min(games, self.games))[trials[0].tally.games :]
            self._add(f"Searching, {len(self._trials)} settings so far", trials, seeds)

    def _add(self, stage: str, trials: list[_Trial], seeds: range) -> None:
        def mind(run: Run) -> None:
            self.foresee(
                run, (_USUAL_WORK * len(self.dials) * self.games - self._played) / len(trials)
            )

        arms = tuple(trial.arm for trial in trials if trial.arm)
        run = self.carry_out(stage, Plan(arms, self.engine or QUICK), seeds, mind=mind)
        self._played += run.games * len(arms)
        for trial, tally in zip(trials, run.tallies, strict=True) if run.games else ():
            self._enter(trial, tally)

    def _enter(self, trial: _Trial, tally: Tally) -> None:
        assert trial.arm
        trial.tally.merge(tally)
        trial.study = summary(trial.arm, trial.tally)
        trial.trouble = _trouble(trial.study)
        readings = [] if trial.trouble else [t.read(trial.study) for t in self.targets]
        if None in readings:
            trial.trouble, readings = "Its games do not have the figure that is aimed at.", []
        trial.readings = [reading for reading in readings if reading]

    def _answer(self, best: _Trial | None, check: _Trial | None) -> Data:
        shown = check if check and check.readings else best
        self.answer = best.arm if best else None
        targets = self._targets(shown)
        trials = [self._trials[setting] for setting in sorted(self._trials)]
        count = math.prod(len(dial.values) for dial in self.dials)
        return {
            "title": self.game.title,
            "seed": self.seed,
            "interrupted": self.stopped,
            "own": {dial.name: dial.own(self.game) for dial in self.dials},
            "best": best and values_of(self.dials, best.setting),
            "reached": bool(best) and not self.stopped and all(t["reached"] for t in targets),
            "targets": targets,
            "confirmation": check.study if best and shown is check and check else None,
            "settings": count,
            "gave_up": not self._has_room() and len(trials) < count,
            "games": self._played,
            "tried": [
                {
                    "setting": values_of(self.dials, trial.setting),
                    "games": trial.tally.games,
                    "figures": [reading._asdict() for reading in trial.readings],
                    "trouble": trial.trouble,
                }
                for trial in trials
                if trial.trouble or trial.readings
            ],
        }

    def _targets(self, trial: _Trial | None) -> list[Data]:
        game = trial.arm.game() if trial and trial.arm else self.game
        found = []
        for index, target in enumerate(self.targets):
            reading = trial.readings[index] if trial else None
            found.append(
                {"target": target.text, "measure": target.measure, "who": target.subject(game)}
                | {"low": target.low, "high": target.high}
                | (reading._asdict() if reading else {"value": None, "interval": None})
                | {"reached": bool(reading and target.holds(reading.value))}
            )
        return found


def _trouble(study: Data) -> str | None:
    if study["faults"]:
        first = study["fault_reports"][0]
        return f"A fault in the rules, at {first['file']}:{first['line']}: {first['message']}"
    if doubts := study["doubts"]:
        place = f"{doubts[0]['file']}:{doubts[0]['line']}"
        return f"The bots' play is not to be trusted, at {place}: {doubts[0]['message']}"
    return None if study["verdict"] else "Too many games never finished."
