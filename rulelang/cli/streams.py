"""The standard streams. Output that cannot be written never stops a command or its files."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from rulelang import compiling

_READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Outlet(io.FileIO):
    """Drops everything from the first failure on."""

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        if self.failure is None:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
        return len(data)


def _guarded(stream: TextIO | None, original: TextIO | None) -> tuple[TextIO, _Outlet | None]:
    """A terminal, or a stream that a caller has put in place, stays as it is."""
    if stream is None:
        # Opened for reading, it fails as the closed stream would, and no file takes its number.
        outlet = _Outlet(os.open(os.devnull, os.O_RDONLY), "w")
    elif stream is original and not stream.isatty():
        outlet = _Outlet(stream.fileno(), "w", closefd=False)
    else:
        return stream, None
    coding = (stream.encoding, stream.errors) if stream else ("utf-8", "replace")
    return io.TextIOWrapper(io.BufferedWriter(outlet), *coding, line_buffering=True), outlet


@contextmanager
def announcing_compiles() -> Iterator[None]:
    """Once, and in a whole line, which a progress bar or a spinner can keep above itself."""
    # A study's forked workers all compile, so the one that reads this byte speaks for them.
    (turn, other_end), main = os.pipe(), os.getpid()
    os.write(other_end, b"!")
    os.close(other_end)

    def tell(has_begun: bool) -> None:
        if has_begun and os.read(turn, 1):
            # A worker knows nothing of the bar, so it wipes that line and leaves a fresh one.
            wipe = "\r\x1b[K" if os.getpid() != main and sys.stderr.isatty() else ""
            print(f"{wipe}Compiling the rules... They are kept for next time.", file=sys.stderr)

    compiling.listeners.append(tell)
    try:
        yield
    finally:
        compiling.listeners.remove(tell)
        os.close(turn)


@contextmanager
def guarding_output() -> Iterator[None]:
    """Lost results fail a command that went well. A reader that has seen enough does not."""
    out, outlet = _guarded(sys.stdout, sys.__stdout__)
    with redirect_stdout(out), redirect_stderr(_guarded(sys.stderr, sys.__stderr__)[0]):
        try:
            yield
        except SystemExit as end:
            out.flush()
            if not outlet or not outlet.failure or outlet.failure.errno in _READER_LEFT:
                raise
            closed = outlet.failure.errno == errno.EBADF
            reason = "it is closed" if closed else outlet.failure.strerror
            print(f"Error: The output cannot be written: {reason}.", file=sys.stderr)
            raise SystemExit(end.code or 1) from None
