"""A way to play Dragonrealm that ends the game soon: collect a colour, and fill one location."""

from collections import Counter

SHORT_GAME = 12
"""A seed with which two such players finish early."""
_MEAN_ROLL = 2.5


def brisk_move(state):
    moves, view = state.moves(), state.view(state.seat)
    actions = {move.action for move in moves}
    hand = next(z for z in view["seats"][state.seat - 1]["zones"] if z["name"] == "hand")
    held = Counter(word for card in hand["pieces"] for word in card["name"].split())

    def company(move):
        """How many cards of the hand share a colour or a value with those of the move."""
        cards = [card for argument in move.arguments for card in argument.parts]
        return sum(max(held[word] for word in card.split()) for card in cards) if cards else 1.5

    if "explore" in actions:
        return _explore_or_rest(moves, view, hand["count"])
    if "take_card" in actions:
        return max(moves, key=company)
    return min(moves, key=company) if "choose" in actions else moves[0]


def _explore_or_rest(moves, view, cards_in_hand):
    zones = {zone["name"]: zone["pieces"] for zone in view["zones"]}
    students = sum(pawn["owner"] == view["seat"] for pawn in zones["academy_or_alley"])
    places = {piece["key"]: piece for piece in zones["row"]}
    dragons = [key for key, place in places.items() if place["back"] == "green"]

    def promise(move):
        place, approach, cards = move.arguments
        card, party = places[place.keys[0]]["attributes"], places[place.keys[0]]["zones"][0]
        margin = _MEAN_ROLL * len(cards.keys) + students - card[approach.text]
        gaps = card["spaces"] - party["count"] - (card["gold_circle"] == approach.text)
        likely = margin >= -0.5
        return place.keys[0] in dragons, likely, -gaps * likely, -abs(margin - 0.5)

    best = max((move for move in moves if move.action == "explore"), key=promise)
    # A failure is of use too: it sends an adventurer to the Academy.
    if promise(best)[1] or (cards_in_hand > 5 and students < 4) or cards_in_hand > 8:
        return best
    return next(move for move in moves if move.action == "rest")
