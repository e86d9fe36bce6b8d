"""Small games that take a secret number from 1 to 3, hand it on, and have one seat guess it.

A game is a source, some carriers and a reward, each written out below. `VALUE` is the number as
the part before has left it, `GUESSER` and `KEEPER` are seats, and `@` makes a name the part's own.
A line `... value` is where the rest of the game goes, and `later value` puts that in the next turn.
What follows `--` is declared at the top level.
"""

import random
import re
import textwrap
from typing import NamedTuple

SOURCES = {
    "deck": """
        move all Card from supply to deck
        shuffle deck
        ... top(deck).n""",
    "hand": """
        move all Card from supply to deck
        shuffle deck
        deal 1 from deck to each player.hand
        ... top(KEEPER.hand).n""",
    "own backward hand": """
        move 1 random Card from supply to GUESSER.brow
        ... top(GUESSER.brow).n
        --
        zone brow for each player: seen by others""",
    "hand order": """
        move all Card from supply to deck
        shuffle deck
        move all from deck to KEEPER.hand
        ... top(KEEPER.hand).n""",
    "own hand's order": """
        move all Card from supply to deck
        shuffle deck
        move all from deck to GUESSER.hand
        ... top(GUESSER.hand).n""",
    "any shuffled pile": """
        move all Card from supply to pile
        HUSH shuffle pile
        ... top(pile).n
        --
        zone pile: ZONE_SIGHT""",
    "any random card": """
        HUSH move 1 random Card from supply to pile
        ... top(pile).n
        --
        zone pile: ZONE_SIGHT""",
    "shuffled stock": """
        move all Card from supply to STOCK
        shuffle STOCK
        ... first(Card in STOCK).n""",
    "card put away": """
        move all Card from supply to deck
        shuffle deck
        move 1 from deck to STOCK
        ... first(Card in STOCK).n""",
    "screened pile": """
        move all Card from supply to KEEPER.pile
        shuffle KEEPER.pile
        ... top(KEEPER.pile).n
        --
        zone pile for each player: screened""",
    "any die": """
        move d to tray
        roll d
        ... d.face
        --
        die d: 1 to 3
        zone tray: ZONE_SIGHT""",
    "any random number": """
        set luck to random(1 to 3)
        ... luck
        --
        track luck: 0SIGHT""",
    "hand rearranged": """
        move all Card from supply to KEEPER.hand
        KEEPER chooses card in KEEPER.hand
        move card to KEEPER.hand
        ... top(KEEPER.hand).n""",
    "card laid face down": """
        move all Card from supply to KEEPER.hand
        KEEPER chooses card in KEEPER.hand
        move card to deck
        ... card.n""",
    "place of a seen card": """
        move all Card from supply to deck
        let seen = top(deck)
        shuffle deck
        ... (if top(deck) is seen then 1 else if bottom(deck) is seen then 2 else 3)""",
    "card shown to another": """
        move all Card from supply to deck
        shuffle deck
        show top(deck) to KEEPER
        ... top(deck).n""",
    "card with a clue": """
        move all Card from supply to deck
        shuffle deck
        show top(deck).low to GUESSER
        ... top(deck).n""",
    "card boxed at random": """
        move all Card from supply to deck
        move 1 random from deck to box
        ... (6 - sum(card.n for each card in deck))""",
    "counted pile": """
        move all Card from supply to pile
        shuffle pile
        ... bottom(pile).n
        --
        zone pile: face down, holds Card, counted by n""",
    "face-down board": """
        for each square in field:
            move 1 random Card from supply to square
        ... top(field[2]).n
        --
        board field: 3 spaces, face down""",
    "covered die": """
        move d to deck
        roll d
        ... d.face
        --
        die d: 1 to 3""",
    "die in a cup": """
        move d to KEEPER.hand
        roll KEEPER.hand
        ... d.face
        --
        die d: 1 to 3""",
    "die rolled secretly": """
        move d to deck
        secretly:
            roll d
        ... d.face
        --
        die d: 1 to 3""",
    "secret choice": """
        KEEPER secretly chooses wish in 1 to 3
        ... wish""",
    "secret action": """
        secretly:
            KEEPER takes one or two
        ... wish
        --
        track wish: 3, hidden
        action one:
            set wish to 1
        action two:
            set wish to 2""",
    "secret tracker": """
        set KEEPER.purse to random(1 to 3)
        ... KEEPER.purse
        --
        track purse for each player: 0, seen by owner""",
    "secret pick": """
        let luck = 1
        secretly:
            set luck to random(1 to 3)
        ... luck""",
    "hidden placement": """
        secretly:
            KEEPER chooses cove in coast
            move 1 Boat from supply to cove
        ... first(square in coast where square has Boat).number
        --
        piece Boat
        board coast: 3 spaces""",
    "owner in a bag": """
        move all Token from supply to bag
        ... (if top(bag).owner is seat(1) then 1 else 2)
        --
        piece Token for each player
        zone bag: mixed""",
    "back in a bag": """
        move all Tile from supply to bag
        ... (if top(bag).back is sun then 1 else 2)
        --
        kind Back: sun, moon
        piece Tile:
            | name | back |
            | noon | sun  |
            | dusk | moon |
        zone bag: mixed""",
    "dealt side": """
        deal 1 Role to each player.role
        ... (if side(KEEPER) is day then 1 else 2)
        --
        kind Side: day, night
        piece Role:
            | name | copies | side  |
            | Lark | 2      | day   |
            | Owl  | 2      | night |
        zone role for each player: seen by owner, holds Role
        side(p): top(p.role).side""",
}

