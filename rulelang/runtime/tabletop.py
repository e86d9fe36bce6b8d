"""The game's memory, as the primitives see it. `layout` gives each column its size and place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

NOTHING = -1
UNROLLED = -(2**31)
"""The face of a die that nobody has rolled."""


class Cells(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Tabletop:
    # Constants. The flags let a game pay only for what it uses.
    seats: int
    everyone: int
    piece_count: int
    square_count: int
    zone_count: int
    supply: int
    secrets: int
    owners: int
    facings: int
    has_places: int
    has_counts: int
    has_shows: int
    plane_words: int
    """64-bit words in a set of squares; 0 if no planes are kept."""
    exit_planes: int
    """The plane of exits to the north; 0 if no piece has exits."""
    pool_levels: int
    stride: int
    """Words in one move: its offer, then its arguments."""
    most_arguments: int

    # Pieces. A piece's number names a thing on the table; its identity says what is printed on
    # it. They are the same number except in a sample, which deals the hidden identities afresh.
    identity: Cells
    zone_of: Cells
    above: Cells
    below: Cells
    owner: Cells
    facing: Cells
    """A tile's direction, or what a die shows."""
    place_of: Cells
    known: Cells
    """The seats that know the piece's identity, or the die's face."""
    vagueness: Cells
    """How far down its `pools` everyone can follow a piece that they do not know."""
    shown_to: Cells
    """The seats that it is being shown to, until it moves or the turn `shown_in` is over."""
    shown_in: Cells

    # Zones
    top: Cells
    bottom: Cells
    count: Cells
    planes: Cells
    """Sets of squares: those occupied, those with each kind and owner, those with each exit."""

    # The course of play
    generator: Cells
    player: Cells
    next_player: Cells
    out: Cells
    turns: Cells
    rounds: Cells
    round_due: Cells
    decisions: Cells
    spent: Cells
    asked: Cells
    question: Cells
    answered: Cells
    """The seats that have chosen so far, when several choose at once."""
    pending: Cells
    ending: Cells
    winners: Cells
    tied: Cells
    depth: Cells
    trail: Cells
    """The calls that led to where play is, for the report of a fault."""
    height: Cells
    stack: Cells

    # Scratch
    request: Cells
    fuel: Cells
    said: Cells
    fault: Cells
    autoplay: Cells
    """How many more moves to make at random before pausing."""
    bot_seed: Cells
    bot_generator: Cells
    wanted: Cells
    move_count: Cells
    moves: Cells
    answer: Cells
    passed: Cells
    lists: Cells
    spare: Cells
    measures: Cells
    script: Cells
    visits: Cells

    # Fixed, by identity
    design: Sequence[int]
    """Equal for copies that can stand in for each other."""
    plane_of: Sequence[int]
    exits: Sequence[int]
    first_face: Sequence[int]
    face_count: Sequence[int]
    faces: Sequence[int]
    pools: Sequence[int]
    """For each level, the group of pieces that this one could be taken for."""
    # Fixed, by zone
    seen_by: Sequence[int]
    places: Sequence[int]
    held_level: Sequence[int]
    counted: Sequence[int]
    # Fixed, other
    binomials: Sequence[int]
    argument_forms: Sequence[int]
    argument_offsets: Sequence[int]

    # The program's own routines. Each gives one of the statuses in `ir`.
    run: Callable[[int], int]
    measure_scores: Callable[[], int]
    measure_hints: Callable[[], int]

    # Copy the state to and from one of the slots that an extension asks for.
    save: Callable[[int], None]
    restore: Callable[[int], None]
