"""Gather a machine's routines, primitives and tables into one LLVM module, as text."""

from __future__ import annotations

from collections.abc import Mapping

from rulelang.native import translate
from rulelang.native.function import Function
from rulelang.native.symbols import Callee, Symbols
from rulelang.runtime.ir import ITEM_BYTES, Routine
from rulelang.runtime.machine import Machine

_CALLED = (
    *("run", "measure_scores", "measure_hints", "measure_sides"),
    *("glance_at_trackers", "repoint_trackers"),
)

_NTH_BY_DEPOSIT = """
  %one = shl i64 1, %n
  %bit = call i64 @llvm.x86.bmi.pdep.64(i64 %one, i64 %bits)
"""
_NTH_BY_CLEARING = """
  br label %again
again:
  %bit = phi i64 [%bits, %start], [%fewer, %clear]
  %left = phi i64 [%n, %start], [%less, %clear]
  %there = icmp eq i64 %left, 0
  br i1 %there, label %found, label %clear
clear:
  %below = sub i64 %bit, 1
  %fewer = and i64 %bit, %below
  %less = sub i64 %left, 1
  br label %again
found:
"""
_NTH = """
define internal i64 @nth.i64(i64 %bits, i64 %position) nounwind alwaysinline {{
start:
  %n = and i64 %position, 63{body}
  %at = call i64 @llvm.cttz.i64(i64 %bit, i1 false)
  %none = icmp eq i64 %bit, 0
  %result = select i1 %none, i64 -1, i64 %at
  ret i64 %result
}}
"""
_NTH_OF_SET = """
define internal i64 @nth.{set}({set} %all, i64 %position) nounwind {{
start:
  br label %again
again:
  %bits = phi {set} [%all, %start], [%rest, %onward]
  %n = phi i64 [%position, %start], [%less, %onward]
  %base = phi i64 [0, %start], [%further, %onward]
  %word = trunc {set} %bits to i64
  %count = call i64 @llvm.ctpop.i64(i64 %word)
  %here = icmp ult i64 %n, %count
  br i1 %here, label %found, label %onward
onward:
  %rest = lshr {set} %bits, 64
  %less = sub i64 %n, %count
  %further = add i64 %base, 64
  %none = icmp eq {set} %rest, 0
  br i1 %none, label %missing, label %again
found:
  %at = call i64 @nth.i64(i64 %word, i64 %n)
  %result = add i64 %base, %at
  ret i64 %result
missing:
  ret i64 -1
}}
"""
_COPY = """
define internal i64 @{name}(ptr %m, i64 %number) nounwind {{
  %safe = call i64 @llvm.umin.i64(i64 %number, i64 {last_slot})
  %past = mul i64 %safe, {slot_bytes}
  %offset = add i64 %past, {first_slot}
  %slot = getelementptr inbounds i8, ptr %m, i64 %offset
  %cell = getelementptr inbounds i8, ptr {source}, i64 {height}
  %stored = load i32, ptr %cell
  %claimed = zext i32 %stored to i64
  %words = call i64 @llvm.umin.i64(i64 %claimed, i64 {stack_size})
  call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 {head}, i1 false)
  %more = icmp ugt i64 %words, {head_words}
  br i1 %more, label %long, label %done
long:
  %bytes = shl i64 %words, 2
  %length = add i64 %bytes, {stack_start}
  call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 %length, i1 false)
  br label %done
done:
  ret i64 0
}}
"""
_SHALLOW_STACK = 8
"""A copy of fixed length is the fastest, so it always takes this many words of the stack."""


_KEEP = """
define internal i64 @{name}(ptr %m, i64 %at, i64 %claimed) nounwind alwaysinline {{
  %words = call i64 @llvm.umin.i64(i64 %claimed, i64 {most_words})
  %last = sub i64 {room}, %words
  %index = call i64 @llvm.umin.i64(i64 %at, i64 %last)
  %copies = getelementptr inbounds i8, ptr %m, i64 {copies}
  %slot = getelementptr inbounds i32, ptr %copies, i64 %index
  %bytes = shl i64 %words, 2
  %length = add i64 %bytes, {stack_start}
  call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 %length, i1 false)
  ret i64 0
}}
"""


