"""Put one thing into words: a number, a piece, a place, a player."""

from __future__ import annotations

from typing import assert_never

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Term
from rulelang.model.types import Board, PieceKind, Quoted, Sort
from rulelang.rulebook import groups, holdings, layers, positions, references
from rulelang.rulebook.grammar import YOU, Phrase, a, number_of, ordinal, quoted
from rulelang.rulebook.vocabulary import said
from rulelang.rulebook.voice import Voice

_SIGNS = {"+": "plus", "-": "minus", "*": "times"}


def thing(voice: Voice, term: Term) -> Phrase:
    term = voice.plain(term)
    if voice.in_rule and layers.is_usual(term):
        return Phrase("what it would usually be")
    if term.type.is_many:
        return Phrase(voice.group(term).all(), several=not isinstance(term, t.One))
    if (value := voice.words.settled.value(term)) is not None:
        name = voice.words.value(term.type, value)
        if term.type is types.SQUARE and term.span.text.endswith(".centre"):
            is_hex = voice.words.components.squares[value].board.shape == "hexes"
            return Phrase(f"the middle {'hex' if is_hex else 'square'} ({name})")
        return Phrase(name)
    if term.type is types.YES_NO and not isinstance(term, t.Variable | t.Defined):
        return Phrase(f"whether {voice.clause(term)}")
    found = form(voice, term)
    return Phrase(found) if isinstance(found, str) else found


def form(voice: Voice, term: Term) -> Phrase | str:
    thing, words = voice.thing, voice.words
    match term:
        case t.Constant() | t.Item() if held := holdings.holding(voice, term):
            return holdings.phrase(voice, held)
        case t.Constant():
            return _constant(voice, term)
        case t.OwnedBy():
            assert isinstance(term.type, Sort)
            return a(words.sort(term.type)) + voice.owned(term.owner)
        case t.Variable(local=t.Local(picked_from=source)) if source:
            return voice.group(source).one("a random")
        case t.Variable():
            voice.mentions.locals.add(term.local)
            return voice.names.get(term.local) or voice.fresh(term.local)
        case t.Defined():
            if inner := references.in_place(voice, term):
                return inner.thing(term.definition.body)
            return references.named(voice, term)
        case t.With():
            return _chosen_column(voice, term)
        case t.Arithmetic() | t.Division():
            return _sum(voice, term)
        case t.Either():
            yes, test = thing(term.yes), voice.clause(term.test)
            return f"{yes} if {test}, or else {thing(term.no)}"
        case t.Lookup():
            return _fact(voice, term)
        case t.Count():
            return _count(voice, term.source)
        case t.Sum():
            return _over(voice, "total", term.source)
        case t.Extreme():
            return _over(voice, term.which, term.source)
        case t.Best():
            return _best(voice, term)
        case t.First() | t.Last():
            return groups.at_end(
                voice, "first" if isinstance(term, t.First) else "last", term.source
            )
        case t.Item(source=t.SquaresOf(board=board)) if board.shape == "spaces":
            return f"{voice.group(term.source).one('the')} whose number is {thing(term.position)}"
        case t.Item():
            position, group = words.settled.value(term.position), voice.group(term.source)
            if position is not None and position > 0:
                return group.one(f"the {ordinal(position)}")
            return f"{group.one('the')}, counting along to {thing(term.position)}"
        case t.Seat():
            return f"the player whose seat is {thing(term.number)}"
        case t.NextPlayer():
            start = thing(term.start)
            if start == YOU:
                return f"the {'next' if term.way > 0 else 'previous'} player"
            return f"the player {'after' if term.way > 0 else 'before'} {start}"
        case t.SquareAt() | t.Step() | t.Along() | t.Edge():
            return _square(voice, term)
        case t.Spread():
            assert term.goal
            goal, how = thing(term.goal), groups.spreading(voice, term)
            return f"the number of steps that it takes to reach any of {goal}, {how}"
        case t.Printed():
            return thing(term.piece).own(voice.column(term))
        case t.Face():
            return f"what {thing(term.die).does('show')}"
        case t.Whereabouts():
            piece = thing(term.piece)
            if term.what == "facing":
                return f"the way that {piece.does('face')}"
            nouns = {"zone": "pile", "square": words.noun(types.SQUARE), "owner": "owner"}
            return piece.own(nouns[term.what])
        case t.TrackerOf() | t.ZoneOf():
            held = holdings.holding(voice, term)
            assert held
            return holdings.phrase(voice, held)
        case t.SideOf():
            return _side(voice, term)
        case t.TimesSeen():
            return positions.times(voice, term)
        case t.Progress():
            return YOU if term.what == "player" else f"the {said(term.what)}"
        case t.Marked() | t.Cast() | t.AsSet():
            return thing(voice.plain(term))
        case t.Equal() | t.Less() | t.Not() | t.And() | t.Or() | t.Some() | t.Contains():
            return f"whether {voice.clause(term)}"
        case t.Matches() | t.Holds() | t.IsEmpty() | t.IsOut() | t.Knows() | t.Can():
            return f"whether {voice.clause(term)}"
        case t.ListOf() | t.One() | t.Range() | t.Members() | t.Joined() | t.Where() | t.Map():
            return voice.group(term).all()
        case t.Flatten() | t.Few() | t.Subsets() | t.Seats() | t.SeatsFrom() | t.SquaresOf():
            return voice.group(term).all()
        case t.Neighbours() | t.Turned() | t.Contents() | t.Exits() | t.Distinct() | t.RowOf():
            return voice.group(term).all()
    assert_never(term)


