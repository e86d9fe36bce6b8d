"""What a variant changes from its base, and what that base changes from its own."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulelang.link.namespaces import Symbol
from rulelang.model import terms as t
from rulelang.model.components import Tracker
from rulelang.model.statements import Procedure
from rulelang.model.types import Design, PieceKind
from rulelang.play.game import Game
from rulelang.play.words import capital
from rulelang.problems import RulesError, listing
from rulelang.rulebook import boards, box, endings, layers, requirements
from rulelang.rulebook.document import Item, Section, listed, paragraphs, saying, titled
from rulelang.rulebook.entries import Entries
from rulelang.rulebook.grammar import joined, quoted
from rulelang.rulebook.index import Index
from rulelang.rulebook.vocabulary import Vocabulary, place, said

_WHAT = {"to": "step", "define": "meaning", "rule": "special rule", "action": "choice"} | {
    "zone": "place",
    "track": "count",
    "phase": "part",
    "kind": "list",
}


_LAST_ENDING = "This is tested after a turn, and only if none of the usual endings has come first"


class Changes(NamedTuple):
    title: str
    items: list[Item]
    mere_words: list[str]


def sections(index: Index, needless: frozenset[Tracker]) -> list[Section]:
    found: list[Section] = []
    while index.words.linked.heading in ("variant", "scenarios"):
        variant, base = index.words.game, _base(index.words.game)
        if base is None:
            text = "The game that it builds on cannot be played by itself."
            return [*found, Section("What is different", paragraphs(text))]
        older = Index(Vocabulary(base))
        if index.words.linked.heading == "variant":
            items = _Comparison(Entries(older), Entries(index, needless)).items()
            who = variant.title if found else "this variant"
            blocks = listed(items) or paragraphs("Nothing that matters with these options.")
            found.append(Section(f"What {who} changes from {base.title}", blocks))
        index = older
    return found


def between(one: Game, other: Game) -> list[Changes]:
    """What each variant changes, on the way from the game that both build on to either of them."""
    lines = [list(lineage(game)) for game in (one, other)]
    shared = {game.recipe.name for game in lines[0]} & {game.recipe.name for game in lines[1]}
    found = []
    for line in lines if shared else ():
        for variant, base in reversed(list(pairwise(line))):
            if variant.recipe.name not in shared:
                old, new = (Entries(Index(Vocabulary(game))) for game in (base, variant))
                title = f"What {variant.title} changes from {base.title}"
                comparison = _Comparison(old, new)
                found.append(Changes(title, comparison.items(), [*comparison.mere_words()]))
    return found


def lineage(game: Game | None) -> Iterator[Game]:
    """The game, and then each that it builds on, with the same settings as far as they go."""
    while game:
        yield game
        game = _base(game) if game.recipe.link().heading in ("variant", "scenarios") else None


def _base(game: Game) -> Game | None:
    """With the same players and options, as far as it has them."""
    recipe = game.recipe
    # A file's base is the first thing that is read after it.
    names = list(recipe.link().texts)
    recipe = recipe._replace(name=names[1], options={})
    declared = {symbol.name.text for symbol in recipe.link().declared("option")}
    chosen = {name: value for name, value in game.chosen.items() if name in declared}
    for players, options in ((game.players, chosen), (None, chosen), (None, {})):
        try:
            return recipe._replace(players=players, options=options).load(chosen=options)
        except RulesError:
            continue
    return None


class _Comparison:
    def __init__(self, old: Entries, new: Entries) -> None:
        self.old, self.new, self.words = old, new, new.words
        self._file = new.words.linked.name

    def items(self) -> list[Item]:
        return [
            *self._players(),
            *self._options(),
            *self._pieces(),
            *self._spaces(),
            *self._declarations(),
            *self._waivers(),
            *self._waived_aims(),
        ]

    def mere_words(self) -> Iterator[str]:
        """New words on pieces, which people at a table can obey but the bots cannot."""
        older = {(d.kind.name, d.name): d for d in self.old.words.components.designs()}
        columns: dict[str, list[str]] = {}
        for design in self.words.components.designs():
            kind, old = design.kind, older.get((design.kind.name, design.name))
            for column in (c for c in kind.columns if (kind, c) in self.words.rules.mere_words):
                was = old and column in old.values and self.old.words.printed(old, column)
                if self.words.printed(design, column) not in ("", was):
                    named = columns.setdefault(self.words.column(kind, column), [])
                    named.append(self.words.design(design))
        for column, names in columns.items():
            yield f"No rule reads the new {quoted(column)} of {listing(names, most=4)}."

    def _players(self) -> list[Item]:
        old, new = box.player_counts(self.old.words), box.player_counts(self.words)
        return saying(f"It is for {new}, not {old}") if old != new else []

    def _options(self) -> Iterator[Item]:
        for name, option in self.words.rules.options.items():
            old = self.old.words.rules.options.get(name)
            if old and old.default != option.default:
                was = box.setting(self.old.words, old.default)
                text = f"{self.words.called(option.span, name)}: "
                text += f"{box.setting(self.words, option.default)} instead of {was}"
                if option.value != option.default:
                    text += f", though here it is set to {box.setting(self.words, option.value)}"
                yield from saying(text)

    def _pieces(self) -> Iterator[Item]:
        before = {kind.name: kind for kind in self.old.words.components.any_piece.family()}
        for kind in self.words.components.any_piece.family():
            old = before.get(kind.name)
            if kind.parent is None or (old is None and not kind.designs):
                continue
            if old is None:
                yield Item(f"New in the box: {box.pieces(self.words, kind)}")
            elif kind.faces or any(
                d.generated or d.name == d.kind.name for d in (*kind.designs, *old.designs)
            ):
                now, was = box.amount(self.words, kind), box.amount(self.old.words, old)
                if now != was and not self._follows_an_option(kind):
                    yield from saying(f"In the box: {now}, instead of {was}")
            else:
                yield from self._rows(old, kind)

    def _follows_an_option(self, kind: PieceKind) -> bool:
        symbol = self.words.symbol(kind.span)
        copies = symbol and symbol.declaration.operand("copies")
        return bool(
            copies
            and copies.span.text in self.words.rules.options
            and kind.span.source.name != self._file
        )

    def _rows(self, old: PieceKind, kind: PieceKind) -> Iterator[Item]:
        noun, before = self.words.thing(kind), {design.name: design for design in old.designs}
        for design in kind.designs:
            name, cells = self.words.design(design), _cells(self.words, design)
            if design.name not in before:
                facts = (
                    f"{c} {cell}"
                    for c, cell in cells.items()
                    if cell not in ("", "0") and (c, cell) != ("copies", "1") and c != "text"
                )
                text = self.words.glossary.card_text(design) or ""
                yield Item(f"New {noun}: {', '.join([name, *facts])}. {text}".strip())
            else:
                yield from _differences(
                    name, _cells(self.old.words, before.pop(design.name)), cells
                )
        for design in before.values():
            yield from saying(f"Left out: the {noun} {quoted(self.old.words.design(design))}")

    def _spaces(self) -> Iterator[Item]:
        before = {board.name: board for board in self.old.words.components.declared_boards()}
        for board in self.words.components.declared_boards():
            if (old := before.get(board.name)) is None:
                yield Item(f"New in the box: {box.board(self.words, board)}")
                continue
            now, was = boards.size(board), boards.size(old)
            if now != was:
                yield from saying(f"The {self.words.thing(board)}: {now} instead of {was}")
            rows, old_rows = box.spaces(self.words, board), box.spaces(self.old.words, old)
            for name, cells in rows.items():
                if name in old_rows:
                    yield from _differences(name, old_rows[name], cells)
                else:
                    facts = (f"{column} {cell}" for column, cell in cells.items() if cell)
                    yield from saying(f"New space: {', '.join([name, *facts])}")

    def _declarations(self) -> Iterator[Item]:
        older, linked = self.old.words.linked, self.words.linked
        known = {place(symbol.span) for symbol in older.symbols}
        for symbol in linked.symbols:
            is_helper = symbol.word in ("to", "define") and symbol.span.source.in_library
            if place(symbol.span) not in known and not is_helper:
                start = "Changed" if symbol.declaration.replaces else "New"
                what, name = _WHAT.get(symbol.word, symbol.word), self._name(self.words, symbol)
                side = self.words.rules.side
                what = "sides" if side and side.subject == symbol.span else what
                is_named = symbol.word not in ("zone", "track", "option", "define")
                is_named &= not self.words.is_nameless(symbol.span)
                yield from titled(f"{start} {what}{f' {name}' * is_named}", self._told(symbol))
        for symbol in older.symbols:
            name = symbol.name.text
            if (
                symbol.word != "piece"
                and name in linked.removed
                and linked.removed[name].source.name == self._file
            ):
                what = _WHAT.get(symbol.word, symbol.word)
                yield from saying(f"Left out: the {what} {self._name(self.old.words, symbol)}")
        for library, given in self._arguments(self.new).items():
            for name, value in given.items():
                was = self._arguments(self.old).get(library, {}).get(name, value)
                if was != value:
                    yield from saying(
                        f"The rules for {library} use {quoted(value)} in place of {quoted(was)}"
                    )
        if self.old.words.rules.advice and not self.words.rules.advice:
            yield from saying("No hints are given")

    def _arguments(self, entries: Entries) -> dict[str, dict[str, str]]:
        """What each library is given."""
        game = entries.words.linked.game
        return {
            said(file.rpartition(":")[2].rpartition("/")[2].removesuffix(".rules")): {
                name: said(
                    " ".join("".join(c if c.isalnum() else " " for c in symbol.span.text).split())
                )
                for name, symbol in library.symbols.items()
                if symbol.word == "argument"
            }
            for file, library in (game.uses | (game.base.uses if game.base else {})).items()
        }

    def _name(self, words: Vocabulary, symbol: Symbol) -> str:
        return quoted(words.called(symbol.span, symbol.name.text))

    def _told(self, symbol: Symbol) -> list[Item]:
        """Pieces and boards are compared by what they come to."""
        new, words, name, at = self.new, self.words, symbol.name.text, place(symbol.span)
        components = words.components
        match symbol.word:
            case "zone":
                return [Item(box.zone(words, f)) for f in box.declared(components.families, name)]
            case "track":
                return [
                    Item(box.tracker(words, k)) for k in box.declared(components.trackers, name)
                ]
            case "option":
                return [Item(box.option(words, words.rules.options[name]))]
            case "kind":
                kinds = (kind for kind in components.value_kinds if kind.name == name)
                return [i for k in kinds for i in saying(words.values(k, [*range(len(k.values))]))]
            case "rule":
                return new.spelt_out(new.index.rules[at]) if at in new.index.rules else []
            case "ending":
                found = (each for each in new.index.endings if place(each.point.span) == at)
                told = [item for each in found for item in endings.ending(new, each)]
                is_last = symbol.declaration.condition and not symbol.declaration.replaces
                return told + saying(_LAST_ENDING if told and is_last else "")
        parts = [part for part in new.index.parts if place(part.span) == at]
        if parts and parts[0] is endings.score_definition(new):
            return endings.score(new)
        if parts and parts[0] is endings.side_definition(new):
            return endings.sides(new)
        return [item for part in parts for item in new.spelt_out(part)]

    def _waivers(self) -> Iterator[Item]:
        index, told = self.new.index, set()
        for action in (p for p in index.parts if isinstance(p, Procedure) and p.action):
            assert action.action
            added = (guard for rule in index.rules_on(action.span) for guard in rule.guards)
            guards = (*action.action.guards, *added)
            for guard, voice in requirements.in_scope(guards, self.new.inside(action)):
                if not isinstance(guard, t.Require) or guard.test.span in told:
                    continue
                excuses = [
                    e for e in layers.demand(guard).excuses if e.span.source.name == self._file
                ]
                truths = [self.words.settled.truth(excuse) for excuse in excuses]
                if any(truth is not False for truth in truths):
                    told.add(guard.test.span)
                    open_ = (e for e, truth in zip(excuses, truths, strict=True) if truth is None)
                    when = "" if True in truths else f" if {joined(map(voice.clause, open_), 'or')}"
                    title = requirements.title(guard, voice)
                    yield Item(f"For {self.new.name(action)}, this is waived{when}: {title}")

    def _waived_aims(self) -> Iterator[Item]:
        old, new = self.old, self.new
        waivers = {
            waiver.name.text
            for waiver, _ in self.words.linked.lines("waive")
            if waiver.span.source.name == self._file
        }
        actions = {place(p.span): p for p in new.index.parts if isinstance(p, Procedure)}
        for before in (p for p in old.index.parts if isinstance(p, Procedure)):
            was, action = old.index.aim(before.action), actions.get(place(before.span))
            if was and action and was.requirement.name in waivers:
                now, voice = new.index.aim(action.action), old.inside(before)
                if now and self.words.settled.truth(now.when):
                    continue
                when = f" unless {new.voice.clause(now.when)}" if now and now.when else ""
                title = requirements.reason(was, voice) or quoted(requirements.aim(was, voice).text)
                yield Item(f"For {new.name(action)}, this is waived{when}: {title}")


def _cells(words: Vocabulary, design: Design) -> dict[str, str]:
    kind = design.kind
    columns = (item for item in kind.columns.items() if item[0] != "text")
    cells = {words.column(kind, c): words.printed(design, c) for c, _ in columns}
    if "text" in kind.columns:
        text = words.cell(kind.columns["text"], design.values["text"])
        cells["text"] = text and quoted(text)
    return {"copies": str(design.copies), **cells}


def _differences(name: str, old: dict[str, str], new: dict[str, str]) -> list[Item]:
    pairs = ((c, old.get(c, "0" if cell == "0" else ""), cell) for c, cell in new.items())
    changes = [
        f"{c} {now or 'none'} instead of {was or 'none'}" for c, was, now in pairs if was != now
    ]
    return saying(f"{capital(name)}: {'; '.join(changes)}") if changes else []
