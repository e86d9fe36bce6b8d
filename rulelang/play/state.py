"""A game in progress."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

from rulelang.model.events import Chose, Event, Said, Shuffled
from rulelang.model.terms import Message
from rulelang.model.values import ALL_KNOWING, Viewer
from rulelang.play import moves as naming
from rulelang.play.loaded_rules import LoadedRules
from rulelang.play.moments import Moment, cuts, moment
from rulelang.play.move_parser import Attempt
from rulelang.play.moves import Code, Move
from rulelang.play.narration import Line, narrate, passages
from rulelang.play.peeks import Peeks
from rulelang.play.questions import question
from rulelang.play.runner import Runner
from rulelang.play.view import Scene
from rulelang.play.words import Words, seat_name
from rulelang.problems import IllegalMove, listing
from rulelang.runtime.ir import DRAW, LIST, PLAY, WAITING
from rulelang.runtime.primitives import chance
from rulelang.runtime.recollection import Past, answer_of
from rulelang.runtime.tabletop import Tabletop

_MOST_TOLD = 50_000
"""Events, and things in them, kept of one move: an endless loop must not fill the memory."""

Editor = Callable[[Event], Event]
"""Hears each event as it happens, and gives the one to keep."""


def _size(event: Event) -> int:
    if isinstance(event, Shuffled):
        return 1 + len(event.pieces)
    values = (
        event.values
        if isinstance(event, Said)
        else event.picked
        if isinstance(event, Chose)
        else ()
    )
    return 1 + sum(len(value.items) for value in values if value.type.is_many)


class _Origin(NamedTuple):
    """The state and the move that led to another, by which its events can be played again."""

    data: bytes
    move: Code | None


class Result(NamedTuple):
    ending: str
    winners: list[int]
    scores: list[int]
    """By the game's `score`; if it has none, 1 for each winner and 0 for the others."""
    turns: int
    tie: bool


