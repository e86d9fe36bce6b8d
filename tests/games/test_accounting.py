"""Random games of Dragonrealm end well, with every piece accounted for at each decision."""

import pytest

from rulelang.play.engines import check_status, machine_for
from rulelang.play.playouts import PLAYOUTS
from rulelang.play.state import State
from rulelang.runtime.ir import DRAW, PLAY, WAITING
from rulelang.runtime.primitives.chance import bot_seed_for
from tests.games.onlooker import EVERY_TABLE, loaded
from tests.profile import size

HOMES = {
    "AdventurerCard": ("deck", "discards", "market", "played", "hand", "passing"),
    "GoblinCard": ("deck", "discards", "box"),
    "Rockslide": ("deck", "discards"),
    "Location": ("row", "locations", "won", "box"),
    "Enhancement": ("enhancement_deck", "kept", "revealed", "declared", "box"),
    "Adventurer": ("reserve", "academy_or_alley", "party"),
    "Goblin": ("supply", "party"),
    "Die": ("supply", "dice"),
}
DURING_SETUP = ("supply", "undealt")


class Auditor:
    def __init__(self, game, table):
        self.table, self.players = table, game.players
        components = game.rules.components
        self.families = {family.name: family for family in components.families}
        self.kinds = [design.kind.name for design in components.pieces]
        self.everything = list(range(len(self.kinds)))
        self.homes = {(k, zone) for k, names in HOMES.items() for zone in self.zones(names)}
        self.early_homes = self.homes | {(k, z) for k in HOMES for z in self.zones(DURING_SETUP)}
        self.adventurers = [n for n, kind in enumerate(self.kinds) if kind == "Adventurer"]
        self.owners = sorted([*range(game.players)] * 8)
        assert [self.kinds.count(kind) for kind in HOMES] == [
            60,
            6,
            2,
            20,
            16,
            8 * self.players,
            6,
            12,
        ]

    def zones(self, names):
        return [zone for name in names for zone in self.families[name].zones]

    def audit(self):
        t, count = self.table, len(self.kinds)
        identity, below, zone_of = t.identity.tolist(), t.below.tolist(), t.zone_of.tolist()
        contents, found = [], []
        for zone, piece in enumerate(t.top.tolist()):
            contents.append(pieces := [])
            while piece >= 0 and zone_of[piece] == zone:
                pieces.append(piece)
                piece = below[piece]
            found += pieces
        assert sorted(found) == sorted(identity[:count]) == self.everything
        kinds = [self.kinds[n] for n in identity[:count]]
        assert (self.homes if t.turns[0] else self.early_homes).issuperset(
            zip(kinds, zone_of, strict=False)
        )
        assert sorted(t.owner[n] for n in self.adventurers) == self.owners
        for seat, zone in enumerate(self.families["reserve"].zones):
            assert all(t.owner[n] == seat for n in contents[zone])
        party, row = self.families["party"], contents[self.families["row"].first]
        assert all(
            n in row for n, zone in zip(party.holders, party.zones, strict=True) if contents[zone]
        )
        if t.turns[0]:
            boxed = [kinds[n] for n in contents[self.families["box"].first]]
            assert boxed.count("GoblinCard") == (2 if self.players == 4 else 0)


@pytest.mark.parametrize(("players", "side"), size([(4, "alley")], EVERY_TABLE))
def test_nothing_is_lost_doubled_or_misplaced(players, side):
    game = loaded("realm", players, side=side)
    machine = machine_for(game, PLAYOUTS, size("interpreter", "native"))
    t, auditor = machine.table, Auditor(game, machine.table)
    for seed in range(size(1, 200)):
        machine.load(machine.first_state)
        t.generator[0], t.bot_seed[0] = seed, bot_seed_for(seed)
        while check_status(machine, t.run(PLAY)) == WAITING:
            auditor.audit()
            check_status(machine, t.run(DRAW))
        auditor.audit()
        assert State(game, machine.state()).result.ending == "dragon_scored"
