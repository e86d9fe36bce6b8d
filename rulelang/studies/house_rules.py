"""How often a variant's own rules and actions come into play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rulelang.link.linker import Linked
from rulelang.link.namespaces import Symbol
from rulelang.model.terms import Point
from rulelang.play.game import Game
from rulelang.problems import Span, counted
from rulelang.studies.blocks import Finding
from rulelang.studies.summary import Data
from rulelang.syntax import tree

BRANCHES = ("if", "else", "else if")
_MOST_TOLD = 3


def first_line(span: Span) -> str:
    return span.line_text.rpartition(":")[0].strip() or span.line_text.strip()


def counts(traced: Game, visits: Mapping[Point, int], taken: Mapping[str, int]) -> list[Data]:
    linked, found = traced.recipe.link(), list[Data]()
    for symbol in linked.symbols if linked.heading == "variant" else ():
        span, name = symbol.span, symbol.name.text
        if span.source.name != linked.name or symbol.word not in ("rule", "action"):
            continue
        last = max(n.span.line for n, _ in tree.walk(symbol.declaration) if n.span.line)
        inside = {
            point: times
            for point, times in visits.items()
            if point.span.source.name == linked.name and span.line <= point.span.line <= last
        }
        applied = sum(times for point, times in inside.items() if point.span == span)
        times = taken.get(name, 0) if symbol.word == "action" else applied
        branches = [
            {"line": point.span.line, "text": first_line(point.span), "times": n}
            for point, n in sorted(inside.items(), key=lambda item: item[0].span.line)
            if point.label in BRANCHES
        ]
        found.append(
            {"word": symbol.word, "name": name, "line": span.line, "used": bool(times)}
            | {"times": times if _is_an_event(linked, symbol) else None, "branches": branches}
        )
    return found


def _is_an_event(linked: Linked, symbol: Symbol) -> bool:
    """A rule that gives a value or forbids a move is consulted any number of times in one turn."""
    if symbol.word == "action":
        return True
    target = symbol.declaration.traits[0].operands[0]
    assert isinstance(target, tree.Name)
    attached = linked.game.find(target.text)
    forbids = any(isinstance(line, tree.Require) for line in symbol.declaration.body)
    return bool(attached and attached.word != "define" and not forbids)


def _often(times: int, games: int) -> str:
    if times * 10 >= games:
        return f"{times / games:,.1f} times a game"
    return f"{counted(times, 'time')} in {counted(games, 'game')}" if times else "never"


def findings(study: Data) -> Iterator[Finding]:
    """Those that never came into play are told first."""
    details = study["details"]
    off = details["switched_off"] if details else {}
    rules = [
        rule
        for rule in (details["house_rules"] if details else ())
        if rule["name"] not in off[f"{rule['word']}s"] and (rule["times"] or not rule["used"])
    ]
    for rule in sorted(rules, key=lambda rule: rule["used"])[:_MOST_TOLD]:
        word, games = rule["word"], details["games"]
        subject = f"The {word} “{study['words'][f'{word}s'][rule['name']]}” (line {rule['line']})"
        if not rule["used"]:
            what = "was never taken" if word == "action" else "never applied"
            why = "It may be out of reach, or the bots may miss what it is good for."
            yield Finding("warning", f"{subject} {what}.", why)
            continue
        verb = "is taken" if word == "action" else "applies"
        parts = (f"`{b['text']}`: {_often(b['times'], games)}." for b in rule["branches"][:4])
        yield Finding("plain", f"{subject} {verb} {_often(rule['times'], games)}.", " ".join(parts))