CARRIERS = {
    "let": """
        let kept@ = VALUE
        ... kept@""",
    "let that is set": """
        let kept@ = 0
        ADD_OR_SET(kept@)
        ... kept@""",
    "parameter": """
        step@(VALUE)
        --
        to step@(given@):
            ... given@""",
    "result": """
        let got@ = step@(VALUE)
        ... got@
        --
        to step@(given@):
            if given@ is 1:
                give 1
            give given@""",
    "step that calls itself": """
        let got@ = step@(VALUE)
        ... got@
        --
        to step@(left@):
            if left@ <= 1:
                give 1
            let less@ = step@(left@ - 1)
            give less@ + 1""",
    "fixed parameter": """
        ANYONE takes act@(VALUE)
        --
        action act@(given@):
            ... given@""",
    "definition": """
        ... turned@(VALUE)
        --
        define turned@(n) = 4 - n""",
    "rule for a definition": """
        ... turned@(VALUE)
        --
        define turned@(n) = 3
        instead of turned@(n) when n > 1:
            give usual - n + 1""",
    "rule": """
        step@(VALUE)
        --
        to step@(given@):
            let unused@ = given@
        BEFORE_OR_AFTER step@(given@):
            ... given@""",
    "rule that may apply": """
        step@(VALUE)
        SOON_OR_LATER store@
        --
        track store@: 1SIGHT
        to step@(given@):
            let unused@ = given@
        BEFORE_OR_AFTER step@(given@) when given@ > 1:
            set store@ to 2""",
    "tracker": """
        ADD_OR_SET(store@)
        SOON_OR_LATER store@
        --
        track store@: 0SIGHT""",
    "player's tracker": """
        ADD_OR_SET(KEEPER.store@)
        SOON_OR_LATER KEEPER.store@
        --
        track store@ for each player: 0OWN_SIGHT""",
    "tracker wiped at once": """
        ADD_OR_SET(store@)
        let kept@ = store@
        set store@ to 0
        ... kept@
        --
        track store@: 0""",
    "gain taken back": """
        add VALUE to KEEPER.store@
        let kept@ = KEEPER.store@
        subtract kept@ from KEEPER.store@
        ... kept@
        --
        track store@ for each player: 0OWN_SIGHT""",
    "tracker copied": """
        ADD_OR_SET(store@)
        set copy@ to store@
        set store@ to 0
        SOON_OR_LATER copy@
        --
        track store@: 0SIGHT
        track copy@: 0SIGHT""",
    "tracker on a piece that is put away": """
        move all Chest@ from supply to attic@
        ADD_OR_SET(top(attic@).store@)
        move all from attic@ to STOCK
        SOON_OR_LATER sum(chest.store@ for each chest in (Chest@ in STOCK))
        --
        piece Chest@: oak@, elm@
        zone attic@: face up
        track store@ for each Chest@: 0""",
    "tracker on a piece in the supply": """
        ADD_OR_SET(first(Chest@ in supply).store@)
        SOON_OR_LATER first(Chest@ in supply).store@
        --
        piece Chest@
        track store@ for each Chest@: 0""",
    "tracker on a piece": """
        move all Chest@ from supply to attic@
        ADD_OR_SET(top(attic@).store@)
        SOON_OR_LATER top(attic@).store@
        --
        piece Chest@: oak@, elm@
        zone attic@: ZONE_SIGHT
        track store@ for each Chest@: 0""",
    "tracker on a square": """
        add 1 to lane@[VALUE].store@
        SOON_OR_LATER best(square.store@ for each square in lane@).number
        --
        board lane@: 3 spaces
        track store@ for each square: 0SIGHT""",
    "mark on a shuffled piece": """
        move all Peg@ from supply to rack@
        set first(peg in rack@ where peg.k is VALUE).mark@ to 1
        shuffle rack@
        SOON_OR_LATER best(peg.mark@ for each peg in rack@).k
        --
        PEGS
        track mark@ for each Peg@: 0""",
    "one of a series": """
        add 1 to store@[Slot@[VALUE]]
        SOON_OR_LATER (best(store@[slot] for each slot in Slot@) - first(Slot@) + 1)
        --
        kind Slot@: left@, middle@, right@
        track store@ for each Slot@: 0SIGHT""",
    "box left empty": """
        if VALUE is 1:
            set store@ to 0
        SOON_OR_LATER (if store@ is empty then 2 else 1)
        --
        track store@: emptySIGHT""",
    "list that grows": """
        let several@ = []
        repeat VALUE times:
            add 0 to several@
        ... count(several@)""",
    "piece on an edge": """
        HUSH move 1 Wall@ from supply to edges(yard@)[VALUE]
        SOON_OR_LATER first(line in edges(yard@) where line has Wall@).number
        --
        piece Wall@
        board yard@: 1 by 1 squares""",
    "side of a tile": """
        move all Slab@ from supply to mast@
        HUSH set top(mast@).facing to (if VALUE is 1 then east else south)
        SOON_OR_LATER (if side_of(top(mast@), east) is wet@ then 1 else 2)
        --
        kind Ground@: wet@, dry@
        piece Slab@:
            | name  | sides                  |
            | slab@ | wet@, dry@, dry@, dry@ |
        zone mast@: ZONE_SIGHT""",
    "position seen before": """
        set store@ to VALUE
        let kept@ = times_seen(store@)
        set store@ to 1
        ... lowest(2, kept@)
        --
        track store@: 1""",
    "can, afterwards": """
        let kept@ = VALUE
        ... (if KEEPER can boast@(kept@) then 2 else 1)
        --
        track store@: 0
        action boast@(given@):
            require true@ afterwards: store@ + given@ > 1
            set store@ to 0""",
    "repeat": """
        let tally@ = 0
        repeat VALUE times:
            add 1 to tally@
        ... tally@""",
    "while": """
        let tally@ = 1
        while tally@ < VALUE:
            add 1 to tally@
        ... tally@""",
    "loop that stops": """
        let tally@ = 0
        for each n@ in 1 to 3:
            add 1 to tally@
            if n@ is VALUE:
                stop
        ... tally@""",
    "inside a loop": """
        for each n@ in 1 to 3 where n@ is VALUE:
            ... n@""",
    "inside a loop over a list": """
        for each n@ in [VALUE]:
            ... n@""",
    "if": """
        let kept@ = 3
        if VALUE is 1:
            set kept@ to 1
        else if VALUE is 2:
            set kept@ to 2
        ... kept@""",
    "either way": """
        if VALUE is 1:
            step@(1)
        else:
            step@(2)
        --
        to step@(given@):
            ... given@""",
    "early stop": """
        first@(VALUE)
        --
        to first@(given@):
            if given@ is 1:
                then@(1)
                stop
            then@(2)
        to then@(fixed@):
            ... fixed@""",
    "list": """
        let several@ = n in 1 to 3 where n <= VALUE
        ... count(several@)""",
    "item of a list": """
        let several@ = [0, VALUE]
        ... several@[2]""",
    "named piece": """
        move all Peg@ from supply to rack@
        let peg@ = first(peg in rack@ where peg.k is VALUE)
        ... peg@.k
        --
        PEGS""",
    "named piece that is shuffled": """
        move all Peg@ from supply to rack@
        let peg@ = rack@[VALUE]
        shuffle rack@
        ... peg@.k
        --
        PEGS""",
    "piece in a tracker": """
        move all Peg@ from supply to rack@
        set peg@ to first(peg in rack@ where peg.k is VALUE)
        SOON_OR_LATER peg@.k
        --
        PEGS
        track peg@: nothing, holds Peg@SIGHT""",
    "named player": """
        let who@ = if VALUE is 1 then seat(1) else seat(2)
        ... (if who@ is seat(1) then 1 else 2)""",
    "named square": """
        let square@ = lane@[VALUE]
        ... square@.number
        --
        board lane@: 3 spaces""",
    "piece picked out": """
        move all Peg@ from supply to rack@
        HUSH move first(peg in rack@ where peg.k is VALUE) to slot@
        SOON_OR_LATER top(slot@).k
        --
        PEGS
        zone slot@: ZONE_SIGHT""",
    "piece put on top": """
        move all Peg@ from supply to rack@
        HUSH move first(peg in rack@ where peg.k is VALUE) to rack@
        SOON_OR_LATER top(rack@).k
        --
        PEGS""",
    "piece picked from a hand": """
        move all Peg@ from supply to KEEPER.fist@
        HUSH move first(peg in KEEPER.fist@ where peg.k is VALUE) to rack@
        SOON_OR_LATER top(rack@).k
        --
        PEGS
        zone fist@ for each player: seen by owner""",
    "number of pieces": """
        HUSH move VALUE Bean@ from supply to pot@
        SOON_OR_LATER count(pot@)
        --
        piece Bean@: 3 copies
        zone pot@: ZONE_SIGHT""",
    "owner of a piece": """
        move all Flag@ from supply to mast@
        HUSH set top(mast@).owner to (if VALUE is 1 then seat(1) else seat(2))
        SOON_OR_LATER (if top(mast@).owner is seat(1) then 1 else 2)
        --
        piece Flag@ for each player
        zone mast@: ZONE_SIGHT""",
    "facing of a piece": """
        move all Vane@ from supply to mast@
        HUSH set top(mast@).facing to (if VALUE is 1 then east else south)
        SOON_OR_LATER (if top(mast@).facing is east then 1 else 2)
        --
        piece Vane@
        zone mast@: ZONE_SIGHT""",
    "piece turned and turned back": """
        move all Vane@ from supply to mast@
        set top(mast@).facing to (if VALUE is 1 then east else south)
        let kept@ = if top(mast@).facing is east then 1 else 2
        set top(mast@).facing to north
        ... kept@
        --
        piece Vane@
        zone mast@: face up""",
    "piece moved and moved back": """
        move VALUE Bean@ from supply to pot@
        let kept@ = count(pot@)
        move all from pot@ to supply
        ... kept@
        --
        piece Bean@: 3 copies
        zone pot@: ZONE_SIGHT""",
    "piece named by a tracker and moved": """
        move all Peg@ from supply to rack@
        set peg@ to top(rack@)
        if VALUE is 1:
            move peg@ to STOCK
        SOON_OR_LATER (count(rack@) - 1)
        --
        PEGS
        track peg@: nothing, holds Peg@""",
    "piece sent to the stock": """
        move all Peg@ from supply to box
        move first(peg in (Peg@ in box) where peg.k is VALUE) to box
        SOON_OR_LATER first(Peg@ in box).k
        --
        piece Peg@: for each k in 1 to 3""",
    "piece behind a screen": """
        move first(peg in (Peg@ in supply) where peg.k is VALUE) to KEEPER.den@
        SOON_OR_LATER top(KEEPER.den@).k
        --
        piece Peg@: for each k in 1 to 3
        zone den@ for each player: screened""",
    "next turn": """
        next turn is (if VALUE is 1 then seat(1) else seat(2))
        ANYONE chooses nod@ in 1 to 2
        later (if player is seat(1) then 1 else 2)""",
    "next round": """
        if VALUE is 1:
            next round
        ANYONE chooses nod@ in 1 to 2
        later lowest(3, round_number)
        --
        track rounds@: 0
        round:
            add 1 to rounds@""",
    "out and back": """
        if VALUE is 1:
            KEEPER is out
        let kept@ = if KEEPER is out then 1 else 2
        KEEPER is playing
        ... kept@""",
    "require": """
        secretly:
            KEEPER takes own_up@(VALUE)
        SOON_OR_LATER store@
        --
        track store@: 0SIGHT
        action own_up@(given@, n in 1 to 3):
            require true@: n >= given@
            set store@ to n""",
    "can": """
        let kept@ = VALUE
        ... (if KEEPER can boast@(kept@) then 2 else 1)
        --
        action boast@(given@):
            require true@: given@ > 1""",
    "secretly": """
        let kept@ = 0
        secretly:
            ADD_OR_SET(kept@)
        ... kept@""",
    "at once": """
        let kept@ = VALUE
        for each p@ in players, at once:
            p@ chooses nod@ in 0 to 1
            set kept@ to 1 + (kept@ + nod@) mod 3
        ... kept@""",
    "at once, secretly": """
        let kept@ = VALUE
        for each p@ in players, at once:
            p@ secretly chooses nod@ in 0 to 1
            set kept@ to 1 + (kept@ + nod@) mod 3
        ... kept@""",
    "whisper": """
        say "It is {VALUE}." to KEEPER
        ... VALUE""",
    "said to all": """
        let kept@ = VALUE
        HUSH say "It is {kept@}."
        ... kept@""",
    "half told": """
        if VALUE is 3:
            say "It is high."
        ... VALUE""",
    "a decision between": """
        ANYONE chooses nod@ in 1 to 2
        ... VALUE""",
    "mixed up since": """
        let kept@ = VALUE
        shuffle deck
        ... kept@""",
}

