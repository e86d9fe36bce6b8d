"""Primitives that weigh an imagined past by how well it explains what the others chose."""

from __future__ import annotations

from rulelang.bots.memory import Mind
from rulelang.runtime.primitives import replay


def weighed_present(t: Mind, seat: int, weighs: int) -> int:
    replay.present(t, seat, 0)
    return 256
