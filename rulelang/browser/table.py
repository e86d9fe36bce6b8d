"""A session as a server holds it: who may do what to it, and the threads that keep it going."""

from __future__ import annotations

import contextlib
import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rulelang import bots, compiling
from rulelang.browser.audience import Audience
from rulelang.browser.reload import RuleFile
from rulelang.browser.store import Keeper, Sitting
from rulelang.model.rules import OptionValue
from rulelang.play.game import Game, Recipe
from rulelang.play.match import Match, player_names
from rulelang.play.moves import Move
from rulelang.play.records import Record, RecordError
from rulelang.play.state import State
from rulelang.problems import IllegalMove, RulesError
from rulelang.session.session import Device, NoAdvice, Session
from rulelang.session.verdict import verdict

LINK = "link"
"""On the start page: a person on a device of their own."""
_WATCH_SECONDS = 0.3
_MOST_ORDERED = 64
_PATIENCE_SECONDS = 90
"""The longest that a bot waits for a page to show what has happened."""


class Refused(Exception):
    """The request changed nothing. `status` is the HTTP status that says why."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Presets(NamedTuple):
    """What the command line asks for."""

    players: int | None = None
    options: Mapping[str, OptionValue] = {}
    seed: int | None = None
    pace: float = 1.0
    engine: str | None = None
    bot: str = bots.DEFAULT_BOT
    """Who sits in a rival's seat, unless another is chosen."""


