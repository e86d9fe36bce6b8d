"""Keep secrets, and let a witness of the past hear what its story and table would tell it."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulelang.lower.folding import ONE, ZERO, both, op, read
from rulelang.lower.items import Items, counting
from rulelang.lower.writer import Env, Value, Writer
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.components import Tracker
from rulelang.model.terms import Message, Term
from rulelang.model.types import PieceKind, Type
from rulelang.runtime.ir import Const, Expr
from rulelang.runtime.notes import Note, Peek
from rulelang.runtime.primitives import sampling, witness


def sign(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace")) >> 1 | 1


@contextmanager
def hushed(w: Writer, is_secret: bool = True) -> Iterator[None]:
    if is_secret:
        w.bump("hush")
    yield
    if is_secret:
        w.bump("hush", -1)


def suspect(w: Writer, statement: s.Statement) -> None:
    if found := w.rules.secrecy.suspects.get(statement):
        w.tell(Note(found))


def relies(w: Writer, reader: Term | s.Ask) -> None:
    """On a secret that was read earlier, or on the order in a bag, if it may."""
    if reader in w.rules.secrecy.reads:
        term = None if isinstance(reader, s.Ask) else reader
        w.horizon(ONE if term else ZERO)
        w.tell(Note(Peek(term), (types.NUMBER,)), w.flag("everyone"))


def spoken(w: Writer, message: Message, env: Env) -> list[tuple[Value, Type]]:
    return [(w.kept(w.value(term, env)), term.type) for term in message.terms]


def hear(w: Writer, seats: Expr, message: Message, values: Sequence[tuple[Value, Type]]) -> None:
    words = sign("".join(part if isinstance(part, str) else "{}" for part in message.parts))
    w.call(witness.hear, seats, words, 0)
    for number, (found, type) in enumerate(values, 1):

        def one(item: Expr, number: int = number, type: Type = type) -> None:
            w.call(witness.hear, seats, words + number, _seen(w, item, types.single(type)))

        found.each(one) if isinstance(found, Items) else one(found)


def _seen(w: Writer, value: Expr, type: Type) -> Expr:
    return w.call(witness.seen_piece, value) if isinstance(type, PieceKind) else value


def watchers(w: Writer, tracker: Tracker, holder: Expr) -> Expr:
    """The seats that are shown what it says, by its holder's position."""
    components = w.components
    seats = [
        components.owners(tracker.per, each)
        if tracker.screened
        else components.watchers(tracker, each)
        for each in tracker.holders
    ]
    return Const(0) if tracker.quiet else w.lookup(seats or [0], holder)


def write_glance(w: Writer) -> None:
    (seat,) = w.routine.parameters = (w.var(sure=True),)
    for number, tracker in enumerate(w.components.trackers):
        with counting(w, Const(0 if tracker.quiet else len(tracker.holders))) as holder:
            is_seen, whose = op("member", watchers(w, tracker, holder), seat), w.copy(holder)
            if isinstance(tracker.per, PieceKind):
                piece = w.pin(op("+", holder, tracker.holders.start))
                is_seen = both(is_seen, w.call(witness.is_drawn, piece))
                whose = w.call(witness.seen_piece, piece)
            with w.when(is_seen):
                value = _seen(w, read(w.layout.trackers[tracker], holder), tracker.type)
                w.call(witness.glance_at, number, whose, op("-", value, _usual(tracker)))


def _usual(tracker: Tracker) -> int:
    return 0 if isinstance(tracker.type, PieceKind) else tracker.initial


def write_repointing(w: Writer) -> None:
    (seat,) = w.routine.parameters = (w.var(sure=True),)
    for tracker in w.layout.pointers:
        column = w.layout.trackers[tracker]
        with counting(w, Const(len(tracker.holders))) as holder:
            w.write(column, holder, w.call(sampling.repoint, read(column, holder), seat))
