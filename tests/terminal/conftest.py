import pytest
from click.testing import CliRunner

from rulelang.cli import main


@pytest.fixture
def rulelang(tmp_path, monkeypatch):
    """Run a command line in an empty folder, with these lines on standard input."""
    monkeypatch.chdir(tmp_path)

    def call(line, *typed):
        text = "".join(f"{answer}\n" for answer in typed)
        return CliRunner().invoke(main, line.split(), input=text, catch_exceptions=False)

    return call
