"""The notes of a rule file that must go wherever its pieces go."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulelang.play.game import Game
from rulelang.syntax.text import source_of

_UNOFFICIAL = re.compile(r"^#\s*(.*\bunofficial\b.*)$", re.MULTILINE | re.IGNORECASE)
_STAND_IN = re.compile(r"^# *STAND-IN:(.*\n(?:#.*\n)*)\w+ (?:piece )?(\w+)", re.MULTILINE)


class Notes(NamedTuple):
    unofficial: str
    stand_ins: dict[str, str]
    """By the name that is declared under each."""


def notes_of(game: Game) -> Notes:
    recipe = game.recipe
    texts = [
        source_of(name, text).text
        for name, text in recipe.texts.items()
        if name.endswith(".rules") or name == recipe.name
    ]
    lines = dict.fromkeys(line.strip() for text in texts for line in _UNOFFICIAL.findall(text))
    stand_ins = {
        name: " ".join(note.replace("\n#", " ").split())
        for text in reversed(texts)
        for note, name in _STAND_IN.findall(text)
    }
    return Notes(" ".join(lines), stand_ins)