def _constant(voice: Voice, term: t.Constant) -> Phrase | str:
    words, type = voice.words, term.type
    if isinstance(type, Sort | Quoted | Board):
        return words.static(type)
    if isinstance(type, PieceKind):
        return f"the {words.thing(type)}"
    return words.value(type, term.value)


def _side(voice: Voice, term: t.SideOf) -> str:
    tile, side = voice.thing(term.tile).text, voice.thing(term.side).text
    tile = f"the tile on {tile}" if term.tile.type is types.SQUARE else tile
    is_settled = voice.words.settled.value(term.side) is not None
    where = f"on its {side} side" if is_settled else f"toward {side}"
    if term.facing:
        return f"what {tile}, turned to {voice.thing(term.facing)}, would have {where}"
    return f"what {tile} has {where}"


def _chosen_column(voice: Voice, term: t.With) -> str:
    """`card[approach]`"""
    assert isinstance(term.body, t.With)
    noun = voice.words.noun(term.type)
    return f"{voice.thing(term.value).own(noun, 'on')} for {voice.thing(term.body.value)}"


def _fact(voice: Voice, term: t.Lookup) -> str:
    key, name = voice.thing(term.key), said(term.name)
    if term.name == "place" and term.key.type is types.EDGE:
        return key.text
    if term.name == "opposite":
        return f"the opposite of {key}"
    for board in voice.words.components.boards if term.key.type is types.SQUARE else ():
        if term.name in board.columns:
            name = voice.words.column(board, term.name)
    if term.type is types.SQUARE and term.key.type is types.SQUARE:
        return f"the {voice.words.noun(term.type)} {quoted(name)} from {key}"
    return key.own(name)


def _sum(voice: Voice, term: t.Arithmetic | t.Division) -> str:
    value = voice.words.settled.value
    if isinstance(term, t.Division):
        left, right = _operand(voice, term.left, True), _operand(voice, term.right, True)
        if term.operator == "mod":
            return f"the remainder when {left} is divided by {right}"
        return f"{left} divided by {right}, {term.operator}"
    is_product = term.operator == "*"
    if term.operator == "+" and 0 in (value(term.left), value(term.right)):
        return voice.thing(term.right if value(term.left) == 0 else term.left).text
    if term.operator == "-" and value(term.left) == 0:
        return f"minus {_operand(voice, term.right, True)}"
    left = _operand(voice, term.left, is_product)
    right = _operand(voice, term.right, term.operator != "+")
    comma = "," if left.count(" ") > 5 and not is_product and not left.endswith(",") else ""
    return f"{left}{comma} {_SIGNS[term.operator]} {right}"


