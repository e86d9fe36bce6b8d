"""Make a move only to see what it does, and take it back."""

from __future__ import annotations

from rulelang.runtime.tabletop import Tabletop


def keep_table(t: Tabletop, slot: int) -> None:
    """Each action that is tried has a slot at the start of `copies`, as none leads to itself."""
    t.keep(slot * t.head_words, 0)


def take_back(t: Tabletop, slot: int) -> None:
    t.revert(slot * t.head_words, 0)


def swap_witness(t: Tabletop, seat: int) -> int:
    """Nobody witnesses what is only tried. Gives the witness that there was."""
    before = 0
    if t.replays:
        before, t.witness[0] = t.witness[0], seat
    return before
