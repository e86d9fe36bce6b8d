"""Dragonrealm in plain Python, from the rulebook. It imports nothing of the engine.

`play` is a generator: it yields (seat, legal moves) and is sent the move that was made. Dice,
shuffles and random picks come from `chance`. Cards are known by name, and piles list the top first.
"""

from collections import Counter, namedtuple
from itertools import combinations

Place = namedtuple("Place", "back spaces sneak search storm circle first second stones")
PLACES = {
    "Halfling Hideout": Place("blue", 8, 7, 6, 9, "sneak", 6, 5, 4),
    "Den of Wolves": Place("blue", 3, 6, 4, 6, None, 4, 2, 1),
    "Slimy Tunnels": Place("blue", 4, 6, 5, 8, "search", 4, 2, 2),
    "Witch's Cabin": Place("blue", 4, 7, 5, 8, "storm", 5, 2, 1),
    "Snake Pit": Place("blue", 3, 5, 5, 7, None, 3, 2, 2),
    "Crystal Mountain": Place("orange", 7, 8, 7, 10, "search", 8, 4, 3),
    "Cave of Bats": Place("orange", 4, 7, 6, 9, "storm", 6, 3, 2),
    "Enchanted Forest": Place("orange", 5, 8, 6, 10, "sneak", 6, 3, 3),
    "Ogres' Treehouse": Place("orange", 4, 8, 7, 9, None, 6, 4, 1),
    "Troll Tavern": Place("orange", 5, 9, 6, 10, "search", 7, 3, 2),
    "Fire Swamp": Place("purple", 4, 9, 7, 11, "sneak", 7, 4, 3),
    "Dungeon of Despair": Place("purple", 4, 9, 7, 11, "storm", 8, 4, 3),
    "Magic Castle": Place("purple", 5, 10, 8, 11, "search", 8, 5, 2),
    "Sunken Temple": Place("purple", 5, 9, 8, 12, "sneak", 7, 5, 4),
    "Haunted Mine": Place("purple", 6, 9, 7, 11, "storm", 9, 4, 2),
    "Dragon's Lair": Place("green", 6, 11, 9, 13, "storm", 12, 6, 5),
    "Dragon Rock": Place("green", 5, 11, 8, 12, "sneak", 10, 6, 4),
    "Dragon Gate": Place("green", 5, 10, 9, 13, "search", 11, 5, 4),
    "Dragon Island": Place("green", 6, 10, 8, 12, None, 10, 7, 5),
    "Dragon Ruins": Place("green", 5, 12, 9, 13, "sneak", 12, 5, 3),
}
Boon = namedtuple("Boon", "level use effect")
BOONS = {
    "Soft Slippers": Boon(1, "lasting", {"sneak": 1}),
    "Brass Lantern": Boon(1, "lasting", {"search": 1}),
    "War Drum": Boon(1, "lasting", {"storm": 1}),
    "Wings of Speed": Boon(1, "lasting", {"special": 1}),
    "Potion of Invisibility": Boon(1, "once", {"sneak": 4}),
    "Treasure Map": Boon(1, "once", {"search": 4}),
    "Fireball Spell": Boon(1, "once", {"storm": 4}),
    "Pet Chipmunk": Boon(1, "once", {"special": 1}),
    "Coin Purse": Boon(1, "end", {"coins": 2}),
    "Stone Amulet": Boon(1, "end", {"stones": 2}),
    "Shadow Cloak": Boon(2, "lasting", {"sneak": 2}),
    "Seeing Glass": Boon(2, "lasting", {"search": 2}),
    "Battering Ram": Boon(2, "lasting", {"storm": 2}),
    "Hero's Banner": Boon(2, "lasting", {"sneak": 1, "search": 1, "storm": 1}),
    "Lucky Socks": Boon(2, "lasting", {"special": 1}),
    "Golden Egg": Boon(2, "end", {"coins": 3, "stones": 1}),
}
CARDS = {
    f"{colour} {value}": (colour, value)
    for colour in ("red", "orange", "green", "blue", "purple")
    for value in range(1, 13)
}
GOBLIN_CARDS = ["Goblins! left", "Goblins! middle", "Goblins! right"] * 2
ROCKSLIDES = {"Rockslide! left": (2, +1), "Rockslide! right": (1, -1)}
GOBLINS = "goblins"
DONE = ("done",)