REWARDS = {
    "end": """
        GUESSER chooses guess in 1 to 3
        if guess is VALUE:
            end right
        end wrong
        --
        ending right: GUESSER wins
        ending wrong: GUESSER loses""",
    "action": """
        GUESSER takes guess
        settle(VALUE)
        --
        track guessed: 0
        action guess(n in 1 to 3):
            set guessed to n
        to settle(answer):
            end wrong
        before settle(answer) when guessed is answer:
            end right
        ending right: GUESSER wins
        ending wrong: GUESSER loses""",
    "ending": """
        GUESSER chooses guess in 1 to 3
        set hit to guess is VALUE
        --
        track hit: noSIGHT
        ending right when hit: GUESSER wins
        ending wrong when turn_number is LAST: GUESSER loses""",
    "hint": """
        GUESSER chooses guess in 1 to 3
        if guess is VALUE:
            add 1 to GUESSER.points
        --
        track points for each player: 0OWN_SIGHT
        hint(p): p.points
        ending right when turn_number > LAST and GUESSER.points > 0: GUESSER wins
        ending wrong when turn_number > LAST: GUESSER loses""",
    "hint that reads the secret": """
        set answer to VALUE
        GUESSER chooses guess in 1 to 3
        set guessed to guess
        --
        track answer: 0SIGHT
        track guessed: 0
        hint(p): if p is GUESSER and guessed is answer then 1 else 0
        ending right when turn_number > LAST and guessed is answer: GUESSER wins
        ending wrong when turn_number > LAST: GUESSER loses""",
    "afterwards": """
        let answer = VALUE
        GUESSER takes guess
        if missed > 0:
            end wrong
        end right
        --
        track missed: 0
        action guess(n in 1 to 3):
            require lucky afterwards: missed is 0
        after guess(n, answer):
            set missed to abs(n - answer)
        ending right: GUESSER wins
        ending wrong: GUESSER loses""",
    "ends up": """
        GUESSER takes guess
        if guessed is not VALUE:
            set missed to 1
            end wrong
        end right
        --
        track guessed, missed: 0
        action guess(n in 1 to 3):
            require lucky: missed ends up as low as possible
            set guessed to n
        ending right: GUESSER wins
        ending wrong: GUESSER loses""",
    "at once": """
        let total = 0
        for each p in players, at once:
            p chooses guess in 1 to 3
            add (if p is GUESSER then guess else SHARE) to total
        if (total - VALUE) mod 3 is 0:
            end right
        end wrong
        --
        ending right: GUESSER wins
        ending wrong: GUESSER loses""",
}

