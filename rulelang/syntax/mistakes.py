"""Word what is wrong with a line by what it was meant to be, never by the parser's state."""

from __future__ import annotations

from rulelang.problems import Problem, Span, closest, listing
from rulelang.syntax.grammar import END, Stuck
from rulelang.syntax.scanner import Line, Word

DECLARATIONS = {
    "game": 'game "My Game"',
    "variant": 'variant "House Rules" of "my_game.rules"',
    "library": "library my_helpers",
    "scenarios": 'scenarios for "my_game.rules"',
    "scenario": 'scenario "A full hand" with players = 2:',
    "replace": "replace define hand_size = 7",
    "remove": "remove name_of_a_rule",
    "set": "set hand_size = 7",
    "change": "change Card:",
    "add": "add to Card:",
    "waive": "waive name_of_a_requirement when card.value is 1",
    "look": 'look Pawn: "♟", red, round',
    "no": "no advice when not table_talk",
    "players": "players 2 to 4, default 3",
    "use": "use lines",
    "option": 'option hand_size = 5 in 1 to 9 "How many cards each player holds."',
    "kind": "kind Colour: red, green, blue",
    "board": "board grid: 8 by 8 squares",
    "piece": "piece Pawn for each player: 4 copies",
    "die": "die red_die: 1 to 6",
    "zone": "zone hand for each player: seen by owner",
    "track": "track coins for each player: 0",
    "define": "define is_rich(p) = p.coins >= 10",
    "score": "score(p): p.coins",
    "hint": "hint(p): p.coins + count(p.hand)",
    "setup": "setup:",
    "round": "round:",
    "turn": "turn:",
    "to": "to deal(p):",
    "action": "action play(card in player.hand):",
    "rule": "rule bonus after play(card) when card.value is 1:",
    "ending": "ending rich when player.coins >= 10: player wins",
}
STATEMENTS = {
    "let": "let card = top(deck)",
    "set": "set player.coins to 3",
    "add": "add 2 to player.coins",
    "subtract": "subtract 2 from player.coins",
    "move": "move card to discards   or   move 2 Card from deck to player.hand",
    "shuffle": "shuffle deck",
    "roll": "roll red_die",
    "show": "show card to player",
    "say": 'say "{player} takes the lead."',
    "if": "if deck is empty:",
    "else": "else:   or   else if deck is empty:",
    "for": "for each p in players:",
    "repeat": "repeat 3 times:",
    "while": "while count(player.hand) < 5:",
    "stop": "stop",
    "give": "give card",
    "require": 'require paid: player.coins >= 2 else "That costs 2 coins."',
    "next": "next turn is player   or   next round",
    "end": "end name_of_an_ending",
}
_QUESTIONS = {
    "takes": "player takes play or draw",
    "may": "player may take buy repeatedly",
    "chooses": 'player chooses card in player.hand "Which card?"',
}
_SCENARIO_LINES = {
    "given": "given:   or   given an empty table:",
    "dice": "dice show 3, 5",
    "a": "a turn begins",
    "expect": 'expect deck is empty   or   expect "play 3" is refused by paid',
    "plays": 'seat(1) plays "play 3"',
}
_FORMS = {
    "declaration": DECLARATIONS,
    "statement": STATEMENTS | _QUESTIONS,
    "scenario_line": _SCENARIO_LINES,
    "value": {},
}
_OTHER_LANGUAGES = {
    "=": "is",
    "==": "is",
    "!=": "is not",
    "&": "and",
    "|": "or",
    "!": "not",
    "%": "mod",
    "equals": "is",
    "contains": "has",
}
_OTHER_OPENINGS = {
    "elif": "else if",
    "otherwise": "else",
    "return": "give",
    "break": "stop",
    "print": "say",
    "put": "move",
    "place": "move",
    "foreach": "for each",
}
_OPERATORS = frozenset(
    {"+", "-", "*", "/", "mod", ".", "(", "[", "<", "<=", ">", ">=", "is", "is not", "has"}
    | {"has no", "knows", "can", "owned by", "and", "or"}
)
_KINDS_OF_WORD = {"NAME": "a name", "NUMBER": "a number", "TEXT": "words in quotes", END: END}


def explain(words: list[Word], stuck: Stuck, start: str, has_body: bool) -> Problem:
    return (
        _wrong_opening(words, stuck, start)
        or _familiar_slip(words, stuck, has_body)
        or _unexpected(words, stuck, start)
    )


def _wrong_opening(words: list[Word], stuck: Stuck, start: str) -> Problem | None:
    first, forms = words[0], _FORMS[start]
    if start == "value" or first.text in forms or stuck.position > 1:
        return None
    if start == "declaration" and (first.text in STATEMENTS or first.text == "player"):
        message = f"A `{first.text}` line cannot stand at the left edge."
        advice = "Indent it under `setup:`, `turn:` or the rule that it belongs to."
        return Problem("misplaced-line", first.span, message, advice)
    if start == "scenario_line" and first.text in STATEMENTS:
        message = f"In a scenario, a `{first.text}` line goes under `given:`."
        return Problem("misplaced-line", first.span, message)
    if start != "declaration" and first.text in DECLARATIONS:
        message = f"A `{first.text}` line cannot stand inside another rule."
        return Problem("misplaced-line", first.span, message, "Start it at the left edge.")
    if start == "statement" and len(words) > 1 and words[1].text == "=":
        return None
    meant = _OTHER_OPENINGS.get(first.text) if start == "statement" else None
    meant = meant or closest(first.text, forms.keys() - _QUESTIONS.keys() - {"plays"})
    if meant is None and start != "declaration" and stuck.position:
        return None
    advice = f"Did you mean `{meant}`?" if meant else "If it is a note, start it with `#`."
    return Problem(
        "unknown-keyword", first.span, f"A line cannot start with `{first.text}`.", advice
    )