class State:
    """Its whole content is a string of bytes, so it can be copied, compared and hashed."""

    def __init__(
        self,
        game: LoadedRules,
        data: bytes,
        events: tuple[Event, ...] = (),
        names: Sequence[str] = (),
        past: Past | None = None,
    ) -> None:
        self.game = game
        self.names = tuple(names or map(seat_name, range(game.players)))
        """What views and stories call each seat."""
        self._become(data, events, None)
        self.past = past
        """What led here, if bots may need it; see `past_for`."""
        self._sampled_for: int | None = None
        self.peeks = Peeks()
        """What the rules did with secrets since the last move was made."""

    def _become(self, data: bytes, events: tuple[Event, ...], origin: _Origin | None) -> None:
        self.data = data
        self.events = events
        """All that happened since the last move was made, secrets included: see `story`."""
        self._origin = origin
        self._moves: list[Move] | None = None

    @classmethod
    def first(cls, game: LoadedRules, seed: int, names: Sequence[str] = ()) -> State:
        runner = game.runner.open(game.runner.first_state)
        runner.table.generator[0] = seed & chance.WORD
        state = cls(game, runner.machine.state(), names=names)
        state.past = Past(state.data, 0) if game.rules.secrecy.replays else None
        state.advance(origin=_Origin(state.data, None))
        return state

    def _open(self) -> Runner:
        return self.game.runner.open(self.data)

    @property
    def _table(self) -> Tabletop:
        return self._open().table

    @property
    def over(self) -> bool:
        return self._table.ending[0] >= 0

    @property
    def seat(self) -> int | None:
        """Who decides now; None once the game is over."""
        return self._table.asked[0] + 1 or None

    @property
    def at_once(self) -> bool:
        """Whether the decision is one of several that are made in secret from each other."""
        return not self.over and self.game.program.questions[self._table.question[0]].at_once

    def declines(self, move: Move) -> bool:
        """Whether the move only turns down what a seat may do."""
        return self.game.program.offers[move.code[0]].offer is None

    @property
    def turns(self) -> int:
        return self._table.turns[0]

    @property
    def scores(self) -> list[int]:
        """As they stand. A score may count what some seats cannot see."""
        return self._open().measures("measure_scores")

    @property
    def result(self) -> Result | None:
        if not self.over:
            return None
        scores, t = self.scores, self._table
        winners = [seat + 1 for seat in range(t.seats) if t.winners[0] >> seat & 1]
        return Result(self.game.endings[t.ending[0]], winners, scores, t.turns[0], bool(t.tied[0]))

    def moves(self) -> list[Move]:
        """The legal moves, in a fixed order."""
        if self._moves is None:
            self._moves = self._named(self._codes(self.game.rules.limits.moves + 1))
        return list(self._moves)

    def only_move(self) -> Move | None:
        """The move, if there is nothing to decide."""
        codes = self._codes(2)
        return self._named(codes)[0] if len(codes) == 1 else None

    def has_secret_choice(self) -> bool:
        """Whether how many moves the deciding seat has may be a secret from the others."""
        return (
            self.game.rules.has_secrets
            and not self.over
            and self._table.question[0] in self.game.veiled_questions
        )

    def random_move(self, seed: int, evenly: bool = False) -> Move:
        """What `random`, or with `evenly` `uniform`, plays here in the game of this seed."""
        self._insist_playing()
        runner = self._open()
        runner.table.bot_seed[0] = chance.bot_seed_for(seed & chance.WORD)
        runner.table.evenly[0] = evenly
        runner.run("run", DRAW)
        return self.move_for(naming.read_code(runner, runner.table.answer, 0))

    def move_for(self, code: Code) -> Move:
        """The move that an engine found in this state."""
        alone = self._named([code])[0]
        if naming.may_have_a_namesake(self._open(), alone):
            return next(move for move in self.moves() if move.code == code)
        return alone

    def _codes(self, wanted: int) -> list[Code]:
        if self.over:
            return []
        runner = self._open()
        runner.table.wanted[0] = wanted
        runner.run("run", LIST)
        starts = range(0, runner.table.move_count[0] * runner.table.stride, runner.table.stride)
        return [naming.read_code(runner, runner.table.moves, start) for start in starts]

    def _named(self, codes: list[Code]) -> list[Move]:
        return naming.name_moves(self._open(), codes, self.data) if codes else []

    def _insist_playing(self) -> None:
        if self.over:
            raise IllegalMove("The game is over.")

    def parse(self, text: str) -> Move:
        """The legal move that the text means. Raises IllegalMove with the reason."""
        self._insist_playing()
        attempt = Attempt(self._open(), text, voice=self.words(self.seat))
        only = self.move_for(attempt.allowed[0]) if len(attempt.allowed) == 1 else None
        if only and only.text == text:
            return only
        # Names that differ only in punctuation or letter case are told apart by their exact text.
        for move in self.moves():
            if move.text == text.strip():
                return move
        if only:
            return only
        if not attempt.allowed:
            raise attempt.complaint(self.moves)
        meant = [f"`{move}`" for move in self.moves() if move.code in attempt.allowed]
        raise IllegalMove(f"That could mean {listing(meant, 'or', 6)}. Which?")

    def refusal(self, start: str) -> IllegalMove | None:
        """Why no legal move starts with these words, or None if one does."""
        self._insist_playing()
        attempt = Attempt(self._open(), start, partial=True, voice=self.words(self.seat))
        return None if attempt.allowed else attempt.complaint(self.moves)

    def play(self, move: Move | str) -> Move:
        """Make the move, and play on to the next decision. If it fails, nothing has changed."""
        if not isinstance(move, Move) or move.origin != self.data:
            move = self.parse(str(move))
        runner, past = self._open(), self.past_for(None)
        naming.write_code(runner, move.code)
        answer = answer_of(runner.machine)
        self.advance(origin=_Origin(self.data, move.code))
        self.past, self._sampled_for = past and past.after(answer, self._open().machine), None
        return move

    def past_for(self, seat: int | None) -> Past | None:
        """A sample shares the real past for its own seat. For others, its game starts with it."""
        if self.past and self._sampled_for in (None, seat):
            return self.past
        return Past(self.data, self.turns) if self.game.rules.secrecy.replays else None

    def advance(self, listener: Editor | None = None, origin: _Origin | None = None) -> int:
        """Run on from what lies on the runner, become what that leads to, and give its status."""
        runner, events = self.game.runner, list[Event]()

        room, peeks = _MOST_TOLD, Peeks()

        def hear(event: Event) -> None:
            nonlocal room
            events.append(listener(event) if listener else event)
            room -= _size(event)
            if room < 0:
                events.append(Said(Message(("Too much happens to tell it all.",)), ()))
                runner.machine.observer = None

        status = runner.run("run", PLAY, hear=hear, aside=peeks.note)
        data = runner.machine.state()
        if status == WAITING:
            runner.table.wanted[0] = 1
            runner.run("run", LIST)
        self._become(data, tuple(events), origin)
        self.peeks = peeks
        return status

    def viewer(self, seat: int | None) -> Viewer:
        """A seat; None for an onlooker, who knows only what all seats know."""
        if seat is not None and not 1 <= seat <= self.game.players:
            raise ValueError(f"This game has seats 1 to {self.game.players}, not {seat}.")
        return Viewer((1 << self.game.players) - 1 if seat is None else 1 << seat - 1)

    def words(self, seat: int | None) -> Words:
        components, labels = self.game.rules.components, self.game.glossary.labels
        return Words(components, self.viewer(seat), True, labels, self.names)

    def _scene(self, seat: int | None, data: bytes) -> Scene:
        return Scene(self.game, data, self.viewer(seat), seat, self.names)

    def view(self, seat: int | None) -> dict[str, Any]:
        """What the seat knows, as data ready for JSON."""
        result, asked = self.result, seat is not None and seat == self.seat
        scene = self._scene(seat, self.data)
        return scene.table() | {
            "result": result._asdict() if result else None,
            "question": question(scene) if asked else None,
        }

    def story(self, seat: int | None, all_knowing: bool = False) -> list[Line]:
        """What the seat saw happen, from the last move up to now."""
        viewer = ALL_KNOWING if all_knowing else self.viewer(seat)
        return narrate(self.game, self.events, viewer, self.names)

    def moments(self, seat: int | None) -> list[Moment]:
        """The same story in parts, each with the table as the seat then saw it."""
        found = cuts(passages(self.game, self.events, self.viewer(seat), self.names))
        tables = self.tables_after([cut.passages[-1].end for cut in found])
        return [
            moment(self._scene(seat, data), cut) for cut, data in zip(found, tables, strict=True)
        ]

    def tables_after(self, positions: Sequence[int]) -> list[bytes]:
        """As they stood after the events at these positions. They can be looked at, not played."""
        found: dict[int, bytes] = {}
        if self._origin and positions:
            runner, wanted, numbers = (
                self.game.runner.open(self._origin.data),
                {*positions},
                count(),
            )

            def hear(_: Event) -> None:
                if (position := next(numbers)) in wanted:
                    found[position] = runner.machine.state()
                if len(found) == len(wanted):
                    runner.machine.observer = None

            if self._origin.move:
                naming.write_code(runner, self._origin.move)
            runner.run("run", PLAY, hear=hear)
        return [found.get(position, self.data) for position in positions]

    def sample(self, seat: int, seed: int = 0) -> State:
        """A state that the seat cannot tell from this one: all else is drawn afresh."""
        self.viewer(seat)
        from rulelang.play.samples import sample

        past = self.past_for(seat)
        data = sample(self.game, self.data, past, seat - 1, seed & chance.WORD)
        twin = State(self.game, data, names=self.names, past=past)
        twin._sampled_for = seat
        return twin

    def copy(self) -> State:
        copy = State(self.game, self.data, self.events, self.names, self.past)
        copy._origin, copy._sampled_for = self._origin, self._sampled_for
        copy.peeks = self.peeks
        return copy

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (
            self.game,
            self.data,
            (),
            self.names,
            None if self._sampled_for else self.past,
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and (self.data, self.game.recipe) == (
            other.data,
            other.game.recipe,
        )

    def __hash__(self) -> int:
        return hash(self.data)

    def __repr__(self) -> str:
        moment = "over" if self.over else f"seat {self.seat} decides"
        return f"<State of {self.game.title!r}: {moment}>"
