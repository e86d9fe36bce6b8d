"""One method for each rule of the grammar, which makes that rule's node as the parser finds it."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from attrs import evolve
from lark import Token

from rulelang.problems import Span
from rulelang.syntax import tree
from rulelang.syntax.tree import (
    Argument,
    Ask,
    Attribute,
    Binder,
    Call,
    Declaration,
    Each,
    ForEach,
    Literal,
    Move,
    Name,
    Node,
    Operation,
    Template,
    Trait,
)

Parts = list[Any]
Rule = Callable[[Any, Parts], Any]
_MOST_DIGITS = 18


class Placed(Token):
    """A word as the parser takes it."""

    __slots__ = ("span",)
    span: Span


def _across(parts: Parts) -> Span:
    present = [part for part in parts if part is not None]
    span: Span = present[0].span.through(present[-1].span)
    return span


def _making(node: Callable[..., Node], *first: object, **others: object) -> Rule:
    """A rule whose parts are its node's fields."""
    return lambda _, parts: node(*first, *parts, **others)


def _named(word: str) -> Rule:
    return lambda _, parts: Declaration(word, (_as_name(parts[0]),), value=parts[0])


def _edit(word: str) -> Rule:
    return lambda _, parts: Declaration(
        word, (parts[0],), value=parts[0], traits=_traits(sheet=parts[1] if parts[1:] else None)
    )


def _plus(left: Any, right: Any) -> Operation:
    return Operation("+", (left, right), span=right.span)


def _as_name(node: Name | Literal) -> Name:
    return node if isinstance(node, Name) else Name(str(node.value), span=node.span)


def _traits(**parts: Any) -> tuple[Trait, ...]:
    return tuple(
        Trait(word.replace("_", " "), (part,), span=part.span)
        for word, part in parts.items()
        if part is not None
    )


