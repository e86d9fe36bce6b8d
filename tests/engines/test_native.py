import random
import subprocess
import sys

import pytest

import rulelang
from rulelang import cache
from rulelang.native import Native, compiler
from rulelang.play import engines, playouts
from rulelang.runtime.ir import OVER
from rulelang.runtime.program import Extension
from rulelang.runtime.tabletop import Tabletop
from tests.engines.lockstep import assert_same

COUNTER = """game "Counter"
players 2
track n: 1
turn:
    player takes go
action go(k in 0 to 3):
    {}
ending done when n is 77: tie
"""


def counter(line, **limits):
    return rulelang.load("c.rules", text=COUNTER.format(line), limits=rulelang.Limits(**limits))


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("set n to n * 1000 + k", "overflow"),
        ("set n to 5 / k rounded up", "division-by-zero"),
        ("move 1 from supply to box", "too-few"),
        ("next turn is seat(k)", "no-seat"),
        ("while k > 0:\n        set n to k", "limit-steps"),
        ("again\nto again:\n    again", "limit-call-depth"),
        ('repeat:\n        say "hello"', "limit-messages"),
    ],
)
def test_a_fault_is_the_same_message_on_both_engines(line, code):
    game = counter(line, steps=20_000)
    assert_same(game, range(3))
    with pytest.raises(rulelang.RulesError) as raised:
        playouts.play_out(game.start(1), 1, "native")
    assert raised.value.problems[0].code == code


def quotients(t: Tabletop, a: int, b: int) -> int:
    return (a // b) * 1000 + a % b


def test_native_division_rounds_down_as_python_does():
    native = engines.machine_for(counter("stop"), Extension((quotients,)), "native")
    for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2), (6, -3), (0, 5)]:
        assert native.call(quotients, a, b) == quotients(None, a, b)


@pytest.mark.parametrize("name", ["othello", "hex"])
def test_a_processor_without_bit_deposit_plays_the_same_games(name, monkeypatch, tmp_path):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    triple, processor, features = compiler.processor()
    without = triple, processor, features.replace("+bmi2", "-bmi2")
    monkeypatch.setattr(compiler, "processor", lambda: without)
    assert_same(rulelang.load(name), range(1), list_every=50)


def test_code_stays_inside_its_memory_whatever_the_state_holds():
    game = rulelang.load("kuhn_poker")
    native = engines.machine_for(game, playouts.PLAYOUTS, "native")
    size, end, chance = len(game.start(0).data), len(native.memory), random.Random(1)
    guard = slice(native.placement.size, end)
    indexes = [
        c for c in native.columns.values() if c.name in ("player", "owner", "identity", "stack")
    ]
    for _ in range(200):
        native.load(game.start(0).data)
        for column in indexes:
            if column.size and column.name != "stack":
                getattr(native.table, column.name)[0] = chance.randrange(-30000, 30000)
        assert len(native.state()) == size
        assert native.call(playouts.play_on, 10) == OVER
        assert not any(native.memory[guard])


def test_code_comes_from_the_cache_and_a_damaged_cache_is_a_miss(monkeypatch, tmp_path):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    compiled, compile_text = [], compiler.compile_text
    monkeypatch.setattr(compiler, "compile_text", lambda *a: compiled.append(a) or compile_text(*a))

    def perft(**options):
        return playouts.perft(rulelang.load("hex", options=options), 2, "native")

    # The game is one part, and what counts its moves another.
    assert (perft(size=2), perft(size=2), len(compiled)) == ([4, 12], [4, 12], 2)
    assert (perft(size=3), len(compiled)) == ([9, 72], 4)
    for path in tmp_path.glob("code-*"):
        path.write_bytes(path.read_bytes()[:-9] + b"\xff" * 9)
    assert (perft(size=2), len(compiled)) == ([4, 12], 6)


def test_an_unwritable_cache_is_a_miss(monkeypatch, tmp_path):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path / "file" / "cache"))
    cache.write("anything", b"data")
    assert cache.read("anything") is None
    assert isinstance(engines.machine_for(counter("stop"), Extension()), Native)


def test_without_llvmlite_the_interpreter_is_used_and_says_so_once():
    script = (
        "import sys; sys.modules['llvmlite'] = None\n"
        "from rulelang.cli import main\n"
        "main(['perft', 'tictactoe', '3', '--json'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == '{"counts": [9, 72, 504]}\n'
    assert done.stderr.count("the slower interpreter is used") == 1
