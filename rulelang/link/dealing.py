"""Give players a zone for what is dealt to them, where the rules have none."""

from __future__ import annotations

import re

from rulelang.link.namespaces import Namespace, Symbol
from rulelang.syntax.tree import Deal, Declaration, Name, Trait, walk


def declare_zones(symbols: list[Symbol], game: Namespace) -> None:
    """`deal 1 Knight to each player` makes `zone knights for each player: face up`."""
    for symbol in list(symbols):
        for line, _ in walk(symbol.declaration.body):
            if not (isinstance(line, Deal) and isinstance(line.pattern, Name)) or line.zone:
                continue
            kind = symbol.home.find(line.pattern.text)
            if kind and kind.word == "piece" and not any(_takes(zone, kind) for zone in symbols):
                words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind.name.text).lower()
                name = Name(re.sub(r"(?<![aeiou])y$", "ie", words) + "s", span=line.span)
                if not game.find(name.text):
                    game.symbols[name.text] = Symbol(name, _zone(name, line.pattern), symbol.home)
                    symbols.append(game.symbols[name.text])


def _zone(name: Name, kind: Name) -> Declaration:
    traits = (Trait("for each", (Name("player"),)), Trait("face up"), Trait("holds", (kind,)))
    return Declaration("zone", (name,), traits=traits, span=name.span)


def _takes(zone: Symbol, kind: Symbol) -> bool:
    """A base's zone that does not say what it holds is not meant for a variant's new kind."""
    if zone.word != "zone" or zone.declaration.operand("for each") != Name("player"):
        return False
    if not isinstance(held := zone.declaration.operand("holds"), Name):
        return zone.span.source is kind.span.source
    lineage: list[Symbol | None] = [kind]
    while (last := lineage[-1]) and last not in lineage[:-1]:
        parent = last.declaration.operand("parent")
        lineage.append(last.home.find(parent.text) if isinstance(parent, Name) else None)
    return zone.home.find(held.text) in lineage
