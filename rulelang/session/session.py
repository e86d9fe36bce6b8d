"""Whose go it is, who may look, and what may be taken back."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from rulelang import bots
from rulelang.bots.prospects import prospect
from rulelang.model.events import Chose, Declined
from rulelang.play.match import Match
from rulelang.play.moments import Moment
from rulelang.play.moves import Move
from rulelang.play.narration import Line
from rulelang.play.questions import is_last_piece
from rulelang.play.records import RecordError
from rulelang.play.state import State
from rulelang.problems import RulesError
from rulelang.session.saver import Saver
from rulelang.session.thinking import Thinking

_LONE_MOVES_IN_A_ROW = 200
_LATEST_LINES = 60
_MOST_MOMENTS = 40


class NoAdvice(Exception):
    """The rules forbid hints."""


class Device(NamedTuple):
    """A screen, and the seats that are played at it."""

    seats: tuple[int, ...]
    is_host: bool = True
    holder: int | None = None
    """The seat to which it was last handed."""


class Sight(NamedTuple):
    """What a device may show now."""

    seat: int | None
    """Whose view; None is an onlooker's."""
    holder: int | None = None
    """Who has the screen to themselves; None while everyone may look."""
    hand_over: int | None = None
    """To whom it must be handed before play goes on."""


class Undo(NamedTuple):
    keep: int
    """How many moves stay."""
    discloses: bool
    news: str
    move: str | None
    """What is taken back, if whoever is looking may know."""


