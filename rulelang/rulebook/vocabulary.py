"""What a game's things are called: by the author's label, or by their names as they are said."""

from __future__ import annotations

import re
from typing import TypeAlias

from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.components import NOTHING, Series, Tracker, ZoneFamily
from rulelang.model.statements import Procedure, Scored
from rulelang.model.terms import Definition, Local
from rulelang.model.types import DIRECTIONS, Board, Design, PieceKind, Quoted, Sort, Type, ValueKind
from rulelang.model.values import ALL_KNOWING
from rulelang.play.game import Game
from rulelang.play.glossary import Phrase as Label
from rulelang.play.words import Words, is_participle, plural, spoken
from rulelang.problems import Span
from rulelang.rulebook.grammar import a, joined
from rulelang.rulebook.layers import Layers
from rulelang.rulebook.settled import Settled
from rulelang.rulebook.shapes import Shapes
from rulelang.syntax import tree

Place: TypeAlias = tuple[str, int, int]
_VARIANT = re.compile(r"^variant\s", re.MULTILINE)
_NO_NOUNS = (
    *("one", "other", "each", "that", "this", "who", "what", "which", "where", "mine"),
    *("near", "more"),
)
_NO_NOUNS_EITHER = ("present", "next", "first", "last", "best", "highest", "lowest", "new", "old")


def place(span: Span) -> Place:
    """The same for a file that is read twice, as a span is not."""
    return span.source.name, span.line, span.column