FORECASTS = {
    "afterwards": """
        GUESSER takes guess
        --
        action guess(n in 1 to 3):
            require lucky afterwards: missed is 0
            set guessed to n
            ... 0""",
    "ends up": """
        GUESSER takes guess
        ... 0
        --
        action guess(n in 1 to 3):
            require lucky: missed ends up as low as possible
            set guessed to n""",
}
"""These come before the source: the number is guessed before there is one."""
_VERDICT = """
    set missed to abs(guessed - VALUE)
    --
    track guessed, missed: 0
    ending over when turn_number is LAST: tie"""

_BOX = """game "Secret number"
players {players}
piece Card:
    | name  | n | low |
    | ace   | 1 | yes |
    | deuce | 2 | yes |
    | trey  | 3 | no  |
zone deck: face down
zone hand for each player: seen by owner
"""
_PEGS = "piece Peg@: for each k in 1 to 3\nzone rack@: ZONE_SIGHT"
_WORDS = {
    "OWN_SIGHT": ("", ", screened", ", seen by owner", ", hidden", ", quiet"),
    "ZONE_SIGHT": (
        "face up",
        "face down",
        "face down",
        "mixed",
        "face down, quiet",
        "face up, quiet",
    ),
    "SIGHT": ("", ", hidden", ", hidden", ", quiet"),
    "BEFORE_OR_AFTER": ("before", "after", "instead of"),
    "SOON_OR_LATER": ("...", "later"),
    "SHARE": ("0", "0", "guess"),
    "ANYONE": ("GUESSER", "KEEPER"),
}


