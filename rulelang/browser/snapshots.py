"""All that a page is sent. Whatever concerns the game comes from one seat's view and story."""

from __future__ import annotations

from collections import deque
from typing import Any

from rulelang import bots
from rulelang.browser.table import LINK, Table
from rulelang.play import appearance
from rulelang.play.game import Game
from rulelang.play.moves import Move
from rulelang.play.words import capital, spoken
from rulelang.problems import RulesError
from rulelang.session.session import Device, Session
from rulelang.session.verdict import verdict

Data = dict[str, Any]
_LONGEST_STORY = 50_000
_FAULT_FOR_GUESTS = "The rules ran into a fault. The host can see where."


def snapshot(table: Table, visitor: Device) -> Data:
    data: Data = {"stamp": table.stamp, "host": None, "game": None}
    if visitor.is_host:
        data["host"] = _for_host(table)
    if table.session:
        data["game"] = _game(table, table.session, visitor)
    return data


def whole_story(session: Session, visitor: Device) -> list[Data]:
    seat = session.sight(visitor).seat
    lines = (line for state in session.match.states for line in state.story(seat))
    return [line._asdict() for line in deque(lines, _LONGEST_STORY)]


def move_data(move: Move) -> Data:
    return {
        "text": move.text,
        "action": move.action,
        "keys": [argument.keys for argument in move.arguments],
        "parts": [argument.parts for argument in move.arguments],
    }


def _game(table: Table, session: Session, visitor: Device) -> Data:
    match, state, fault = session.match, session.match.state, table.fault
    seat, holder, hand_over = session.sight(visitor)
    view = state.view(seat)
    automatic = table.needs_no_person()
    try:
        moves = [] if automatic or seat != state.seat else [*map(move_data, state.moves())]
    except RulesError as error:
        moves, fault = [], str(error)
    undo, words = session.undo_point(visitor._replace(holder=holder)), verdict(state)
    linked = table.keeper.notes.seat_keys.values()
    return {
        "moment": table.moment,
        "view": view,
        "moves": moves,
        "story": [line._asdict() for line in session.latest(seat)],
        "hand_over": hand_over,
        "holder": holder,
        "verdict": words and words._asdict(),
        "automatic": automatic,
        "seats": [LINK if n in linked else who for n, who in enumerate(match.seats, 1)],
        "mine": visitor.seats,
        "scored": bool(match.game.rules.score),
        "advice": match.game.advice,
        "undo": undo and {"discloses": undo.discloses},
        "news": table.news,
        "fault": fault and (fault if visitor.is_host else _FAULT_FOR_GUESTS),
    }


def _for_host(table: Table) -> Data:
    game, presets = table.rule_file.game, table.presets
    playing = table.session.match.game if table.session else None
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
