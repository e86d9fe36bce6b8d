"""All that a page is sent. Whatever concerns the game comes from one seat's view and story."""

from __future__ import annotations

from typing import Any

from rulelang import bots
from rulelang.browser.table import LINK, Table, Visitor
from rulelang.play import appearance
from rulelang.play.game import Game
from rulelang.play.moves import Move
from rulelang.play.records import Match
from rulelang.play.words import capital, spoken
from rulelang.problems import RulesError

Data = dict[str, Any]
_LATEST_LINES = 60
_FAULT_FOR_GUESTS = "The rules ran into a fault. The host can see where."


def snapshot(table: Table, visitor: Visitor, at_screen: int | None) -> Data:
    """`at_screen` is the seat that the page says is looking at it."""
    data: Data = {"stamp": table.stamp, "host": None, "game": None}
    if visitor.is_host:
        data["host"] = _for_host(table)
    if table.match:
        data["game"] = _game(table, table.match, visitor, at_screen)
    return data


def whole_story(table: Table, visitor: Visitor, at_screen: int | None) -> list[Data]:
    match = table.playing()
    seat, _ = _viewer(match, visitor, at_screen)
    return [line._asdict() for line in match.story(seat)]


def move_data(move: Move) -> Data:
    return {
        "text": move.text,
        "action": move.action,
        "keys": [argument.keys for argument in move.arguments],
        "parts": [argument.parts for argument in move.arguments],
    }


def _viewer(match: Match, visitor: Visitor, at_screen: int | None) -> tuple[int | None, int | None]:
    """Whose view to show, and to whom the screen must first be handed."""
    state, seats = match.state, visitor.seats
    if len(seats) == 1:
        return seats[0], None
    if state.seat in seats and state.seat != at_screen:
        return (None, state.seat) if _has_secrets(match, state.seat) else (state.seat, None)
    return at_screen if at_screen in seats and not state.over else None, None


def _has_secrets(match: Match, seat: int | None) -> bool:
    state, blank = match.state, {"seat": None, "question": None}
    if not state.game.rules.has_secrets and not any(
        tracker.screened for tracker in state.game.rules.components.trackers
    ):
        return False
    if state.view(seat) | blank != state.view(None):
        return True
    return _latest(match, seat) != _latest(match, None)


def _latest(match: Match, seat: int | None) -> list[Data]:
    lines: list[Data] = []
    for state in reversed(match.states):
        lines[:0] = (line._asdict() for line in state.story(seat))
        if len(lines) > _LATEST_LINES:
            break
    return lines[-_LATEST_LINES:]


def _game(table: Table, match: Match, visitor: Visitor, at_screen: int | None) -> Data:
    state, fault = match.state, table.fault
    seat, hand_over = _viewer(match, visitor, at_screen)
    view = state.view(seat)
    automatic = table.needs_no_person()
    try:
        moves = [] if automatic or seat != state.seat else [*map(move_data, state.moves())]
    except RulesError as error:
        moves, fault = [], str(error)
    keep, linked = table.undo_point(visitor), table.keeper.notes.seat_keys.values()
    return {
        "moment": table.moment,
        "view": view,
        "moves": moves,
        "story": _latest(match, seat),
        "hand_over": None if automatic else hand_over,
        "automatic": automatic,
        "seats": [LINK if n in linked else who for n, who in enumerate(match.seats, 1)],
        "mine": visitor.seats,
        "scored": bool(match.game.rules.score),
        "advice": match.game.advice,
        "undo": None if keep is None else {"discloses": match.disclosed_since(keep)},
        "news": table.news,
        "fault": fault and (fault if visitor.is_host else _FAULT_FOR_GUESTS),
    }


def _for_host(table: Table) -> Data:
    game, presets = table.rule_file.game, table.presets
    playing = table.match.game if table.match else None
    if playing and playing.recipe.name != game.recipe.name:
        playing = None
    counts, components = game.rules.player_counts, game.rules.components
    return {
        "title": game.title,
        "player_counts": list(counts),
        "players": presets.players if presets.players in counts else game.rules.default_players,
        "cooperative": game.cooperative,
        "seat_looks": [
            appearance.as_data(appearance.of_seat(components, seat)) for seat in range(counts[-1])
        ],
        "default_bot": bots.DEFAULT_BOT,
        "options": _options(game),
        "changed": _changed(playing) if playing else dict(presets.options),
        "edited": bool(playing and playing.recipe.texts != game.recipe.texts),
        "problems": table.rule_file.problems,
        "trouble": table.trouble,
        "links": {seat: key for key, seat in table.keeper.notes.seat_keys.items()},
    }


def _changed(game: Game) -> Data:
    """The options that were not left alone. The others follow the rule file as it is edited."""
    return {name: o.value for name, o in game.rules.options.items() if o.value != o.default}


def _options(game: Game) -> list[Data]:
    return [
        {
            "name": name,
            "label": capital(spoken(name)),
            "help": option.help,
            "default": option.default,
            **(
                {"least": option.choices.start, "most": option.choices.stop - 1}
                if isinstance(option.choices, range)
                else {"choices": option.choices}
            ),
        }
        for name, option in game.rules.options.items()
    ]
