import pytest

from rulelang import load
from rulelang.tools.diagnosis import problems_in


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def variant(folder):
    """Write a variant, and give its name."""

    def write(lines, of="realm", name="mine.rules"):
        (folder / name).write_text(f'variant "Mine" of "{of}"\n{lines}\n', "utf-8")
        return name

    return write


@pytest.fixture
def problems(variant):
    return lambda *lines, **how: problems_in(variant(*lines, **how))


@pytest.fixture
def game(variant):
    return lambda *lines, players=None, **how: load(variant(*lines, **how), players)
