"""Nothing that a seat of Dragonrealm is given depends on what it cannot know.

What a seat has seen is worked out here from where the cards have been, and not asked of the engine.
"""

from collections import defaultdict
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang import State
from rulelang.model.events import Moved, Shuffled
from tests.games.histories import MOMENTS, TABLES, history, moments
from tests.games.onlooker import Spread
from tests.profile import size

HIDDEN = {"deck", "locations", "undealt", "enhancement_deck", "box"}
PRIVATE = {"hand", "kept", "passing"}
LEFT_OUT_OPENLY = {"Halfling Hideout", "Crystal Mountain"}
WRONG_MOVES = [
    "explore",
    "keep Golden Egg + War Drum",
    "take_card red 1",
    "red 1 + blue 2",
    "declare Fireball Spell",
    "reveal Lucky Socks",
    "buy_level_1 green 4",
    "buy_level_2",
    "hidden 1",
]


def sees(seat, family, holder):
    return family not in HIDDEN and (family not in PRIVATE or holder == seat - 1)


def seen_in(events, seat, seen, forgetting):
    for event in events:
        if isinstance(event, Moved):
            piece, zone = event.piece, event.zone
            if sees(seat, zone.family.name, zone.holder):
                seen.add(piece.number)
        elif isinstance(event, Shuffled) and forgetting:
            seen -= {piece.number for piece in event.pieces}


def swappable(states, start, stop, seat):
    """Groups of pieces that could have traded places at `start`, unnoticed until `stop`."""
    seen = set()
    for number, state in enumerate(states[: stop + 1]):
        seen_in(state.events, seat, seen, forgetting=number <= start)
    later = (event for state in states[start + 1 : stop + 1] for event in state.events)
    moved = {event.piece.number for event in later if isinstance(event, Moved)}
    # Everyone has seen which discards became a new deck.
    reshuffled = {
        piece.number: number
        for number, state in enumerate(states[1 : start + 1])
        for event in state.events
        if isinstance(event, Shuffled) and event.zone.family.name == "deck"
        for piece in event.pieces
    }
    game, groups = states[start].game, defaultdict(list)
    reader = game.runner.open(states[start].data).reader
    for piece in map(reader.piece, range(len(game.rules.components.pieces))):
        zone, design = reader.zone(piece.zone), piece.design
        if piece.number in seen or sees(seat, zone.family.name, zone.holder):
            continue
        if zone.family.name in ("deck", "enhancement_deck") and piece.number not in moved:
            groups[zone.family.name].append(piece.number)
        elif game.players > 2 or design.name not in LEFT_OUT_OPENLY:
            marks = design.values.get("level"), design.values.get("back")
            groups[design.kind.name, marks, reshuffled.get(piece.number)].append(piece.number)
    return list(groups.values())


def swapped(state, groups, rng):
    runner = state.game.runner.open(state.data)
    for group in groups:
        identities = [runner.table.identity[piece] for piece in group]
        shift = rng.randrange(1, len(group)) if group[1:] else 0
        for piece, identity in zip(group, identities[shift:] + identities[:shift], strict=True):
            runner.table.identity[piece] = identity
    return State(state.game, runner.machine.state())


def given_to(state, seat):
    """All that a person, or a bot, in that seat gets."""
    found = {"view": state.view(seat), "story": state.story(seat)}
    if state.seat == seat:
        found["moves"] = [(move.text, move.arguments) for move in state.moves()]
        found["refusals"] = [str(state.refusal(text)) for text in WRONG_MOVES]
        found["random move"] = state.random_move(5).text
    return found


def laid_out(state):
    """Picked cards are laid down sorted, so twins may differ in their pieces' unseen numbers."""
    spread = Spread(state)
    zones = [[spread.names[n] for n in spread.pieces(zone)] for zone in range(len(spread.top))]
    return zones, [state.view(seat + 1) for seat in range(state.game.players)]