def game_entries(machine: Machine) -> dict[str, Routine]:
    """The routines that are called from outside the game's own module."""
    return {name: each for name, each in machine.program.routines.items() if name in _CALLED}


def entry_name(entry: str | int) -> str:
    """Of one of the game's routines, or of the n-th of an extension's entries."""
    return f"entry.{entry}"


class Module(Symbols):
    """Either the game's own code, which any extension can use, or that of one extension."""

    def __init__(self, machine: Machine, can_deposit_bits: bool) -> None:
        super().__init__(machine)
        self._parts += [_NTH.format(body=_NTH_BY_DEPOSIT if can_deposit_bits else _NTH_BY_CLEARING)]
        if can_deposit_bits:
            self._parts.append("declare i64 @llvm.x86.bmi.pdep.64(i64, i64)")

    def game_text(self) -> str:
        entries = game_entries(self.machine)
        return self._text({routine: entry_name(name) for name, routine in entries.items()})

    def extension_text(self) -> str:
        for name, routine in game_entries(self.machine).items():
            self._names[routine] = entry_name(name)
            types = ", ".join(["ptr", *["i64"] * len(routine.parameters)])
            self._parts.append(f"declare i64 @{entry_name(name)}({types}) nounwind")
        self._slots()
        entries = enumerate(self.machine.extension.entries)
        return self._text({entry: entry_name(index) for index, entry in entries})

    def _text(self, exported: Mapping[Callee, str]) -> str:
        for entry in exported:
            self.function(entry)
        while self._waiting:
            callee = self._waiting.pop()
            routine = (
                callee if isinstance(callee, Routine) else translate.translate(callee, self.machine)
            )
            name = self._names[callee]
            self._parts.append(
                Function(self, routine).text(name, is_primitive=routine is not callee)
            )
            if callee in exported:
                self._export(name, exported[callee], len(routine.parameters))
        self._support()
        return "\n".join(self._parts)

    def _export(self, name: str, entry: str, count: int) -> None:
        signature = ", ".join(["ptr %m", *(f"i64 %a{n}" for n in range(count))])
        body = f"  %r = call i64 @{name}({signature}) noinline\n  ret i64 %r"
        self._parts.append(f"define i64 @{entry}({signature}) nounwind {{\n{body}\n}}")

    def _support(self) -> None:
        machine, parts = self.machine, self._parts
        parts += ['!0 = !{!"columns"}', '!1 = !{!"branch_weights", i32 2000, i32 1}']
        parts.append("declare i64 @llvm.umin.i64(i64, i64)")
        parts.append("declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)")
        for type in dict.fromkeys(("i64", self.set_type)):
            parts.append(f"declare {type} @llvm.ctpop.{type}({type})")
            parts += [
                f"declare {type} @llvm.{name}.{type}({type}, i1)" for name in ("cttz", "ctlz")
            ]
        if self.set_type != "i64":
            parts.append(_NTH_OF_SET.format(set=self.set_type))
        copies, placement = machine.columns["copies"], machine.placement
        room = copies.size - machine.constants["head_words"]
        sizes = {"room": room, "most_words": min(room, machine.columns["stack"].size)}
        sizes |= {"copies": placement.offsets[copies], "stack_start": placement.stack_start}
        if copies.size:
            parts.append(_KEEP.format(name="keep", source="%m", target="%slot", **sizes))
            parts.append(_KEEP.format(name="revert", source="%slot", target="%m", **sizes))

    def _slots(self) -> None:
        machine, parts = self.machine, self._parts
        if not machine.extension.slots:
            return
        placement, stack = machine.placement, machine.columns["stack"]
        head_words = min(_SHALLOW_STACK, stack.size)
        for name, source, target in (("save", "%m", "%slot"), ("restore", "%slot", "%m")):
            parts.append(
                _COPY.format(
                    name=name,
                    source=source,
                    target=target,
                    last_slot=machine.extension.slots - 1,
                    slot_bytes=placement.slot_bytes,
                    first_slot=placement.first_slot,
                    height=placement.offsets[machine.columns["height"]],
                    stack_size=stack.size,
                    stack_start=placement.stack_start,
                    head=placement.stack_start + ITEM_BYTES[stack.code] * head_words,
                    head_words=head_words,
                )
            )
