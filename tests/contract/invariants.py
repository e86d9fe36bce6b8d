"""What holds for every game that loads, checked along one seeded random playthrough."""

import json
import random
from typing import NamedTuple

from rulelang import IllegalMove, Match, RulesError
from rulelang.play.records import Record
from rulelang.runtime.tabletop import NOTHING

_MOVES_TO_PARSE = 4


class Played(NamedTuple):
    match: Match | None
    """None if the setup ran into a fault."""
    fault: RulesError | None


def check_game(game, seed, max_moves, every=1):
    """Play up to `max_moves` moves, and raise AssertionError if the engine breaks a promise.

    A fault in the rules breaks none: it ends the playthrough and is given back. The costly checks
    are made at one decision in `every`, and where play stops.
    """
    rng, match, fault = random.Random(seed), None, None
    try:
        match = Match(game, seed)
        for number in range(max_moves + 1):
            state = match.state
            check_pieces(state)
            last = state.over or number == max_moves
            if last or number % every == 0:
                check_decision(state, rng)
            if last:
                break
            check_play(match, state.random_move(seed))
    except RulesError as error:
        fault = error
    if match:
        check_record(match)
    return Played(match, fault)


def check_decision(state, rng):
    before = state.data
    seats = {state.seat or 1, rng.randint(1, state.game.players)}
    check_result(state)
    check_moves(state, rng)
    check_json(state.view(None))
    for seat in sorted(seats):
        check_secrecy(state, seat, rng)
    assert state.data == before, "looking at a state changed it"


def check_pieces(state):
    """No piece is lost or doubled: each lies in the one zone that it says it does."""
    t = state.game.runner.open(state.data).table
    found = []
    for zone in range(t.zone_count):
        piece, above, count = t.top[zone], NOTHING, 0
        while piece != NOTHING:
            assert (t.zone_of[piece], t.above[piece]) == (zone, above), f"piece {piece} is astray"
            found.append(piece)
            piece, above, count = t.below[piece], piece, count + 1
        assert (t.count[zone], t.bottom[zone]) == (count, above), f"zone {zone} is miscounted"
    pieces = list(range(t.piece_count))
    assert sorted(found) == pieces, "a piece is lost or doubled"
    if t.secrets:
        assert sorted(t.identity[piece] for piece in pieces) == pieces, "a face is lost or doubled"


def check_result(state):
    result, seats = state.result, range(1, state.game.players + 1)
    if not state.over:
        assert result is None and state.seat in seats
        return
    assert state.seat is None and state.moves() == []
    assert result.ending in state.game.endings
    assert set(result.winners) <= set(seats) and len(result.scores) == len(seats)
    assert refusal_of(state, "done") is not None, "a move was made after the end"


def check_moves(state, rng):
    """Moves are distinct and in a fixed order, and the text of each means that move."""
    moves = state.moves()
    assert moves or state.over, "the game goes on with no legal move"
    assert len({move.text for move in moves}) == len(moves), "two moves have one text"
    listed_again = state.copy().moves()
    assert [(m.text, m.code) for m in listed_again] == [(m.text, m.code) for m in moves]
    for move in rng.sample(moves, min(len(moves), _MOVES_TO_PARSE)):
        parsed = state.parse(move.text)
        assert (parsed.text, parsed.code) == (move.text, move.code), f"`{move}` reads as `{parsed}`"


def check_json(view):
    assert json.loads(json.dumps(view, allow_nan=False)) == view, "a view is not plain JSON"


def check_secrecy(state, seat, rng):
    """A seat cannot tell a state from a sample of it, and nor can a bot that samples both."""
    twin, seed = state.sample(seat, rng.getrandbits(32)), rng.getrandbits(32)
    check_pieces(twin)
    view = state.view(seat)
    check_json(view)
    assert twin.view(seat) == view, f"seat {seat}'s view gives a secret away"
    assert twin.sample(seat, seed) == state.sample(seat, seed), "a sample gives a secret away"
    if seat == state.seat:
        ours, theirs = ([(m.text, m.arguments) for m in each.moves()] for each in (state, twin))
        assert ours == theirs, f"seat {seat}'s moves give a secret away"
        assert twin.random_move(seed) == state.random_move(seed)
        for text in guesses(state, rng):
            assert refusal_of(twin, text) == refusal_of(state, text), (
                f"`{text}` gives a secret away"
            )


def guesses(state, rng):
    """Moves that a curious player might try, most of them illegal."""
    components, move = state.game.rules.components, rng.choice(state.moves())
    names = [thing.name for thing in (*components.pieces, *components.squares)] + ["1", "hidden 1"]
    offers = state.view(state.seat)["question"]["offers"]
    texts = ["no such move", *(offer["action"] for offer in offers)]
    for index in range(len(move.arguments)):
        arguments = [argument.text for argument in move.arguments]
        arguments[index] = rng.choice(names)
        texts.append(f"{move.action} {', '.join(arguments)}")
    return texts


def refusal_of(state, text):
    """Why the move is refused, or None. A refused move must change nothing."""
    copy = state.copy()
    try:
        copy.parse(text)
    except IllegalMove:
        try:
            copy.play(text)
        except IllegalMove as refusal:
            assert copy == state, f"`{text}` was refused but changed the state"
            return str(refusal), refusal.requirement
        raise AssertionError(f"`{text}` is refused and yet can be played") from None
    return None


def check_play(match, move):
    """A copy is independent, and a move that runs into a fault changes nothing."""
    state = match.state
    before, copy = state.data, state.copy()
    try:
        copy.play(move)
    except RulesError:
        assert copy.data == before, f"`{move}` failed but changed the state"
        raise
    assert state.data == before, "a move in a copy changed the original"
    match.play(move)
    assert match.state == copy, f"`{move}` led to two different states"


def check_record(match):
    """A record saved at any decision is a prefix of this one, so one replay checks them all."""
    record = Record.from_json(match.record().to_json())
    assert record == match.record()
    try:
        replayed = Match.replay(record)
    except RulesError as error:
        raise AssertionError(f"the record runs into a fault that play did not: {error}") from None
    assert replayed.states == match.states, "the record resumes to another state"
