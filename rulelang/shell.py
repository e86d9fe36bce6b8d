"""Commands for people to paste into their own shell."""

from __future__ import annotations

import re
import shlex
import sys


def command_line(verb: str, file: str, *more: str) -> str:
    words = ["rulelang", verb, f"./{file}" if file.startswith("-") else file, *more]
    return " ".join(map(_for_cmd if sys.platform == "win32" else shlex.quote, words))


def setting(value: object) -> str:
    """An option's value as `--set` takes it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _for_cmd(word: str) -> str:
    """cmd.exe knows only double quotes, and fills in %NAME% even between them."""
    if re.fullmatch(r"[\w.:/\\=+-]+", word):
        return word
    # A quote mark is doubled, and so are the backslashes that would escape one.
    parts = (re.sub(r'(\\*)("|$)', r"\1\1\2\2", part) for part in word.split("%"))
    return "^%".join(f'"{part}"' for part in parts)
