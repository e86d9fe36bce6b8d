"""Make sense of what a watcher counted: real choices, what went unused, what goes with winning."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

from rulelang.model.terms import Point
from rulelang.model.types import Design
from rulelang.play.game import Game
from rulelang.runtime.tabletop import NOTHING
from rulelang.studies import house_rules, things
from rulelang.studies.house_rules import BRANCHES
from rulelang.studies.intervals import FEWEST_FOR_A_VERDICT, share_interval, threshold
from rulelang.studies.naming import switched_off
from rulelang.studies.strength import strengths
from rulelang.studies.tally import Tally


def usage(traced: Game, tally: Tally) -> dict[str, Any]:
    actions = Counter[str]()
    for offer, thing in zip(traced.program.offers, things.things_of_offers(traced), strict=True):
        if thing != NOTHING:
            actions[offer.name] += tally.details["taken", offer.number]
    idle = _idle_points(traced, tally)
    branches = {f"{p.span.source.name}:{p.span.line}": p for p in idle if p.label in BRANCHES}
    visits = {point: tally.details["visits", n] for point, n in traced.program.points.items()}
    return {
        "games": tally.games,
        "real_choice_share": (
            tally.details["choice_turns", 0] / tally.turns.total if tally.turns.total else None
        ),
        "actions": dict(actions.most_common()),
        "never_used": {
            "actions": [name for name, count in actions.items() if not count],
            "rules": list(dict.fromkeys(p.label[5:] for p in idle if p.label.startswith("rule "))),
            "branches": [*branches],
            "pieces": [design.name for design in _unused_designs(traced, tally)],
        },
        "branch_texts": {place: house_rules.first_line(p.span) for place, p in branches.items()},
        "house_rules": house_rules.counts(traced, visits, actions),
        "switched_off": switched_off(traced),
        "pieces": _going_with_winning(traced, tally),
        "strengths": strengths(traced, tally),
    }


def _idle_points(traced: Game, tally: Tally) -> list[Point]:
    numbers = traced.program.points
    idle = [
        point
        for point in traced.rules.points.values()
        if not point.span.source.in_library
        and not tally.details["visits", numbers.get(point)]
        # A branch that the options rule out was never meant to be reached.
        and (point in numbers or point.label not in BRANCHES)
        and not _in_scenario(point)
    ]
    return sorted(idle, key=lambda point: (point.span.source.name, point.span.line))


def _in_scenario(point: Point) -> bool:
    above = reversed(point.span.source.lines[: point.span.line])
    return next((line for line in above if line[:1].isalpha()), "").startswith("scenario ")


def _unused_designs(game: Game, tally: Tally) -> list[Design]:
    designs, counts = things.numbered_designs(game).items(), tally.details
    played = {design.kind for number, design in designs if counts["used", number]}
    # Where no piece of a kind is ever played, as with a poker hand, holding one is its use.
    return [d for n, d in designs if not counts["used" if d.kind in played else "seen", n]]


def _going_with_winning(game: Game, tally: Tally) -> list[dict[str, Any]]:
    """How often seats that played a piece or ended with it won, and how often they usually do."""
    # With dealt sides, a seat wins by its role, which would pass for the strongest of cards.
    if game.rules.side or (game.players > 1 and game.cooperative):
        return []
    sound = max(1, tally.turns.count)
    usual = [tally.wins(seat + 1) / sound for seat in range(game.players)]
    designs = [pair for pair in things.numbered_designs(game).items() if pair[1].kind.designs[1:]]
    found = []
    for number, design in designs:
        cells = [number * game.players + seat for seat in range(game.players)]
        counts = [tally.details["had", cell] for cell in cells]
        had, won = sum(counts), sum(tally.details["won_with", cell] for cell in cells)
        expected = sum(n * share for n, share in zip(counts, usual, strict=True))
        noise = math.sqrt(sum(n * p * (1 - p) for n, p in zip(counts, usual, strict=True)))
        # Team mates win together, so they are not separate evidence.
        teams = game.rules.components.teams
        noise *= math.sqrt(game.players // teams if teams else 1)
        if had >= FEWEST_FOR_A_VERDICT and noise:
            found.append(
                {
                    "name": design.name,
                    "kind": design.kind.name,
                    "times": had,
                    "win_share": won / had,
                    "interval": share_interval(won, had),
                    "usual_share": expected / had,
                    "real": abs(won - expected) > threshold(len(designs)) * noise,
                }
            )
    return sorted(found, key=lambda piece: float(piece["usual_share"] - piece["win_share"]))
