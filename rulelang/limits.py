"""The bounds that make a stranger's rule file safe to run. All are counts, so tests lower them."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import ContextDecorator, contextmanager
from functools import partial
from typing import Any, NoReturn

from attrs import asdict, frozen

from rulelang.edition import refuse_pickle
from rulelang.problems import Problem, RulesError, Span

SMALLEST_NUMBER = -(2**31)
LARGEST_NUMBER = 2**31 - 1
TRAIL = 64
"""How many of the calls that play is inside are remembered, for a fault to tell."""


@frozen(kw_only=True, getstate_setstate=False)
class Limits:
    source_bytes: int = 1_000_000
    file_depth: int = 8
    nesting: int = 100
    pieces: int = 4096
    squares: int = 4096
    zones: int = 30_000
    seats: int = 16
    state_bytes: int = 1_000_000
    working_bytes: int = 200_000_000
    definitions: int = 1000
    operations: int = 200_000
    scenario_settings: int = 64
    steps: int = 40_000_000
    game_steps: int = 4_000_000_000
    call_depth: int = 64
    list_length: int = 4096
    subset_source: int = 64
    candidates: int = 1_000_000
    moves: int = 100_000
    turns: int = 10_000
    decisions: int = 100_000
    messages: int = 1000

    def problem(self, name: str, span: Span, times: int = 1) -> Problem:
        what, advice = _WORDING[name]
        most, which = times * getattr(self, name), f"{times} times the" if times > 1 else "the"
        message = f"{what.format(f'{most:,}')} ({which} `{name}` limit)."
        return Problem(f"limit-{name.replace('_', '-')}", span, message, advice)

    def heed(self) -> None:
        """Called where long work may be given up. Only an editor's limits ever do that."""

    def refuse(self, name: str, span: Span) -> NoReturn:
        raise RulesError([self.problem(name, span)])

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Limits, **asdict(self)), ()

    def __setstate__(self, _: object) -> NoReturn:
        """Only pickles of 0.1.0 come here. They name no version, but each game holds its limits."""
        refuse_pickle()


_WORDING: dict[str, tuple[str, str | None]] = {
    "source_bytes": ("These rules, with all that they use, take more than {} bytes", None),
    "file_depth": ("Files build on each other more than {} deep here", None),
    "nesting": ("This is nested more than {} deep", "Give its parts names with `define` or `to`."),
    "pieces": ("This makes more than {} pieces", "Count plentiful things with a `track`."),
    "squares": ("This makes more than {} squares", None),
    "zones": ("This makes more than {} zones", None),
    "seats": ("A game can have at most {} players", None),
    "state_bytes": ("A game in progress would take more than {} bytes to remember", None),
    "working_bytes": ("Working out these rules would take more than {} bytes", None),
    "definitions": ("These rules use more than {} versions of their steps and definitions", None),
    "operations": ("Written out in full, these rules take more than {} operations", None),
    "scenario_settings": (
        "The scenarios in this file have more than {} different `with` settings",
        "Move some of them to another file.",
    ),
    "steps": (
        "This went on for {} steps without anyone making a move",
        "If it is a loop, check that something in it can bring it to an end.",
    ),
    "game_steps": ("This game has taken more than {} steps", None),
    "call_depth": (
        "Steps lead to other steps more than {} deep here",
        "If a step leads back to itself, check that something can bring that to an end.",
    ),
    "list_length": ("This list grew longer than {} items", None),
    "subset_source": ("`subsets` cannot choose among more than {} things", None),
    "candidates": (
        "There are more than {} moves to consider here",
        "Ask for one thing at a time, with several `chooses` lines.",
    ),
    "moves": (
        "There are more than {} legal moves here",
        "Ask for one thing at a time, with several `chooses` lines.",
    ),
    "messages": ("The rules say more than {} things after one move", None),
}


class _StackRoom(ContextDecorator):
    """All threads share one recursion limit: the first in raises it, the last out puts it back."""

    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._lock = threading.Lock()
        self._inside = self._before = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._before = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._before, self._depth))
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            # A limit that the host has set in the meantime stays.
            if not self._inside and sys.getrecursionlimit() == self._depth:
                sys.setrecursionlimit(self._before)


room_for_deep_rules = _StackRoom(20_000)
"""Use it with `with` or `@` around whatever recurses as deep as rules are nested."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes many objects and little garbage, so collecting meanwhile only costs time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
