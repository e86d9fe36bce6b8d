"""What a game is made of: as data for `--json`, and as text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulelang.check.checker import check
from rulelang.limits import Limits
from rulelang.link.files import Files, bundled_games, path_of
from rulelang.link.linker import link
from rulelang.link.namespaces import Symbol
from rulelang.model.components import Holder
from rulelang.model.rules import Option, Rules
from rulelang.model.types import PieceKind
from rulelang.play.game import Game
from rulelang.problems import listing
from rulelang.terminal.layout import beside, padded
from rulelang.terminal.screen import Screen
from rulelang.terminal.story import setting

Data = dict[str, Any]
_NAMED = {
    "actions": "action",
    "steps": "to",
    "definitions": "define",
    "rules": "rule",
    "endings": "ending",
}
_WIDEST_NAME = 24


def entry(name: str) -> Data:
    """A bundled game, in brief."""
    file, limits = bundled_games()[name], Limits()
    rules = check(link(file, Files(limits), limits), None, {})
    return {"name": name, **_basics(rules), "file": str(path_of(file))}


def _basics(rules: Rules) -> Data:
    counts = rules.player_counts
    return {
        "title": rules.title,
        "players": {"min": counts[0], "max": counts[-1], "default": rules.default_players},
        "cooperative": rules.components.cooperative,
        "teams": rules.components.teams,
    }


def description(game: Game) -> Data:
    rules, recipe, components = game.rules, game.recipe, game.rules.components
    linked = link(recipe.name, Files(recipe.limits, recipe.texts, only=True), recipe.limits)
    return {
        **_basics(rules),
        "file": str(path_of(recipe.name)),
        "seats": game.players,
        "options": {name: _option(option) for name, option in rules.options.items()},
        "boards": [
            {"name": b.name, "shape": b.shape, "width": b.width, "height": b.height}
            | {"squares": len(b.squares)}
            for b in components.boards
        ],
        "pieces": [
            {
                "kind": kind.name,
                "count": sum(len(design.pieces) for design in kind.designs),
                "sides": len(kind.faces) or None,
                "designs": {design.name: len(design.pieces) for design in kind.designs},
            }
            for kind in components.any_piece.family()
            if kind.designs
        ],
        "zones": [
            {"name": f.name, "per": _per(f.per), "sight": "screened" if f.screened else f.sight}
            for f in components.families[2:]
        ],
        "trackers": [{"name": t.name, "per": _per(t.per)} for t in components.trackers],
        **{
            key: [_named(s) for s in linked.declared(word) if _is_shown(s)]
            for key, word in _NAMED.items()
        },
    }


def _option(option: Option) -> Data:
    choices = option.choices
    return {"value": option.value, "default": option.default, "help": option.help} | (
        {"min": choices[0], "max": choices[-1]}
        if isinstance(choices, range)
        else {"choices": list(choices)}
    )


def _per(holder: Holder) -> str:
    return holder.name if isinstance(holder, PieceKind) else holder


def _is_shown(symbol: Symbol) -> bool:
    """A library's own steps and definitions are on its reference page."""
    return symbol.word not in ("to", "define") or not symbol.span.source.in_library


def _named(symbol: Symbol) -> Data:
    span = symbol.span
    return {
        "name": symbol.name.text,
        "file": span.source.name,
        "line": span.line,
        "text": span.line_text[span.column - 1 + span.length :].strip().removesuffix(":"),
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
        "Zones": [(z["name"], ", ".join([z["sight"], *_each(z)])) for z in game["zones"]],
        "Trackers": [(t["name"], "".join(_each(t))) for t in game["trackers"]],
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
    for key in ("steps", "definitions"):
        if game[key]:
            screen.say()
            screen.say(key.capitalize(), "bold")
            screen.show(screen.wrapped(screen.text(", ".join(r["name"] for r in game[key])), 2))


def _option_text(option: Data) -> str:
    if "choices" in option:
        choices = listing(map(setting, option["choices"]), "or")
    else:
        choices = f"{option['min']} to {option['max']}"
    return f"{setting(option['value'])} ({choices}). {option['help']}"


def _board_text(board: Data) -> str:
    size = board["squares"] if board["shape"] == "spaces" else "{width} by {height}".format(**board)
    return f"{size} {board['shape']}"


def _kind_text(kind: Data) -> str:
    if kind["sides"]:
        return f"{kind['count']}, with {kind['sides']} sides"
    names = [name + f" ({n})" * (n != 1) for name, n in kind["designs"].items()]
    return f"{kind['count']}: {listing(names, most=20)}" if len(names) > 1 else str(kind["count"])


def _each(thing: Data) -> list[str]:
    return [] if thing["per"] == "game" else [f"for each {thing['per']}"]
