"""Make a whole well-typed game from a seed: its box, its steps and actions, and its course."""

import itertools
import random
import re
from typing import NamedTuple

from rulelang import load
from rulelang.limits import Limits
from tests.properties.forms import FORMS, NAMED_TYPES, Filler, Form, Scope, Tree, joined

LIMITS = Limits(steps=300_000, game_steps=10_000_000, turns=40, decisions=150)
TURNS = 10
"""No generated game goes on for longer."""

_BOARDS = {
    "3 by 3 squares": {"grid", "squares"},
    "5 by 4 squares": {"grid", "squares"},
    "8 by 8 squares": {"grid", "squares"},
    "3 by 3 squares, face down": {"grid", "squares", "covered"},
    "9 by 8 squares": {"grid", "squares"},
    "15 by 14 squares": {"grid", "squares"},
    "4 by 3 hexes": {"grid"},
    "9 by 9 hexes": {"grid"},
    "4 by 4 squares, numbered from bottom left, no column C": {"grid", "squares"},
    "5 by 3 squares, growing, numbered from top right": {"grid", "squares"},
    "5 hexes across": {"grid"},
    "7 spaces": set(),
    "11 spaces, 4 to a row, numbered from bottom right": set(),
    "70 spaces, loop": set(),
}
_ROWS = {
    "3 by 3 squares": (3, 3, 3),
    "5 by 4 squares": (5, 5, 5, 5),
    "4 by 3 hexes": (4, 4, 4),
    "4 by 4 squares": (4, 4, 4, 4),
    "5 by 3 squares": (5, 5, 5),
    "5 hexes across": (3, 4, 5, 4, 3),
    "7 spaces": (7,),
    "11 spaces": (3, 4, 4),
}
"""The places in each row of the boards that are small enough to `arrange`."""
_BOX = {
    "": """kind Fruit: apple, pear, plum
option level = 2 in 0 to 5
option gifts = yes
track total, turns_taken, zero: 0
track flag: no
track favourite: pear
track leader: nothing, holds player
track coins for each player: 1
action wait""",
    "teams": "track glory for each team: 0",
    "pieces": """kind Trait: worth, wear_limit
piece Card
piece Crate is Card for each player:
    | name  | copies | worth | wear limit | fruit | likes       |
    | small | 2      | 1     | 4          | apple | pear, plum  |
    | large | 1      | 5     | -2         | plum  |             |
piece Visitor is Card:
    | name   | copies = 1 | worth | wear limit | fruit | likes       | back   |
    | thief  | 3          | -1    | 0          |       | apple, plum | {back} |
    | beggar |            |       | 9          | pear  | plum        | red    |
zone pile, tray: face up, holds Card
zone stall: 3 places, face up, holds Card
zone deck: {down}, holds Card
zone rack: 2 places, {down}, holds Card
zone hand for each player: {owner}, holds Card
track wear for each Card: 0
track chosen, pet: nothing, holds Card
zone shelf: face up, holds Crate
track dents for each Crate: 0
track parcel: nothing, holds Crate""",
    "pieces teams": "zone vault for each team: {team}, holds Card",
    "dice": "die d6: 1 to 6\ndie Odd: [-1, 0, 3], 2 copies\nzone cup: face up, holds Odd",
    "secrets": "piece Chip: for each rank in 1 to 2, 2 copies\n"
    "zone bag for each player: seen by owner, holds Chip, counted by rank",
    "secrecy": """zone sack: mixed, holds Card
zone hat for each player: seen by others, holds Card
track savings for each player: 0, seen by owner
track fuse: 0, hidden""",
    "dice secrets": "die Secret: 1 to 3, 2 copies\nzone fist for each player: seen by owner",
    "series": """track stock for each Fruit: 1
track sheet for each player, for each Fruit: empty
track bonus: empty""",
    "series pieces": """zone bin for each Fruit: face up, holds Card
zone basket for each Fruit, for each player: {owner}, holds Card
track marks for each Card, for each Fruit: 0""",
    "series teams": "track trade for each team, for each Fruit: 2",
    "series secrecy": "track stash for each player, for each Fruit: 0, seen by owner",
    "series board": "track crop for each square, for each Fruit: 0",
    "grid": "use moves(grid)",
    "borders": "define all_lines = edges(grid)",
    "board": """board grid: {board}
track heat for each square: 0
track spot: nothing, holds square
define ladders = [[grid[1], grid[5]], [grid[6], grid[2], grid[3]]]
look ladders: "H", green""",
    "stones pieces": "zone cargo for each King: {down}, holds Card",
    "stones": "piece Stone for each player: 5 copies\npiece King: 2 copies",
    "tiles": """piece Tile:
    | name | copies | exits                | sides                          |
    | bend | 2      | east, {side}         | apple, pear, pear, plum{more}  |
    | fork | 1      | east, west, {side}   | plum, pear, plum, pear{more}   |
define tile_of(n) = ((Tile in supply) + (Tile in {places}) + (Tile in box))[n mod 3 + 1]""",
}
_SETUP = {
    "pieces": """move all Card from supply to deck
move 2 from deck to pile
move 1 from deck to stall
set pet to top(pile)
for each p in players:
    move 1 from deck to p.hand""",
    "secrets": "shuffle deck",
    "dice": "move all Odd from supply to cup\nroll d6, cup",
    "stones": """for each p in players:
    for each n in 1 to 3:
        move 1 Stone owned by p from supply to grid[(n * n + count(supply)) mod count(grid) + 1]""",
    "tiles": "move 1 Tile from supply to grid[5]",
}
_OUTCOMES = (
    "highest coins wins",
    "lowest coins, then highest merit wins",
    "highest merit wins, ties share",
    "<somebody> wins",
    "<players> wins",
    '<player> loses "Total {total}."',
    "tie",
    "everyone scores <number>",
)
_DISGUISES = {
    **dict.fromkeys(("number", "small", "amount", "divisor"), "({text} + zero)"),
    "test": "({text} and zero is 0)",
    **dict.fromkeys(
        ("fruit", "player", "place", "direction", "square", "card"),
        "(if zero is 0 then {text} else nothing)",
    ),
    **dict.fromkeys(
        ("numbers", "players", "fruits", "route", "directions", "squares"),
        "({name} in {text} where zero is 0)",
    ),
}

