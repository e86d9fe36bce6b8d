"""Lines that are written as one would say them, and how rules say the same."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulelang.problems import Problem, Source, mending
from rulelang.syntax.grammar import grammar
from rulelang.syntax.scanner import Word, scan

_LONGEST = 200
WHO = r"(?P<who>[\w.()]+)"
_AMOUNT = r"(?:(?P<amount>\d+|all)|an?|one)"
_ANOTHER_TURN = "(?:takes?|gets?|has|have) (?:another|an extra|one more) (?:turn|go)"


class Habit(NamedTuple):
    start: str
    pattern: str
    meant: str
    """With the pattern's groups in braces. A missing `amount` is 1."""
    message: str
    advice: str | None = None
    """Where the line may mean several things, this stands in for `meant`."""


_HABITS = (
    Habit(
        "statement",
        rf"{WHO} (?:{_ANOTHER_TURN}|\w+ again)",
        "next turn is {who}",
        "Rules give another turn by saying who is next.",
    ),
    Habit(
        "statement",
        rf"{_ANOTHER_TURN}|(?:go|play) again",
        "next turn is player",
        "Rules give another turn by saying who is next.",
    ),
    Habit(
        "statement",
        r"(?P<whole>.*?) (?:an? )?random (?P<kind>player|team)(?P<rest>\W.*|)",
        "{whole} random({kind}s){rest}",
        "`random` picks from a list, which goes in brackets.",
    ),
    Habit(
        "statement",
        rf"{WHO} (?:chooses|picks) (?:another player|an opponent|a rival)",
        "{who} chooses other in players - [{who}]",
        "`chooses` gives what is chosen a name, here `other`, and says where it is found.",
    ),
    Habit(
        "statement",
        rf"{WHO} (?:chooses|picks) (?:an?|one) (?P<what>\w+) "
        r"(?:in|on|from) (?:the )?(?P<where>\S+)",
        "{who} chooses {what} in {where}",
        "`chooses` gives what is chosen a name, and says where it is found.",
    ),
    Habit(
        "statement",
        rf"{WHO} (?:chooses|picks) (?P<amount>\d+|\d+ to \d+) (?P<what>\w+) "
        r"(?:in|on|from) (?P<where>\S+)(?P<rest> \".*|)",
        "{who} chooses {what} in subsets({where}, {amount}){rest}",
        "Several are chosen at once from `subsets`.",
    ),
    Habit(
        "statement",
        r"(?P<whole>.*) (?:that|the other|the chosen) player(?P<rest>\W.*|)",
        "{whole} other{rest}",
        "Another player goes by the name that `chooses` or `for each` gave, such as `other`.",
    ),
    Habit(
        "statement",
        rf"(?:remove|discard|return|take) {_AMOUNT} (?P<what>\w+|\".*\") "
        r"(?:from|off) (?P<where>\S+)",
        "move up to {amount} {what} from {where} to supply",
        "Pieces are taken away by moving them: to `supply`, or out of the game to `box`.",
    ),
    Habit(
        "statement",
        r"remove .+ from .+",
        "",
        "Only a variant can `remove` something.",
        "Pieces leave a zone with `move`. For a list or a number, write `subtract`.",
    ),
    Habit(
        "statement",
        rf"(?:put|place) {_AMOUNT} (?P<what>\w+) (?:on|in|at|into|onto) an? random (?P<where>\w+)",
        "move up to {amount} {what} from supply to random({where})",
        "Pieces get anywhere with `move`, and `random` picks from a zone or a list.",
    ),
    Habit(
        "statement",
        rf"(?:put|place) {_AMOUNT} (?P<what>\w+) (?:on|in|at|into|onto) (?:the )?(?P<where>\S+)",
        "move up to {amount} {what} from supply to {where}",
        "Pieces get anywhere with `move`. All of them start in `supply`.",
    ),
    Habit(
        "statement",
        rf"{WHO} (?:gains?|gets?|earns?|receives?) {_AMOUNT} (?P<what>\w+)",
        "add {amount} to {who}.{what}",
        "What a player keeps count of goes up with `add`.",
    ),
    Habit(
        "statement",
        rf"{WHO} (?:loses?|pays?|spends?) {_AMOUNT} (?P<what>\w+)",
        "subtract {amount} from {who}.{what}",
        "What a player keeps count of goes down with `subtract`.",
    ),
    Habit(
        "statement",
        r"(?P<whole>(?:add|subtract|move|set|say|show|next|end|roll) .*?) "
        r"if (?P<test>(?!.* then ).+)",
        "if {test}:\n    {whole}",
        "`if` comes first, on a line of its own.",
    ),
    Habit(
        "declaration",
        r"ending when (?P<test>[^:]+): *(?P<who>\w+) (?P<result>win|lose)s?",
        "ending my_ending when {test}: {who} {result}s",
        "An ending has a name of your choice.",
    ),
)


def recognise(words: list[Word], start: str, habits: Iterable[Habit] = _HABITS) -> Problem | None:
    span = words[0].span.through(words[-1].span)
    if words[0].span.line != words[-1].span.line or span.length > _LONGEST:
        return None
    for habit in habits:
        if habit.start == start and (found := re.fullmatch(habit.pattern, span.text)):
            if habit.advice:
                return Problem("syntax", span, habit.message, habit.advice)
            meant = habit.meant.format_map(
                {k: "1" if v is None else v for k, v in found.groupdict().items()}
            )
            meant = meant.replace("up to all", "all")
            if meant == span.text:
                continue
            lines = meant.split("\n")
            advice = "Write it like this:" + (f" {meant}" if len(lines) == 1 else f"\n{meant}")
            is_sound = all(grammar().takes(scan(Source("", line), 1), start) for line in lines)
            edits = [(span, meant)] if is_sound else []
            return Problem("syntax", span, habit.message, mending(advice, *edits))
    return None
