"""Whether a default study names a planted piece, and no piece where all are alike.

Usage: python benchmarks/outliers.py [--seed N] [--studies N]
[planted | fresh | alike | as-they-are | NAME]
"""

from __future__ import annotations

import contextlib
from pathlib import Path

import click
from hardware import hardware

import rulelang
from rulelang.studies import Arm, Study, findings, strength
from rulelang.workers import Processes, cores

_EXAMPLES = Path(__file__).parent.parent / "examples" / "games"
_FIRST_FINDINGS = 3
_NO_HELP = {"sneak": 0, "search": 0, "storm": 0}

PLANTED: dict[str, tuple[str, str, dict[str, object]]] = {
    "Snake Pit": ("realm", "Location", {"first": 30}),
    "Coin Purse": ("realm", "Enhancement", {"coins": 30}),
    "Hero's Banner": ("realm", "Enhancement", dict.fromkeys(_NO_HELP, 10)),
    "Troll Tavern": ("realm", "Location", dict.fromkeys(_NO_HELP, 99)),
    "Magic Castle": ("realm", "Location", {"first": 0, "second": 0, "stones": 0}),
    "Scribe": ("guild_town", "Guild", {"coins": 8}),
    "Villa": ("guild_town", "House", {"points": 30}),
    "Cottage": ("guild_town", "House", {"points": 12}),
    "Pie": ("picnic", "Dish", {"points": 20}),
    "Cake": ("picnic", "Dish", {"points": 0}),
}
"""The thresholds were chosen with these."""
FRESH: dict[str, tuple[str, str, dict[str, object]]] = {
    "Dragon Rock": ("realm", "Location", {"first": 60}),
    "Cave of Bats": ("realm", "Location", dict.fromkeys(_NO_HELP, 99)),
    "Witch's Cabin": ("realm", "Location", {"first": 0, "second": 0, "stones": 0}),
    "Golden Egg": ("realm", "Enhancement", {"coins": 25}),
    "War Drum": ("realm", "Enhancement", {"storm": 12}),
    "Palace": ("guild_town", "House", {"points": 0}),
    "Crown": ("guild_town", "Coin", {"pays": 9}),
    "brass key": ("curio_auction", "Curio", {"worth": 40}),
    "old atlas": ("curio_auction", "Curio", {"worth": -15}),
    "Apple": ("picnic", "Dish", {"points": 15}),
    "Lemonade": ("picnic", "Dish", {"points": 12}),
    "Sandwich": ("picnic", "Dish", {"points": -3}),
}

_DRAFT = """
game "Draft"
players 2 to 4, default 3
piece Gem:
    | name | copies = {copies} | worth = 2 |
{rows}
zone bag: face down, holds Gem
zone stall: face up, holds Gem
zone hoard for each player: face up, holds Gem
die bonus: 1 to 6
track points for each player: 0
setup:
    move all Gem from supply to bag
    shuffle bag
    move 3 from bag to stall
turn:
    player takes take
action take(gem in stall):
    move gem to player.hoard
    roll bonus
    add gem.worth + bonus.face to player.points
    move up to 1 from bag to stall
ending full when turn_number is 3 * count(players): highest points wins, ties share
"""


def variant(game: str, kind: str, rows: dict[str, dict[str, object]]) -> str:
    base = game if game == "realm" else (_EXAMPLES / f"{game}.rules").as_posix()
    table = [["name", *next(iter(rows.values()))], *([n, *r.values()] for n, r in rows.items())]
    lines = "".join(f"    | {' | '.join(map(str, row))} |\n" for row in table)
    return f'variant "Planted" of "{base}"\nchange {kind}:\n{lines}'


def draft(designs: int, copies: int) -> str:
    rows = "\n".join(f"    | gem {number} | | |" for number in range(designs))
    return _DRAFT.format(copies=copies, rows=rows)


def alike() -> dict[str, tuple[str, str]]:
    """Each game, with the kind whose pieces are alike."""
    realm = rulelang.load("realm").rules.components.designs()
    plain = dict.fromkeys(("sneak", "search", "storm"), 1) | {"level": 1, "use": "lasting"}
    plain |= dict.fromkeys(("dice", "coins", "stones"), 0)
    rows = {design.name: plain for design in realm if design.kind.name == "Enhancement"}
    rules = "remove wings_of_speed\nreplace action roll_again(die in dice):\n"
    rules += '    require never: no else "Not here."\n    roll die\n'
    return {
        "4 gems": (draft(4, 6), "Gem"),
        "30 gems": (draft(30, 1), "Gem"),
        "enhancements": (variant("realm", "Enhancement", rows) + rules, "Enhancement"),
    }


def study(text: str, seed: int) -> dict:
    game = rulelang.load("planted.rules", text=text)
    with contextlib.closing(Processes(cores())) as crew:
        return Study([Arm.of(game)], 1000, seed, crew=crew).run()


def named(data: dict) -> list[tuple[str, str]]:
    kinds = data["details"]["strengths"]
    return [(kind["kind"], row["name"]) for kind, row in strength.outliers(kinds)]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1)
@click.option("--seed", default=1)
@click.option("--studies", default=20, help="Of each game whose pieces are alike.")
def main(parts: tuple[str, ...], seed: int, studies: int) -> None:
    print(hardware())
    for name, (game, kind, cells) in (PLANTED | FRESH).items():
        if not parts or {"planted" if name in PLANTED else "fresh", name, game} & set(parts):
            data = study(variant(game, kind, {name: cells}), seed)
            first = [each.headline for each in findings.of_study(data)][:_FIRST_FINDINGS]
            said = next(
                (headline for headline in first if name.lower() in headline.lower()), "NOT NAMED"
            )
            others = [other for _, other in named(data) if other != name]
            print(f"{game}, {name}, {cells}: {said} Others named: {others}", flush=True)
    for label, (text, kind) in alike().items() if not parts or "alike" in parts else ():
        found = [named(study(text, seed + number)) for number in range(studies)]
        wrong = sum(any(each == kind for each, _ in pieces) for pieces in found)
        print(f"{label}, all alike: {wrong} of {studies} studies name one", flush=True)
    for game in ("realm", "guild_town", "picnic") if not parts or "as-they-are" in parts else ():
        text = variant(game, "", {"": {}}).partition("change")[0]
        print(f"{game} as it is names: {named(study(text, seed))}", flush=True)


if __name__ == "__main__":
    main()
