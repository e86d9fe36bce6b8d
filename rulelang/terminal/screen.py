"""The terminal itself: what it can show, writing to it and reading from it."""

from __future__ import annotations

import contextlib
import io
import locale
import re
import sys
import unicodedata
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rulelang.problems import printable

_USUAL_WIDTH = 80
_WIDTHS = (40, 110)
_LONGEST_ANSWER = 10_000
_AS_EMOJI = re.compile("(?<!\u200d)(.)\ufe0f(?![\u200d\u20e3])")


class Screen:
    def __init__(self, console: Console, unicode: bool = True) -> None:
        self.console = console
        self.unicode = unicode
        self.colour = console.color_system is not None and not console.no_color
        self.interactive = console.is_terminal and sys.stdin is not None and sys.stdin.isatty()
        """Whether someone sits at the keyboard and watches."""
        self.rows = 0
        """How many have been written."""

    @classmethod
    def open(cls, ascii_only: bool = False, stderr: bool = False) -> Screen:
        stream = sys.stderr if stderr else sys.stdout
        console = Console(
            stderr=stderr,
            force_terminal=stream.isatty(),
            markup=False,
            emoji=False,
            highlight=False,
        )
        # Python writes UTF-8 in the C locale too, but the terminal there may not show it.
        encodings = [console.encoding, *([] if sys.platform == "win32" else [locale.getencoding()])]
        if isinstance(sys.stdin, io.TextIOWrapper):
            with contextlib.suppress(OSError, ValueError):
                sys.stdin.reconfigure(errors="replace")
        return cls(console, not ascii_only and all("utf" in e.lower() for e in encodings))

    @property
    def width(self) -> int:
        """Off a terminal it is fixed, so that one seed gives one output."""
        if not self.console.is_terminal:
            return _USUAL_WIDTH
        return min(max(self.console.width, _WIDTHS[0]), _WIDTHS[1])

    @property
    def height(self) -> int:
        return self.console.height

    def either(self, unicode: str, plain: str) -> str:
        return unicode if self.unicode else plain

    def text(self, words: str, style: str = "") -> Text:
        """Words from a rule file or a player, which can steer neither rich nor the terminal."""
        words = printable(words.replace("\n", " "))
        # Terminals disagree on the width of a narrow character that is asked to be an emoji.
        # Without the request all give it one column, and a space leaves it room to spill into.
        words = _AS_EMOJI.sub(lambda m: m[1] + " " * (self.unicode and cell_len(m[1]) < 2), words)
        if not self.unicode and not words.isascii():
            letters = unicodedata.normalize("NFKD", words.replace("’", "'"))
            words = "".join(c for c in letters if not unicodedata.combining(c))
            words = words.encode("ascii", "replace").decode()
        return Text.assemble((words, style))

    def wrapped(self, text: Text, indent: int = 0, width: int | None = None) -> list[Text]:
        lines = text.wrap(self.console, max((width or self.width) - indent, 1))
        for line in lines:
            line.rstrip()
        return [Text(" " * indent) + line for line in lines]

    def show(self, lines: Iterable[Text]) -> None:
        shown = [line.copy() for line in lines]
        for line in shown:
            painted = [span.end for span in line.spans if str(span.style).startswith("on ")]
            line.plain = line.plain[: max([len(line.plain.rstrip()), *painted])]
        self.rows += sum(self._rows_for(line.cell_len) for line in shown)
        if shown:
            self.console.print(Text("\n").join(shown), soft_wrap=True)

    def _rows_for(self, columns: int) -> int:
        return max(columns - 1, 0) // max(self.console.width, 1) + 1

    def prose(self, text: Text, indent: int = 0) -> list[Text]:
        """Off a terminal a sentence stays on one line, where a script can find it."""
        if self.console.is_terminal:
            return self.wrapped(text, indent)
        return [Text(" " * indent) + text]

    def say(self, words: str = "", style: str = "") -> None:
        self.show(self.prose(self.text(words, style)))

    def clear(self) -> None:
        """The lines that have scrolled away go too: they may show a hand."""
        self.console.file.write(
            "\n" * 100 if self.console.is_dumb_terminal else "\x1b[H\x1b[2J\x1b[3J"
        )
        self.console.file.flush()

    def ask(self, prompt: str) -> str:
        """One line from the player. Raises EOFError when there are no more."""
        prompt = self.text(prompt).plain
        answer = self._read(prompt)
        self.rows += self._rows_for(cell_len(prompt + answer) + 1)
        return answer

    def _read(self, prompt: str) -> str:
        if self.interactive and not self.console.stderr:
            with contextlib.suppress(ImportError):
                import readline

                # The up arrow must not show one seat what another typed.
                readline.set_auto_history(False)
            return input(prompt).strip()
        self.console.print(Text(prompt), end="", soft_wrap=True)
        line = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
        if not line:
            raise EOFError
        if not self.interactive:
            self.console.print(self.text(line.strip()), soft_wrap=True)
        return line.strip()
