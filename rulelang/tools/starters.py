"""What a new rule file starts with."""

from __future__ import annotations

from pathlib import Path

GAME = """\
# A small game to start from. Change anything, and play it.
# A line that starts with # is a note. The lines under a colon are indented.

game "{title}"
players 2 to 4

option goal = 10 in 1 to 30 "How many points win."

# ---- In the box ----

piece Card:
    | name   | copies | worth |
    | copper | 12     | 1     |
    | silver | 8      | 2     |
    | gold   | 4      | 4     |

zone deck: face down
zone discards: face up
zone hand for each player: seen by owner

track points for each player: 0

# ---- Setting up ----

setup:
    move all Card from supply to deck
    shuffle deck
    for each p in players:
        move 2 from deck to p.hand

# ---- A turn: `player` is the one whose turn it is ----

turn:
    player takes play or draw

action play(card in player.hand):
    move card to discards
    add card.worth to player.points

action draw:
    require room: count(player.hand) < 3 else "Your hand is full."
    move up to 2 from deck to player.hand

# ---- The end, tested in this order after every turn ----

ending goal_reached when player.points >= goal: player wins
ending out_of_cards when deck is empty: highest points wins

# ---- For screens ----

look Card: card
look "gold": gold
"""


def title(path: Path) -> str:
    words = "".join(c if c.isalnum() or c == "'" else " " for c in path.stem).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"