@pytest.mark.sampled
@pytest.mark.parametrize("moment", MOMENTS)
@settings(max_examples=size(6, 300))
@given(data=st.data())
def test_swapping_unseen_cards_changes_nothing_for_a_seat(moment, data):
    table, stop = data.draw(st.sampled_from(moments(moment)))
    states, moves = history(*table)
    start = max(0, stop - data.draw(st.integers(1, 12)))
    seat = data.draw(st.just(states[stop].seat) | st.integers(1, table[0]))
    rng = Random(data.draw(st.integers(0, 1000)))
    twin = swapped(states[start], swappable(states, start, stop, seat), rng)
    assert twin != states[start]
    for number in range(start, stop):
        twin.play(attrs.evolve(moves[number], origin=twin.data))
        assert twin.story(seat) == states[number + 1].story(seat)
    real = states[stop] if stop else State(twin.game, states[0].data)
    assert given_to(twin, seat) == given_to(real, seat)
    assert laid_out(twin.sample(seat, 9)) == laid_out(real.sample(seat, 9))


def test_the_comparison_notices_a_card_that_the_seat_can_see():
    state = history(*TABLES[0])[0][20]
    spread = Spread(state)
    twin = swapped(state, [[spread.numbers("hand", 0)[0], spread.numbers("hand", 1)[0]]], Random(0))
    assert twin.view(1) != state.view(1)


def dealt_for(state, seat):
    """What a bot in that seat would play on, zone by zone."""
    spread = Spread(state.sample(seat, 3))
    return [sorted(spread.names[n] for n in spread.pieces(zone)) for zone in range(len(spread.top))]


def other_secret_choice(state, move, rng):
    """Everyone sees how many cards are kept or passed, so the number stays."""
    alike = [m for m in state.moves() if len(m.arguments[0].keys) == len(move.arguments[0].keys)]
    return rng.choice([m for m in alike if m != move] or alike)


@pytest.mark.parametrize("moment", ["setup", "rockslide"])
@settings(max_examples=size(6, 300))
@given(data=st.data())
def test_what_others_keep_or_pass_among_themselves_changes_nothing_for_a_seat(moment, data):
    firsts = [(t, n) for t, n in moments(moment) if history(*t)[0][n].seat == 1 and t[0] > 2]
    table, start = data.draw(st.sampled_from(firsts))
    (states, moves), players = history(*table), table[0]
    seat, rng = data.draw(st.integers(1, players)), Random(data.draw(st.integers(0, 1000)))
    twin, honest = states[start].copy(), {seat}
    if moment == "rockslide":
        step = 1 if Spread(twin)["discards"][0] == "Rockslide! left" else -1
        honest.add((seat - 1 - step) % players + 1)
    for number in range(start, start + players):
        move = moves[number]
        twin.play(str(move if twin.seat in honest else other_secret_choice(twin, move, rng)))
        real = states[number + 1]
        assert given_to(twin, seat) == given_to(real, seat)
        assert dealt_for(twin, seat) == dealt_for(real, seat)


def test_holding_a_usable_enhancement_does_not_show_in_being_asked():
    """Every Explore asks before and after the roll, and saying `done` is told to nobody."""
    states, moves = history(*TABLES[0])
    explores = [n for n, move in enumerate(moves[:-1]) if move.action == "explore"]
    assert explores
    for number in explores:
        asked = states[number + 1]
        assert asked.seat == states[number].seat
        assert "done" in map(str, asked.moves())
    for number in (n for n, move in enumerate(moves) if move.action == "done"):
        assert not [line for line in states[number + 1].story(None) if line.kind == "move"]


def test_playing_cards_does_not_show_the_order_in_which_they_were_drawn():
    (states, moves), compared = history(*TABLES[0]), 0
    for number, (state, move) in enumerate(zip(states[:-1], moves, strict=False)):
        if state.seat == 1 or move.action != "explore" or len(move.arguments[-1].keys) < 2:
            continue
        hand = Spread(state).numbers("hand", state.seat - 1)
        unknown = [piece for piece in hand if not state.game.runner.table.known[piece] & 1]
        twin = swapped(state, [unknown], Random(number))
        twin.play(str(move))
        assert given_to(twin, 1) == given_to(states[number + 1], 1)
        compared += 1
    assert compared