class Session:
    def __init__(
        self,
        match: Match,
        saver: Saver,
        remote: Collection[int] = (),
        engine: str | None = None,
        waits: bool = False,
    ) -> None:
        """People in `remote` seats have devices of their own; the others share the host's.

        With `waits`, a person takes some part in each of their turns, even by a lone move.
        """
        try:
            match.seats = bots.parse_seats(",".join(match.seats), match.game.players)
        except ValueError as error:
            raise RecordError(f"The seats are wrong: {error}") from None
        self.match, self.saver, self._engine, self._waits = match, saver, engine, waits
        self.people = [seat for seat, who in enumerate(match.seats, 1) if who == bots.HUMAN]
        self.host = Device(tuple(seat for seat in self.people if seat not in remote))
        self.has_secrets = match.game.seats_know_apart
        self.trouble: str | None = None
        """What people should know about the saving of the game."""
        self._thinking = Thinking(match.seed, engine)
        self._has_company = len(self.people) > 1 or len(self.host.seats) < len(self.people)
        components = match.game.rules.components
        self._has_screens = any(f.screened for f in components.families) or any(
            t.screened for t in components.trackers
        )
        self._asked_seat: int | None = None
        self._asked_turn: int | None = None
        self._had_choice: dict[int, bool] = {}
        self._latest: dict[int | None, tuple[int, deque[Line]]] = {}

    @property
    def go(self) -> Literal["over", "bot", "lone", "person"]:
        """What makes the next move. A `lone` move is a person's, and is made for them."""
        state = self.match.state
        if state.seat not in self.people:
            return "over" if state.over else "bot"
        move = state.only_move()
        if move is None or self.is_veiled(state):
            return "person"
        # A lone move could also tell what is behind a screen, which the rules count as no secret.
        shares = len(self.host.seats) > 1 and state.seat in self.host.seats
        if self._has_screens and shares and state.seat != self._asked_seat:
            return "person"
        opens_turn = self._waits and state.turns not in (0, self._asked_turn)
        if opens_turn and not state.declines(move) and state.view(None)["player"] == state.seat:
            return "person"
        return "lone"

    def is_veiled(self, state: State) -> bool:
        """Whether a lone move must pass for a choice here, as somebody else could notice."""
        if not state.has_secret_choice() or (state.seat in self.people and not self._has_company):
            return False
        move = state.only_move()
        return not (move and is_last_piece(state.game.runner.open(state.data), move))

    def choose(self, state: State) -> Move:
        """The move for a `bot` or `lone` go. Like `hint`, it may be asked from any thread."""
        return self._thinking.move(state, self.match.seats[(state.seat or 0) - 1])

    def least_seconds(self, state: State) -> float:
        """How long `choose` must seem to take while people watch."""
        return self._thinking.least_seconds(state, self.match.seats[(state.seat or 0) - 1])

    def hint(self, state: State) -> Move:
        """The seed is the game's, so asking again gives the same answer."""
        if not self.match.game.advice:
            raise NoAdvice("These rules allow no advice.")
        return bots.choose(state, bots.DEFAULT_BOT, self.match.seed, self._engine)

    def play(self, move: Move | None = None) -> None:
        """Make the move, if there is one, and save. Where seats have secrets, the lone moves after
        it are part of it, except for those that are veiled."""
        match, state = self.match, self.match.state
        try:
            if move and state.seat in self.host.seats and self.go == "person":
                self._asked_seat, self._asked_turn = state.seat, state.turns
            if move:
                match.play(move)
            for _ in range(_LONE_MOVES_IN_A_ROW if self.has_secrets else 0):
                lone = None if self.is_veiled(match.state) else match.state.only_move()
                if lone is None or self.go == "person":
                    break
                match.play(lone)
        finally:
            self._save()

    def _save(self) -> None:
        try:
            if self.saver.path:
                self.saver.keep(self.match.record(copy=False), last=self.match.state.over)
            self.trouble = self.saver.notice
        except RecordError as error:
            self.trouble = f"This game is not being saved. {error}"

    @property
    def _is_private(self) -> bool:
        return self.has_secrets or self.match.state.at_once

    def sight(self, device: Device) -> Sight:
        seat, seats = self.match.state.seat, device.seats
        if len(seats) == 1:
            return Sight(seats[0], seats[0])
        if seat is None:
            return Sight(None)
        if not self._is_private:
            return Sight(seat if seat in seats else self._asked_seat)
        if seat in seats and seat != device.holder:
            return Sight(None, hand_over=seat)
        return Sight(device.holder, device.holder) if device.holder in seats else Sight(None)

    def latest(self, seat: int | None) -> list[Line]:
        """The end of the seat's story."""
        states = self.match.states
        told, lines = self._latest.get(seat) or (0, deque(maxlen=_LATEST_LINES))
        for state in states[told:][-_LATEST_LINES:]:
            lines.extend(state.story(seat))
        self._latest[seat] = len(states), lines
        return list(lines)

    def moments(self, seat: int | None, since: int) -> list[Moment]:
        """What the seat has seen happen since the match had so many states; of much, the last."""
        found: list[Moment] = []
        for state in reversed(self.match.states[since:][-_MOST_MOMENTS:]):
            if len(found) >= _MOST_MOMENTS:
                break
            found[:0] = state.moments(seat)
        return found[-_MOST_MOMENTS:]

    def best_first(self, state: State, moves: Sequence[Move]) -> list[Move]:
        """By how well things stand once the turn is over, as far as the deciding seat can tell."""
        if not self.match.game.advice or state.seat is None:
            return list(moves)
        try:
            sample = state.sample(state.seat, self.match.seed)
        except RulesError:
            return list(moves)
        return sorted(moves, key=lambda move: prospect(sample, move), reverse=True)

    def undo_point(self, device: Device) -> Undo | None:
        """The last choice of whoever holds the screen, or else of anyone at it, with all since.

        Nobody takes back a choice made on another device, and only the host a roll or a reveal.
        """
        match = self.match
        alone = self._is_private and device.holder in device.seats
        for keep in reversed(range(len(match.entries))):
            seat, move, _ = match.entries[keep]
            skipped = alone and seat in device.seats and seat != device.holder
            if seat not in self.people or skipped or not self._was_a_choice(keep):
                continue
            if seat not in device.seats:
                return None
            discloses = match.disclosed_since(keep) or self._passes_a_secret(keep, seat)
            if discloses and not device.is_host:
                return None
            told = move if alone or not self._is_private else None
            return Undo(keep, discloses, f"{match.names[seat - 1]} took a move back.", told)
        return None

    def _was_a_choice(self, number: int) -> bool:
        if number not in self._had_choice:
            state = self.match.states[number]
            self._had_choice[number] = self.is_veiled(state) or state.only_move() is None
        return self._had_choice[number]

    def _passes_a_secret(self, keep: int, seat: int) -> bool:
        """Whether later moves used a secret from the seat. If it then mattered whether they had
        revealed anything, the answer would itself give that secret away."""
        bit = 1 << seat - 1
        return self.match.game.rules.has_secrets and any(
            state.peeks.unaware & bit
            or any(isinstance(e, Chose | Declined) and not e.heard & bit for e in state.events)
            for state in self.match.states[keep + 2 :]
        )

    def undo(self, point: Undo) -> None:
        self.match.undo(point.keep)
        self._had_choice, self._latest = {}, {}
        self._save()
