import gc
import shutil

import pytest

from tests.released.using import SAMPLES


@pytest.fixture(autouse=True)
def garbage_collected_afterwards():
    """These tests load hundreds of games. Collecting meanwhile would take a third of their time."""
    gc.disable()
    yield
    gc.collect(0)
    gc.enable()


@pytest.fixture
def copies(tmp_path, monkeypatch):
    """Work in a copy of the samples, so that nothing can write to them."""
    folder = shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(folder)
    return folder
