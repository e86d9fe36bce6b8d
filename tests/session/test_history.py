"""A match keeps little of its past, and can still give all of it."""

import gc
import tracemalloc

import pytest

from rulelang import Match, RecordError, load
from rulelang.play import history, match
from rulelang.play.records import Record
from tests.session.games import COUNTING, written

BIG = COUNTING + "board plain: 40 by 40 squares\ntrack a, b, c, e for each square: 0, quiet\n"
BUSY = COUNTING.replace("add 1 to total", "repeat 300 times:\n        add 1 to total")


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(history, "_CHECKPOINT_BYTES", 20_000)
    monkeypatch.setattr(history, "_RECENT_STATES", 3)
    monkeypatch.setattr(history, "_RECENT_EVENTS", 500)
    monkeypatch.setattr(match, "_MOST_CHANCE", 1000)


def play_on(played, states, moves, seed):
    for _ in range(moves):
        played.play(played.state.random_move(seed))
        states.append(played.state.copy())


def test_states_read_as_the_list_of_them_would_before_and_after_undo():
    played = Match(load("realm"), 1)
    states = [played.state.copy()]
    for keep in (37, 32, 0, 5):
        play_on(played, states, 40, seed=keep)
        played.undo(keep)
        del states[keep + 1 :]
        assert played.state == states[-1] and played.state.story(1) == states[-1].story(1)
        assert played.states == states and len(played.states) == keep + 1
        assert played.states[::-3] == states[::-3] and played.states[1:][:-2] == states[1:][:-2]
        assert played.story(2) == [line for state in states for line in state.story(2)]
    assert played.states[-2] == states[-2] and played.states != states[::-1]
    with pytest.raises(IndexError):
        played.states[6]


def test_playing_on_from_a_past_state_does_not_change_the_past():
    played = Match(written(COUNTING), 1)
    for move in ("one", "two"):
        played.play(move)
    before = [state.data for state in played.states]
    for state in played.states:
        state.play("two")
    assert [state.data for state in played.states] == before


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("rules", "move"),
    [(BIG, "one"), (BUSY, "one"), (COUNTING, "throw")],
    ids=["big", "busy", "dice"],
)
def test_a_move_adds_only_a_few_hundred_bytes(rules, move):
    played, sizes = Match(written(rules), 1), []
    tracemalloc.start()
    try:
        for moves in (10, 50):
            for _ in range(moves):
                played.play(move)
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert (sizes[1] - sizes[0]) / 50 < 1000


def test_past_much_chance_a_checksum_stands_for_it_and_is_checked(monkeypatch):
    played = Match(written(COUNTING), 1)
    for move in ("throw", "throw", "throw", "one"):
        played.play(move)
    record = Record.from_json(played.record().to_json())
    assert [len(entry.chance) for entry in record.entries] == [50, 50, 1, 0]
    for most in (0, 10**6):
        monkeypatch.setattr(match, "_MOST_CHANCE", most)
        assert Match.replay(record).record() == record
    record.entries[2].chance[0] = "checksum 00000000"
    with pytest.raises(RecordError, match=r"move 3 .* does not lead to"):
        Match.replay(record)
