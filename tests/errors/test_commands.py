import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulelang
from rulelang.cli import main
from tests.profile import ROOT


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_a_new_game_is_sound_tidy_and_plays_to_an_end():
    assert call("new", "my game").exit_code == 0
    assert call("check", "my game.rules").output == "my game.rules: no problems.\n"
    assert call("fmt", "--check", "my game.rules").exit_code == 0
    for players in (2, 4):
        state = rulelang.load("my game.rules", players).start(seed=1)
        while not state.over:
            state.play(state.moves()[-1])
        assert state.result.ending in ("goal_reached", "out_of_cards")


@pytest.mark.parametrize("base", ["dash", "tictactoe", "first.rules", "second.rules"])
def test_a_new_variant_runs(base):
    call("new", "first")
    call("new", "second", "--from", "first.rules")
    assert call("new", "ours/house.rules", "--from", base).exit_code == 0
    assert rulelang.load("ours/house.rules").start(seed=1).moves()
    assert call("fmt", "--check", "ours/house.rules").exit_code == 0


def test_a_new_variant_leaves_a_default_that_is_worked_out_to_its_base():
    Path("base.rules").write_text(
        'game "Base"\nplayers 2 to 4\noption goal = 3 * count(players) in 1 to 20\n'
        "option short = no\nturn:\n    stop\n"
    )
    call("new", "mine", "--from", "base.rules")
    assert [rulelang.load("mine.rules", n).options["goal"] for n in (2, 4)] == [6, 12]
    assert "\nset short = no\n" in Path("mine.rules").read_text()


def test_new_never_overwrites():
    Path("mine.rules").write_text("precious")
    assert call("new", "mine").exit_code == 2
    assert Path("mine.rules").read_text() == "precious"


def test_check_goes_on_after_a_bad_file_and_gives_json():
    Path("bad.rules").write_text('game "Bad"\nplayers 2\nturn:\n    shuffle dek\n')
    Path("endless.rules").write_text('game "Endless"\nplayers 2\nturn:\n    stop\n')
    result = call("check", "bad.rules", "missing.rules", "endless.rules", "--json")
    report = json.loads(result.output)
    assert (result.exit_code, report["ok"]) == (1, False)
    assert [(p["file"], p["line"], p["column"]) for p in report["problems"]] == [
        ("bad.rules", 4, 13),
        ("missing.rules", 1, 1),
    ]
    assert [warning["code"] for warning in report["warnings"]] == ["no-ending"]
    assert call("check", "endless.rules").exit_code == 0


def test_a_bad_setting_is_a_wrong_call():
    assert call("check", "dash", "--players", "9").exit_code == 2
    assert call("check", "dash", "--set", "dragons=99").exit_code == 2


def test_a_library_is_read():
    Path("good.rules").write_text("library good\ndefine twice(n) = 2 * n\n")
    Path("bad.rules").write_text("library bad\ndefine twice(n) = 2 *\n")
    assert [call("check", name).exit_code for name in ("good.rules", "bad.rules")] == [0, 1]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_fmt_keeps_links_and_modes_and_leaves_what_it_cannot_read():
    untidy, broken, link = Path("untidy.rules"), Path("broken.rules"), Path("link.rules")
    untidy.write_text('game  "A"')
    untidy.chmod(0o640)
    link.symlink_to(untidy)
    broken.write_text('game  "A')
    assert call("fmt", "--check", "link.rules").exit_code == 1
    assert untidy.read_text() == 'game  "A"'
    assert call("fmt", "broken.rules", "link.rules").exit_code == 1
    assert (untidy.read_text(), broken.read_text()) == ('game "A"\n', 'game  "A')
    assert link.is_symlink() and untidy.stat().st_mode & 0o777 == 0o640


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("package", "call"),
    [
        ("numpy", ["simulate", "pig"]),
        ("matplotlib", ["compare", "pig", "dash", "--report", "report.html"]),
        ("starlette", ["serve", "pig"]),
    ],
)
def test_a_missing_package_is_named_before_any_work_is_done(package, call, tmp_path):
    script = f"import sys; sys.modules[{package!r}] = None\nfrom rulelang.cli import main\nmain()"
    done = subprocess.run(
        [sys.executable, "-c", script, *call],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"Error: This needs the Python package `{package}`")
