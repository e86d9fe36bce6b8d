"""What a game is made of, as data that is ready for JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulelang.check.checker import check
from rulelang.limits import Limits
from rulelang.link.files import Files, bundled_games, path_of
from rulelang.link.linker import Linked, link
from rulelang.link.namespaces import Symbol
from rulelang.model.components import Holder, Tracker, ZoneFamily
from rulelang.model.rules import Option, Rules
from rulelang.model.types import PieceKind
from rulelang.play.game import Game
from rulelang.syntax.tree import Require

Data = dict[str, Any]
_NAMED = {
    "actions": "action",
    "steps": "to",
    "definitions": "define",
    "rules": "rule",
    "endings": "ending",
}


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


def _kept(thing: ZoneFamily | Tracker) -> Data:
    """One that is `for each` value stands for them all."""
    series = thing.one_of.series if thing.one_of else None
    return {
        "name": (series or thing).name,
        "per": _per(thing.per),
        "sight": "screened" if thing.screened else thing.sight,
    } | ({"and_per": series.key.name} if series else {})


def description(game: Game) -> Data:
    rules, recipe, components = game.rules, game.recipe, game.rules.components
    linked = recipe.link()
    return {
        **_basics(rules),
        "file": str(path_of(recipe.name)),
        "seats": game.players,
        "options": {name: _option(option) for name, option in rules.options.items()},
        "boards": [
            {"name": b.name, "shape": b.shape, "width": b.width, "height": b.height}
            | {"squares": len(b.squares)}
            for b in components.boards
            if not b.host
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
            _kept(family) | {"mixed": family.mixed}
            for family in components.families[2:]
            if not (family.one_of and family.one_of.key)
        ],
        "trackers": [_kept(t) for t in components.trackers if not (t.one_of and t.one_of.key)],
        **{
            key: [_named(s) for s in linked.declared(word) if _is_shown(s)]
            for key, word in _NAMED.items()
        },
        "requirements": list(dict.fromkeys(_requirements(linked))),
        "attach": [
            _attachment(symbol, rules)
            for symbol in linked.declared("phase", "action", "to", "define")
            if _is_shown(symbol)
        ],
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


def _attachment(symbol: Symbol, rules: Rules) -> Data:
    """Where a special rule can attach, and the names that it may borrow there."""
    return {
        "name": symbol.name.text,
        "timings": ["instead of"] if symbol.word == "define" else ["before", "after", "instead of"],
        "parameters": [name.text for name in symbol.declaration.parameter_names],
        "nearby": rules.lendable.get(symbol.span, []),
    }


def _requirements(linked: Linked) -> Iterator[str]:
    for symbol in linked.declared("action", "rule"):
        yield from (line.name.text for line in symbol.declaration.body if isinstance(line, Require))
