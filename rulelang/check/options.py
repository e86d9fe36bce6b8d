"""Settle the number of players and the options, which everything else may depend on."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rulelang.check import constants
from rulelang.check.coercion import mismatch
from rulelang.check.operands import typed
from rulelang.check.scopes import Checking, Scope, unknown
from rulelang.limits import LARGEST_NUMBER, SMALLEST_NUMBER
from rulelang.link.namespaces import Namespace, Symbol
from rulelang.model import types
from rulelang.model.rules import Option, OptionValue
from rulelang.model.terms import Constant
from rulelang.model.types import Type, ValueKind
from rulelang.problems import Span, did_you_mean, listing, rewriting
from rulelang.syntax import tree

BAD_SETTING = "bad-setting"
"""The code of a problem with `--players` or `--set`: the caller's mistake, not the author's."""
_YES_NO = dict.fromkeys(("yes", "true", "on"), 1) | dict.fromkeys(("no", "false", "off"), 0)


def seat_players(checking: Checking, wanted: int | None) -> None:
    declaration, rules = checking.linked.players, checking.rules
    if declaration is None:
        if not checking.linked.game.excuses("players"):
            advice = "Add a line such as: players 2 to 4"
            checking.report("no-players", rules.span, "How many can play this game?", advice)
        rules.components.seats = 2
        return
    numbers = {
        trait.word: int(operand.value)
        for trait in declaration.traits
        for operand in trait.operands
        if isinstance(operand, tree.Literal)
    }
    fewest, most, teams = numbers["fewest"], numbers["most"], numbers.get("teams", 0)
    if most > rules.limits.seats:
        rules.limits.refuse("seats", declaration.span)
    counts = range(fewest, most + 1)
    if teams:
        counts = range(-(-fewest // teams) * teams, most + 1, teams)
    default = numbers.get("default", counts[0] if counts else 0)
    cooperative = bool(declaration.trait("cooperative"))
    if (
        fewest < 1
        or default not in counts
        or numbers.get("teams") in (0, 1)
        or (teams and cooperative)
    ):
        advice = "Put the fewest first, and the default in range: `players 2 to 4, default 3`."
        if "teams" in numbers:
            advice = (
                "Teams are two or more, of one size, and not cooperative: `players 4, 2 teams`."
            )
        checking.report(
            "bad-players", declaration.span, "These numbers of players do not work.", advice
        )
        counts, default, teams, wanted = range(2, 3), 2, 0, None
    if wanted is not None and wanted not in counts:
        allowed = (
            f"{counts[0]} to {counts[-1]}"
            if len(counts) > 2 and not teams
            else listing(map(str, counts), "or")
        )
        checking.report(
            BAD_SETTING, declaration.span, f"This game is for {allowed} players, not {wanted}."
        )
        wanted = None
    rules.player_counts, rules.default_players = counts, default
    components = rules.components
    components.seats, components.teams, components.cooperative = (
        wanted or default,
        teams,
        cooperative,
    )


def settle_all(checking: Checking, chosen: Mapping[str, OptionValue]) -> None:
    options = {symbol.name.text: symbol for symbol in checking.linked.declared("option")}
    advice = f"It has {listing(f'`{name}`' for name in options)}." if options else "It has none."
    asked: list[tuple[str, str, Span, str | None]]
    asked = [(name, BAD_SETTING, checking.rules.span, None) for name in chosen]
    for line, home in checking.linked.lines("set"):
        asked.append((line.name.text, "unknown-name", line.name.span, _meant(checking, line, home)))
    for name, code, span, meant in asked:
        if name not in options and not checking.linked.game.excuses(name):
            message = f"This game has no option called `{name}`."
            checking.report(code, span, message, meant or did_you_mean(name, options) or advice)
    firsts: dict[tuple[str, str], int] = {}
    for line, _ in checking.linked.lines("set"):
        earlier = firsts.setdefault((line.span.source.name, line.name.text), line.span.line)
        if earlier != line.span.line:
            message = f"`{line.name.text}` is already set, on line {earlier}."
            checking.report("declared-twice", line.name.span, message, "Change that line instead.")
    checking.chosen = dict(chosen)
    for symbol in options.values():
        settle(checking, symbol)
    checking.rules.options = {
        n: checking.rules.options[n] for n in options if n in checking.rules.options
    }


def _meant(checking: Checking, line: tree.Declaration, home: Namespace) -> str | None:
    """What takes the place of a `set` line, if it is about something that is no option."""
    assert line.value
    name, value, players = line.name.text, line.value.span.text, checking.linked.players
    symbol, text = home.find(name), None
    if name == "players":
        is_cooperative = players and players.trait("cooperative")
        text = f"players {value}" + ", cooperative" * bool(is_cooperative)
    elif name in ("cooperative", "teams") and players:
        text = re.sub(r"^replace |, *(cooperative|\d+ teams)", "", players.span.text)
        text += f", {value} teams" if name == "teams" else ", cooperative" * (value == "yes")
    elif symbol and symbol.word == "define" and not symbol.declaration.parameters:
        text = f"define {name} = {value}"
    elif symbol and len(symbol.declaration.names) == 1:
        old, whole = symbol.declaration.operand("copies"), symbol.declaration.span
        old = symbol.declaration.value if symbol.word == "track" else old
        if old and old.span.line == whole.line and not symbol.declaration.table:
            before, after = whole.through(old.span._replace(length=0)), old.span.end.through(whole)
            text = (before.text + value + after.text).removeprefix("replace ")
    if text is None or checking.linked.heading != "variant":
        return None
    return rewriting(line.span, f"replace {text}", "To change it in a variant, write `{}`.")


def settle(checking: Checking, symbol: Symbol) -> None:
    if symbol in checking.meanings:
        return
    if symbol in checking.unfinished:
        message = f"`{symbol.name.text}` is defined in terms of itself."
        checking.meanings[symbol] = checking.report("circular-define", symbol.span, message)
        return
    with checking.entering(symbol.name, symbol):
        _settle(Scope(checking, symbol.home), symbol)


def _settle(scope: Scope, symbol: Symbol) -> None:
    checking, name, declaration = scope.checking, symbol.name.text, symbol.declaration
    first = scope.term(declaration.value)
    type = first.type
    if type not in (types.NUMBER, types.YES_NO) and not isinstance(type, ValueKind):
        wanted = "a number, `yes`, `no` or a value of a kind"
        checking.meanings[symbol] = unknown(mismatch(scope, first, wanted).span)
        return
    allowed = range(SMALLEST_NUMBER, LARGEST_NUMBER + 1)
    if within := declaration.operand("within"):
        found = constants.numbers_in(scope, scope.term(within))
        if found is not None and not found:
            advice = f"Put the lower number first: `{found.stop - 1} to {found.start}`."
            scope.report("bad-range", within.span, "This range is empty.", advice)
        allowed = found or allowed
    elif type == types.NUMBER:
        advice = f"Give its range, as in `option {name} = {first.span.text} in 1 to 20`."
        scope.report("no-range", declaration.span, f"Which numbers may `{name}` be?", advice)
    words = type.values if isinstance(type, ValueKind) else ("yes", "no")
    if type != types.NUMBER:
        allowed = range(len(words))
    choices = allowed if type == types.NUMBER else tuple(_outward(type, n) for n in allowed)

    def checked(value: int | None, shown: object, code: str, span: Span) -> int:
        if value is not None and value in allowed:
            return value
        within = f"from {allowed.start} to {allowed.stop - 1}"
        if type != types.NUMBER:
            within = listing(words, "or")
        advice = None
        if type == types.NUMBER:
            place = f"{symbol.span.source.name}, line {symbol.span.line}"
            advice = f"Pick a number in that range, or widen the range in {place}."
            if symbol.span.source.is_shipped and value is not None:
                wider = f"{min(value, allowed.start)} to {max(value, allowed.stop - 1)}"
                text = f"replace option {name} = {value} in {wider}"
                advice = f"Pick a number in that range, or widen it in a variant: `{text}`."
                if code != BAD_SETTING:
                    advice = rewriting(span._replace(column=1).through(span), text, advice)
        scope.report(code, span, f"`{name}` can be {within}, not {shown}.", advice)
        return allowed.start

    settings = [first]
    for line, home in checking.linked.lines("set"):
        if line.name.text == name:
            checking.uses.mention(line.name.span, symbol.span)
            settings.append(typed(Scope(checking, home), line.value, type))
    for setting in settings:
        number = constants.number(scope, setting, allowed.start)
        value = default = checked(number, number, "option-out-of-range", setting.span)
    if name in checking.chosen:
        given = checking.chosen[name]
        value = checked(_inward(type, given), given, BAD_SETTING, symbol.span)
    help_text = declaration.operand("help")
    about = str(help_text.value) if isinstance(help_text, tree.Literal) else ""
    written = settings[-1].span.text
    checking.rules.options[name] = Option(
        name, _outward(type, value), _outward(type, default), choices, about, symbol.span, written
    )
    checking.meanings.setdefault(symbol, Constant(type, symbol.span, value))


def _outward(type: Type, value: int) -> OptionValue:
    if isinstance(type, ValueKind):
        return type.values[value]
    return bool(value) if type == types.YES_NO else value


def _inward(type: Type, given: OptionValue) -> int | None:
    text = str(given).strip().casefold()
    if type == types.NUMBER:
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else None
    if not isinstance(type, ValueKind):
        return (_YES_NO | {"1": 1, "0": 0}).get(text)
    values = [value.casefold() for value in type.values]
    return values.index(text.replace(" ", "_")) if text.replace(" ", "_") in values else None