class Builder:
    # Words

    def name(self, parts: Parts) -> Name:
        return Name(str(parts[0]), span=parts[0].span)

    measure = phase = purpose = name

    def number(self, parts: Parts) -> Literal:
        # A longer number is refused by the checker all the same, and is slow to convert.
        return Literal(int(parts[0].lstrip("0")[:_MOST_DIGITS] or 0), span=parts[0].span)

    def text(self, parts: Parts) -> Literal:
        return Literal(parts[0][1:-1], span=parts[0].span)

    def template(self, parts: Parts) -> Template:
        return Template((parts[0][1:-1],), span=parts[0].span)

    def listed(self, parts: Parts) -> tuple[Any, ...]:
        return (*parts[0], parts[1]) if len(parts) == 2 else (parts[0],)

    def same(self, parts: Parts) -> Any:
        return parts[0]

    parameters = borrowed = shared = random = at_once = repeatedly = timing = same
    afterwards = aim = same

    # Expressions

    def binary(self, parts: Parts) -> Operation:
        return Operation(str(parts[1]), (parts[0], parts[2]), span=_across(parts))

    def unary(self, parts: Parts) -> Operation:
        return Operation(str(parts[0]), (parts[1],), span=_across(parts))

    def divided(self, parts: Parts) -> Operation:
        return Operation(str(parts[3]), (parts[0], parts[2]), span=_across(parts))

    def conditional(self, parts: Parts) -> Operation:
        return Operation("if", tuple(parts[1::2]), span=_across(parts))

    can = binary

    def range(self, parts: Parts) -> Operation:
        return Operation("to", tuple(parts), span=_across(parts))

    def list(self, parts: Parts) -> Operation:
        items = parts[1] if len(parts) > 2 else ()
        return Operation("list", items, span=parts[0].span.through(parts[-1].span))

    def index(self, parts: Parts) -> Operation:
        return Operation("index", (parts[0], *parts[2]), span=_across(parts))

    def attribute(self, parts: Parts) -> Attribute:
        return Attribute(parts[0], parts[2], span=_across(parts))

    def argument(self, parts: Parts) -> Argument:
        return Argument(parts[0], parts[1], span=_across(parts))

    setting = argument

    def arguments(self, parts: Parts) -> tuple[tuple[Argument, ...], Span]:
        return parts[1] or (), parts[2].span

    def call(self, parts: Parts) -> Call:
        arguments, end = parts[1] or ((), parts[0].span)
        return Call(parts[0], arguments, span=parts[0].span.through(end))

    offer = call

    def binder(self, parts: Parts) -> Binder:
        return Binder(*parts, span=_across(parts))

    def parameter(self, parts: Parts) -> Binder:
        return Binder(parts[0], parts[1], None, parts[2], span=_across(parts))

    def filtered(self, parts: Parts) -> Each:
        return Each(None, (parts[0],), span=parts[0].span)

    def mapped(self, parts: Parts) -> Each:
        return Each(parts[0], tuple(parts[1:]), span=_across(parts))

    # Statements

    let = _making(tree.Let)
    set = _making(tree.Set)
    add = _making(tree.Add)
    subtract = _making(tree.Add, subtracts=True)
    shuffle = _making(tree.Shuffle)
    roll = _making(tree.Roll)
    show = _making(tree.Show)
    say = _making(tree.Say)
    secretly = _making(tree.Secretly)
    if_ = _making(tree.Branch, "if")
    else_if = _making(tree.Branch, "else if")
    else_ = _making(tree.Branch, "else")
    repeat = _making(tree.Repeat)
    while_ = _making(tree.While)
    stop = _making(tree.Stop)
    give = _making(tree.Give)
    arrange = _making(tree.Arrange)
    is_out = _making(tree.Standing, out=True)
    is_playing = _making(tree.Standing, out=False)
    next_turn = _making(tree.NextTurn)
    next_round = _making(tree.NextRound)
    end = _making(tree.End)
    do = same

    def require(self, parts: Parts) -> tree.Require:
        name, afterwards, test, aim, reason = parts
        return tree.Require(name, test, reason, bool(afterwards), aim and aim.split()[3])

    def exactly(self, parts: Parts) -> Parts:
        return ["exactly", parts[0], None]

    def up_to(self, parts: Parts) -> Parts:
        return ["up to", parts[0], None]

    def all_of(self, parts: Parts) -> Parts:
        return ["all", None, parts[0]]

    def pattern(self, parts: Parts) -> Any:
        return Operation("owned by", tuple(parts), span=_across(parts)) if parts[1] else parts[0]

    def destination(self, parts: Parts) -> tuple[Any, bool, Any]:
        return parts[1], parts[0] == "under", parts[-1]

    def move(self, parts: Parts) -> Move:
        return Move(parts[0], *parts[1])

    def move_some(self, parts: Parts) -> Move:
        (takes, amount, listed), at_random, pattern, source, (where, under, facing) = parts
        return Move(source, where, under, facing, takes, amount, bool(at_random), pattern or listed)

    def move_from_anywhere(self, parts: Parts) -> Move:
        (takes, amount, _), at_random, pattern, (where, under, facing) = parts
        return Move(pattern, where, under, facing, takes, amount, bool(at_random), None, True)

    def deal(self, parts: Parts) -> tree.Deal:
        (takes, amount, listed), pattern, source, zone = parts
        return tree.Deal(takes, amount, pattern or listed, source, zone)

    def for_each(self, parts: Parts) -> ForEach:
        return ForEach(parts[0], bool(parts[1]))

    def offers(self, parts: Parts) -> tuple[Call, ...]:
        return tuple(parts)

    def takes(self, parts: Parts) -> Ask:
        return Ask(parts[0], parts[2], parts[1])

    def may_take(self, parts: Parts) -> Ask:
        return Ask(parts[0], parts[3], parts[1], optional=True, repeatedly=bool(parts[2]))

    def chooses(self, parts: Parts) -> Ask:
        return Ask(parts[0], parts[2], choice=parts[1])

    def secretly_chooses(self, parts: Parts) -> Ask:
        return evolve(self.chooses(parts), secret=True)

    # Scenario lines

    given = _making(tree.Given, False)
    given_empty = _making(tree.Given, True)
    given_turn = _making(tree.GivenCount, "turn")
    given_round = _making(tree.GivenCount, "round")
    dice_show = _making(tree.DiceShow)
    turn_begins = _making(tree.TurnBegins)
    plays = _making(tree.Plays)
    expect = _making(tree.Expect)
    expect_allowed = _making(tree.ExpectMove, allowed=True)
    expect_refused = _making(tree.ExpectMove)
    expect_heard = _making(tree.ExpectHeard)
    expect_ending = _making(tree.ExpectEnding)

    # Traits and outcomes

    def trait(self, parts: Parts) -> Trait:
        word = next(part for part in parts if isinstance(part, Token))
        operands = tuple(part for part in parts if part is not word)
        return Trait(str(word), operands, span=_across(parts))

    def grid_trait(self, parts: Parts) -> Trait:
        return Trait(str(parts[3]), (parts[0], parts[2]), span=_across(parts))

    def family_trait(self, parts: Parts) -> Trait:
        return Trait("family", (parts[1], parts[3]), span=_across(parts))

    def row_trait(self, parts: Parts) -> Trait:
        return Trait("row", (parts[0],), span=parts[0].span)

    def copies_trait(self, parts: Parts) -> Trait:
        return Trait("copies", (parts[0],), span=_across(parts))

    def wins(self, parts: Parts) -> tuple[Trait, ...]:
        return _traits(wins=parts[0])

    def loses(self, parts: Parts) -> tuple[Trait, ...]:
        return _traits(loses=parts[0])

    def scores(self, parts: Parts) -> tuple[Trait, ...]:
        return _traits(scores=parts[0])

    def tie(self, parts: Parts) -> tuple[Trait, ...]:
        return (Trait("tie"),)

    def ranking(self, parts: Parts) -> tuple[Trait, ...]:
        return (*parts[:-1], Trait("ties share")) if parts[-1] else tuple(parts[:-1])

    # Declarations

    game = _named("game")
    scenarios_for = _named("scenarios")
    remove = _named("remove")
    change_rows = _edit("change")
    add_rows = _edit("add to")

    def variant(self, parts: Parts) -> Declaration:
        return Declaration("variant", (_as_name(parts[0]),), value=parts[1])

    def library(self, parts: Parts) -> Declaration:
        return Declaration("library", (parts[0],), parameters=parts[1] or ())

    def scenario(self, parts: Parts) -> Declaration:
        return Declaration("scenario", (_as_name(parts[0]),), arguments=parts[1] or ())

    def replace(self, parts: Parts) -> Declaration:
        declaration: Declaration = parts[0]
        return evolve(declaration, replaces=True)

    def set_option(self, parts: Parts) -> Declaration:
        return Declaration("set", (parts[0].name,), value=parts[0].value)

    def waive(self, parts: Parts) -> Declaration:
        return Declaration("waive", (parts[0],), condition=parts[1])

    def look(self, parts: Parts) -> Declaration:
        return Declaration("look", value=parts[0], traits=(Trait("as", parts[1]),))

    def words(self, parts: Parts) -> Operation:
        return Operation("words", tuple(parts), span=_across(parts))

    def about(self, parts: Parts) -> Declaration:
        return Declaration("about", value=parts[0])

    def wording(self, parts: Parts) -> Declaration:
        return Declaration(parts[0].text, value=parts[2], traits=_traits(of=parts[1]))

    def no_advice(self, parts: Parts) -> Declaration:
        return Declaration("no advice", condition=parts[0])

    def players(self, parts: Parts) -> Declaration:
        traits = (*_traits(fewest=parts[0], most=parts[1] or parts[0]), *parts[2:])
        return Declaration("players", (Name("players", span=parts[0].span),), traits=traits)

    def use(self, parts: Parts) -> Declaration:
        arguments = parts[1][0] if parts[1] else ()
        name, traits = _as_name(parts[0]), _traits(prefix=parts[2])
        return Declaration("use", (name,), value=parts[0], traits=traits, arguments=arguments)

    def option(self, parts: Parts) -> Declaration:
        traits = _traits(within=parts[2], help=parts[3])
        return Declaration("option", (parts[0],), value=parts[1], traits=traits)

    def kind(self, parts: Parts) -> Declaration:
        return Declaration("kind", (parts[0],), traits=(Trait("values", parts[1]),))

    def board(self, parts: Parts) -> Declaration:
        return Declaration("board", (parts[0],), traits=(*_traits(for_each=parts[1]), *parts[2]))

    def piece(self, parts: Parts) -> Declaration:
        traits = (*_traits(parent=parts[1], for_each=parts[2]), *(parts[3] or ()))
        return Declaration("piece", (parts[0],), traits=traits)

    def piece_from(self, parts: Parts) -> Declaration:
        traits = _traits(parent=parts[1], for_each=parts[2], sheet=parts[3])
        return Declaration("piece", (parts[0],), traits=traits)

    def die(self, parts: Parts) -> Declaration:
        traits = (*_traits(for_each=parts[1]), *filter(None, parts[3:]))
        return Declaration("die", (parts[0],), value=parts[2], traits=traits)

    def holders(self, parts: Parts) -> tuple[Trait, ...]:
        return _traits(for_each=parts[0], and_each=parts[1])

    def zone(self, parts: Parts) -> Declaration:
        return Declaration("zone", parts[0], traits=(*(parts[1] or ()), *(parts[2] or ())))

    def track(self, parts: Parts) -> Declaration:
        traits = (*(parts[1] or ()), *parts[3:])
        return Declaration("track", parts[0], value=parts[2], traits=traits)

    def define(self, parts: Parts) -> Declaration:
        return Declaration("define", (parts[0],), value=parts[2], parameters=parts[1] or ())

    def measure_define(self, parts: Parts) -> Declaration:
        return evolve(self.define(parts), traits=(Trait("measure"),))

    def part(self, parts: Parts) -> Trait:
        return Trait("part", tuple(parts), span=_across(parts))

    def measure_in_parts(self, parts: Parts) -> Declaration:
        values = [part.operands[1] for part in parts[2]]
        whole = self.measure_define([*parts[:2], reduce(_plus, values)])
        return evolve(whole, traits=(*whole.traits, *parts[2]))

    def phase_step(self, parts: Parts) -> Declaration:
        return Declaration("phase", (parts[0],))

    def step(self, parts: Parts) -> Declaration:
        return Declaration("to", (parts[0],), parameters=parts[1] or ())

    def action(self, parts: Parts) -> Declaration:
        traits = (Trait("offered with", parts[2]),) if parts[2] else ()
        return Declaration("action", (parts[0],), traits=traits, parameters=parts[1] or ())

    def hook(self, parts: Parts) -> Declaration:
        name, timing, target, borrowed, condition, ahead = parts
        parameters = tuple(part for part in borrowed or () if isinstance(part, Binder))
        cards = (Trait("card", (p,), span=p.span) for p in borrowed or () if isinstance(p, Literal))
        traits = (Trait(str(timing), (target,), span=timing.span), *_traits(ahead_of=ahead), *cards)
        return Declaration(
            "rule", (name,), traits=traits, parameters=parameters, condition=condition
        )

    def nameless_hook(self, parts: Parts) -> Declaration:
        """It is called after its card, or else after what it is attached to."""
        timing, target, borrowed = parts[:3]
        cards = [str(part.value) for part in borrowed or () if isinstance(part, Literal)]
        name = "_".join(re.findall(r"\w+", " ".join([*cards, timing, target.text]).lower()))
        rule = self.hook([Name(name, span=timing.span.through(target.span)), *parts])
        return evolve(rule, traits=(*rule.traits, Trait("nameless")))

    def ending(self, parts: Parts) -> Declaration:
        return Declaration(
            "ending", (parts[0],), value=parts[3], traits=parts[2], condition=parts[1]
        )
