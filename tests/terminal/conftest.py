import pytest
from click.testing import CliRunner
from rich.console import Console

from rulelang.cli import main
from rulelang.terminal.screen import Screen


@pytest.fixture
def rulelang(tmp_path, monkeypatch):
    """Run a command line in an empty folder, with these lines on standard input."""
    monkeypatch.chdir(tmp_path)

    def call(line, *typed):
        text = "".join(f"{answer}\n" for answer in typed)
        return CliRunner().invoke(main, line.split(), input=text, catch_exceptions=False)

    return call


@pytest.fixture
def at_a_terminal(monkeypatch):
    """Commands run as if someone sat at a screen of 80 by 24, without colour."""
    opened = Screen.open

    def interactive(*args, **kwargs):
        screen = opened(*args, **kwargs)
        screen.console = Console(force_terminal=True, color_system=None, width=80, height=24)
        screen.interactive = screen.unicode = True
        return screen

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(Screen, "open", interactive)
    monkeypatch.setattr(Screen, "_read", _echoed)
    monkeypatch.setattr("rulelang.terminal.sitting._SHORTEST_TURN", 0)
    monkeypatch.setattr("time.sleep", lambda _: None)


def _echoed(screen, prompt):
    answer = input(prompt)
    print(answer)
    return answer
