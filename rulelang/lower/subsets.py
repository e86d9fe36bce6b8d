"""Go through the `subsets` that a player may pick from, or come to one by its number."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from rulelang.lower.folding import ONE, ZERO, both, negate, op, present, select
from rulelang.lower.items import Listed, counting
from rulelang.lower.writer import Env, Writer
from rulelang.model import terms as t
from rulelang.model.components import NOTHING
from rulelang.model.types import PieceKind
from rulelang.problems import Span
from rulelang.runtime.ir import Block, Expr, Var
from rulelang.runtime.primitives import subsets
from rulelang.runtime.primitives.subsets import (
    NOTE_COUNT,
    NOTE_END,
    NOTE_KEY,
    NOTES_ROOM,
    UP_TO_A_GAP,
)

_Test: TypeAlias = Callable[[Listed, Block], object]


class Subsets:
    """Of a list in which there may be twins, only those that take the earliest count."""

    def __init__(
        self, w: Writer, term: t.Subsets, source: Listed, room: int, may_repeat: bool, env: Env
    ) -> None:
        assert env.chooser
        w.layout.need_binomials()
        self.w, self.span, self.source, self.room = w, term.span, source, room
        fewest, most = w.pinned(term.fewest, env), w.pinned(term.most, env)
        self.fewest = w.copy(select(op("<", fewest, 0), 0, fewest))
        w.within(op("<=", source.length, w.limits.subset_source), "subset_source", term.span)
        self.twins = self._room(w.limits.subset_source) if may_repeat else NOTHING
        self.seat = env.chooser if isinstance(term.source.type.item, PieceKind) else NOTHING
        self.size = w.call(subsets.count_subsets, source.length, self.fewest, most, sure=True)
        w.within(op("<=", self.size, w.limits.candidates), "candidates", term.span)

    def by_number(self) -> Callable[[Expr, Block], Listed]:
        w, source = self.w, self.source
        self._find_twins(ONE)

        def member(position: Expr, skip: Block) -> Listed:
            subset = self._new()
            where = (position, subset.start, self.twins)
            found = w.call(subsets.nth_subset, source.start, source.length, self.fewest, *where)
            w.terms += 20
            w.unless(present(found) if self.twins != NOTHING else ONE, skip)
            w.assign(subset.length, found)
            return subset

        return member

    @contextmanager
    def loop(self, span: Span) -> Iterator[tuple[Listed, Block]]:
        """Each in turn, and the block that goes on to the next. The body must leave it as it is."""
        w, skip = self.w, Block()
        subset, _, step = self._walk(ONE)
        with w.charged(self.size, span), counting(w, self.size) as position:
            step(position, skip)
            yield subset, skip
            w.enter(skip)

    @contextmanager
    def noted_loop(
        self, span: Span, noted: Var, key: Sequence[Expr], test: _Test, may_thin: bool
    ) -> Iterator[tuple[Listed, Block]]:
        """The same for those that pass a test, which is made only the first time for each key.

        `noted` is how much has been noted, and must be 0 whenever the table may have changed.
        With `may_thin`, nothing else refuses one subset and allows another, so `thinning` applies.
        """
        w, skip, tested, after = self.w, Block(), Block(), Block()
        head = NOTE_KEY + len(key)
        notes = self._room(NOTES_ROOM + head)
        for word, value in enumerate(key):
            w.put("lists", value, op("+", notes + NOTE_KEY + word, noted))
        note = w.call(subsets.find_note, notes, noted, len(key), sure=True)
        is_new = w.copy(op("==", note, noted))
        at, passed = w.var(op("+", note, head)), w.var(0)
        count = w.copy(select(is_new, self.size, w.get("lists", op("+", notes + NOTE_COUNT, note))))
        subset, places, step = self._walk(is_new)
        thinning, too_long = w.copy(w.get("thinning")) if may_thin else ZERO, w.var(self.room + 1)
        with w.charged(count, span), counting(w, count) as position:
            with w.when(is_new):
                step(position, skip)
                is_past_gap = op("<=", too_long, subset.length)
                w.unless(negate(both(op("==", thinning, UP_TO_A_GAP), is_past_gap)), after)
                test(subset, skip)
                with w.when(thinning):
                    with w.when(is_past_gap):
                        w.put("size_gaps", 1)
                    w.assign(too_long, op("+", subset.length, 2))
                    among = (self.source.length, self.fewest, subset.length, places)
                    w.assign(position, w.call(subsets.skip_size, *among))
                w.assign(at, w.call(subsets.note_subset, notes, at, subset.start, subset.length))
                w.assign(passed, op("+", passed, 1))
                w.jump(tested)
            w.assign(subset.length, w.call(subsets.noted_subset, op("+", notes, at), subset.start))
            w.assign(at, op("+", op("+", at, 1), subset.length))
            w.enter(tested)
            yield subset, skip
            w.enter(skip)
        w.enter(after)
        with w.when(both(is_new, op("<=", at, NOTES_ROOM))):
            w.put("lists", at, op("+", notes + NOTE_END, note))
            w.put("lists", passed, op("+", notes + NOTE_COUNT, note))
            w.assign(noted, at)

    def _walk(self, is_wanted: Expr) -> tuple[Listed, int, Callable[[Expr, Block], None]]:
        w, source, subset, places = self.w, self.source, self._new(), self._room(self.room)
        has_twins, into = self._find_twins(is_wanted), (subset.start, places)
        w.assign(subset.length, 0)
        with w.when(both(is_wanted, op("<", 0, self.size))):
            w.assign(subset.length, w.call(subsets.first_subset, source.start, self.fewest, *into))

        def step(position: Expr, skip: Block) -> None:
            with w.when(op("<", 0, position)):
                among = (source.start, source.length, subset.length)
                w.assign(subset.length, w.call(subsets.next_subset, *among, *into))
            if self.twins != NOTHING:
                with w.when(has_twins):
                    check = subsets.takes_earliest_twins
                    w.unless(w.call(check, subset.length, places, self.twins), skip)

        return subset, places, step

    def _find_twins(self, is_wanted: Expr) -> Expr:
        w, source = self.w, self.source
        found = w.var(0)
        if self.twins != NOTHING:
            with w.when(is_wanted):
                among = (source.start, source.length, self.seat)
                w.assign(found, w.call(subsets.find_twins, *among, self.twins))
        return found

    def _room(self, words: int) -> int:
        return self.w.new_list(words, self.span).counts or 0

    def _new(self) -> Listed:
        w, source = self.w, self.source
        length = w.new_list(self.room, self.span)
        return Listed(w, self.span, self.room, source.distinct, length, source.sure)
