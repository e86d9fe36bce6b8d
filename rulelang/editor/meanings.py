"""One line on each keyword and built-in. Which there are is up to the grammar and the checker."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import NamedTuple

from rulelang.check.builtins import BUILTINS
from rulelang.model.components import COLOURS, SHAPES
from rulelang.model.types import DIRECTION
from rulelang.syntax.forms import FORMS
from rulelang.syntax.grammar import GRAMMAR_FILE

_ENTRY = re.compile(r'^(?:// )?((?:"[^"\n]+",? ?)+): (.+)$', re.MULTILINE)


class Meaning(NamedTuple):
    title: str
    text: str


def _entries(path: Path) -> dict[str, str]:
    found = _ENTRY.findall(path.read_text("utf-8"))
    return {word: text for words, text in found for word in re.findall('"(.+?)"', words)}


@functools.cache
def keywords() -> dict[str, Meaning]:
    """The grammar says what its own keywords do, in the notes at its end."""
    examples = [example for forms in FORMS.values() for example in forms.values()]
    examples = [each for example in examples for each in example.split("   or   ")]
    return {
        word: Meaning("\n".join(e for e in examples if re.match(rf"{word}\b", e)) or word, text)
        for word, text in _entries(GRAMMAR_FILE).items()
    }


@functools.cache
def built_in() -> dict[str, Meaning]:
    said = dict.fromkeys(COLOURS, "A colour, in a `look`.")
    said |= dict.fromkeys(SHAPES, "A shape, in a `look`.")
    said |= dict.fromkeys(DIRECTION.values, "A direction.")
    said |= _entries(Path(__file__).with_name("built_in.txt"))
    return {name: Meaning(_form(name), text) for name, text in said.items()}


def _form(name: str) -> str:
    if builtin := BUILTINS.get(name):
        return f"{name}({', '.join(builtin.required)})"
    return name
