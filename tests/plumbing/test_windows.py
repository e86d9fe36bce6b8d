"""What differs on Windows, tried by giving `sys.platform` its name. None of this runs Windows."""

import shlex
from types import SimpleNamespace

import pytest

from rulelang import shell, workers
from tests.profile import ROOT
from tests.studies.samples import command

WINDOWS = SimpleNamespace(platform="win32")


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        (r"C:\games\café.json", r"C:\games\café.json"),
        ("Zoe's game.json", '"Zoe\'s game.json"'),
        ("a&b(1)^.json", '"a&b(1)^.json"'),
        ("%PATH%.json", '""^%"PATH"^%".json"'),
        ("my games\\", '"my games\\\\"'),
        ("-a.json", "./-a.json"),
    ],
)
def test_a_command_suits_the_shell(file, typed, monkeypatch):
    monkeypatch.setattr(shell, "sys", WINDOWS)
    assert shell.command_line("replay", file) == f"rulelang replay {typed}"
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="linux"))
    assert shlex.split(shell.command_line("replay", file))[2].removeprefix("./") == file


def test_every_printed_command_is_quoted_in_one_place(monkeypatch, tmp_path):
    sources = (ROOT / "rulelang").rglob("*.py")
    assert [path.name for path in sources if "shlex" in path.read_text("utf-8")] == ["shell.py"]
    monkeypatch.setattr(shell, "sys", WINDOWS)
    monkeypatch.chdir(tmp_path)
    assert command("new", "my game").stdout.endswith('  rulelang run "my game.rules"\n')


@pytest.mark.parametrize(("platform", "most"), [("win32", 60), ("linux", 128)])
def test_the_pool_waits_on_no_more_handles_than_are_allowed(platform, most, monkeypatch):
    class Line:
        def send(self, job):
            self.job = job

    waits = []
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(workers, "wait", lambda lines, _: waits.append(len(lines)) or [])
    monkeypatch.setattr(workers.Processes, "_hire", lambda _: Line())
    crew = workers.Processes(128)
    for ticket in range(crew.size):
        crew.start(ticket, list)
    assert (crew.finished(0), waits) == ([], [most])
