import rulelang

BUSY = """game "Busy"
players 1
piece Card: 100 copies
turn:
    repeat 2000 times:
        shuffle supply
    player chooses n in 1 to 2
ending never when no: tie
"""


def test_the_story_of_one_move_is_cut_short_and_says_so():
    state = rulelang.load("busy.rules", text=BUSY).start(1)
    assert len(state.events) < 1000
    assert state.story(1)[-1].text == "Too much happens to tell it all."
    assert [str(move) for move in state.moves()] == ["choose 1", "choose 2"]
