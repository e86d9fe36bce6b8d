"""Play Kuhn poker through the Python API: a cautious seat 1 against a random seat 2."""

import random

import rulelang


def cautious(view: dict) -> str:
    """Bet with the king, and only then. A view holds just what its seat knows."""
    (hand,) = view["seats"][view["seat"] - 1]["zones"]
    return "bet" if hand["pieces"][0]["name"] == "king" else "pass"


game = rulelang.load("kuhn_poker")
chance = random.Random(1)
winnings = 0
for seed in range(50):
    state = game.start(seed)
    while not state.over:
        state.play(cautious(state.view(1)) if state.seat == 1 else chance.choice(state.moves()))
    winnings += state.result.scores[0]
print(f"In 50 hands, the cautious player's winnings come to {winnings}.")

try:
    game.start(seed=1).play("raise")
except rulelang.IllegalMove as refusal:
    print(refusal)