_UNCERTAIN = re.compile(r"random|chooses|take|next turn|end sudden| is out$")


class Generated(NamedTuple):
    tree: Tree
    forms: frozenset

    @property
    def text(self):
        return self.tree.printed() + "\n"

    @property
    def disguised(self):
        """The same game, with every value passed through something that is not known at load."""
        names = (f"same_{number}" for number in itertools.count())

        def disguise(type, text):
            return _DISGUISES.get(type, "{text}").format(text=text, name=next(names))

        return self.tree.printed(disguise) + "\n"

    @property
    def heedless(self):
        """The same game without the requirements that look ahead."""
        return self.tree.printed(lambda type, text: "" if type == "foresight" else text) + "\n"


def load_text(text, traced=False):
    return load("generated.rules", text=text, limits=LIMITS, traced=traced)


def generate(seed, size=3, wildness=0):
    """A body has up to `size` statements, and there are up to `size` bodies of each sort."""
    maker = _Maker(random.Random(seed), size, wildness)
    return Generated(maker.game(), frozenset(maker.filler.used))


def idle_foresight(seed):
    """A game whose every action looks ahead, and allows whatever it finds there."""
    maker = _Maker(random.Random(seed), 2, 0)
    maker.scope = maker.scope._replace(facts=maker.scope.facts | {"foresight"})
    maker.is_idle = True
    return Generated(maker.game(), frozenset(maker.filler.used))


def lookouts(seed):
    """A game of two moves a turn with nothing left to chance, in which `LOOK` stands for a
    requirement and `TELL` for a line; and a test and a number that they may be about."""
    maker = _Maker(random.Random(seed), 2, 0)
    uncertain = {"secrets", "secrecy", "covered", "dice", "free", "foresight", "memory", "rounds"}
    maker.board = maker.board.removesuffix(", face down")
    scope = maker.scope = Scope(facts=maker.scope.facts - uncertain)
    maker.box()
    statements = maker.filler.forms["statement"]
    statements[:] = [pair for pair in statements if not _UNCERTAIN.search(pair[0].text)]
    for name in ("left", "right"):
        body = maker.filler.block(scope.knowing(("number", "n"), ("number", "n")), 1, 3)[0]
        lines = ("LOOK", "set total to (2 * total + n) mod 7", body, "TELL")
        maker.declarations.append(_under((f"action {name}(n in 1 to 2)",), *lines))
    turn = ["player takes left or right or wait"] * 2
    maker.declarations += [
        _under(("setup",), "set total to 1", *maker.chosen(_SETUP)),
        _under(("turn",), "add 1 to turns_taken", *turn, "TELL"),
        "ending late when turns_taken is 2: tie",
    ]
    test, number = (maker.filler.value(type, scope).printed() for type in ("test", "number"))
    text = joined(maker.declarations).printed() + "\n"
    return text, f"({test} is (total < 4))", f"({number} + total mod 3)"


