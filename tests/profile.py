"""How much the tests do, by RULELANG_TESTS: a seeded sample, `all` the cases, or `long` runs."""

import os
from pathlib import Path

PROFILE = os.environ.get("RULELANG_TESTS") or "sample"
assert PROFILE in ("sample", "all", "long"), f"RULELANG_TESTS is sample, all or long: {PROFILE}"
LONG = PROFILE == "long"
ROOT = Path(__file__).parent.parent


def size(quick, long):
    return long if LONG else quick


def some(cases, quick):
    """All the cases in the long profile, and otherwise so many of them, evenly spread."""
    if LONG or len(cases) <= quick:
        return list(cases)
    return [cases[n * (len(cases) - 1) // (quick - 1)] for n in range(quick)]
