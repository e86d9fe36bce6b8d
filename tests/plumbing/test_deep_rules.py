"""The deepest rules load and play, and the host's recursion limit is left as it was."""

import inspect
import sys
import threading

import pytest

import rulelang
from rulelang.bots import choose
from rulelang.limits import room_for_deep_rules
from rulelang.syntax.formatter import format_text
from rulelang.tools.description import description
from rulelang.tools.diagnosis import problems_in
from tests.engines.lockstep import assert_same
from tests.profile import size

HEAD = 'game "Deep"\nplayers 2\ntrack n: 0\nending over when n > 3: tie\n'
TURN = "turn:\n    player chooses k in 1 to 2\n"


def nested(depth):
    return "n + " * depth + "1"


def blocks(depth):
    return "".join(f"{'    ' * level}if n < {level + 50}:\n" for level in range(1, depth + 1))


DEEP = {
    "brackets": lambda d: f"{TURN}    set n to {'(0 * n + ' * d}n + 1{')' * d}\n",
    "operators": lambda d: f"{TURN}    set n to {nested(d)}\n",
    "blocks": lambda d: f"{TURN}{blocks(d)}{'    ' * d}    add 1 to n\n",
    "definitions": lambda d: (
        "define d0 = n\n"
        + "".join(f"define d{i + 1} = 1{' + n' * 30} + d{i}\n" for i in range(d))
        + f"{TURN}    set n to d{d}\n"
    ),
    "calls": lambda d: (
        f"{TURN}    dig({d})\n    set n to {nested(90)}\n"
        f"to dig(k):\n    if k > 0:\n        dig(k - 1)\n    add 0 * ({nested(90)}) to n\n"
    ),
    "steps": lambda d: (
        f"{TURN}    if n < 0:\n"
        + "".join(f"        s{i}\n" for i in range(0, d, 50))
        + f"    s{d}\n    add 1 to n\nto s0:\n    add 0 to n\n"
        + "".join(f"to s{i + 1}:\n    s{i}\n    if n < 0:\n        s{i}\n" for i in range(d))
    ),
    "rules": lambda d: (
        f"{TURN}    add 1 to n\n"
        + "".join(f"rule r{i} instead of turn:\n    usual\n" for i in range(d))
    ),
}


def deepest(write):
    def allowed(depth):
        try:
            rulelang.load("deep.rules", text=HEAD + write(depth)).start(1).play("1")
        except rulelang.RulesError as error:
            assert error.problems[0].code.startswith("limit-")
            return False
        return True

    low, high = 10, 1100
    assert allowed(low) and not allowed(high)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return HEAD + write(low)


@pytest.fixture
def tight_limit():
    """As for a host that is already deep in calls of its own."""
    before, limit = sys.getrecursionlimit(), len(inspect.stack(0)) + 150
    sys.setrecursionlimit(limit)
    yield limit
    sys.setrecursionlimit(before)


@pytest.mark.sampled
@pytest.mark.parametrize("shape", size(["brackets", "blocks", "calls", "rules"], DEEP))
def test_the_deepest_rules_load_and_play_on_both_engines(shape, tight_limit):
    text = deepest(DEEP[shape])
    game = rulelang.load("deep.rules", text=text, traced=True)
    match = rulelang.Match(game, 1)
    while not match.state.over:
        assert match.state.view(1)["title"] == description(game)["title"] == "Deep"
        match.play(choose(match.state, "greedy", 1, "interpreter"))
    assert match.state.result.ending == "over" and match.story(1)
    assert_same(game, range(1))
    assert format_text("deep.rules", text) == text
    assert [p for p in problems_in("deep.rules", texts={"deep.rules": text}) if not p.warning] == []
    assert sys.getrecursionlimit() == tight_limit


def test_the_limit_is_put_back_after_a_mistake(tight_limit):
    with pytest.raises(rulelang.RulesError, match="dek"):
        rulelang.load("bad.rules", text=f"{HEAD}turn:\n    shuffle dek\n")
    assert sys.getrecursionlimit() == tight_limit


def test_the_room_stays_until_the_last_thread_has_left(tight_limit):
    inside, leave = threading.Event(), threading.Event()

    @room_for_deep_rules
    def stay():
        inside.set()
        leave.wait()

    thread = threading.Thread(target=stay, daemon=True)
    with room_for_deep_rules:
        thread.start()
        inside.wait()
    meanwhile = sys.getrecursionlimit()
    leave.set()
    thread.join()
    assert (meanwhile, sys.getrecursionlimit()) == (20_000, tight_limit)


def test_a_limit_that_the_host_sets_is_kept(tight_limit):
    with room_for_deep_rules:
        sys.setrecursionlimit(30_000)
    with room_for_deep_rules:
        assert sys.getrecursionlimit() == 30_000
    assert sys.getrecursionlimit() == 30_000
