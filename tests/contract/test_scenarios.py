"""The scenarios of the classics and the examples."""

import pytest

from rulelang.play.scenarios import trials
from tests.contract.games import EXAMPLES
from tests.profile import ROOT

FOLDERS = [ROOT / "games" / "classics" / "scenarios", ROOT / "examples" / "games" / "scenarios"]
FILES = [path for folder in FOLDERS for path in sorted(folder.glob("*.rules"))]


@pytest.mark.sampled
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_scenario_passes(path):
    problems = [trial.run() for trial in trials(str(path))]
    assert problems
    assert not any(problems), "\n".join(str(problem) for problem in problems if problem)


def test_every_example_has_scenarios():
    assert set(EXAMPLES) <= {path.stem for path in FILES}
