"""Turn the fault that a machine stopped at into a problem, whichever engine it is."""

from __future__ import annotations

from itertools import groupby

from rulelang.limits import TRAIL
from rulelang.model.values import Viewer
from rulelang.play.reader import Reader
from rulelang.play.words import Words, capital
from rulelang.problems import Problem, Span
from rulelang.runtime.machine import Machine
from rulelang.runtime.program import Frame

_LONGEST_CHAIN = 12


def fault(machine: Machine) -> Problem:
    program, table = machine.program, machine.table
    site, reader = program.sites[table.fault[0]], Reader(machine)
    # Whoever reads this may go on playing, so it tells only what everyone knows.
    words = Words(program.rules.components, Viewer(table.everyone))
    shown = [
        words.value(reader.value(type, table.fault[n])) for n, type in enumerate(site.types, 1)
    ]
    message = site.message.format(*shown)
    levels = range(min(table.depth[0], TRAIL))
    frames = [frame for level in levels for frame in program.calls[table.trail[level]]]
    frames += site.chain
    when = f"in turn {table.turns[0]}" if table.turns[0] else "before the first turn"
    chain = (f"This happened {when}:", *_chain(frames, site.span)) if frames else ()
    span = site.span
    if span.source.in_library:
        span = next((f.span for f in reversed(frames) if not f.span.source.in_library), span)
    advice = site.advice
    if span.source.is_shipped and not program.rules.span.source.is_shipped:
        span = next((f.span for f in reversed(frames) if not f.span.source.is_shipped), span)
        rule = next((f.label for f in reversed(frames) if f.label and f.span.source.is_shipped), "")
        advice = "The base game does not expect what this variant has changed."
        advice += f"\nAllow for that, or put a `replace {rule}` of your own in the variant." * bool(
            rule
        )
    return Problem(site.code, span, capital(message), advice, chain)


def _chain(frames: list[Frame], at: Span) -> list[str]:
    """Each rule that play is in, innermost first, with the line that it has come to."""
    links = []
    for frame in reversed(frames):
        if frame.label:
            links.append(f"  in `{frame.label}`, at {at.source.name}:{at.line}")
        at = frame.span
    runs = [(link, len(list(same))) for link, same in groupby(links)]
    links = [link if times == 1 else f"{link} ({times} times)" for link, times in runs]
    if len(links) > _LONGEST_CHAIN:
        links[_LONGEST_CHAIN - 4 : -3] = [f"  ... and {len(links) - _LONGEST_CHAIN + 1} more ..."]
    return links
