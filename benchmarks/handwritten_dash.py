"""Random Dragon Dash in plain Python, written for speed: the peer that `speed.py` measures.

Squares are bits of an integer, with a spare column so that steps east and west do not wrap.
"""

from __future__ import annotations

import random

SIZE, ROW = 6, 7
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
SQUARES = [1 << (y * ROW + x) for y in range(SIZE) for x in range(SIZE)]
BOARD = sum(SQUARES)
START, GOAL = SQUARES[SIZE * (SIZE - 1)], SQUARES[SIZE - 1]
DRAGON, DEAD_END = 0, NORTH
TILES = [5] * 5 + [3] * 6 + [7] * 6 + [15] * 3 + [DEAD_END] + [DRAGON] * 16
FACINGS = {t: sorted({(t << n | t >> 4 - n) & 15 for n in range(4)}) for t in set(TILES)}


def play(chance: random.Random) -> str:
    """One whole game of uniformly random moves, and its ending."""
    draw, pile = chance.random, TILES.copy()
    chance.shuffle(pile)
    gear = sum(chance.sample(SQUARES, 3))
    saved = dragons = paths = north = east = south = west = 0
    paths_left, started = 21, False
    while True:
        tile = pile.pop()
        if tile == DRAGON:
            square = SQUARES[int(draw() * 36)]
            while square & dragons:
                square = SQUARES[int(draw() * 36)]
            if square & gear:
                gear ^= square
            elif saved and draw() < 0.5:
                saved -= 1
            else:
                dragons |= square
                if square & paths:
                    keep = ~square
                    paths, north, east = paths & keep, north & keep, east & keep
                    south, west = south & keep, west & keep
                free = BOARD & ~(paths | dragons)
                if not _linked(north | free, east | free, south | free, west | free):
                    return "blocked"
            continue
        if tile == DEAD_END and not started and paths_left > 1:
            at = max(n for n, other in enumerate(pile) if other != DRAGON)
            tile, pile[at] = pile[at], DEAD_END
            chance.shuffle(pile)
        paths_left -= 1
        free = BOARD & ~(paths | dragons)
        ends = (south << ROW | GOAL, west >> 1, north >> ROW | START, east << 1)
        left, moves = (ends[0] | ends[1] | ends[2] | ends[3]) & free, []
        while left:
            square = left & -left
            left ^= square
            sides = (
                (NORTH if square & ends[0] else 0)
                | (EAST if square & ends[1] else 0)
                | (SOUTH if square & ends[2] else 0)
                | (WEST if square & ends[3] else 0)
            )
            moves += [(square, exits) for exits in FACINGS[tile] if exits & sides]
        if moves:
            square, exits = moves[int(draw() * len(moves))]
            paths, started = paths | square, True
            north |= square if exits & NORTH else 0
            east |= square if exits & EAST else 0
            south |= square if exits & SOUTH else 0
            west |= square if exits & WEST else 0
            if square & gear:
                gear, saved = gear ^ square, saved + 1
            if _linked(north, east, south, west):
                return "path_complete"
            free ^= square
            if not _linked(north | free, east | free, south | free, west | free):
                return "blocked"
        if not paths_left:
            return "out_of_paths"


def _linked(north: int, east: int, south: int, west: int) -> bool:
    if not (south & START and north & GOAL):
        return False
    reached, before = START, 0
    while reached != before and not reached & GOAL:
        before = reached
        reached |= (reached & north) >> ROW & south | (reached & south) << ROW & north
        reached |= (reached & east) << 1 & west | (reached & west) >> 1 & east
    return bool(reached & GOAL)
