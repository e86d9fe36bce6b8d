import pytest

from tests.studies.samples import TOSS


@pytest.fixture
def toss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toss.rules").write_text(TOSS)
    return "toss.rules"
