"""A way to play Dragonrealm that ends the game soon: fill one location at a time."""

_MEAN_ROLL = 2.5


def brisk_move(state):
    moves = state.moves()
    tries = [move for move in moves if move.action == "explore"]
    if not tries:
        return moves[0]
    view = state.view(state.seat)
    zones = {zone["name"]: zone["pieces"] for zone in view["zones"]}
    students = sum(pawn["owner"] == state.seat for pawn in zones["academy_or_alley"])
    places = {piece["key"]: piece for piece in zones["row"]}
    last = [key for key, place in places.items() if place["back"] == "green"]

    def promise(move):
        place, approach, cards = move.arguments
        card, party = places[place.keys[0]]["attributes"], places[place.keys[0]]["zones"][0]
        margin = _MEAN_ROLL * len(cards.keys) + students - card[approach.text]
        gaps = card["spaces"] - party["count"] - (card["gold_circle"] == approach.text)
        return margin >= -1 and (not last or place.keys[0] in last), -gaps, -abs(margin - 1)

    best = max(tries, key=promise)
    return best if promise(best)[0] else next(move for move in moves if move.action == "rest")
