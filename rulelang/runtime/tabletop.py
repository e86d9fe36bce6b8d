"""The game's memory, as the primitives see it. `layout` gives each column its size and place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

NOTHING = -1
UNROLLED = -(2**31)
"""The face of a die that nobody has rolled."""
OPEN, HAND, BAG = range(3)
UNDRAWN, COUNTED, AS_A_HEAP, IN_ORDER = range(4)


class Cells(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Recollection:
    """What it takes to play the past again. Only a machine whose `replays` is 1 has the columns."""

    replays: int
    most_calls: int

    # The real game: its moves since the state in slot ROOT
    past: Cells
    past_length: Cells

    # What one seat saw of it, stretch by stretch. A stretch is a move and all that follows from it.
    witness: Cells
    """That seat, from 1, while the past is being played; otherwise 0."""
    stretch: Cells
    stretch_count: Cells
    stretch_asked: Cells
    stretch_move: Cells
    """The outline of the move, or 0 if the seat has not been told of it."""
    stretch_heard: Cells
    stretch_change: Cells
    stretch_sights: Cells
    """Where its sightings start."""
    sight_count: Cells
    sight_place: Cells
    sight_what: Cells
    sight_met: Cells
    untold_stretch: Cells
    """For each seat, the stretch of its last move."""
    untold_move: Cells
    heard: Cells
    glimpse: Cells
    eventful: Cells

    # An imagined past. Each call on chance, or on an unseen choice, has a row of the tape.
    imagining: Cells
    fancy: Cells
    """The generator that fills the tape."""
    tape: Cells
    tape_rows: Cells
    member: Cells
    """As long as the tape: the stamp of the pass in which that piece took part in that call."""
    stamp: Cells
    calls: Cells
    call_kind: Cells
    call_stretch: Cells
    call_stamp: Cells
    last_roll: Cells
    first_group: Cells
    journal: Cells
    journal_length: Cells
    repairs: Cells
    mistakes: Cells
    first_mistake: Cells
    replay_work: Cells

    # The imagined past that fits best so far
    misfit: Cells
    doubtful_until: Cells
    fitted_calls: Cells


class Foresight:
    """What it takes to try moves, and to remember positions. A game pays only for what it uses."""

    looks_ahead: int
    triers: Cells
    """The seats that are only trying a move, and so must learn nothing; otherwise 0."""
    one_move: Cells
    """Whether the trial stops at the next decision."""
    paused_height: Cells
    """How much of the stack a trial must leave alone."""
    copies: Cells
    head_words: int
    """The room that a state takes in `copies`, without its stack."""
    # Copy the state, with so many words of its stack, to and from a place in `copies`.
    keep: Callable[[int, int], None]
    revert: Callable[[int, int], None]

    aim_count: int
    aims_start: int
    step_limit: int
    has_aim: Sequence[int]
    """By question."""
    aim_of: Sequence[int]
    """By offer."""
    contests: Sequence[int]
    """By aim: the first of those that have its name. Their moves are compared together."""
    ideals: Sequence[int]
    """By aim: the outlook that cannot be bettered."""
    best_outlook: Cells
    outlooks: Cells
    """By listed move."""
    outlook: Cells
    """What `measure_aim` has worked out."""
    judged: Cells
    drawn: Cells
    foresight: Cells
    """The steps that looking ahead has taken."""
    resume: Callable[[int], int]
    """`run`, heeding no aim."""
    measure_aim: Callable[[int, int, int], int]

    memory_count: int
    remembered: Cells
    """How many times the game's `memories` have been noted."""
    board_signs: Cells
    board_of: Sequence[int]
    sign: Cells


class Tabletop(Recollection, Foresight):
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
    pool_count: int
    design_count: int
    mask_words: int
    """64-bit words in a set of designs; 0 if no designs are ever ruled out."""
    has_hush: int
    conceals: int
    has_bags: int
    has_pointers: int
    reach: int
    hands_in_order: int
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
    located: Cells
    """The seats that know where it is."""

    # What is remembered of unknown pieces: a row for each seat, and a last one for an onlooker
    group: Cells
    """Which faces a group has is known, but not which of its pieces has which."""
    groups_made: Cells
    ruled_out: Cells
    """The designs that the piece cannot be."""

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
    hush: Cells
    """How many `secretly` lines play is under."""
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
    evenly: Cells
    """Whether those are even over all moves, and not over the actions first."""
    bot_seed: Cells
    bot_generator: Cells
    wanted: Cells
    thinning: Cells
    """How many of the moves that differ only in a subset a list may leave out: see `subsets.py`."""
    size_gaps: Cells
    """Set when a list has allowed subsets of two sizes, and none of a size between them."""
    forgetting: Cells
    """Whether the state will be thrown away unsampled, so that groups need not be kept up."""
    move_count: Cells
    moves: Cells
    answer: Cells
    passed: Cells
    lists: Cells
    spare: Cells
    measures: Cells
    script: Cells
    excluded: Cells
    visits: Cells

    # Fixed, by identity
    design: Sequence[int]
    """Equal for copies that can stand in for each other."""
    design_number: Sequence[int]
    has_copies: Sequence[int]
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
    handling: Sequence[int]
    """One of OPEN, HAND and BAG."""
    drawing: Sequence[int]
    """How much of it a view shows, from UNDRAWN to IN_ORDER."""
    keepers: Sequence[int]
    """The seats that notice what is put there secretly."""
    zone_holder: Sequence[int]
    """The piece that it lies on, if any."""
    # Fixed, other
    binomials: Sequence[int]
    argument_forms: Sequence[int]
    argument_offsets: Sequence[int]
    offer_signs: Sequence[int]
    """Equal for offers that people cannot tell apart, and 0 for a secret choice."""
    column_values: Sequence[int]
    """For each column that clues are about, each design's value."""

    # The program's own routines. Each gives one of the statuses in `ir`.
    run: Callable[[int], int]
    measure_scores: Callable[[], int]
    measure_hints: Callable[[], int]
    measure_sides: Callable[[], int]
    glance_at_trackers: Callable[[int], int]
    repoint_trackers: Callable[[int], int]

    # Copy the state to and from one of the slots that an extension asks for.
    save: Callable[[int], None]
    restore: Callable[[int], None]
