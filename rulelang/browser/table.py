"""The game in progress: who may do what to it, and the bots that sit at it."""

from __future__ import annotations

import contextlib
import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rulelang import bots
from rulelang.browser.reload import RuleFile
from rulelang.browser.store import Keeper
from rulelang.model.rules import OptionValue
from rulelang.play.game import Game, new_seed
from rulelang.play.moves import Move
from rulelang.play.records import Match, Record, RecordError
from rulelang.play.state import State
from rulelang.play.words import seat_name
from rulelang.problems import RulesError

LINK = "link"
"""On the start page: a person on a device of their own."""
_LONE_MOVES_AT_ONCE = 200
_WATCH_SECONDS = 0.3


class Refused(Exception):
    """The request changed nothing. `status` is the HTTP status that says why."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Visitor(NamedTuple):
    """The host, who plays every person's seat that has no link; or the holder of one link."""

    is_host: bool
    seats: tuple[int, ...]


class Presets(NamedTuple):
    """What the command line asks for."""

    players: int | None = None
    options: Mapping[str, OptionValue] = {}
    seed: int | None = None
    pace: float = 1.0


class Table:
    """Hold `lock` to read or change it. Only `hint` is called without."""

    def __init__(self, game: Game, keeper: Keeper, presets: Presets) -> None:
        self.rule_file = RuleFile(game)
        self.keeper = keeper
        self.presets = presets
        self.lock = threading.Condition()
        self.match: Match | None = None
        self.moment = ""
        """Names the position. It is random, since a count would tell of unseen moves."""
        self.stamp = ""
        """Changes whenever a page may have something new to show."""
        self.fault: str | None = None
        self.trouble: str | None = None
        """Why the game could not be saved or resumed."""
        self.news: str | None = None
        self._lines_told = 0
        self._closed = threading.Event()
        try:
            if match := keeper.resume():
                self.match = _checked(match)
        except (RecordError, RulesError) as error:
            self.trouble = f"The last game cannot be resumed. {error}"
        self._publish()

    def open(self) -> None:
        for work in (self._play_bots, self._watch):
            threading.Thread(target=work, daemon=True).start()

    def close(self) -> None:
        with self.lock:
            self._closed.set()
            self.lock.notify_all()
            self.keeper.close()

    def visitor(self, key: str) -> Visitor:
        notes, given = self.keeper.notes, key.encode(errors="replace")
        if secrets.compare_digest(given, notes.host_key.encode()):
            linked = notes.seat_keys.values()
            return Visitor(True, tuple(seat for seat in self._people() if seat not in linked))
        for known, seat in notes.seat_keys.items():
            if secrets.compare_digest(given, known.encode()) and seat in self._people():
                return Visitor(False, (seat,))
        raise Refused(403, "This link does not open the table. Ask the host for yours.")

    def _people(self) -> list[int]:
        seats = self.match.seats if self.match else []
        return [seat for seat, who in enumerate(seats, 1) if who == bots.HUMAN]

    def start(
        self, visitor: Visitor, seats: Sequence[str], options: Mapping[str, OptionValue]
    ) -> None:
        _insist_host(visitor)
        if not seats:
            raise Refused(400, "A game needs at least one seat.")
        recipe = self.rule_file.game.recipe._replace(players=len(seats), options=dict(options))
        who = [bots.HUMAN if name == LINK else name for name in seats]
        match = _checked(Match(recipe.load(), self.presets.seed, who))
        self._begin(match, [seat for seat, name in enumerate(seats, 1) if name == LINK])

    def open_record(self, visitor: Visitor, data: bytes) -> None:
        _insist_host(visitor)
        match = _checked(Match.replay(Record.from_json(data)))
        linked = self.keeper.notes.seat_keys.values()
        people = (seat for seat, who in enumerate(match.seats, 1) if who == bots.HUMAN)
        self._begin(match, [seat for seat in people if seat in linked])

    def _begin(self, match: Match, linked_seats: list[int]) -> None:
        self.match = match
        self.keeper.begin(linked_seats)
        self._advance(match, lambda: None)

    def record(self, visitor: Visitor) -> Record:
        match = self.playing()
        if not visitor.is_host and not match.state.over:
            raise Refused(403, "A record holds every secret. You can have it after the game.")
        return match.record()

    def playing(self, moment: str | None = None) -> Match:
        if self.match is None:
            raise Refused(409, "No game has been started.")
        if moment not in (None, self.moment):
            raise Refused(409, "The game has moved on. Look again.")
        return self.match

    def decision(self, visitor: Visitor, moment: str) -> State:
        """The state, if it is the one that the visitor was looking at and is theirs to decide."""
        state = self.playing(moment).state
        if state.seat not in visitor.seats:
            raise Refused(409, "The game is over." if state.over else "It is not your turn.")
        return state

    def play(self, visitor: Visitor, moment: str, text: str) -> None:
        move, match = self.decision(visitor, moment).parse(text), self.playing()
        self._advance(match, lambda: match.play(move))

    def refusal(self, visitor: Visitor, moment: str, starts: Sequence[str]) -> str | None:
        """The reason that a rule gives against the first of these beginnings of a move."""
        state = self.decision(visitor, moment)
        refusals = (state.refusal(start) for start in starts)
        return next((no.reason for no in refusals if no and no.requirement), None)

    def hint(self, key: str, moment: str) -> Move:
        with self.lock:
            state = self.decision(self.visitor(key), moment).copy()
        if not state.game.advice:
            raise Refused(403, "These rules allow no advice.")
        return bots.choose(state, bots.DEFAULT_BOT, new_seed())

    def undo_point(self, visitor: Visitor) -> int | None:
        """How many moves stay if the visitor takes back the last choice that a person made."""
        match, people = self.playing(), self._people()
        for keep in reversed(range(len(match.entries))):
            seat = match.entries[keep].seat
            if seat in people and match.states[keep].only_move() is None:
                allowed = visitor.is_host or not match.disclosed_since(keep)
                return keep if allowed and seat in visitor.seats else None
        return None

    def undo(self, visitor: Visitor, moment: str) -> None:
        match, keep = self.playing(moment), self.undo_point(visitor)
        if keep is None:
            raise Refused(409, "There is no move that you can take back.")
        news = f"{seat_name(match.entries[keep].seat - 1)} took a move back."
        self._advance(match, lambda: match.undo(keep), news)

    def _advance(self, match: Match, step: Callable[[], object], news: str | None = None) -> None:
        """Where seats have secrets, the lone moves after the step are part of it, since a pause
        would tell that a seat had no choice. Elsewhere they follow at the bots' pace."""
        before, self.fault, self.news = len(match.states), None, news
        try:
            step()
            for _ in range(_LONE_MOVES_AT_ONCE if match.game.seats_know_apart else 0):
                if (move := match.state.only_move()) is None:
                    break
                match.play(move)
        except RulesError as error:
            self.fault = str(error)
        self._lines_told = sum(len(state.story(None)) for state in match.states[before:][:20])
        try:
            self.keeper.save(match)
            self.trouble = None
        except RecordError as error:
            self.trouble = f"This game is not being saved, so download its record. {error}"
        self._publish()
        self.lock.notify_all()

    def _publish(self) -> None:
        self.moment = self.stamp = secrets.token_hex(8)

    def needs_no_person(self) -> bool:
        """Whether a bot's move or a lone move is on its way."""
        if self.match is None or self.fault or self.match.state.over:
            return False
        state = self.match.state
        with contextlib.suppress(RulesError):
            return state.seat not in self._people() or state.only_move() is not None
        return False

    def _play_bots(self) -> None:
        while True:
            with self.lock:
                self.lock.wait_for(lambda: self._closed.is_set() or self.needs_no_person())
                if self._closed.is_set():
                    return
                match, moment = self.playing(), self.moment
                state, seed = match.state.copy(), match.seed
                pause = self.presets.pace * (0.6 + 0.2 * min(self._lines_told, 10))
            self._take_turn(match, moment, state, seed, pause)

    def _take_turn(self, match: Match, moment: str, state: State, seed: int, pause: float) -> None:
        """The bot thinks without the lock, and its move is dropped if the game has moved on."""
        due = time.monotonic() + pause
        outcome: Move | RulesError
        try:
            bot = match.seats[(state.seat or 1) - 1]
            outcome = state.only_move() or bots.choose(state, bot, seed)
        except RulesError as error:
            outcome = error
        self._closed.wait(due - time.monotonic())

        def step() -> None:
            if isinstance(outcome, RulesError):
                raise outcome
            match.play(outcome)

        with self.lock:
            if self.moment == moment and not self._closed.is_set():
                self._advance(match, step)

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            if self.rule_file.refresh():
                with self.lock:
                    self.stamp = secrets.token_hex(8)


def _insist_host(visitor: Visitor) -> None:
    if not visitor.is_host:
        raise Refused(403, "Only the host can do that.")


def _checked(match: Match) -> Match:
    try:
        match.seats = bots.parse_seats(",".join(match.seats), match.game.players)
    except ValueError as error:
        raise RecordError(f"The seats are wrong: {error}") from None
    return match