def _familiar_slip(words: list[Word], stuck: Stuck, has_body: bool) -> Problem | None:
    expected, span = stuck.expected, _place(words, stuck)
    found = words[stuck.position].text if stuck.position < len(words) else None
    if found is None and ":" in expected and (has_body or END not in expected):
        return Problem("missing-colon", span, "This line needs a colon at its end.", "Add `:`.")
    if "rounded down" in expected:
        advice = "Write `rounded down` or `rounded up` after it."
        return Problem("unrounded-division", span, "A division must say how it rounds.", advice)
    if found == "=" and "takes" in expected:
        target = words[0].span.through(words[stuck.position - 1].span).text
        advice = f"Write `set {target} to ...` to change it"
        advice += f", or `let {target} = ...` for a new name." if stuck.position == 1 else "."
        return Problem("bare-assignment", span, "`=` alone does not change anything.", advice)
    if found == "=" and words[0].text == "set" and "to" in expected:
        return Problem(
            "syntax", span, "Inside a rule, `set` goes with `to`.", "Write `to` for `=`."
        )
    if found and (meant := _OTHER_LANGUAGES.get(found)) and meant in expected:
        message = f"The word for `{found}` here is `{meant}`."
        return Problem("wrong-operator", span, message, f"Write `{meant}` in its place.")
    if found == "'" and "TEXT" in expected:
        return Problem("single-quote", span, "Words go in double quotes.", "Write `\"` for `'`.")
    return None


def _unexpected(words: list[Word], stuck: Stuck, start: str) -> Problem:
    span, wanted = _place(words, stuck), _wanted(stuck.expected)
    form = _form(words, _FORMS[start])
    if stuck.position == len(words):
        message = f"This line stops too soon: it needs {wanted or 'more'}."
        return Problem("syntax", span, message, form)
    found = words[stuck.position]
    if meant := _misspelt_keyword(words, stuck):
        message = f"`{found.text}` does not fit here."
        return Problem("unknown-keyword", span, message, f"Did you mean `{meant}`?")
    message = f"`{found.text}` does not fit here" + (
        f", where {wanted} belongs." if wanted else "."
    )
    return Problem("syntax", span, message, form)


def _misspelt_keyword(words: list[Word], stuck: Stuck) -> str | None:
    keywords = [word for word in stuck.expected if word.islower() and word != END]
    for length in (3, 2, 1):
        taken = words[stuck.position : stuck.position + length]
        alike = [keyword for keyword in keywords if len(keyword.split()) == len(taken)]
        if meant := closest(" ".join(word.text for word in taken), alike):
            return meant
    return None


def _wanted(expected: frozenset[str]) -> str | None:
    if {"NAME", "NUMBER", "("} <= expected:
        return "a value"
    options = sorted(expected - _OPERATORS if "+" in expected or "." in expected else expected)
    if not 0 < len(options) <= 4:
        return None
    return listing((_KINDS_OF_WORD.get(option, f"`{option}`") for option in options), "or")


def _form(words: list[Word], forms: dict[str, str]) -> str | None:
    texts = [word.text for word in words]
    keys = [texts[1]] if texts[0] == "replace" and len(texts) > 1 else [texts[0]]
    keys += [text for text in texts if text in _QUESTIONS or text == "plays"]
    return next(
        (f"Such a line looks like this: {forms[key]}" for key in keys if key in forms), None
    )


def _place(words: list[Word], stuck: Stuck) -> Span:
    if stuck.position < len(words):
        return words[stuck.position].span
    last = words[-1].span
    return last._replace(column=last.column + last.length, length=1)


def empty_body(line: Line) -> Problem:
    message = "This line ends in a colon, but nothing is indented under it."
    return Problem("empty-body", line.span, message, "Indent the lines that belong to it.")


def unexpected_body(line: Line, child: Line, declares: str | None) -> Problem:
    if declares == "action":
        span = _place(line.words, Stuck(len(line.words), frozenset()))
        return Problem("missing-colon", span, "This line needs a colon at its end.", "Add `:`.")
    if declares in ("piece", "board", "change", "add to") and "|" in child.span.line_text:
        return Problem("bad-row", child.span, "Each row of a table starts with `|`.")
    message = f"This line is indented under line {line.span.line}, which takes no lines under it."
    return Problem("bad-indentation", child.words[0].span, message, "Line it up with that line.")


def stray_row(line: Line) -> Problem:
    advice = "A table goes right under a `piece`, `board`, `change` or `add to` line."
    return Problem("stray-row", line.span, "This table row belongs to no table.", advice)


def stray_else(span: Span) -> Problem:
    advice = "Line it up exactly under its `if`, with nothing between them at that depth."
    return Problem("stray-else", span, "This `else` has no `if` to go with.", advice)


def bad_braces(span: Span) -> Problem:
    message = "In a message, `{` and `}` go around something to fill in."
    return Problem(
        "bad-braces", span, message, 'For example: "{player} takes {count(deck)} cards."'
    )