class GameOver(Exception):
    pass


def approaches(cards):
    colours, values = zip(*(CARDS[card] for card in cards), strict=True)
    if sorted(values) == list(range(min(values), min(values) + len(cards))):
        yield "sneak"
    if len(set(values)) == 1:
        yield "search"
    if len(set(colours)) == 1:
        yield "storm"


def picks(cards, *sizes):
    return [frozenset(some) for size in sizes for some in combinations(cards, size)]


def effect(boons, what):
    return sum(BOONS[boon].effect.get(what, 0) for boon in boons)


def is_dragon(name):
    return PLACES[name].back == "green"


def prizes(place, party):
    """What each of those present wins, the goblins included, and who came first."""
    counts = sorted(set(party.values()), reverse=True)
    first = [who for who in party if party[who] == counts[0]]
    won = dict.fromkeys(party, 1)
    if len(party) == 1 or len(first) > 1:
        return won | dict.fromkeys(first, (place.first + place.second) // len(first)), first
    second = [who for who in party if party[who] == counts[1]]
    return won | {first[0]: place.first} | dict.fromkeys(second, place.second // len(second)), first


class Player:
    def __init__(self, seat):
        self.seat = seat
        self.hand, self.kept, self.revealed, self.won = [], [], [], []
        self.supply, self.students, self.coins = 8, 0, 0

    @property
    def stones(self):
        on_places = sum(PLACES[name].stones for name in self.won)
        return on_places + effect(self.kept + self.revealed, "stones") + min(self.students, 3)

    @property
    def score(self):
        return self.coins + effect(self.kept + self.revealed, "coins")


class Realm:
    def __init__(self, chance, players, side):
        self.chance, self.side = chance, side
        self.players = [Player(seat) for seat in range(1, players + 1)]
        self.active = self.players[0]
        self.row, self.locations, self.parties = [], [], {}
        self.deck, self.discards, self.market, self.shop = [], [], [], []
        self.played, self.declared, self.dice = [], [], []
        self.goblins, self.turns = 6, 0
        self.payouts = []
        """Every change to anyone's coins, as (seat, amount)."""
        self.winners = None
        self.seen = Counter()
        """How often the rarer rules came up."""

    def play(self):
        yield from self.set_up()
        try:
            while True:
                self.active = self.players[self.turns % len(self.players)]
                self.turns += 1
                yield from self.turn(self.active)
        except GameOver:
            best = max((p.score, p.stones) for p in self.players)
            self.winners = [p.seat for p in self.players if (p.score, p.stones) == best]

    def from_active(self):
        return self.players[self.active.seat - 1 :] + self.players[: self.active.seat - 1]

    def pay(self, player, amount):
        player.coins += amount
        if amount:
            self.payouts.append((player.seat, amount))

    # Setting up

    def set_up(self):
        self.stack_locations()
        yield from self.deal_enhancements()
        left_out = Counter(name for name in self.chance.picked("box") if name in GOBLIN_CARDS)
        assert left_out.total() == (2 if len(self.players) == 4 else 0)
        goblins = (Counter(GOBLIN_CARDS) - left_out).elements()
        self.deck = self.chance.shuffle([*CARDS, *goblins, *ROCKSLIDES])
        for destination, number in [*((p.hand, 5) for p in self.players), (self.market, 2)]:
            while len(destination) < number:
                if self.deck[0] in CARDS:
                    destination.append(self.deck.pop(0))
                else:
                    self.deck = self.chance.shuffle(self.deck)

    def stack_locations(self):
        backs = ["green", "purple", "orange", "blue", "purple", "orange", "blue"]
        stack = self.chance.picked("locations")
        if len(self.players) == 2:
            backs.pop()
            assert not {"Halfling Hideout", "Crystal Mountain"} & set(stack)
        assert [PLACES[name].back for name in stack] == backs
        self.locations = stack[::-1]
        self.row = [self.locations.pop(0) for _ in range(3)]
        self.parties = {name: Counter() for name in stack}

    def deal_enhancements(self):
        deck = self.chance.shuffle(list(BOONS))
        for p in self.players:
            p.kept, deck = deck[:3], deck[3:]
        choices = []
        for p in self.players:
            level = {n: [boon for boon in p.kept if BOONS[boon].level == n] for n in (1, 2)}
            legal = {("keep", cards) for cards in picks(level[1], 2) + picks(level[2], 1)}
            choices.append((yield p.seat, legal)[1])
        # The rules leave open in which order one player's cards go under the deck.
        under = self.chance.picked("undealt", source="kept")
        for p, cards in zip(self.players, choices, strict=True):
            deck += sorted(set(p.kept) - cards, key=under.index)
            p.kept = list(cards)
        self.shop = deck if self.side == "alley" else []

    # A turn

    def turn(self, player):
        yield from self.shopping(player)
        move = yield player.seat, {("rest",), *self.explores(player)}
        yield from self.rest(player) if move == ("rest",) else self.explore(player, *move[1:])
        for p in self.from_active():
            if len(p.hand) > 9:
                legal = {("choose", cards) for cards in picks(p.hand, len(p.hand) - 9)}
                self.discard(p, (yield p.seat, legal)[1])
                self.seen["hand limit"] += 1
        yield from self.shopping(player)

    def discard(self, player, cards):
        for card in cards:
            player.hand.remove(card)
            self.discards.append(card)

    def rest(self, player):
        for _ in range(2):
            move = yield player.seat, {("draw_card",), *(("take_card", c) for c in self.market)}
            if move[0] == "take_card":
                self.market.remove(move[1])
                player.hand.append(move[1])
            yield from self.draw(self.market if move[0] == "take_card" else player.hand)

    def explores(self, player):
        melds = [
            (how, cards) for cards in picks(player.hand, *range(1, 7)) for how in approaches(cards)
        ]
        for name in filter(None, self.row):
            others = self.parties[name].keys() - {GOBLINS, player.seat}
            if name != "Cave of Bats" or len(others) < 2:
                yield from (("explore", name, how, cards) for how, cards in melds)

    def explore(self, player, name, how, cards):
        self.played = list(cards)
        player.hand[:] = [card for card in player.hand if card not in cards]
        total = yield from self.roll(player, name, how)
        self.declared, self.dice = [], []
        if total >= getattr(PLACES[name], how):
            yield from self.succeed(player, name, how)
        else:
            yield from self.fail(player, name)

    def roll(self, player, name, how):
        def usable(boons, use):
            fitting = (b for b in boons if BOONS[b].use == use)
            return [b for b in fitting if effect([b], how) or effect([b], "special")]

        while True:
            once = usable(player.kept + player.revealed, "once")
            legal = {DONE, *(("reveal", boon) for boon in usable(player.kept, "lasting"))}
            move = yield player.seat, legal | {("declare", boon) for boon in once}
            if move == DONE:
                break
            (player.kept if move[1] in player.kept else player.revealed).remove(move[1])
            (player.revealed if move[0] == "reveal" else self.declared).append(move[1])
        number = len(self.played) + ("Pet Chipmunk" in self.declared)
        self.dice = [self.chance.roll() for _ in range(number)]
        assert set(self.dice) <= {1, 2, 3, 4}
        recalled, rolled_again = 0, False
        while True:
            legal = {DONE, *(("reveal", boon) for boon in usable(player.kept, "lasting"))}
            if "Lucky Socks" in player.revealed and not rolled_again:
                legal |= {("roll_again", f"Die {face}") for face in self.dice}
            if self.side == "academy" and player.students and name != "Dungeon of Despair":
                legal.add(("recall",))
            move = yield player.seat, legal
            if move == DONE:
                bonus = effect(self.declared + usable(player.revealed, "lasting"), how)
                return sum(self.dice) + bonus + recalled
            if move[0] == "reveal":
                player.kept.remove(move[1])
                player.revealed.append(move[1])
            elif move[0] == "roll_again":
                self.dice[self.dice.index(int(move[1][-1]))] = self.chance.roll()
                rolled_again = True
            else:
                player.students -= 1
                player.supply += 1
                recalled += 1

    def succeed(self, player, name, how):
        wanted = 2 if PLACES[name].circle == how else 1
        from_supply = min(wanted, player.supply)
        from_school = min(wanted - from_supply, player.students)
        player.supply -= from_supply
        player.students -= from_school
        self.parties[name] += Counter({player.seat: from_supply + from_school})
        self.seen["short supply"] += from_supply < wanted
        self.score_if_complete(name)
        self.discards += self.played
        self.played = []
        yield from self.draw(player.hand)

    def fail(self, player, name):
        player.hand += self.played
        self.played = []
        if player.supply and name != "Dungeon of Despair":
            player.supply -= 1
            player.students += 1
        if name == "Fire Swamp":
            move = yield player.seat, {("choose", card) for card in player.hand}
            self.discard(player, [move[1]])
        if "Wings of Speed" in player.revealed:
            yield from self.draw(player.hand)

    def shopping(self, player):
        while self.side == "alley":
            levels = {BOONS[boon].level for boon in self.shop if player.students >= 2}
            legal = {DONE, *(("buy_level_1", card) for card in player.hand if 1 in levels)}
            if 2 in levels and player.coins >= 2:
                legal.add(("buy_level_2",))
            move = yield player.seat, legal
            if move == DONE:
                return
            level = int(move[0][-1])
            self.discard(player, move[1:])
            self.pay(player, -2 if level == 2 else 0)
            player.students -= 2
            player.supply += 2
            depth = [BOONS[boon].level for boon in self.shop].index(level)
            player.revealed.append(self.shop.pop(depth))
            if depth:
                self.shop = self.chance.shuffle(self.shop)

    # Events

    def draw(self, destination):
        while True:
            if not self.deck:
                self.deck, self.discards = self.chance.shuffle(self.discards), []
                self.seen["reshuffle"] += 1
            card = self.deck.pop(0)
            if card in CARDS:
                destination.append(card)
                return
            self.discards.append(card)
            if card in ROCKSLIDES:
                yield from self.rockslide(*ROCKSLIDES[card])
            else:
                self.goblin(card.split()[1])

    def goblin(self, position):
        row = list(filter(None, self.row))
        if position == "middle" and len(row) < 3:
            name = min(row, key=is_dragon)
        else:
            name = row[{"left": 0, "middle": 1, "right": -1}[position]]
        if self.goblins and not is_dragon(name):
            self.goblins -= 1
            self.parties[name][GOBLINS] += 1
            self.score_if_complete(name)

    def rockslide(self, amount, step):
        self.seen["rockslide"] += 1
        chosen, received = [], {}
        for p in self.players:
            legal = {("choose", cards) for cards in picks(p.hand, min(amount, len(p.hand)))}
            chosen.append((yield p.seat, legal)[1])
        for p, cards in zip(self.players, chosen, strict=True):
            receiver = self.players[(p.seat - 1 + step) % len(self.players)]
            p.hand[:] = [card for card in p.hand if card not in cards]
            receiver.hand += cards
            received[receiver] = len(cards)
        for p in self.from_active():
            for _ in range(amount - received[p]):
                self.seen["shortfall"] += 1
                yield from self.draw(p.hand)

    # Scoring

    def score_if_complete(self, name):
        if self.parties[name].total() < PLACES[name].spaces:
            return
        gap = self.row.index(name)
        self.score(name)
        if is_dragon(name):
            self.finish()
        if self.locations:
            self.row[gap] = self.locations.pop(0)

    def score(self, name):
        party = self.parties.pop(name)
        won, first = prizes(PLACES[name], party)
        self.seen["tie for first"] += len(first) > 1
        for p in self.players:
            self.pay(p, won.get(p.seat, 0))
            p.supply += party[p.seat]
            if set(first) - {GOBLINS} == {p.seat}:
                p.won.append(name)
        self.goblins += party[GOBLINS]
        self.row[self.row.index(name)] = None

    def finish(self):
        for name in list(self.row):
            if name and self.parties[name]:
                self.score(name)
        most = max(p.stones for p in self.players)
        holders = [p for p in self.players if p.stones == most]
        for p in holders:
            self.pay(p, 5 if len(holders) == 1 else 3)
        for p in self.players:
            p.kept, p.revealed = [], p.kept + p.revealed
        raise GameOver
