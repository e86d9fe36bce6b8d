"""What a game's things are called: by the author's label, or by their names as they are said."""

from __future__ import annotations

from typing import TypeAlias

from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.components import NOTHING, Tracker, ZoneFamily
from rulelang.model.terms import Local
from rulelang.model.types import DIRECTIONS, Board, Design, PieceKind, Sort, Type, ValueKind
from rulelang.model.values import ALL_KNOWING
from rulelang.play.game import Game
from rulelang.play.words import Words, is_participle, plural, spoken
from rulelang.problems import Span
from rulelang.rulebook.grammar import a, joined
from rulelang.rulebook.settled import Settled

Place: TypeAlias = tuple[str, int, int]
_NO_NOUNS = ("one", "other", "each", "that", "this", "who", "what", "which", "where", "whom")
_NO_NOUNS_EITHER = ("present", "left", "mine", "theirs", "avoiding")


def place(span: Span) -> Place:
    """The same for a file that is read twice, as a span is not."""
    return span.source.name, span.line, span.column


def said(name: str) -> str:
    return " ".join(spoken(name).lower().split()) or "thing"


class _NoWords:
    about = None

    def help(self, subject: object) -> None:
        return None

    label = phrase = help


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.components = game, game.rules, game.rules.components
        self.glossary = getattr(game, "glossary", _NoWords())
        self.linked = game.recipe.link()
        self.settled = Settled(self.linked, self.rules)
        self._words = Words(self.components, ALL_KNOWING)
        self._symbols = {place(symbol.span): symbol for symbol in self.linked.symbols}

    def symbol(self, span: Span) -> Symbol | None:
        return self._symbols.get(place(span))

    def called(self, span: Span, name: str) -> str:
        """An action, step, definition, rule, ending or option."""
        return self.glossary.label(span) or said(name)

    def thing(self, thing: PieceKind | ValueKind | Board | ZoneFamily | Tracker) -> str:
        return self.glossary.label(thing) or said(thing.name)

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
        return f"{name} pile" if is_participle(name) else name

    def noun(self, type: Type) -> str:
        """The word for one value of a type."""
        if isinstance(type, PieceKind | ValueKind):
            return self.thing(type)
        if type is types.SQUARE:
            shapes = {board.shape for board in self.components.boards}
            return {"hexes": "hex", "spaces": "space"}.get(",".join(shapes), "square")
        if type.is_many:
            return f"set of {plural(self.noun(type.item))}"
        nouns = {"zone": "pile", "sort": "kind", "yes or no": "answer", "text": "word"}
        return nouns.get(type.word, "thing" if type is types.NOTHING else type.word)

    def local(self, local: Local) -> str:
        """The noun for a name that a rule gives: the name itself, if that is one."""
        name, kind = said(local.name), self.noun(types.single(local.type))
        kind = plural(kind) if local.type.is_many else kind
        if len(local.name.strip("_0123456789")) <= 2 or name in _NO_NOUNS:
            return kind
        return f"{kind} {name}" if is_participle(name) or name in _NO_NOUNS_EITHER else name

    def value(self, type: Type, word: int) -> str:
        """One that is neither a piece nor a zone."""
        if word != NOTHING and isinstance(type, ValueKind):
            return self.glossary.label((type, word)) or self._words.simple(type, word)
        if word != NOTHING and type is types.EDGE:
            square, side = divmod(word, DIRECTIONS)
            return f"the {types.DIRECTION.values[side]} side of {self.value(types.SQUARE, square)}"
        return self._words.simple(type, word)

    def values(self, type: Type, words: list[int], joiner: str = "and") -> str:
        if len(words) > 3 and words == list(range(words[0], words[0] + len(words))):
            if type is types.NUMBER or type is self.components.column_kind:
                return f"{self.value(type, words[0])} to {self.value(type, words[-1])}"
        return joined((self.value(type, word) for word in words), joiner)

    def cell(self, type: Type, word: int) -> str:
        """Nothing for a blank."""
        if type.is_many:
            bits = (n for n in range(word.bit_length()) if word >> n & 1)
            return ", ".join(self.value(type.item, n) for n in bits)
        is_blank = word == NOTHING if type.may_be_nothing else type is types.YES_NO and not word
        return "" if is_blank else self.value(type, word)

    def designs(self, sort: Sort) -> list[Design]:
        return sorted(sort.designs or (), key=lambda d: (d.pieces.start, d.name))

    def sort(self, sort: Sort) -> str:
        """`dragon`, `shield or sword`"""
        if sort.designs is None:
            return self.thing(sort.kind)
        kinds = [kind for kind in sort.kind.family() if kind.designs]
        whole = [kind for kind in kinds if sort.designs.issuperset(kind.designs)]
        whole = [kind for kind in whole if len(kind.designs) > 3]
        rest = (self.design(design) for design in self.designs(sort) if design.kind not in whole)
        return joined(dict.fromkeys([*map(self.thing, whole), *rest]), "or")

    def one_of(self, sort: Sort) -> str:
        """`a dragon`, `the shield`, `Fire Swamp`"""
        designs = self.designs(sort)
        if not 0 < len(designs) <= 3 or any(len(design.pieces) != 1 for design in designs):
            return a(self.sort(sort))
        names = (self.design(design) for design in designs)
        return joined((name if name[:1].isupper() else f"the {name}" for name in names), "or")
