"""The heading and the story, as lines for the screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from rulelang.bots import HUMAN
from rulelang.play.match import Match
from rulelang.play.narration import Line
from rulelang.play.words import seat_name
from rulelang.shell import setting
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import SECRET, Fit, Looks

_STYLES = {"turn": "underline", "round": "bold underline", "say": "bold"}
_BOOKKEEPING = ("table", "trace")
_HEADINGS = ("turn", "round")


class Passage(NamedTuple):
    """A sentence or a picture."""

    kind: str
    """A line's kind, `picture`, or `own` for the reader's own move."""
    rows: Block


def story(looks: Looks, lines: Iterable[Line]) -> list[Passage]:
    """Bookkeeping is dim. A short screen has no rows to spare for saying whose turn it is."""
    passages = []
    for line, words in ((each, part) for each in lines for part in each.text.split("\n")):
        if (kind := line.kind) != "turn" or looks.fit is Fit.FULL:
            text = looks.with_names(words, "dim" if kind in _BOOKKEEPING else _STYLES.get(kind, ""))
            text = Text.assemble(("Private: ", SECRET), text) if line.private else text
            leads = kind in _HEADINGS or (kind == "move" and looks.fit is not Fit.FULL)
            passages.append(Passage(kind, looks.screen.prose(text, 0 if leads else 2)))
    return passages


def rows(passages: Iterable[Passage]) -> Block:
    return [row for passage in passages for row in passage.rows]


def news(passages: Iterable[Passage]) -> list[Passage]:
    """Those that a person would miss if they scrolled away unread."""
    return [p for p in passages if p.kind not in (*_BOOKKEEPING, *_HEADINGS, "own")]


def trimmed(passages: Sequence[Passage], room: int) -> list[Passage]:
    """What fits in so many rows. Bookkeeping is left out first, and the oldest before the rest."""
    excess, kept = len(rows(passages)) - room, dict(enumerate(passages))
    for at in sorted(kept, key=lambda at: bool(news([passages[at]]))):
        if excess > 0:
            excess -= len(kept.pop(at).rows)
    return list(kept.values())


def heading(looks: Looks, match: Match) -> Block:
    screen = looks.screen
    seats = ", ".join(
        name if who == HUMAN and name != seat_name(seat) else f"{name}: {who}"
        for seat, (name, who) in enumerate(zip(match.names, match.seats, strict=True))
    )
    lines = [screen.text(match.game.title, "bold"), looks.with_names(seats)]
    changed = [o for o in match.game.rules.options.values() if o.value != o.default]
    if changed:
        settings = ", ".join(f"{option.name} = {setting(option.value)}" for option in changed)
        lines.append(screen.text(f"Options: {settings}"))
    if about := match.game.glossary.about:
        lines += [Text(), screen.text(about), Text()]
    return [row for line in lines for row in screen.prose(line)]
