"""The story and the result, as lines for the screen."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rich.text import Text

from rulelang.play.match import Match
from rulelang.play.narration import Line
from rulelang.session.verdict import Verdict
from rulelang.shell import setting
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import Looks

_STYLES = {"turn": "bold", "round": "bold underline", "say": "italic", "trace": "dim"}


def story(looks: Looks, lines: Iterable[Line]) -> Block:
    screen = looks.screen
    return [
        row
        for kind, words in lines
        for row in screen.prose(
            with_seats(looks, words, _STYLES.get(kind, "")), 0 if kind in ("turn", "round") else 2
        )
    ]


def with_seats(looks: Looks, words: str, style: str = "") -> Text:
    """Each seat that the words name has its own colour."""
    text = looks.screen.text(words, style)
    for found in re.finditer(r"\bSeat (\d{1,3})\b", text.plain):
        text.stylize(looks.seat_style(int(found[1])), *found.span())
    return text


def outcome(looks: Looks, verdict: Verdict) -> Block:
    lines = [with_seats(looks, verdict.headline, "bold"), looks.screen.text(verdict.ending)]
    lines += [with_seats(looks, verdict.scores)] if verdict.scores else []
    return [row for line in lines for row in looks.screen.prose(line)]


def heading(looks: Looks, match: Match) -> Block:
    seats = ", ".join(f"Seat {seat}: {name}" for seat, name in enumerate(match.seats, 1))
    lines = [looks.screen.text(match.game.title, "bold"), with_seats(looks, seats)]
    changed = [o for o in match.game.rules.options.values() if o.value != o.default]
    if changed:
        settings = ", ".join(f"{option.name} = {setting(option.value)}" for option in changed)
        lines.append(looks.screen.text(f"Options: {settings}"))
    return [row for line in lines for row in looks.screen.prose(line)]
