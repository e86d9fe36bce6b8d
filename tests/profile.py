"""How much the tests do: a seeded sample by default, everything with RULELANG_TESTS=long."""

import os
from pathlib import Path

LONG = os.environ.get("RULELANG_TESTS") == "long"
ROOT = Path(__file__).parent.parent


def size(quick, long):
    return long if LONG else quick


def some(cases, quick):
    """All the cases in the long profile, and otherwise so many of them, evenly spread."""
    if LONG or len(cases) <= quick:
        return list(cases)
    return [cases[n * (len(cases) - 1) // (quick - 1)] for n in range(quick)]
