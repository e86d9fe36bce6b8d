"""Each rule file in the folders here shows one behaviour, and its scenario says what is expected.

A line marked `# fault: code` must stop the scenario with that fault.
"""

import re
from pathlib import Path

import pytest

import rulelang
from rulelang.play.scenarios import trials
from tests.contract.invariants import check_game
from tests.profile import LONG

HERE = Path(__file__).parent
FILES = [path for path in sorted(HERE.glob("*/*.rules")) if not path.name.startswith("_")]
each_file = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}/{p.stem}")


def marked_faults(path):
    lines = enumerate(path.read_text("utf-8").splitlines(), 1)
    return [(n, mark[1]) for n, line in lines if (mark := re.search(r"# fault: (\S+)", line))]


@each_file
def test_the_scenario_goes_as_written(path):
    (trial,) = trials(str(path))
    problems = list(filter(None, [trial.run()]))
    found = [(problem.line, problem.code) for problem in problems]
    assert found == marked_faults(path), "\n".join(map(str, problems))


if LONG:

    @each_file
    def test_the_invariants_hold_and_the_engines_agree(path):
        from tests.engines.lockstep import assert_same

        game = rulelang.load(path, limits=rulelang.Limits(turns=20, steps=100_000))
        check_game(game, seed=1, max_moves=20)
        assert_same(game, range(2), max_moves=20)
