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
    told = False

    def tell(has_begun: bool) -> None:
        nonlocal told
        if has_begun and not told:
            told = True
            print("Compiling the rules... This is done once for each version.", file=sys.stderr)

    compiling.listeners.append(tell)
    try:
        yield
    finally:
        compiling.listeners.remove(tell)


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
