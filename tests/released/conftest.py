import shutil

import pytest

from tests.released.using import SAMPLES


@pytest.fixture
def copies(tmp_path, monkeypatch):
    """Work in a copy of the samples, so that nothing can write to them."""
    folder = shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(folder)
    return folder
