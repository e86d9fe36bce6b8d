"""Draw what a game is made of, and the list of bundled games."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.problems import listing
from rulelang.shell import setting
from rulelang.terminal.layout import beside, padded, phrases
from rulelang.terminal.screen import Screen
from rulelang.tools.description import Data

_WIDEST_NAME = 24
_ATTACHING = {
    "Where a rule can attach, with the names that it may borrow": 3,
    "Definitions, to use, to `replace`, or to `give` another value `instead of`": 1,
}


def _players(game: Data) -> str:
    low, high = game["players"]["min"], game["players"]["max"]
    words = f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"
    teams = f", in {game['teams']} teams" if game["teams"] else ""
    return words + teams + (", cooperative" if game["cooperative"] else "")


def catalogue(screen: Screen, games: Sequence[Data]) -> None:
    names = [screen.text(game["name"], "bold") for game in games]
    titles = [screen.text(game["title"]) for game in games]
    screen.show(beside([names, titles, [screen.text(_players(game)) for game in games]], 3))
    screen.say()
    screen.say("Play one with `rulelang run NAME`; `rulelang describe NAME` says more.", "dim")


def show_description(screen: Screen, game: Data) -> None:
    screen.say(f"{game['title']}: {_players(game)}", "bold")
    screen.show([screen.text(f"Described for {game['seats']}, from {game['file']}", "dim")])
    sections = {
        "Options": [(name, _option_text(option)) for name, option in game["options"].items()],
        "Boards": [(board["name"], _board_text(board)) for board in game["boards"]],
        "Pieces": [(kind["kind"], _kind_text(kind)) for kind in game["pieces"]],
        "Zones": [(z["name"], _zone_text(z)) for z in game["zones"]],
        "Trackers": [(t["name"], _tracker_text(t)) for t in game["trackers"]],
        "Actions": [(rule["name"], rule["text"]) for rule in game["actions"]],
        "Special rules": [(rule["name"], rule["text"]) for rule in game["rules"]],
        "Endings": [(rule["name"], rule["text"].lstrip(": ")) for rule in game["endings"]],
    }
    for title, rows in sections.items():
        if rows:
            screen.say()
            screen.say(title, "bold")
        width = min(max((len(name) for name, _ in rows), default=0), _WIDEST_NAME)
        for name, text in rows:
            label = padded(screen.text(f"  {name}"), width + 2)
            rest = screen.wrapped(screen.text(text), width=screen.width - label.cell_len - 2)
            screen.show(beside([[label], rest], 2))
    lists = {
        title: [_form(place) for place in game["attach"] if len(place["timings"]) == timings]
        for title, timings in _ATTACHING.items()
    }
    for title, forms in (lists | {"Requirements, to `waive`": game["requirements"]}).items():
        if forms:
            screen.say()
            screen.say(title, "bold")
            lines = phrases(screen, [screen.text(form) for form in forms], screen.width - 2, 2)
            screen.show(screen.text("  ") + line for line in lines)


def _form(place: Data) -> str:
    names = ", ".join([*place["parameters"], *place["nearby"]])
    return f"{place['name']}({names})" if names else str(place["name"])


def _option_text(option: Data) -> str:
    if "choices" in option:
        choices = listing(map(setting, option["choices"]), "or")
    else:
        choices = f"{option['min']} to {option['max']}"
    return f"{setting(option['value'])} ({choices}). {option['help']}"


def _board_text(board: Data) -> str:
    if board["shape"] == "hexes" and board["squares"] < board["width"] * board["height"]:
        return f"{board['squares']} hexes, {board['width']} across"
    is_grid = board["shape"] in ("squares", "hexes")
    size = "{width} by {height}".format(**board) if is_grid else board["squares"]
    return f"{size} {board['shape']}"


def _kind_text(kind: Data) -> str:
    if kind["sides"]:
        return f"{kind['count']}, with {kind['sides']} sides"
    names = [name + f" ({n})" * (n != 1) for name, n in kind["designs"].items()]
    return f"{kind['count']}: {listing(names, most=20)}" if len(names) > 1 else str(kind["count"])


def _zone_text(zone: Data) -> str:
    return ", ".join(["mixed" if zone["mixed"] else zone["sight"], *_each(zone)])


def _tracker_text(tracker: Data) -> str:
    sight = {"face up": [], "face down": ["hidden"]}.get(tracker["sight"], [tracker["sight"]])
    return ", ".join([*sight, *_each(tracker)])


def _each(thing: Data) -> list[str]:
    pers = (thing["per"], thing.get("and_per", "game"))
    return [f"for each {per}" for per in pers if per != "game"]
