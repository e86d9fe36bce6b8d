"""See a sitting through: however it stops, the game is not lost."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Any

from rulelang.play.records import Record
from rulelang.problems import RulesError
from rulelang.terminal.keeping import Keeper, command_for
from rulelang.terminal.prompt import Quit
from rulelang.terminal.screen import Screen
from rulelang.terminal.sitting import Sitting

INTERRUPTED = 130


def host(sitting: Sitting, silent: bool = False) -> int:
    """Play, and give the exit status. With `silent`, a game of bots alone shows nothing."""
    match, screen, unseen = sitting.match, sitting.screen, silent and not sitting.people
    try:
        with _signals_interrupt():
            if unseen:
                sitting.watch_nothing()
            else:
                sitting.play()
    except RulesError as error:
        if not unseen:
            sitting.catch_up()
        return report_fault(error, match.record(), sitting.keeper)
    except (Quit, EOFError, KeyboardInterrupt) as stop:
        path = sitting.keeper.keep_anywhere(match.record())
        with contextlib.suppress(OSError):
            _last_words(screen, f"The game is saved. To go on: {command_for('resume', path)}")
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    except BaseException:
        # The screen itself may be gone, so there is nowhere to say so.
        if sitting.people:
            sitting.keeper.keep_anywhere(match.record())
        raise
    if not unseen:
        path = sitting.keeper.path or ""
        again = f" To see it again: {command_for('replay', path)}" if path else ""
        screen.show([screen.text(f"The seed was {match.seed}.{again}", "dim")])
    return 0


def report_fault(error: RulesError, record: Record, keeper: Keeper) -> int:
    screen = Screen.open(stderr=True)
    screen.show(screen.text(line) for line in str(error).split("\n"))
    path = keeper.keep_anywhere(record)
    _last_words(screen, f"The game is saved. To see the fault again: {command_for('replay', path)}")
    return 1


def _last_words(screen: Screen, words: str) -> None:
    """Never broken across lines, since they end in a command to copy."""
    screen.show([screen.text(""), screen.text(words)])


@contextlib.contextmanager
def _signals_interrupt() -> Iterator[None]:
    """A closed window or a `kill` counts as Ctrl-C."""
    before: dict[int, Any] = {}
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGHUP", "SIGTERM"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                before[number] = signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
