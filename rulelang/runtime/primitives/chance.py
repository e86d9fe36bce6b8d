"""Random numbers, by SplitMix64 (Steele, Lea and Flood, 2014): one seed, one game, everywhere."""

from __future__ import annotations

from rulelang.runtime.tabletop import Tabletop

WORD = 0xFFFFFFFFFFFFFFFF
GAMMA = 0x9E3779B97F4A7C15
_BOT_STREAM = 0x6A09E667F3BCC909
_BOT_STRIDE = 0xD1342543DE82EF95


def mix(z: int) -> int:
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & WORD
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & WORD
    return z ^ (z >> 31)


def below(t: Tabletop, bound: int) -> int:
    """A number from 0 up to `bound`, from the game's own generator."""
    t.generator[0] = (t.generator[0] + GAMMA) & WORD
    return ((mix(t.generator[0]) >> 32) * bound) >> 32


def bot_seed_for(seed: int) -> int:
    """The seed that bots use in the game of this seed."""
    return mix(seed ^ _BOT_STREAM)


def wake_bot(t: Tabletop) -> None:
    """Start the bots' generator afresh for this decision, so that bots need no memory."""
    t.bot_generator[0] = (t.bot_seed[0] + t.decisions[0] * _BOT_STRIDE) & WORD


def seed_bot_from_here(t: Tabletop, seed: int) -> None:
    """The same draws will follow, however many decisions have come before this one."""
    t.bot_seed[0] = (seed - t.decisions[0] * _BOT_STRIDE) & WORD


def bot_below(t: Tabletop, bound: int) -> int:
    if bound <= 1:
        return 0
    t.bot_generator[0] = (t.bot_generator[0] + GAMMA) & WORD
    return ((mix(t.bot_generator[0]) >> 32) * bound) >> 32


def pick(t: Tabletop, first: int, count: int) -> int:
    """Swap one of `count` items of a list, at random, to the front of them, and give it."""
    other = first + below(t, count)
    item = t.lists[other]
    t.lists[other] = t.lists[first]
    t.lists[first] = item
    return item


def throw(t: Tabletop, die: int) -> None:
    t.facing[die] = t.faces[t.first_face[die] + below(t, t.face_count[die])]
