"""Beside each tiny rule file, a `.txt` holds what its author is told.

After rewording a message, run these with RULELANG_SNAPSHOTS=update, and read what changed.
"""

import os
from pathlib import Path

import pytest

import rulelang
from rulelang.tools.diagnosis import problems_in

HERE = Path(__file__).parent
JARGON = ("token", "node", "terminal", "syntax", "parse", "identifier", "expression", "variable")


def cases(folder):
    paths = sorted(path for path in (HERE / folder).glob("*.rules") if path.stem != "base")
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@pytest.fixture(autouse=True)
def in_its_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)


def compare(path, problems):
    told, snapshot = f"{rulelang.RulesError(problems)}\n", path.with_suffix(".txt")
    if os.environ.get("RULELANG_SNAPSHOTS") == "update":
        snapshot.write_text(told, encoding="utf-8")
    assert told == snapshot.read_text(encoding="utf-8")
    for problem in problems:
        assert not [word for word in JARGON if word in f"{problem.message} {problem.suggestion}"]


@cases("mistakes")
def test_a_mistake_is_told_once_with_a_fix(path):
    problems = problems_in(path.name)
    compare(path, problems)
    mistakes = [problem for problem in problems if not problem.warning]
    assert len(mistakes) == (7 if path.stem.startswith("several") else 1)
    assert all(mistake.suggestion for mistake in mistakes)


@cases("warnings")
def test_a_warning_does_not_stop_the_game_loading(path):
    warnings = rulelang.load(path.name).warnings
    compare(path, warnings)
    assert [warning.warning for warning in warnings] == [True]


@cases("faults")
def test_a_fault_in_play_names_its_line_and_the_way_there(path):
    game = rulelang.load(path.name, limits=rulelang.Limits(steps=10_000))
    with pytest.raises(rulelang.RulesError) as raised:
        state = game.start(seed=1)
        for _ in range(10):
            state.play(state.moves()[0])
    compare(path, raised.value.problems)
    assert raised.value.problems[0].chain
