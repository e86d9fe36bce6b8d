"""Quick code and full code: which is compiled when, and that no result shows which one ran."""

import itertools
import threading

import pytest

import rulelang
from rulelang import cache
from rulelang.bots.chooser import bot_machine, decide
from rulelang.native import compiler, machine
from rulelang.play import playouts
from rulelang.play.engines import QUICK, foresee, machine_for
from rulelang.play.playouts import PLAYOUTS, play_on, random_games
from rulelang.runtime.ir import WAITING
from rulelang.runtime.recollection import answer_of
from rulelang.studies import jobs
from rulelang.studies.plan import Arm, Plan
from rulelang.studies.scheduler import Run
from rulelang.tools.fuzzer import Hunt
from rulelang.tools.settings import extreme_settings
from rulelang.workers import Crew

RACE = """game "Race"
players 2
option goal = 20 in 10 to 90 "How far it is."
track n: 0
turn:
    player takes go
action go(k in 1 to 3):
    set n to n + k
ending done when n > goal: player wins
"""


def race(**options):
    return rulelang.load("race.rules", options=options, text=RACE)


def results(game, engine):
    batches = list(random_games(game, range(30), engine))
    return [row for batch in batches for row in zip(batch.winners, batch.moves, strict=True)]


@pytest.fixture
def compiled(monkeypatch, tmp_path):
    """The tier of each module that is compiled, from an empty cache."""
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    tiers, compile_text = [], compiler.compile_text

    def noted(text, tier):
        tiers.append(tier)
        return compile_text(text, tier)

    monkeypatch.setattr(compiler, "compile_text", noted)
    return tiers


@pytest.fixture
def clock(monkeypatch):
    """Each call of quick code seems to take `clock.step` seconds."""

    def now():
        now.seconds += now.step
        return now.seconds

    now.seconds = now.step = 0
    monkeypatch.setattr(machine, "thread_time", now)
    return now


def test_a_little_work_is_done_with_quick_code_alone(compiled, clock):
    assert results(race(), QUICK) == results(race(), "interpreter")
    assert machine_for(race(), PLAYOUTS, QUICK).engine == "native"
    assert compiled == ["quick", "quick"]


def test_long_work_changes_to_full_code_in_the_middle_of_a_game(compiled, clock):
    fast, slow = (machine_for(race(), PLAYOUTS, engine) for engine in (QUICK, "interpreter"))
    clock.step, tiers = 1000, []
    for _ in range(3):
        assert fast.call(play_on, 2) == slow.call(play_on, 2) == WAITING
        assert fast.state() == slow.state()
        tiers.append(set(fast.tiers))
    assert tiers == [{"quick"}, {"full"}, {"full"}]
    assert compiled == ["quick", "quick", "full", "full"]


def test_asking_for_native_optimises_the_quick_machine_and_later_ones_start_so(compiled):
    game = race()
    quick = machine_for(game, PLAYOUTS, QUICK)
    assert machine_for(game, PLAYOUTS, "native") is quick
    assert quick.tiers == machine_for(race(), PLAYOUTS, QUICK).tiers == ["full", "full"]
    assert compiled == ["quick", "quick", "full", "full"]


@pytest.mark.parametrize(("games", "tiers"), [(2, {"quick"}), (10**9, {"quick", "full"})])
def test_random_games_are_optimised_at_once_if_many_lie_ahead(
    compiled, clock, monkeypatch, games, tiers
):
    ticks = itertools.count(0, 0.001)
    monkeypatch.setattr(playouts, "thread_time", lambda: next(ticks))
    monkeypatch.setattr(playouts, "_BATCH", 1)
    batches = random_games(race(), range(games))
    assert [next(batches).seeds for _ in range(2)] == [range(1), range(1, 2)]
    assert set(compiled) == tiers


def test_a_bots_module_stays_quick_for_longer_than_the_games(compiled, clock):
    fast, slow = (bot_machine(race(), engine) for engine in (QUICK, "interpreter"))
    seconds = 0.001
    while "full" not in fast.tiers:
        foresee(fast, seconds := 2 * seconds)
    assert fast.tiers == ["full", "quick"]
    for each in (fast, slow):
        each.load(race().start(1).data)
        decide(each, "search:20", 1)
    assert answer_of(fast) == answer_of(slow)


def test_a_short_hunt_optimises_nothing(compiled, clock):
    hunt = Hunt(race())
    for setting in extreme_settings(hunt.game):
        hunt.search(setting, range(2))
    assert (hunt.games, set(compiled)) == (6, {"quick"})


def test_settings_share_a_module_that_does_not_depend_on_them(compiled, clock):
    for goal in (20, 40):
        assert results(race(goal=goal), QUICK) == results(race(goal=goal), "interpreter")
    assert len(compiled) == 3


def test_a_second_maker_of_a_cache_entry_waits_and_finds_it_made(monkeypatch, tmp_path):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))
    name, found = cache.key("code", "shared"), []

    def second():
        with cache.making(name):
            found.append(cache.read(name))

    other = threading.Thread(target=second)
    with cache.making(name):
        other.start()
        other.join(0.1)
        cache.write(name, b"made")
    other.join()
    assert found == [b"made"]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_long_wait_is_foreseen_at_the_pace_of_full_code(compiled, clock):
    def wait(engine):
        """For games that take a second with full code, and as much longer as quick code does."""

        def job(plan, seeds):
            played = jobs.play(plan, seeds)
            return played._replace(seconds=len(seeds) * played.slowness)

        plan = Plan((Arm.of(race(goal=21), "greedy"),), engine)
        run = Run(plan, range(3), Crew(), lambda run: True, job=job)
        run.complete()
        return run.seconds_for(1), run.seconds_for(1000)

    (quick_one, quick_many), full = wait(QUICK), wait("native")
    assert full == pytest.approx((1, 1000))
    assert 2 < quick_one < 3.5 and 1000 < quick_many < 1020
