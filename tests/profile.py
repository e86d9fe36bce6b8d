"""How much the tests do: a seeded sample by default, everything with RULELANG_TESTS=long."""

import os
from pathlib import Path

LONG = os.environ.get("RULELANG_TESTS") == "long"
ROOT = Path(__file__).parent.parent


def size(quick, long):
    return long if LONG else quick
