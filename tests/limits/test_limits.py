import re
from pathlib import Path

import attrs
import pytest

import rulelang
from rulelang import Limits
from rulelang.play.scenarios import trials

HEAD = 'game "Test"\nplayers 2\ntrack n: 0\n'
TURN = "turn:\n    player chooses x in 1 to 2\n    add x to n\n"
SUBSETS = "piece P: for each a in 1 to 8\nzone z: face up\nsetup:\n    move all from supply to z\n"
SUBSETS += "turn:\n    player chooses some in subsets(z, 1 to 3)\n"
DEFINES = "define a = n\ndefine b = a\ndefine c = b\ndefine d = c\n"
# For each limit: rules that the usual limits allow, and a value that they exceed.
CASES = {
    "source_bytes": (TURN, 50),
    "file_depth": ("use lines\n" + TURN, 0),
    "nesting": (TURN + "    add 1 + (2 + (3 + (4 + 5))) to n\n", 4),
    "pieces": ("piece P: 11 copies\n" + TURN, 10),
    "squares": ("board b: 4 by 4 squares\n" + TURN, 15),
    "zones": ("board b: 4 by 4 squares\nzone z for each square: face up\n" + TURN, 20),
    "seats": (TURN, 1),
    "state_bytes": ("board b: 40 by 40 squares\ntrack t for each square: 0\n" + TURN, 3000),
    "working_bytes": (TURN, 1000),
    "definitions": (DEFINES + TURN + "    add d to n\n", 3),
    "operations": (TURN + "    add 1 to n\n" * 100, 300),
    "steps": (TURN + "    repeat 500 times:\n        add 1 to n\n", 400),
    "game_steps": (TURN + "    repeat 500 times:\n        add 1 to n\n", 1000),
    "call_depth": (TURN + "    dig(50)\nto dig(k):\n    if k > 0:\n        dig(k - 1)\n", 5),
    "list_length": (
        TURN + "    let xs = k * 2 for each k in 1 to n + 30\n    add xs[1] to n\n",
        20,
    ),
    "subset_source": (SUBSETS, 7),
    "candidates": (SUBSETS, 50),
    "moves": (SUBSETS, 50),
    "messages": (TURN + '    repeat 6 times:\n        say "Again."\n', 5),
}
END_THE_GAME = ("turns", "decisions")


def play(text, limits=None, moves=10):
    state = rulelang.load("test.rules", text=HEAD + text, limits=limits).start(seed=1)
    for _ in range(moves):
        if not state.over:
            state.play(state.moves()[0])
    return state


def problems(text, limits=None):
    with pytest.raises(rulelang.RulesError) as raised:
        play(text, limits)
    return raised.value.problems


def test_every_limit_is_tested_and_documented_with_its_value():
    limits = attrs.asdict(Limits())
    assert set(limits) == {*CASES, *END_THE_GAME, "scenario_settings"}
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    stated = re.findall(r"(?m)^\| `(\w+)` \| ([\d,]+) \|", page)
    assert {name: int(value.replace(",", "")) for name, value in stated} == limits


@pytest.mark.parametrize("name", CASES)
def test_a_limit_is_refused_by_name(name):
    text, lowered = CASES[name]
    assert not play(text).over
    [problem] = problems(text, Limits(**{name: lowered}))
    most = lowered * (8 if name == "call_depth" else 1)
    assert f"{most:,}" in problem.message and f"the `{name}` limit" in problem.message
    assert problem.file == "test.rules"


@pytest.mark.parametrize("name", END_THE_GAME)
def test_a_game_that_runs_too_long_is_unfinished(name):
    assert play(TURN, Limits(**{name: 5})).result.ending == "unfinished"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("2147483648", "too large"),
        ("2147483647 + n", "beyond 2,147,483,647"),
        ("-2147483647 - n - n", "beyond 2,147,483,647"),
        ("1 mod (n - n)", "zero"),
    ],
)
def test_numbers_never_wrap(value, cause):
    [problem] = problems(f"{TURN}    set n to {value}\n")
    assert cause in problem.message and problem.line == 7


def test_files_cannot_build_on_each_other_in_a_circle(tmp_path):
    (tmp_path / "a.rules").write_text('variant "A" of "b.rules"\n')
    (tmp_path / "b.rules").write_text('variant "B" of "a.rules"\n')
    with pytest.raises(rulelang.RulesError, match="leads back to this file"):
        rulelang.load(tmp_path / "a.rules")


def test_only_regular_files_are_read(tmp_path):
    with pytest.raises(rulelang.RulesError, match="a folder or a device"):
        rulelang.load(tmp_path)


def numbered(line, count):
    return "".join(line.format(i=i, j=i + 1) for i in range(count))


BLOW_UPS = {
    "doubling-defines": "define d0 = n\n"
    + numbered("define d{j} = d{i} + d{i}\n", 40)
    + "turn:\n    set n to d40\n",
    "doubling-rules": TURN + numbered("rule r{i} instead of turn:\n    usual\n    usual\n", 40),
    "one-step-many-ways": "to s(x):\n"
    + "    add 1 to n\n" * 100
    + "turn:\n"
    + numbered('    s("{i}")\n', 100),
    "pieces-with-no-copies": TURN + numbered("piece P{i}: for each a in 1 to 4000, 0 copies\n", 9),
    "wide-table": TURN + "piece P:\n|name" + numbered("|c{i}", 200) + "\n" + "|p\n" * 200,
}


@pytest.mark.parametrize("name", BLOW_UPS)
def test_a_short_file_that_stands_for_a_vast_one_is_refused(name):
    assert problems(BLOW_UPS[name], Limits(operations=5000))[-1].code == "limit-operations"


def test_scenarios_load_the_game_only_so_many_times():
    text = HEAD + "option goal = 0 in 0 to 9\n" + TURN
    text += numbered('scenario "{i}" with goal = {j}:\n    expect goal is {j}\n', 3)
    assert len(trials("test.rules", text=text, limits=Limits(scenario_settings=3))) == 3
    with pytest.raises(rulelang.RulesError) as raised:
        trials("test.rules", text=text, limits=Limits(scenario_settings=2))
    [problem] = raised.value.problems
    assert (problem.code, problem.line) == ("limit-scenario-settings", 12)


def test_deep_brackets_are_refused_without_recursion():
    assert problems(f"turn:\n    set n to {'(' * 5000}1{')' * 5000}\n")[0].code == "limit-nesting"


@pytest.mark.parametrize("line", ["    add 1 to x{i}\n", "    add ) {i}\n", "    add to {i}\n"])
def test_checking_stops_after_a_hundred_problems(line):
    found = problems("turn:\n" + numbered(line, 500))
    assert (len(found), found[-1].code) == (101, "too-many-problems")