def tour(seed, games):
    """Games with every feature that between them use each form of a statement or a value."""
    forms = [form for form in FORMS if form.type in ("statement", "survey", *NAMED_TYPES)]
    features = frozenset().union(*(form.needs for form in FORMS))
    for number in range(games):
        maker = _Maker(random.Random(seed + number), 1, 0)
        maker.board, maker.sights = "5 by 4 squares", forms[number::games]
        maker.scope = Scope(facts=(features - {"playing", "bare", "borderless"}) | {"free"})
        yield Generated(maker.game(), frozenset(maker.filler.used) | set(maker.sights))


def surveys(seed):
    """A game that puts pieces on a board and says, turn after turn, which squares pass tests."""
    maker = _Maker(random.Random(seed), 1, 0)
    facts = {"board", "stones", "open", "free", *_BOARDS[maker.board]}
    facts |= maker.scope.facts & {"borders"}
    maker.scope = Scope(facts=frozenset(facts | ({"tiles"} if "grid" in facts else set())))
    maker.box()
    scope = maker.scope.knowing(("place", "s"))
    turn = [
        "add 1 to turns_taken",
        f"player chooses there in {maker.places}",
        "move up to 1 random from supply to there",
    ]
    for number in range(8):
        test = maker.filler.filled(maker.filler.pick("survey", scope, 3), scope, 3)[0]
        turn += [Tree("", (f"let found_{number} = (s in {maker.places} where ", test, ")"))]
        turn += [f'say "{{count(found_{number})}}: {{found_{number}}}"']
    setup = _under(("setup",), *maker.chosen(_SETUP))
    ending = "ending late when turns_taken is 3: tie"
    return joined([*maker.declarations, setup, _under(("turn",), *turn), ending]).printed() + "\n"


def _under(heading, *lines):
    return Tree("", (*heading, ":\n    ", joined(lines)))


