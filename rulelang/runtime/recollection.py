"""The memory that a machine needs to play the past again, and the past that it is given."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from rulelang.model.secrecy import Reach
from rulelang.runtime.ir import Column
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.replay import LONGEST_MEMORY, MOST_STRETCHES, ROOT
from rulelang.runtime.primitives.tape import JOURNAL
from rulelang.runtime.primitives.witness import MOST_SIGHTS
from rulelang.runtime.program import Program
from rulelang.runtime.tabletop import Recollection

_TAPE_CELLS = 1 << 22
_Moves: TypeAlias = "tuple[_Moves, bytes] | None"
"""Those before, and the words of the last."""


class Needs(NamedTuple):
    pieces: int
    seats: int
    stride: int

    @classmethod
    def of(cls, program: Program) -> Needs | None:
        flags = program.layout.constants
        needs = cls(flags["piece_count"], flags["seats"], flags["stride"])
        return needs if program.rules.secrecy.replays else None

    @property
    def constants(self) -> dict[str, int]:
        return {
            "replays": 1,
            "most_calls": min(2 * MOST_STRETCHES, _TAPE_CELLS // (self.pieces + 1)),
        }

    @property
    def columns(self) -> tuple[Column, ...]:
        names = [name for name, kind in Recollection.__annotations__.items() if kind == "Cells"]
        calls = self.constants["most_calls"]
        sizes = {
            **dict.fromkeys(names, 1),
            **{name: MOST_STRETCHES + 1 for name in names if name.startswith("stretch_")},
            **{name: MOST_SIGHTS for name in names if name.startswith("sight_")},
            **{name: calls for name in names if name.startswith("call_")},
            **dict.fromkeys(("untold_stretch", "untold_move"), self.seats),
            **dict.fromkeys(("last_roll", "first_group"), self.pieces + 1),
            **dict.fromkeys(("tape", "member"), calls * (self.pieces + 1)),
            "stretch_count": 1,
            "sight_count": 1,
            "journal": JOURNAL,
            "past": MOST_STRETCHES * self.stride,
        }
        codes = {
            "past": "i",
            "tape": "i",
            "member": "i",
            "fancy": "Q",
            "heard": "Q",
            "glimpse": "Q",
        }
        return tuple(Column(n, "scratch", codes.get(n, "q"), size) for n, size in sizes.items())


class Past(NamedTuple):
    """An earlier state and the moves since: all of them, or as many as a sample may need."""

    root: bytes
    turn: int
    moves: _Moves = None
    length: int = 0
    younger: Past | None = None
    """Takes over once it is long enough."""

    def after(self, move: bytes, machine: Machine) -> Past:
        """With this `answer`, which has led to the machine's state."""
        turn, younger = machine.table.turns[0], self.younger
        if younger:
            younger = younger._replace(moves=(younger.moves, move), length=younger.length + 1)
            if younger.length >= LONGEST_MEMORY and younger.turn < turn:
                return younger
        elif self.length >= LONGEST_MEMORY and machine.table.reach != Reach.GAME:
            younger = Past(machine.state(), turn)
        return Past(self.root, self.turn, (self.moves, move), self.length + 1, younger)

    def listed(self) -> list[bytes]:
        found, link = [], self.moves
        while link:
            link, move = link
            found.append(move)
        return found[::-1]

    def lend_to(self, machine: Machine) -> None:
        """The machine's own state stays as it is."""
        t, present = machine.table, machine.state()
        machine.load(self.root)
        t.save(ROOT)
        machine.load(present)
        moves = b"".join(self.listed()[:MOST_STRETCHES])
        start = machine.placement.offsets[machine.columns["past"]]
        machine.memory[start : start + len(moves)] = moves
        t.past_length[0] = self.length

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self.root, self.turn, self.listed(), self.younger)


def _rebuilt(root: bytes, turn: int, listed: list[bytes], younger: Past | None) -> Past:
    moves: _Moves = None
    for move in listed:
        moves = moves, move
    return Past(root, turn, moves, len(listed), younger)


def answer_of(machine: Machine) -> bytes:
    start = machine.placement.offsets[machine.columns["answer"]]
    return machine.memory[start : start + 4 * machine.table.stride]
