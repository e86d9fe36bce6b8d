"""The story and the result, as lines for the screen."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rich.text import Text

from rulelang.play.narration import Line
from rulelang.play.records import Match
from rulelang.play.state import State
from rulelang.problems import listing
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


def outcome(looks: Looks, state: State) -> Block:
    result, game = state.result, state.game
    assert result
    winners = listing((f"Seat {seat}" for seat in result.winners), most=game.players)
    if result.ending == "unfinished":
        verdict = "Nobody wins: the game reached the turn limit."
    elif game.cooperative and not result.tie:
        verdict = "Everyone wins!" if result.winners else "Everyone loses."
    elif result.winners:
        verdict = f"{winners} {'wins' if len(result.winners) == 1 else 'win'}!"
    else:
        verdict = "It is a tie." if result.tie else "Nobody wins."
    turns = f"{result.turns} turn{'' if result.turns == 1 else 's'}"
    lines = [
        with_seats(looks, verdict, "bold"),
        looks.screen.text(f"Ending: {result.ending.replace('_', ' ')}, after {turns}."),
    ]
    plain_wins = [int(seat in result.winners) for seat in range(1, game.players + 1)]
    if result.scores != plain_wins:
        scores = (f"Seat {seat} has {score}" for seat, score in enumerate(result.scores, 1))
        lines.append(with_seats(looks, f"Scores: {', '.join(scores)}."))
    return [row for line in lines for row in looks.screen.prose(line)]


def heading(looks: Looks, match: Match) -> Block:
    seats = ", ".join(f"Seat {seat}: {name}" for seat, name in enumerate(match.seats, 1))
    lines = [looks.screen.text(match.game.title, "bold"), with_seats(looks, seats)]
    changed = [o for o in match.game.rules.options.values() if o.value != o.default]
    if changed:
        settings = ", ".join(f"{option.name} = {setting(option.value)}" for option in changed)
        lines.append(looks.screen.text(f"Options: {settings}"))
    return [row for line in lines for row in looks.screen.prose(line)]


def setting(value: int | bool | str) -> str:
    """An option's value as it is written."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
