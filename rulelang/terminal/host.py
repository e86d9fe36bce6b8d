"""See a sitting through: however it stops, the game is not lost."""

from __future__ import annotations

import contextlib
import signal
import threading
from typing import Any

from rulelang.play.records import Record
from rulelang.problems import RulesError
from rulelang.session.saver import Saver
from rulelang.shell import command_line
from rulelang.terminal.prompt import Quit
from rulelang.terminal.screen import Screen
from rulelang.terminal.sitting import Sitting

INTERRUPTED = 130


def host(sitting: Sitting, silent: bool = False) -> tuple[int, RulesError | None]:
    """Play, and give the exit status and the fault, if one stopped the game.

    With `silent`, a game of bots alone shows nothing.
    """
    unseen = silent and not sitting.session.people
    with _Interruptions() as interruptions:
        try:
            return _host(sitting, unseen, interruptions), None
        except RulesError as error:
            if not unseen:
                sitting.catch_up()
            report_fault(error, sitting.match.record(), sitting.session.saver)
            return 1, error


def _host(sitting: Sitting, unseen: bool, interruptions: _Interruptions) -> int:
    match, saver, screen = sitting.match, sitting.session.saver, sitting.screen
    try:
        try:
            if unseen:
                sitting.watch_nothing()
            else:
                sitting.play()
        finally:
            interruptions.heeded = False
    except RulesError:
        raise
    except (Quit, EOFError, KeyboardInterrupt) as stop:
        path = saver.keep(match.record(), last=True)
        with contextlib.suppress(OSError):
            sitting.warn(saver.notice)
            _last_words(screen, f"The game is saved. To go on: {command_line('resume', path)}")
        return INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    except BaseException:
        # The screen itself may be gone, so there is nowhere to say so.
        if sitting.session.people:
            saver.keep(match.record(), last=True)
        raise
    if sitting.session.trouble:
        # A game that was meant to be saved, and cannot be, must not end as if all were well.
        saver.keep(match.record(), last=True)
    if not unseen:
        again = f" To see it again: {command_line('replay', saver.path)}" if saver.path else ""
        screen.show([screen.text(f"The seed was {match.seed}.{again}", "dim")])
    return 0


def report_fault(error: RulesError, record: Record, saver: Saver) -> None:
    screen = Screen.open(stderr=True)
    screen.show(screen.text(line) for line in str(error).split("\n"))
    path = saver.keep(record, last=True)
    _last_words(
        screen, f"The game is saved. To see the fault again: {command_line('replay', path)}"
    )


def _last_words(screen: Screen, words: str) -> None:
    """Never broken across lines, since they end in a command to copy."""
    screen.show([screen.text(""), screen.text(words)])


class _Interruptions:
    """Ctrl-C, a closed window or a `kill` stops play. A second one must not stop the saving."""

    def __init__(self) -> None:
        self.heeded = True
        self._before: dict[int, Any] = {}

    def __enter__(self) -> _Interruptions:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGINT", "SIGHUP", "SIGTERM"):
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) not in (signal.SIG_IGN, None):
                    self._before[number] = signal.signal(number, self._interrupt)
        return self

    def _interrupt(self, *_: object) -> None:
        if self.heeded:
            self.heeded = False
            raise KeyboardInterrupt

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)