class SecretGame(NamedTuple):
    text: str
    guesser: int
    route: tuple[str, ...]


def generate(seed, source=None, carriers=None, reward=None, forecast=None):
    """The parts that are not named are drawn, as are the words within each part."""
    rng = random.Random(seed)
    source = source or rng.choice(list(SOURCES))
    if carriers is None:
        carriers = rng.sample(list(CARRIERS), rng.choice((1, 1, 2, 2, 3)))
    reward = reward or rng.choice(list(REWARDS))
    players = rng.choice((2, 2, 2, 3))
    guesser, keeper = rng.sample(range(1, players + 1), 2)

    parts = [SOURCES[source], *map(CARRIERS.get, carriers)]
    parts = [FORECASTS[forecast], *parts, _VERDICT] if forecast else [*parts, REWARDS[reward]]
    writer = _Writer(rng, parts)
    writer.turns[0] = writer.part(0, "")
    turn = "".join(
        f"if turn_number is {number}:\n{_indented(lines)}\n"
        for number, lines in enumerate(writer.turns, 1)
    )
    if len(writer.turns) > 1 or "hint(p)" in REWARDS[reward]:
        turn += "player chooses wave in 1 to 2\n"
    text = "\n".join([_BOX.format(players=players), "turn:", _indented(turn), *writer.declarations])
    for word, meaning in (
        ("GUESSER", f"seat({guesser})"),
        ("KEEPER", f"seat({keeper})"),
        ("LAST", str(len(writer.turns))),
    ):
        text = text.replace(word, meaning)
    return SecretGame(text + "\n", guesser, (source, *carriers, reward))


