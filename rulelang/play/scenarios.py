"""Run an author's scenarios."""

from __future__ import annotations

import os
from typing import NamedTuple, assert_never

from rulelang.check import scenarios
from rulelang.check.checker import check
from rulelang.limits import Limits, collector_paused
from rulelang.link.files import SCENARIO_FOLDER, Files, beside, locate, path_of
from rulelang.link.linker import Linked, link
from rulelang.lower.game_loop import SKIP_SETUP
from rulelang.model import scenarios as lines
from rulelang.model.events import Event, Reached, Rolled
from rulelang.model.rules import OptionValue
from rulelang.model.scenarios import Scenario
from rulelang.model.terms import Point
from rulelang.model.values import ALL_KNOWING, Value, Viewer
from rulelang.play.game import Game
from rulelang.play.move_parser import Attempt, words_of
from rulelang.play.moves import write_code
from rulelang.play.narration import narrate
from rulelang.play.state import State
from rulelang.play.words import Words
from rulelang.problems import IllegalMove, Problem, RulesError, Span, listing
from rulelang.runtime.ir import HALTED
from rulelang.syntax.tree import Declaration

_SEED = 1


class Trial(NamedTuple):
    """A scenario, with the game that it is played in."""

    scenario: Scenario
    game: Game

    def run(self, reached: set[Point] | None = None) -> Problem | None:
        """What went wrong, if anything. A traced game adds the rules it passes to `reached`."""
        run = _Run(self.game, self.scenario, set() if reached is None else reached)
        try:
            run.all_lines()
        except RulesError as error:
            problem = error.problems[0]
            if problem.span == run.span:
                return problem
            chain = (*problem.chain, f"while running {run.span}")
            return Problem(problem.code, problem.span, problem.message, problem.suggestion, chain)
        return None


def scenario_file(game: str | os.PathLike[str]) -> str:
    """The file whose scenarios test this one: its namesake in `scenarios/` if there is one."""
    name = locate(game)
    namesake = beside(name, f"{SCENARIO_FOLDER}/{path_of(name).name}")
    return namesake if path_of(namesake).is_file() else name


def trials(
    name: str, limits: Limits | None = None, traced: bool = False, text: str | None = None
) -> list[Trial]:
    """The scenarios that stand in this file, ready to run. Raises RulesError."""
    limits = limits or Limits()
    return trials_of(
        link(name, Files(limits, None if text is None else {name: text}), limits), traced
    )


def trials_of(linked: Linked, traced: bool = False) -> list[Trial]:
    own = [d for d, _ in linked.lines("scenario") if d.span.source.name == linked.name]
    groups: dict[tuple[tuple[str, OptionValue], ...], list[Declaration]] = {}
    for declaration in own:
        settings = tuple(sorted(scenarios.settings(declaration).items()))
        groups.setdefault(settings, []).append(declaration)
        # The whole game is loaded anew for each.
        if len(groups) > linked.limits.scenario_settings:
            linked.limits.refuse("scenario_settings", declaration.span)
    found, problems = [], list[Problem]()
    for settings, group in (groups or {(): []}).items():
        try:
            game = _game(linked, dict(settings), group, traced)
        except RulesError as error:
            problems += [_blamed(problem, group) for problem in error.problems]
        else:
            found += [Trial(scenario, game) for scenario in game.rules.scenarios]
    if problems:
        raise RulesError({str(problem): problem for problem in problems}.values())
    return sorted(found, key=lambda trial: trial.scenario.span.line)


def _game(
    linked: Linked, settings: dict[str, OptionValue], group: list[Declaration], traced: bool
) -> Game:
    players = str(settings.pop("players", ""))
    if players and not (players.isascii() and players.isdigit() and len(players) < 9):
        raise RulesError([Problem("bad-scenario", group[0].span, "`players` must be a number.")])
    with collector_paused():
        rules = check(linked, int(players) if players else None, settings, group)
        return Game(linked.name, linked.texts, rules, traced)


def _blamed(problem: Problem, group: list[Declaration]) -> Problem:
    if problem.code != "bad-setting":
        return problem
    return Problem("bad-scenario", group[0].span, problem.message, problem.suggestion)


