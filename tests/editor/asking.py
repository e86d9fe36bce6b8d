"""A small game to ask about, in which `‸` marks the cursor."""

from rulelang.editor import Document

GAME = """game "Market"
players 2
use drawing(deck, discards)
option goal = 5 in 1 to 9 "How many coins win."
kind Fruit: apple, pear
piece Card:
    | name      | copies | fruit | net worth |
    | big crate | 9      | pear  | 2         |
    | basket    | 9      | apple | 1         |
zone deck: face down, holds Card
zone discards: face up, holds Card
zone hand for each player: seen by owner, holds Card
# What a player has earned.
track coins for each player: 0
setup:
    move all Card from supply to deck
    shuffle deck
turn:
    restock
    move up to 1 from deck to player.hand
    player takes sell or wait
action sell(card in player.hand):
    require ripe: card.fruit is pear or card is "basket"
    pay(card.net_worth)
    move card to discards
action wait
to pay(amount):
    add amount to player.coins
    say "{player} now has {player.coins}."
rule bonus after sell(card) when card.fruit is apple:
    pay(amount: 1)
ending rich when player.coins >= goal: highest coins wins
help coins: "Get {goal} of them."
label sell.card: "Which one?"
told sell: "{player} sells {card}."
look Card: [net_worth]
look coins: "🪙"
"""


def cursor(marked):
    """The text without its mark, and the mark's line and column."""
    before = marked[: marked.index("‸")]
    return marked.replace("‸", ""), (before.count("\n") + 1, len(before) - before.rfind("\n"))


def pointing(words, text=GAME, name="market.rules", unsaved=None):
    """A document, and the place of the mark in the first `words` that it has."""
    assert words.replace("‸", "") in text
    text, at = cursor(text.replace(words.replace("‸", ""), words, 1))
    return Document(str(name), text, unsaved), at


def text_at(document, place):
    line = document.text_of(place.file).split("\n")[place.line - 1]
    return line[place.column - 1 : place.end_column - 1]