class Table:
    """Hold `lock` to read or change it. Only `hint` and `game_for` are called without."""

    def __init__(
        self, game: Game, keeper: Keeper, presets: Presets, is_stale: bool = False
    ) -> None:
        self.rule_file = RuleFile(keeper.rule_file, game, is_stale)
        self.audience = Audience()
        self.keeper = keeper
        self.presets = presets
        self.lock = threading.Condition()
        self.session: Session | None = None
        self.moment = ""
        """Names the position. It is random, since a count would tell of unseen moves."""
        self.stamp = ""
        """Changes whenever a page may have something new to show."""
        self.fault: str | None = None
        self.trouble: str | None = None
        """Why the game could not be saved or resumed."""
        self.news: str | None = None
        self.is_compiling = False
        """Whether compiling has kept a bot or a hint waiting."""
        self._closed = threading.Event()
        try:
            if match := keeper.resume():
                self.session = Session(match, keeper.saver, keeper.links, presets.engine)
        except (RecordError, RulesError) as error:
            keeper.saver.close()
            self.trouble = f"The last game cannot be resumed. {error}"
        self._publish()

    def open(self) -> None:
        compiling.listeners.append(self._note_compiling)
        for work in (self._play_bots, self._watch):
            threading.Thread(target=work, daemon=True).start()

    def _note_compiling(self, is_compiling: bool) -> None:
        """Without the lock: whoever compiles may hold it, and waits for this to return."""
        self.is_compiling = is_compiling
        self.stamp = secrets.token_hex(8)

    def close(self) -> None:
        with contextlib.suppress(ValueError):
            compiling.listeners.remove(self._note_compiling)
        with self.lock:
            self._closed.set()
            self.lock.notify_all()
            self.keeper.close()

    def visitor(self, key: str, holder: int | None = None) -> Device:
        """The host, who plays every person's seat that has no link; or the holder of one link."""
        notes, given = self.keeper.notes, key.encode(errors="replace")
        if secrets.compare_digest(given, notes.host_key.encode()):
            return Device(self.session.host.seats if self.session else (), holder=holder)
        people = self.session.people if self.session else []
        for known, seat in notes.seat_keys.items():
            if secrets.compare_digest(given, known.encode()):
                if seat not in people or seat not in self.keeper.links:
                    raise Refused(
                        403, "You are not in this game. Your link will work in a later one."
                    )
                return Device((seat,), is_host=False, holder=seat)
        raise Refused(403, "This link does not open the table. Ask the host for yours.")

    def hear(self, key: str, shown: str) -> None:
        """A page has shown all that led to the position of this name."""
        self.visitor(key)
        self.audience.hear(key, shown)
        self.lock.notify_all()

    @property
    def plays_own_rules(self) -> bool:
        """Whether the game on the table is of the file that is served, however edited since."""
        name = self.session and self.session.match.game.recipe.name
        return bool(name and not self.keeper.sitting.foreign and self.rule_file.could_be(name))

    def game_for(self, visitor: Device, players: int, options: Mapping[str, OptionValue]) -> Game:
        """What the start page would start."""
        insist_host(visitor)
        return _set_up(self.rule_file.game.recipe, players, options)

    def start(
        self,
        visitor: Device,
        seats: Sequence[str],
        options: Mapping[str, OptionValue],
        names: Sequence[str] = (),
    ) -> None:
        insist_host(visitor)
        if not seats:
            raise Refused(400, "A game needs at least one seat.")
        game = self.game_for(visitor, len(seats), options)
        try:
            names = player_names(names, len(seats))
        except ValueError as error:
            raise Refused(422, str(error)) from None
        who = [bots.HUMAN if name == LINK else name for name in seats]
        linked = [seat for seat, name in enumerate(seats, 1) if name == LINK]
        self._begin(Match(game, self.presets.seed, who, names), Sitting(linked))

    def start_again(self, visitor: Device) -> None:
        """The same people play the same game, with the served file's edits if it is of that."""
        insist_host(visitor)
        last, is_own = self.playing().match, self.plays_own_rules
        game = last.game
        if is_own:
            latest = self.rule_file.game
            kept = {k: v for k, v in changed_options(game).items() if k in latest.options}
            game = _set_up(latest.recipe, game.players, kept)
        match = Match(game, self.presets.seed, last.seats, last.names)
        self._begin(match, Sitting([*self.keeper.links], foreign=not is_own))

    def open_record(self, visitor: Device, data: bytes) -> None:
        insist_host(visitor)
        match = Match.replay(Record.from_json(data))
        self._begin(match, self._sitting_for(match))

    def go_back(self, visitor: Device, name: str) -> None:
        """Put an earlier game on the table, where it goes on in its own record."""
        insist_host(visitor)
        path = next((path for path in self.keeper.earlier_files() if path.name == name), None)
        if path is None:
            raise Refused(404, "No earlier game is kept under that name.")
        match = Match.replay(record := Record.read(path))
        sitting = self.keeper.notes.sittings.get(name) or self._sitting_for(match)
        self._begin(match, sitting, (path, record))

    def _sitting_for(self, match: Match) -> Sitting:
        return Sitting([*self.keeper.links], foreign=match.game.title != self.rule_file.game.title)

    def _begin(
        self, match: Match, sitting: Sitting, kept: tuple[Path, Record] | None = None
    ) -> None:
        session = Session(match, self.keeper.saver, sitting.linked, self.presets.engine)
        sitting.linked = [seat for seat in sitting.linked if seat in session.people]
        self.keeper.begin(sitting, kept)
        self.session = session
        self.audience.start_again(from_setup=not match.entries)
        self._advance(session.play)

    def record(self, visitor: Device) -> Record:
        match = self.playing().match
        if not visitor.is_host and not match.state.over:
            raise Refused(403, "A record holds every secret. You can have it after the game.")
        return match.record()

    def playing(self, moment: str | None = None) -> Session:
        if self.session is None:
            raise Refused(409, "No game has been started.")
        if moment not in (None, self.moment):
            raise Refused(409, "The game has moved on. Look again.")
        return self.session

    def decision(self, visitor: Device, moment: str) -> State:
        """The state, if it is the one that the visitor was looking at and is theirs to decide."""
        state = self.playing(moment).match.state
        if state.seat not in visitor.seats:
            raise Refused(409, "The game is over." if state.over else "It is not your turn.")
        return state

    def play(self, visitor: Device, moment: str, text: str) -> None:
        move = self.decision(visitor, moment).parse(text)
        self._advance(lambda: self.playing().play(move))

    def refusal(self, visitor: Device, moment: str, starts: Sequence[str]) -> IllegalMove | None:
        """What a rule says against the first of these beginnings of a move."""
        state = self.decision(visitor, moment)
        refusals = (state.refusal(start) for start in starts)
        return next((no for no in refusals if no and no.requirement), None)

    def best_first(self, visitor: Device, moment: str, texts: Sequence[str]) -> list[str]:
        state = self.decision(visitor, moment)
        if len(texts) > _MOST_ORDERED:
            raise Refused(400, f"At most {_MOST_ORDERED} moves can be put in order.")
        moves = [state.parse(text) for text in texts]
        return [move.text for move in self.playing().best_first(state, moves)]

    def hint(self, key: str, moment: str) -> Move:
        with self.lock:
            state, session = self.decision(self.visitor(key), moment).copy(), self.playing()
        try:
            return session.hint(state)
        except NoAdvice as refusal:
            raise Refused(403, str(refusal)) from None

    def undo(self, visitor: Device, moment: str) -> None:
        session = self.playing(moment)
        if (point := session.undo_point(visitor)) is None:
            raise Refused(409, "There is no move that you can take back.")
        self.audience.start_again(from_setup=False)
        self._advance(lambda: session.undo(point), point.news)

    def _advance(self, step: Callable[[], None], news: str | None = None) -> None:
        session = self.playing()
        self.fault, self.news = None, news
        try:
            step()
        except RulesError as error:
            self.fault = str(error)
        sitting, ended = self.keeper.sitting, verdict(session.match.state)
        sitting.title, sitting.outcome = session.match.game.title, ended.headline if ended else None
        self.trouble = self.keeper.note() or session.trouble
        self._publish()
        self.lock.notify_all()

    def _publish(self) -> None:
        self.moment = self.stamp = secrets.token_hex(8)
        self.audience.reach(self.moment, len(self.session.match.states) if self.session else 0)

    def needs_no_person(self) -> bool:
        """Whether a bot's move or a lone move is on its way."""
        with contextlib.suppress(RulesError):
            return bool(self.session and not self.fault and self.session.go in ("bot", "lone"))
        return False

    def _play_bots(self) -> None:
        while True:
            with self.lock:
                self.lock.wait_for(lambda: self._closed.is_set() or self.needs_no_person())
                if self._closed.is_set():
                    return
                session, moment = self.playing(), self.moment
                state = session.match.state.copy()
            self._take_turn(session, moment, state)

    def _take_turn(self, session: Session, moment: str, state: State) -> None:
        """The bot thinks without the lock, and its move is dropped if the game has moved on."""
        pace = self.presets.pace
        due = time.monotonic() + (pace and max(pace, session.least_seconds(state)))
        outcome: Move | RulesError
        try:
            outcome = session.choose(state)
        except RulesError as error:
            outcome = error
        self._closed.wait(due - time.monotonic())

        def step() -> None:
            if isinstance(outcome, RulesError):
                raise outcome
            session.play(outcome)

        def is_wanted() -> bool:
            return self.moment == moment and not self._closed.is_set()

        with self.lock:
            while is_wanted() and self.audience.is_behind(moment):
                if time.monotonic() > due + _PATIENCE_SECONDS:
                    break
                self.lock.wait(_WATCH_SECONDS)
            if is_wanted():
                self._advance(step)

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            self._refresh()

    def _refresh(self) -> None:
        if self.rule_file.refresh():
            with self.lock:
                self.stamp = secrets.token_hex(8)


def changed_options(game: Game) -> dict[str, OptionValue]:
    """The options that were not left alone. The others follow the rule file as it is edited."""
    return {name: o.value for name, o in game.rules.options.items() if o.value != o.default}


def _set_up(recipe: Recipe, players: int, options: Mapping[str, OptionValue]) -> Game:
    return recipe._replace(players=players, options=dict(options)).load()


def insist_host(visitor: Device) -> None:
    if not visitor.is_host:
        raise Refused(403, "Only the host can do that.")
