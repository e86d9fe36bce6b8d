"""Dragon Dash in plain Python, from the rulebook. It imports nothing of the engine.

`play` is a generator: it yields (seat, legal moves) and is sent the move that was made. Dice and
shuffles come from `chance`. A square is (column, row), counted from 1 at the top left.
"""

from collections import Counter

SIDES = ["north", "east", "south", "west"]
STEP = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
TILES = {
    "straight": (5, {"north", "south"}),
    "bend": (6, {"north", "east"}),
    "fork": (6, {"north", "east", "south"}),
    "crossroads": (3, set(SIDES)),
    "dead end": (1, {"north"}),
}


def turn_side(side, quarters):
    return SIDES[(SIDES.index(side) + quarters) % 4]


def exits_of(tile, facing):
    return frozenset(turn_side(side, SIDES.index(facing)) for side in TILES[tile][1])


def beyond(square, side):
    return square[0] + STEP[side][0], square[1] + STEP[side][1]


def flood(start, may_step):
    reached, todo = {start}, [start]
    while todo:
        square = todo.pop()
        for side in SIDES:
            if beyond(square, side) not in reached and may_step(square, side):
                reached.add(beyond(square, side))
                todo.append(beyond(square, side))
    return reached


class Dash:
    def __init__(self, chance, players, dragons=16, paths_removed=0, size=6):
        self.chance, self.players = chance, players
        self.dragon_count, self.paths_removed = dragons, paths_removed
        self.squares = {(x, y) for x in range(1, size + 1) for y in range(1, size + 1)}
        self.start, self.goal = (1, size), (size, 1)
        self.gates = {(self.start, "south"), (self.goal, "north")}
        self.paths = {}
        """By square: (tile, exits)."""
        self.dragons, self.gear = set(), set()
        self.saved_gear = self.discarded = self.turns = 0
        self.pile, self.drawn = [], None
        self.started = False
        self.ending = None

    def play(self):
        self.set_up()
        while not self.ending:
            seat = self.turns % self.players + 1
            self.turns += 1
            self.draw()
            yield from self.dragon(seat) if self.drawn == "Dragon" else self.path(seat)
            self.drawn = None
            self.ending = self.test_endings()

    @property
    def winners(self):
        return list(range(1, self.players + 1)) if self.ending == "path_complete" else []

    def roll_square(self, avoiding):
        while True:
            square = self.chance.roll() + 1, self.chance.roll() + 1
            assert square in self.squares
            if square not in avoiding:
                return square

    def set_up(self):
        for _ in range(3):
            self.gear.add(self.roll_square(self.gear))
        paths = Counter({tile: copies for tile, (copies, _) in TILES.items()})
        left_out = Counter(self.chance.picked("box"))
        assert left_out.total() == self.paths_removed
        assert left_out <= paths
        self.pile = self.chance.shuffle(
            [*(paths - left_out).elements(), *["Dragon"] * self.dragon_count]
        )

    def draw(self):
        self.drawn = self.pile.pop(0)
        others = [tile for tile in self.pile if tile != "Dragon"]
        if self.drawn == "dead end" and not self.started and others:
            self.drawn = others[0]
            self.pile.remove(others[0])
            self.pile = self.chance.shuffle([*self.pile, "dead end"])

    def opens(self, square, side):
        return square in self.paths and side in self.paths[square][1]

    def may_open(self, square, side):
        is_free = square in self.squares - self.dragons - self.paths.keys()
        return is_free or self.opens(square, side)

    def meets(self, square, side):
        return self.opens(beyond(square, side), turn_side(side, 2))

    def path(self, seat):
        legal = {
            ("lay", square, exits)
            for square in self.squares - self.paths.keys() - self.dragons
            for exits in {exits_of(self.drawn, facing) for facing in SIDES}
            if any((square, side) in self.gates or self.meets(square, side) for side in exits)
        }
        if not legal:
            self.discarded += 1
            return
        _, square, exits = yield seat, legal
        self.paths[square] = self.drawn, exits
        self.started = True
        if square in self.gear:
            self.gear.remove(square)
            self.saved_gear += 1

    def dragon(self, seat):
        square = self.roll_square(self.dragons)
        if square in self.gear:
            self.gear.remove(square)
            self.discarded += 2
            return
        move = yield seat, {("let_land",), ("fend_off",)} if self.saved_gear else {("let_land",)}
        if move == ("fend_off",):
            self.saved_gear -= 1
            self.discarded += 2
        else:
            self.discarded += self.paths.pop(square, None) is not None
            self.dragons.add(square)

    def paved_from_start(self):
        if not self.opens(self.start, "south"):
            return set()
        return flood(self.start, lambda at, side: self.opens(at, side) and self.meets(at, side))

    def test_endings(self):
        if self.goal in self.paved_from_start() and self.opens(self.goal, "north"):
            return "path_complete"
        reached = flood(
            self.start,
            lambda at, side: (
                self.may_open(at, side) and self.may_open(beyond(at, side), turn_side(side, 2))
            ),
        )
        if self.goal not in reached or not all(self.may_open(*gate) for gate in self.gates):
            return "blocked"
        return None if set(self.pile) - {"Dragon"} else "out_of_paths"