class _Run:
    """Play goes only as far as each line needs: to a decision, or to the gap between two turns."""

    def __init__(self, game: Game, scenario: Scenario, reached: set[Point]) -> None:
        self.game = game
        self.runner = game.runner
        self.scenario = scenario
        self.reached = reached
        self.span: Span = scenario.span
        self.state = State(game, self.runner.first_state)
        self.words = Words(game.rules.components, ALL_KNOWING)
        self.dice: list[tuple[str, Span]] = []
        self.events: list[Event] = []
        self.started = self.halted = False

    def fail(self, message: str, advice: str | None = None) -> RulesError:
        return RulesError([Problem("scenario-failed", self.span, message, advice)])

    def all_lines(self) -> None:
        for line in self.scenario.lines:
            self.span = line.span
            if not self.started and not isinstance(line, lines.DiceShow):
                self.start(line)
            self.one_line(line)
        if self.dice:
            self.span = self.dice[0][1]
            raise self.fail(f"No die was rolled to show {listing(text for text, _ in self.dice)}.")

    def one_line(self, line: lines.ScenarioLine) -> None:
        match line:
            case lines.Given():
                self.given(line)
            case lines.GivenCount():
                self.count_from(line)
            case lines.DiceShow():
                self.dice += [(face, line.span) for face in line.faces]
            case lines.TurnBegins():
                self.begin_turn()
            case lines.Plays():
                self.plays(line)
            case lines.Expect():
                self.expect(line)
            case lines.ExpectMove():
                self.expect_move(line)
            case lines.ExpectHeard():
                self.hears(line)
            case lines.ExpectEnding():
                self.ending(line)
            case _:
                assert_never(line)

    def start(self, first: lines.ScenarioLine) -> None:
        self.started = True
        self.runner.open(self.state.data).table.generator[0] = _SEED
        is_empty = isinstance(first, lines.Given) and first.empty_table
        self.onward(SKIP_SETUP if is_empty else 0)
        if isinstance(first, lines.Given | lines.GivenCount) and not is_empty:
            while not self.halted and not self.state.over:
                self.play(str(self.state.random_move(_SEED)))
            self.events.clear()

    def hear(self, event: Event) -> Event:
        if isinstance(event, Reached):
            self.reached.add(event.point)
        elif isinstance(event, Rolled) and self.dice:
            event = self.load_die(event)
        self.events.append(event)
        return event

    def load_die(self, rolled: Rolled) -> Event:
        (text, span), die = self.dice.pop(0), rolled.die
        kind = die.design.kind
        assert kind.face_type
        faces = {words_of(self.words.simple(kind.face_type, face)): face for face in kind.faces}
        if words_of(text) not in faces:
            self.span = span
            raise self.fail(f"The next die rolled is `{kind.name}`, which cannot show {text}.")
        self.runner.table.facing[die.number] = faces[words_of(text)]
        return Rolled(self.runner.reader.piece(die.number))

    def onward(self, script: int = 0) -> None:
        self.runner.table.script[0] = script
        self.halted = self.state.advance(self.hear) == HALTED

    def play(self, text: str) -> None:
        attempt = Attempt(self.runner.open(self.state.data), text)
        self.reached.update(attempt.reached if attempt.allowed else ())
        code = self.state.parse(text).code
        write_code(self.runner.open(self.state.data), code)
        self.onward()

    def to_decision(self) -> None:
        while self.halted:
            self.begin_turn()
        if result := self.state.result:
            raise self.fail(f"The game is already over, by `{result.ending}`.")

    def values(self, line: lines.ScenarioLine) -> tuple[Value, ...]:
        return self.runner.open(self.state.data).values(f"line {line.span}", hear=self.hear)

    def seat(self, line: lines.Plays | lines.ExpectHeard) -> int | None:
        seat = self.values(line)[0].content
        return seat if isinstance(seat, int) else None

    # One method for each kind of line.

    def given(self, line: lines.Given) -> None:
        if self.halted:
            self.runner.open(self.state.data)
            self.onward(1 + self.game.rules.givens.index(line))
        elif f"line {line.span}" in self.game.program.routines and not self.state.over:
            self.runner.open(self.state.data).run(f"line {line.span}", hear=self.hear)
            self.state = State(self.game, self.runner.machine.state())
        else:
            raise self.fail(
                "This `given` can only come between two turns of a game that is not over."
            )

    def count_from(self, line: lines.GivenCount) -> None:
        if not self.halted:
            raise self.fail(f"`given {line.of}` can only come between two turns.")
        table = self.runner.open(self.state.data).table
        if line.of == "turn":
            table.turns[0] = line.number - 1
        else:
            table.rounds[0] = line.number
        self.state = State(self.game, self.runner.machine.state())

    def begin_turn(self) -> None:
        if not self.halted:
            waiting = (
                "The game is over."
                if self.state.over
                else f"Seat {self.state.seat} is still deciding."
            )
            raise self.fail(f"No turn can begin here. {waiting}")
        self.runner.open(self.state.data)
        self.onward()

    def plays(self, line: lines.Plays) -> None:
        self.to_decision()
        seat = self.seat(line)
        if seat is None or seat + 1 != self.state.seat:
            raise self.fail(f"It is seat {self.state.seat} that decides here.", self.choices())
        try:
            self.play(line.move)
        except IllegalMove as refusal:
            raise self.fail(f"That move is refused: {refusal}", self.choices()) from None

    def choices(self) -> str:
        return (
            f"The legal moves are {listing((f'`{move}`' for move in self.state.moves()), most=8)}."
        )

    def expect(self, line: lines.Expect) -> None:
        holds, *sides = self.values(line)
        if not holds.content:
            found = listing(self.words.value(side) for side in sides)
            raise self.fail("This is not so.", f"What was found: {found}." if sides else None)

    def refusal(self, text: str) -> IllegalMove | None:
        self.to_decision()
        self.reached.update(Attempt(self.runner.open(self.state.data), text).reached)
        try:
            self.state.parse(text)
        except IllegalMove as refusal:
            return refusal
        return None

    def expect_move(self, line: lines.ExpectMove) -> None:
        refusal = self.refusal(line.move)
        if refusal and line.allowed:
            raise self.fail(f"That move is refused: {refusal}", self.choices())
        if not refusal and not line.allowed:
            raise self.fail("That move is allowed.")
        if refusal and line.refused_by not in (None, refusal.requirement):
            cause = f"by `{refusal.requirement}`" if refusal.requirement else "for another reason"
            raise self.fail(f"That move is refused {cause}: {refusal}")

    def hears(self, line: lines.ExpectHeard) -> None:
        seat = self.seat(line) or 0
        heard = [
            text
            for kind, text in narrate(self.game, self.events, Viewer(1 << seat))
            if kind != "trace"
        ]
        if not any(line.words.casefold() in text.casefold() for text in heard):
            raise self.fail(
                f"Seat {seat + 1} hears no such thing.",
                "\n".join(["The last that it heard:", *heard[-6:]]),
            )

    def ending(self, line: lines.ExpectEnding) -> None:
        result = self.state.result
        if result is None or result.ending != line.name:
            raise self.fail(
                f"The game ended by `{result.ending}`." if result else "The game is not over."
            )
