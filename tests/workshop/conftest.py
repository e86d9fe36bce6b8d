from contextlib import ExitStack

import pytest

from tests.browser.conftest import browser, context, page
from tests.workshop.serving import BISCUITS, OURS, serving

__all__ = ["browser", "context", "page"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "games").mkdir()
    (folder / "biscuits.rules").write_text(BISCUITS)
    (folder / "ours.rules").write_text(OURS)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def edit(folder):
    with ExitStack() as stack:
        yield lambda file="ours.rules": stack.enter_context(serving(file, folder.parent / "kept"))
