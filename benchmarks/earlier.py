"""An earlier commit of rulelang, to measure against in the same run."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
RELEASE = "60ba767"


@contextmanager
def checked_out(commit: str = RELEASE) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


def run_python(tree: Path, cache: str, *arguments: str) -> str:
    """What Python prints, with the rulelang of that tree and that cache folder."""
    environment = os.environ | {"PYTHONPATH": str(tree), "RULELANG_CACHE": cache}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=tree, env=environment, text=True)
