"""How far the open pages have got in showing the game."""

from __future__ import annotations

import time

_POSITIONS_KEPT = 64
_SILENCE_SECONDS = 4.0
"""An open page asks for news about once a second, also while it shows moments."""


class Audience:
    def __init__(self) -> None:
        self._states: dict[str, int] = {}
        self._pages: dict[str, tuple[str, float]] = {}

    def reach(self, position: str, states: int) -> None:
        """The match has so many states at this position. Pages know it only by its name."""
        self._states[position] = states
        if len(self._states) > _POSITIONS_KEPT:
            del self._states[next(iter(self._states))]

    def start_again(self, from_setup: bool) -> None:
        """What pages saw no longer leads to the position: they see its setup, or nothing."""
        self._states = dict.fromkeys(["start", *self._states], 0) if from_setup else {}

    def states_at(self, position: str | None) -> int | None:
        return self._states.get(position or "")

    def hear(self, key: str, shown: str) -> None:
        self._pages[key] = shown, time.monotonic()

    def is_behind(self, position: str) -> bool:
        """Whether a page that is still open has yet to show this position."""
        lately = time.monotonic() - _SILENCE_SECONDS
        return any(shown != position and heard > lately for shown, heard in self._pages.values())