def _indented(text, by="    "):
    return textwrap.indent(text, by)


class _Writer:
    def __init__(self, rng, parts):
        self.rng, self.parts = rng, parts
        self.turns, self.declarations = [""], []

    def part(self, number, value):
        """Its lines, with all the later parts of the same turn in their place."""
        text = self._worded(self.parts[number]).replace("@", str(number)).replace("VALUE", value)

        def rest(line):
            indent, when, handed_on = line.groups()
            if when == "...":
                return _indented(self.part(number + 1, handed_on), indent)
            self.turns.append("")
            turn = len(self.turns) - 1
            self.turns[turn] = self.part(number + 1, handed_on)
            return ""

        text = re.sub(r"^( *)(\.\.\.|later) (.*)$", rest, text, flags=re.MULTILINE)
        lines, _, declarations = text.partition("\n--\n")
        self.declarations.insert(0, declarations)
        return lines.rstrip()

    def _worded(self, part):
        rng, text = self.rng, textwrap.dedent(part).strip().replace("PEGS", _PEGS)
        text = re.sub("|".join(_WORDS), lambda word: rng.choice(_WORDS[word[0]]), text)
        text = text.replace("STOCK", rng.choice(("supply", "box")))
        store = rng.choice((r"set \1 to VALUE", r"add VALUE to \1"))
        text = re.sub(r"ADD_OR_SET\((.*)\)", store, text)
        return text.replace("HUSH ", rng.choice(("", "", "secretly:\n    ")))