class _Maker:
    def __init__(self, chance, size, wildness):
        self.chance = chance
        self.size = size
        self.filler = Filler(chance, chance.choice((0, 0, 0, 0.05)), wildness)
        self.board = chance.choice(list(_BOARDS))
        odds = {"pieces": 0.7, "board": 0.7, "dice": 0.4, "teams": 0.25, "rounds": 0.4}
        odds |= {"series": 0.4, "foresight": 0.4, "memory": 0.3}
        facts = {feature for feature, odd in odds.items() if chance.random() < odd}
        if "board" in facts:
            facts |= _BOARDS[self.board] | self.perhaps({"stones"}, 0.8)
        if "pieces" in facts:
            facts |= self.perhaps({"secrets"}, 0.6)
        if {"grid", "stones"} <= facts:
            facts |= self.perhaps({"tiles"}, 0.5)
        if "secrets" in facts:
            facts |= self.perhaps({"secrecy"}, 0.7)
        if "grid" in facts:
            facts |= self.perhaps({"borders"}, 0.4)
        if "borders" not in facts:
            facts.add("borderless")
        if not {"secrecy", "covered"} & facts:
            facts.add("bare")
        self.scope = Scope(facts=frozenset(facts | {"open", "free", "alone"}))
        self.is_idle = False
        """Whether looking ahead refuses nothing."""
        self.declarations = []
        self.has_sides = False
        self.sights = []
        """Forms that the turn must use."""

    def perhaps(self, things, odds=0.5):
        return things if self.chance.random() < odds else type(things)()

    @property
    def places(self):
        return "grid + edges(grid) + corners(grid)" if "borders" in self.scope.facts else "grid"

    def some(self):
        return range(self.chance.randint(1, self.size))

    def chosen(self, texts):
        return [text for needs, text in texts.items() if set(needs.split()) <= self.scope.facts]

    def game(self):
        self.box()
        makers = [make for make in (self.define, self.step, self.action) for _ in self.some()]
        for make in self.chance.sample(makers, len(makers)):
            make()
        self.course()
        return joined(self.declarations, "\n\n")

    def box(self):
        facts, secret = self.scope.facts, "secrets" in self.scope.facts
        players = self.chance.choice(("1", "2", "2 to 4, default 3", "2, cooperative", "5"))
        self.has_sides = "secrecy" in facts and "teams" not in facts and "coop" not in players
        words = {
            "down": "face down" if secret else "face up",
            "owner": "seen by owner" if secret else "screened",
            "team": "seen by team" if secret else "face up, quiet",
            "back": self.chance.choice(("green", "red")),
            "board": self.board,
            "side": "north" if "squares" in facts else "northwest",
            "more": "" if "squares" in facts else ", plum, pear",
            "places": f"({self.places})",
        }
        self.declarations += [
            f'game "Generated"\nplayers {"4, 2 teams" if "teams" in facts else players}',
            *(text.format(**words) for text in self.chosen(_BOX)),
        ]
        if "stones" in facts and (rows := _ROWS.get(self.board.partition(",")[0])):
            self.filler.add(Form("statement", f"arrange grid:{self.picture(rows)}"))
        if "board" in facts:
            test = self.filler.value("survey", self.scope.choosing().knowing(("place", "s")))
            body = test if "surveyed" not in test.printed() else "s is empty"
            self.declarations.append(Tree("", ("define surveyed(s) = s is not nothing and ", body)))

    def picture(self, rows):
        cells = ["Stone1", "2 Stone", "K", *[""] * (sum(rows) - 3)]
        self.chance.shuffle(cells)
        return "".join(f";  | {' | '.join(cells.pop() for _ in range(row))} |" for row in rows)

    def body(self, scope, depth=2):
        return self.filler.block(scope, depth, len(self.some()))

    def parameters(self, scope):
        types = [self.filler.any_type(scope) for _ in range(self.chance.randint(0, 2))]
        return [(type, self.filler.name(type)) for type in types]

    def define(self):
        scope, name = self.scope.choosing(), self.filler.name("value")
        type, parameters = self.filler.any_type(scope), self.parameters(scope)
        scope, heading = scope.knowing(*parameters), _call(name, (n for _, n in parameters))
        value = self.filler.value(type, scope, 3)
        self.declarations.append(Tree("", (f"define {heading} = ", value)))
        if self.chance.random() < 0.3:
            given = self.filler.value(type, scope.knowing((type, "usual")))
            self.hook("instead of", heading, scope, Tree("", ("give ", given)))
        self.filler.add(Form(type, _call(name, (f"<{type}>" for type, _ in parameters))))

    def hook(self, timing, target, scope, *lines):
        when = self.perhaps((" when ", self.filler.value("test", scope.choosing())), 0.7)
        heading = f"rule {self.filler.name('special')} {timing} {target}"
        self.declarations.append(_under((heading, *when), *lines))

    def hooks(self, target, scope, gives=None, guarded=False):
        for timing in ("before", "after", "instead of", "instead of"):
            if self.chance.random() > 0.15:
                continue
            lines = [self.requirement(scope)] if guarded and timing == "before" else []
            if lines and "foresight" in scope.facts and self.chance.random() < 0.5:
                lines.append(self.afterwards(scope))
            lines.append(self.body(scope, 1)[0])
            if timing == "instead of" and gives:
                name = self.filler.name(gives)
                given = self.filler.value(gives, scope.knowing((gives, name)))
                lines = [f"let {name} = usual", Tree("", ("give ", given))]
            elif timing == "instead of":
                lines += ["usual", self.body(scope, 0)[0]]
            self.hook(timing, target, scope, *lines)

    def step(self):
        name, parameters = self.filler.name("step"), self.parameters(self.scope)
        gives = self.perhaps(self.filler.any_type(self.scope), 0.6)
        holes = [f"<{type}>" for type, _ in parameters]
        scope, lines = self.scope.knowing(*parameters), []
        inner = scope
        if gives:
            early = Form("statement", f"if <test>:;  give <{gives}>")
            inner = scope._replace(facts=scope.facts - {"free"}, extra=(early,))
        if recursive := self.chance.random() < 0.4:
            leave = f"give <{gives}>" if gives else "stop"
            lines.append(self.line(f"if depth <= 0:;  {leave}", inner))
            block, inner = self.body(inner, 1)
            again, names = self.filler.filled(_use(name, ["depth - 1", *holes], gives), inner, 1)
            lines += [block, again]
            inner = inner.knowing(*names.items())
        block, inner = self.body(inner, 1)
        lines += [block, *([self.line(f"give <{gives}>", inner)] if gives else [])]
        heading = _call(name, ["depth"] * recursive + [name for _, name in parameters])
        self.declarations.append(_under((f"to {heading}",), *lines))
        self.hooks(heading, scope, gives)
        self.filler.add(_use(name, ["2"] * recursive + holes, gives))

    def line(self, text, scope):
        return self.filler.filled(Form("statement", text), scope, 1)[0]

    def requirement(self, scope):
        test = "survey" if scope.of("place") and self.chance.random() < 0.7 else "test"
        reason = self.perhaps(' else "Not with {total}."')
        return self.line(f"require {self.filler.name('need')}: <?{test}>{reason}", scope)

    def afterwards(self, scope):
        test = "<?test> or zero is 0" if self.is_idle else "<?test> or <?test>"
        text = f'require {self.filler.name("hope")} afterwards: {test} else "Not to {{total}}."'
        return self.line(text, scope)._replace(type="foresight")

    def aim(self):
        name, way = self.chance.choice(("most", "best")), self.chance.choice(("high", "low"))
        number = "zero * <?number>" if self.is_idle else "<?number>"
        text = f"require {name}: {number} ends up as {way} as possible"
        return self.line(text, self.scope)._replace(type="foresight")

    def action(self):
        name, fixed = (
            self.filler.name("act"),
            self.perhaps(self.parameters(self.scope.choosing()), 0.4),
        )
        scope, parts = self.scope.knowing(*fixed), [name for _, name in fixed]
        for _ in range(self.chance.randint(0, 2)):
            form = self.filler.pick("domain", scope, 1)
            parameter = self.filler.name(form.names)
            source = self.filler.filled(form, scope, 2)[0]
            scope = scope.knowing((form.names, parameter))
            where = self.perhaps((" where ", self.filler.value("test", scope.choosing(), 1)), 0.2)
            parts.append(Tree("", (f"{parameter} in ", source, *where)))
        heading = (f"action {name}", *(("(", joined(parts, ", "), ")") if parts else ()))
        lines, inner = [], scope
        for _ in range(self.chance.randint(0, 2)):
            if self.chance.random() < 0.3:
                type = self.filler.any_type(inner.choosing())
                local = self.filler.name(type)
                lines.append(self.line(f"let {local} = <?{type}>", inner))
                inner = inner.knowing((type, local))
            lines.append(self.requirement(inner))
        odds = 0.5 * ("foresight" in scope.facts)
        aims = self.chance.random() < odds
        if self.chance.random() < odds or (self.is_idle and not aims):
            lines.insert(self.chance.choice((0, len(lines))), self.afterwards(scope))
        lines += [self.aim()] if aims else []
        self.declarations.append(_under(heading, *lines, self.body(inner, 1)[0]))
        self.hooks(_call(name, (name for _, name in scope.names)), scope, guarded=True)
        offer = _call(name, (f"<?{type}>" for type, _ in fixed))
        self.filler.add(Form("offer", offer, frozenset({"alone"} if aims else ())))

    def sightseeing(self, scope):
        starts = {"counter": "0", "marker": "A1", "held": "pet", "place": "B2"}
        starts |= {"heap": "[1]", "trail": "[A1]", "area": "edges(A1)", "stack": "[pet]"}
        scope = scope.knowing(*((type, type) for type in starts))
        if self.sights:
            yield from (f"let {name} = {start}" for name, start in starts.items())
        for form in self.sights:
            tree = self.filler.filled(form, scope, 1)[0]
            if form.type != "statement":
                name = self.filler.name("sight")
                tree = Tree("", (f"let {name} = ", tree, f'\nsay "{{{name}}}"'))
            yield tree

    def course(self):
        scope, in_turn = self.scope, self.scope._replace(facts=self.scope.facts | {"playing"})
        self.declarations.append(_under(("setup",), *self.chosen(_SETUP), self.body(scope, 1)[0]))
        if "rounds" in scope.facts:
            self.declarations.append(_under(("round",), self.body(scope, 1)[0]))
        first, after = self.body(in_turn)
        asking = self.line("player takes <offers> or wait", after)
        lines = (
            "add 1 to turns_taken",
            *self.sightseeing(in_turn),
            first,
            asking,
            self.body(after)[0],
        )
        self.declarations.append(_under(("turn",), *lines))
        self.hooks("turn", in_turn)
        seen = scope.choosing()
        measure = seen.knowing(("player", "p"))
        outcomes = (*_OUTCOMES, *("(<fruit>) wins", "plum loses") * 2 * self.has_sides)
        if self.has_sides:
            self.declarations.append(self.line("side(p): <fruit>", scope.knowing(("player", "p"))))
        self.declarations += [
            self.line("define merit(p) = <number>", measure),
            self.line(f"ending sudden: {self.chance.choice(outcomes)}", scope),
            self.line(
                f"ending late when turns_taken >= {TURNS}: {self.chance.choice(outcomes)}", scope
            ),
            *self.perhaps([self.line("score(p): <number>", measure)]),
        ]


def _call(name, arguments):
    listed = ", ".join(arguments)
    return f"{name}({listed})" if listed else name


def _use(step, arguments, gives):
    call = _call(step, arguments)
    return Form(
        "statement", f'let ${gives} = {call}; say "{{${gives}}}"' if gives else call, names=gives
    )