def _operand(voice: Voice, term: Term, binds: bool) -> str:
    text, term = voice.thing(term).text, voice.plain(term)
    while isinstance(term, t.Defined) and references.is_short(voice, term):
        term = voice.plain(term.definition.body)
    is_loose = isinstance(term, t.Either | t.Division) or (
        binds and isinstance(term, t.Arithmetic) and term.operator != "*"
    )
    return f"({text})" if is_loose and " " in text else text


def _count(voice: Voice, source: Term) -> str:
    return f"the number of {voice.group(source).some()}"


def _over(voice: Voice, word: str, source: Term) -> str:
    """The total, highest or lowest."""
    source = voice.plain(source)
    if isinstance(source, t.WholeSeries):
        return f"the {word} of {holdings.whole(voice, source, 'every')}"
    if isinstance(source, t.ListOf) and len(source.items) == 2 and word != "total":
        word = f"{word.removesuffix('st')}r"
    if not isinstance(source, t.Map):
        return f"the {word} of {voice.group(source).all()}"
    group, value = groups.items_of(voice, source.source, source.item), groups.measure(voice, source)
    if isinstance(value, str):
        return f"the {word} {value} {'of' if word == 'total' else 'among'} {group.all()}"
    return f"the {word}, over {group.one('each')}, of {value}"


def _best(voice: Voice, term: t.Best) -> str:
    group, value = groups.items_of(voice, term.source, term.item), groups.measure(voice, term)
    if isinstance(value, str):
        return f"{group.one('the')} with the highest {value} (the first, in a tie)"
    return f"{group.one('the')} for which {value} is highest (the first, in a tie)"


def _square(voice: Voice, term: t.SquareAt | t.Step | t.Along | t.Edge) -> str:
    thing, noun = voice.thing, voice.words.noun(types.SQUARE)
    if isinstance(term, t.Edge):
        part = "edge" if voice.words.shapes.has_borders else "side"
        if voice.words.settled.value(term.side) is not None:
            return f"the {thing(term.side)} {part} of {thing(term.square)}"
        return f"the {part} of {thing(term.square)} toward {thing(term.side)}"
    if isinstance(term, t.SquareAt):
        column = term.column
        if isinstance(column, t.Arithmetic) and column.left.span == column.span:
            column = column.left
        if term.owner:
            noun += f" of {thing(term.owner).own(voice.words.thing(term.board))}"
        across, down = (_operand(voice, part, False) for part in (column, term.row))
        return f"the {noun} whose column is {across} and whose row is {down}"
    start, steps = thing(term.start), voice.words.settled.value(term.steps)
    if isinstance(term, t.Along):
        way = "after" if term.way > 0 else "before"
        if steps == 1:
            return f"the {noun} {way} {start}"
        if steps is None:
            return f"the {noun} as many steps {way} {start} as {thing(term.steps)}"
        return f"the {noun} {steps} steps {way} {start}"
    direction = thing(term.direction).text
    if steps is not None and steps < 0:
        back = number_of(-steps, "step")
        return f"the {noun} {back} back from {start} (where forward is {direction})"
    far = "1 step" if steps == 1 else f"{thing(term.steps)} steps"
    if direction.startswith(("away from ", "toward")):
        return f"the {noun} {far} from {start}, going {direction}"
    if voice.words.settled.value(term.direction) is not None:
        return f"the {noun} {far} {direction} of {start}"
    direction = direction if direction.endswith("direction") else f"the direction of {direction}"
    return f"the {noun} {far} from {start} in {direction}"
