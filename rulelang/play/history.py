"""Every state of a match, in bounded memory: a few are kept, and the rest are played again."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import overload

from rulelang.play.moves import Code
from rulelang.play.state import State

_CHECKPOINT_BYTES = 16_000_000
_RECENT_STATES = 16
_RECENT_EVENTS = 50_000


class History:
    def __init__(self, first: State) -> None:
        self.first = self.last = first
        self._codes: list[Code] = []
        self._spacing = 1
        self._checkpoints = [(first.data, first.past)]
        """One state in every `_spacing`, without its events."""
        self._recent: dict[int, State] = {}

    def append(self, code: Code, state: State) -> None:
        self._codes.append(code)
        self.last = state
        self._remember(len(self._codes), state)
        if len(self._codes) % self._spacing == 0:
            self._checkpoints.append((state.data, state.past))
            if len(self._checkpoints) * len(state.data) > _CHECKPOINT_BYTES:
                self._checkpoints, self._spacing = self._checkpoints[::2], self._spacing * 2

    def copy(self) -> History:
        twin = copy.copy(self)
        twin._codes, twin._checkpoints = list(self._codes), list(self._checkpoints)
        twin._recent = dict(self._recent)
        return twin

    def truncate(self, moves: int) -> None:
        self.last = self.after(min(moves, len(self._codes)))
        del self._codes[moves:], self._checkpoints[moves // self._spacing + 1 :]
        self._recent = {n: state for n, state in self._recent.items() if n <= moves}

    def after(self, moves: int) -> State:
        """A copy of the state after so many moves, with the events that led to it."""
        checkpoint = max(moves - 1, 0) // self._spacing
        start = max([checkpoint * self._spacing, *(n for n in self._recent if n <= moves)])
        state = self._recent.get(start) if start else self.first
        first, (kept, past) = self.first, self._checkpoints[checkpoint]
        state = state.copy() if state else State(first.game, kept, names=first.names, past=past)
        for number in range(start, moves):
            state.play(state.move_for(self._codes[number]))
            self._remember(number + 1, state)
        return state

    def _remember(self, moves: int, state: State) -> None:
        recent = self._recent
        while len(recent) >= _RECENT_STATES or (
            sum(len(kept.events) for kept in recent.values()) > _RECENT_EVENTS
        ):
            del recent[next(iter(recent))]
        recent[moves] = state.copy()


class States(Sequence[State]):
    """Reads as a list does, but no state is made until it is asked for, not even by a slice."""

    def __init__(self, after: Callable[[int], State], numbers: range) -> None:
        self._after, self._numbers = after, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> State: ...
    @overload
    def __getitem__(self, index: slice) -> States: ...
    def __getitem__(self, index: int | slice) -> State | States:
        picked = self._numbers[index]
        return States(self._after, picked) if isinstance(picked, range) else self._after(picked)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or len(other) != len(self):
            return False
        return all(ours == theirs for ours, theirs in zip(self, other, strict=True))
