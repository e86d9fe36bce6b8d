"""All that a page is sent. Whatever concerns the game comes from one seat's view and story."""

from __future__ import annotations

from collections import deque
from itertools import islice
from typing import Any

from rulelang.browser.table import LINK, Table, changed_options
from rulelang.play import appearance
from rulelang.play.game import Game
from rulelang.play.match import LONGEST_NAME
from rulelang.play.moments import Moment
from rulelang.play.moves import Move
from rulelang.play.narration import Line
from rulelang.play.words import capital, spoken
from rulelang.problems import RulesError
from rulelang.session.session import Device, Session
from rulelang.session.verdict import verdict

Data = dict[str, Any]
_LONGEST_STORY = 50_000
_MOST_EARLIER = 50
_FAULT_FOR_GUESTS = "The rules ran into a fault. The host can see where."


def snapshot(table: Table, visitor: Device, since: str | None = None) -> Data:
    """`since` names the position that the page last had. It is told the moments after that."""
    data: Data = {"stamp": table.stamp, "host": None, "game": None}
    data["compiling"] = table.is_compiling
    if visitor.is_host:
        data["host"] = _for_host(table)
    if table.session:
        data["game"] = _game(table, table.session, visitor, since)
    return data


def whole_story(session: Session, visitor: Device) -> list[Data]:
    seat = session.sight(visitor).seat
    lines = (line for state in session.match.states for line in state.story(seat))
    return [*map(_line_data, deque(lines, _LONGEST_STORY))]


def earlier_games(table: Table) -> list[Data]:
    games = []
    for path, played, record in islice(table.keeper.earlier(), _MOST_EARLIER):
        sitting = table.keeper.notes.sittings.get(path.name)
        games.append(
            {
                "name": path.name,
                "played": played,
                "title": sitting and sitting.title,
                "outcome": sitting and sitting.outcome,
                "players": len(record.seats),
                "names": record.names,
                "moves": len(record.entries),
            }
        )
    return games


def move_data(move: Move) -> Data:
    return {
        "text": move.text,
        "action": move.action,
        "keys": [argument.keys for argument in move.arguments],
        "parts": [argument.parts for argument in move.arguments],
    }


def _line_data(line: Line) -> Data:
    return line._asdict() | ({"private": True} if line.private else {})


def _moment_data(moment: Moment) -> Data:
    return moment._asdict() | {"lines": [*map(_line_data, moment.lines)]}


def _game(table: Table, session: Session, visitor: Device, since: str | None) -> Data:
    match, state, fault = session.match, session.match.state, table.fault
    seat, holder, hand_over = session.sight(visitor)
    view = state.view(seat)
    automatic = table.needs_no_person()
    try:
        moves = [] if automatic or seat != state.seat else [*map(move_data, state.moves())]
    except RulesError as error:
        moves, fault = [], str(error)
    undo, words = session.undo_point(visitor._replace(holder=holder)), verdict(state, visitor.seats)
    linked, seen = table.keeper.links, table.audience.states_at(since)
    moments = [] if seen is None or not table.presets.pace else session.moments(seat, seen)
    return {
        "moment": table.moment,
        "view": view,
        "moments": [*map(_moment_data, moments)],
        "about": match.game.glossary.about,
        "pace": table.presets.pace,
        "moves": moves,
        "story": [*map(_line_data, session.latest(seat))],
        "hand_over": hand_over,
        "holder": holder,
        "verdict": words and words._asdict(),
        "automatic": automatic,
        "seats": [LINK if n in linked else who for n, who in enumerate(match.seats, 1)],
        "names": match.names,
        "mine": visitor.seats,
        "scored": bool(match.game.rules.score),
        "advice": match.game.advice,
        "undo": undo and {"discloses": undo.discloses},
        "news": table.news,
        "fault": fault and (fault if visitor.is_host else _FAULT_FOR_GUESTS),
    }


def _for_host(table: Table) -> Data:
    game, presets = table.rule_file.game, table.presets
    playing = table.playing().match.game if table.plays_own_rules else None
    counts, components = game.rules.player_counts, game.rules.components
    return {
        "title": game.title,
        "about": game.glossary.about,
        "longest_name": LONGEST_NAME,
        "player_counts": list(counts),
        "players": presets.players if presets.players in counts else game.rules.default_players,
        "cooperative": game.cooperative,
        "seat_looks": [
            appearance.as_data(appearance.of_seat(components, seat)) for seat in range(counts[-1])
        ],
        "default_bot": presets.bot,
        "options": _options(game),
        "changed": changed_options(playing) if playing else dict(presets.options),
        "edited": bool(playing and _texts(playing) != _texts(game)),
        "problems": table.rule_file.problems,
        "trouble": table.trouble,
        "links": table.keeper.links,
        "has_earlier": bool(table.keeper.earlier_files()),
    }


def _texts(game: Game) -> list[str]:
    """Without the files' names, which depend on how the path was typed."""
    return sorted(game.recipe.texts.values())


def _options(game: Game) -> list[Data]:
    return [
        {
            "name": name,
            "label": capital(game.glossary.label(option.span) or spoken(name)),
            "help": game.glossary.help(option.span) or option.help,
            "default": option.default,
            **(
                {"least": option.choices.start, "most": option.choices.stop - 1}
                if isinstance(option.choices, range)
                else {"choices": option.choices}
            ),
        }
        for name, option in game.rules.options.items()
    ]
