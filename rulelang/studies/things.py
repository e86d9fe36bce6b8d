"""The pieces and actions of a game, numbered as a study counts them, and who plays against whom."""

from __future__ import annotations

from rulelang.model.types import Design
from rulelang.play.game import Game
from rulelang.runtime.tabletop import NOTHING
from rulelang.studies.stakes import is_for_score


def actions_of(game: Game) -> list[str]:
    """Those that can be offered. As things, they are numbered after the designs."""
    asked = (info for info in game.program.questions if not info.question.is_choice)
    offers = sorted((o for info in asked for o in info.offers if o.offer), key=lambda o: o.number)
    return list(dict.fromkeys(offer.name for offer in offers))


def things_of_offers(game: Game) -> list[int]:
    """NOTHING for declining, and for a choice that is no action."""
    actions, first = actions_of(game), len(game.rules.components.designs())
    found = [NOTHING] * len(game.program.offers)
    for info in game.program.questions:
        for offer in () if info.question.is_choice else info.offers:
            found[offer.number] = first + actions.index(offer.name) if offer.offer else NOTHING
    return found


def peers_of_things(game: Game) -> list[int]:
    """For each thing, the first of its widest kind. The actions are one kind."""
    designs = game.rules.components.designs()
    kinds = [design.kind.lineage()[1] for design in designs]
    first = {kind: number for number, kind in reversed(list(enumerate(kinds)))}
    return [first[kind] for kind in kinds] + [len(designs)] * len(actions_of(game))


def numbered_designs(game: Game) -> dict[int, Design]:
    """Those that are in the box and are not dice."""
    designs = enumerate(game.rules.components.designs())
    return {number: d for number, d in designs if d.pieces and not d.kind.faces}


def holders_of_zones(game: Game) -> list[int]:
    """For each zone, the seats whose own it is."""
    components = game.rules.components
    holders = [components.owners("square", square) for square in range(components.supply)]
    return holders + [
        components.owners(family.per, holder)
        for family in components.families
        for holder in family.holders
    ]


def rivals_of_seats(game: Game) -> list[int]:
    """For each seat, the seats that it plays against. Nobody has any in a game for one side."""
    everyone = 0 if game.cooperative or is_for_score(game) else (1 << game.players) - 1
    return [everyone & ~game.rules.components.side_mask(seat) for seat in range(game.players)]