def said(name: str) -> str:
    return " ".join(spoken(name).lower().split()) or "thing"


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.components = game, game.rules, game.rules.components
        self.glossary = game.glossary
        self.linked = game.recipe.link()
        self.settled = Settled(self.linked, self.rules)
        self.layers = Layers(self.settled)
        self.shapes = Shapes(self.rules)
        self._printed = {text.subject for text in self.rules.card_texts}
        self._dice_move = any(
            kind.faces and len(kind.pieces) > 1 for kind in self.components.any_piece.children
        )
        self._words = Words(self.components, ALL_KNOWING)
        self._variants = [name for name, text in self.linked.texts.items() if _VARIANT.search(text)]
        """From the newest to the oldest."""
        self._written: dict[tuple[str, Symbol | None], str] = {}
        """The file of each `about` and `help` line that counts."""
        for line, home in self.linked.nameless:
            about = line.operand("of")
            symbol = home.find(about.text) if isinstance(about, tree.Name) else None
            self._written[line.word, symbol] = line.span.source.name
        self._symbols = {place(symbol.span): symbol for symbol in self.linked.symbols}

    def symbol(self, span: Span) -> Symbol | None:
        return self._symbols.get(place(span))

    def is_nameless(self, span: Span) -> bool:
        symbol = self.symbol(span)
        return bool(symbol and symbol.declaration.trait("nameless"))

    def called(self, span: Span, name: str) -> str:
        """An action, step, definition, rule, ending or option."""
        return self.glossary.label(span) or said(name)

    def step(self, step: Procedure) -> str:
        """With the kinds that it is given, as it is told once for each."""
        fixed = [
            (p.name, p.type) for p in step.parameters if isinstance(p.type, Sort | Quoted | Board)
        ]
        given = [
            f"{said(name) if len(name) > 2 else 'for'} {self.static(type)}" for name, type in fixed
        ]
        return ", ".join([self.called(step.span, step.name), *given])

    def static(self, type: Sort | Quoted | Board) -> str:
        if isinstance(type, Board):
            return f"the {self.thing(type)}"
        return self.sort(type) if isinstance(type, Sort) else type.text

    def is_newer(self, span: Span, purpose: str, subject: Span | None = None) -> bool:
        """Whether this was declared by a variant of the file that has the words for a subject."""
        symbol = self.symbol(subject) if subject else None
        written = self._written.get((purpose, symbol))
        files = self._variants
        if written is None or span.source.name not in files:
            return False
        return files.index(span.source.name) < (
            files.index(written) if written in files else len(files)
        )

    def phrase(self, span: Span, is_sentence: bool = False) -> Label | None:
        """The label of a step or a definition, if it says the thing and does not just name it."""
        label = self.glossary.phrase(span)
        is_name = not (is_sentence or span.source.in_library) and self.glossary.label(span)
        return None if is_name else label

    @property
    def is_for_a_score(self) -> bool:
        """Whether every ending gives only a score."""
        outcomes = [ending.outcome for ending in self.rules.endings]
        return bool(outcomes) and all(isinstance(each, Scored) for each in outcomes)

    def is_side(self, definition: Definition) -> bool:
        """Whether this is the game's `side` line."""
        return self.rules.side is not None and definition.span == self.rules.side.subject

    def is_printed(self, span: Span) -> bool:
        """Whether its help is the text of some cards."""
        return span in self._printed

    def thing(self, thing: PieceKind | ValueKind | Board | ZoneFamily | Tracker | Series) -> str:
        """A zone or a tracker for one value goes by the name of them all."""
        if isinstance(thing, ZoneFamily | Tracker) and thing.one_of:
            thing = thing.one_of.series
        return self.glossary.label(thing) or said(thing.name)

    def key(self, thing: ZoneFamily | Tracker) -> str:
        """` for timber`, after the name of a zone or a tracker that is for one value."""
        one_of = thing.one_of
        return f" for {self.value(one_of.series.key, one_of.key)}" if one_of else ""

    def colour(self, seat: int) -> str | None:
        look = self.components.looks.get(seat)
        return look.colour if look else None

    def column(self, holder: PieceKind | Board, name: str) -> str:
        holders = holder.family() if isinstance(holder, PieceKind) else [holder]
        labels = (self.glossary.label((each, name)) for each in holders if name in each.columns)
        return next(filter(None, labels), said(name))

    def design(self, design: Design) -> str:
        if design.name == design.kind.name:
            return self.thing(design.kind)
        return self.glossary.label(design) or design.name.replace("_", " ")

    def zone(self, family: ZoneFamily) -> str:
        """`hand`; and `drawn pile`, since `the drawn` is no English."""
        name = self.thing(family)
        is_vague = is_participle(name.removeprefix("un")) or name in ("passing", "waiting")
        is_vague |= name in (self.noun(family.holds), plural(self.noun(family.holds)))
        label = self.glossary.label(family.one_of.series if family.one_of else family)
        return f"{name} pile" if is_vague and not label else name

    def tracker(self, tracker: Tracker) -> str:
        name = self.thing(tracker)
        is_vague = is_participle(name) and tracker.type is not types.YES_NO
        return f"{self.noun(tracker.type)} {name}" if is_vague else name

    def noun(self, type: Type) -> str:
        """The word for one value of a type."""
        if type is self.components.any_piece:
            kinds = [kind for kind in self.components.any_piece.children if not kind.faces]
            type = kinds[0] if len(kinds) == 1 and not self._dice_move else type
        if isinstance(type, PieceKind | ValueKind):
            return self.thing(type)
        if type is types.SQUARE:
            shapes = {board.shape for board in self.components.boards if not board.host}
            return {"hexes": "hex", "spaces": "space"}.get(",".join(shapes), "square")
        if type.is_many:
            return f"set of {plural(self.noun(type.item))}"
        nouns = {"zone": "pile", "sort": "kind", "yes or no": "answer", "text": "word"}
        return nouns.get(type.word, "thing" if type is types.NOTHING else type.word)

    def local(self, local: Local) -> str:
        """The noun for a name that a rule gives: the name itself, if that is one."""
        name = said(local.name)
        kind = self.shapes.noun(local) or self.noun(types.single(local.type))
        kind = plural(kind) if local.type.is_many else kind
        if len(local.name.strip("_0123456789")) <= 2 or name in _NO_NOUNS:
            return kind
        if name in _NO_NOUNS_EITHER:
            return f"{name} {kind}"
        return f"{kind} {name}" if is_participle(name) or name in ("owed", "left") else name

    def value(self, type: Type, word: int) -> str:
        """One that is neither a piece nor a zone."""
        if word != NOTHING and isinstance(type, ValueKind):
            return self.glossary.label((type, word)) or self._words.simple(type, word)
        if word != NOTHING and type is types.EDGE:
            square, side = divmod(word, DIRECTIONS)
            return f"the {types.DIRECTION.values[side]} side of {self.value(types.SQUARE, square)}"
        if isinstance(type, types.RowType):
            return f"({', '.join(self.value(type.of, item) for item in type.rows[word])})"
        return self._words.simple(type, word)

    def values(self, type: Type, words: list[int], joiner: str = "and") -> str:
        is_run = len(words) > 3 and words == list(range(words[0], words[0] + len(words)))
        if is_run and (type is types.NUMBER or type is self.components.column_kind):
            return f"{self.value(type, words[0])} to {self.value(type, words[-1])}"
        return joined((self.value(type, word) for word in words), joiner)

    def cell(self, type: Type, word: int) -> str:
        """Nothing for a blank."""
        if type.is_many:
            bits = (n for n in range(word.bit_length()) if word >> n & 1)
            return ", ".join(self.value(type.item, n) for n in bits)
        is_blank = word == NOTHING if type.may_be_nothing else type is types.YES_NO and not word
        return "" if is_blank else self.value(type, word)

    def printed(self, design: Design, column: str) -> str:
        type = design.kind.columns[column]
        if column == "sides" and design.sides:
            return ", ".join(self.value(type.item, side) for side in design.sides)
        if column == "exits" and design.paths:
            return ", ".join(self.cell(type, path).replace(", ", "-") for path in design.paths)
        return self.cell(type, design.values[column]).replace("\n", " ")

    def designs(self, sort: Sort) -> list[Design]:
        return sorted(sort.designs or (), key=lambda d: (d.pieces.start, d.name))

    def sort(self, sort: Sort) -> str:
        """`card`, `king or queen`"""
        if sort.designs is None:
            return self.thing(sort.kind)
        kinds = [kind for kind in sort.kind.family() if kind.designs]
        whole = [kind for kind in kinds if sort.designs.issuperset(kind.designs)]
        whole = [kind for kind in whole if len(kind.designs) > 3]
        rest = (self.design(design) for design in self.designs(sort) if design.kind not in whole)
        return joined(dict.fromkeys([*map(self.thing, whole), *rest]), "or")

    def one_of(self, sort: Sort) -> str:
        """`a card`, `the king`, `Old Maid`"""
        designs = self.designs(sort)
        if not 0 < len(designs) <= 3 or any(len(design.pieces) != 1 for design in designs):
            return a(self.sort(sort))
        names = (self.design(design) for design in designs)
        return joined((name if name[:1].isupper() else f"the {name}" for name in names), "or")
