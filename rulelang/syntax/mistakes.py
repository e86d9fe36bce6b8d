"""Word what is wrong with a line by what it was meant to be, never by the parser's state."""

from __future__ import annotations

import re

from rulelang.problems import Problem, Span, closest, listing, mending
from rulelang.syntax import english, secrecy
from rulelang.syntax.forms import DECLARATIONS, FORMS, QUESTIONS, STATEMENTS, TAKE_TABLES
from rulelang.syntax.grammar import END, Stuck, grammar
from rulelang.syntax.repairs import repair
from rulelang.syntax.scanner import Line, Word, after, not_indented

_OPERATORS = frozenset(
    {"+", "-", "*", "/", "mod", ".", "(", "[", "<", "<=", ">", ">=", "is", "is not", "has"}
    | {"has no", "knows", "can", "owned by", "and", "or"}
)
_AIM = re.compile(" ends up as (high|low) as possible ")
_NUMBERED = re.compile(r" numbered from \w+ \w+ (,|$)")
_KINDS_OF_WORD = {"NAME": "a name", "NUMBER": "a number", "TEXT": "words in quotes", END: END}


def explain(words: list[Word], stuck: Stuck, start: str) -> tuple[Problem, list[Word] | None]:
    """The problem, and the words that were meant if a small edit mends the line."""
    problem = _misplaced(words, start) or english.recognise(words, start, secrecy.HABITS)
    problem = problem or english.recognise(words, start)
    if problem := problem or _other_habit(words, stuck, start):
        return problem, None
    return repair(words, stuck, start) or (_unexpected(words, stuck, start), None)


def _misplaced(words: list[Word], start: str) -> Problem | None:
    """A sound line in the wrong part of the file."""
    first, takes = words[0], grammar().takes
    if start == "value" or (first.text == "remove" and english.recognise(words, start)):
        return None
    if start != "declaration" and first.text != "set" and takes(words, "declaration"):
        message = f"This `{first.text}` line cannot stand inside another rule."
        return Problem("misplaced-line", first.span, message, "Start it at the left edge.")
    if start != "scenario_line" and takes(words, "scenario_line"):
        advice = "Put it straight under a `scenario` line, and not under `given:`."
        return Problem("misplaced-line", first.span, "This line is part of a scenario.", advice)
    if start == "statement" or len(words) == 1 or not takes(words, "statement"):
        return None
    if start == "scenario_line":
        message = "A scenario changes the table only under `given:`."
        advice = "Put `given:` above this line, and indent this line under it."
        return Problem("misplaced-line", first.span, message, advice)
    is_setting = first.text == "set" and words[2].text == "to"
    return None if is_setting or first.text in ("setup", "turn") else not_indented(first.span)


def _other_habit(words: list[Word], stuck: Stuck, start: str) -> Problem | None:
    """What no small edit mends, because rules go about it in another way."""
    at, expected, span = stuck.position, stuck.expected, _place(words, stuck)
    texts = [word.text for word in words]
    before, found, following = (["", *texts, "", ""])[at : at + 3]
    if texts[0] in ("/", "-", ";", "*", "%") and start != "value":
        message = f"A line cannot start with `{texts[0]}`."
        return Problem("unknown-keyword", words[0].span, message, "A note starts with `#`.")
    if "rounded down" in expected and not found.startswith("round"):
        advice = "Write `rounded down` or `rounded up` after it."
        return Problem("unrounded-division", span, "A division must say how it rounds.", advice)
    if "takes" in expected and "=" in (found, following):
        target, value = _between(words, 0, at), _between(words, texts.index("=") + 1, len(words))
        change = {"=": f"set {target} to {value}", "+": f"add {value} to {target}"}
        change["-"] = f"subtract {value} from {target}"
        if found in change:
            advice = f"Write `{change[found]}`"
            advice += f", or `let {target} = ...` for a new name." if at == 1 else "."
            message = "`=` does not change anything in rules."
            return Problem("bare-assignment", span, message, advice)
    if before == "." and words[at - 2].kind == "number" and found.isdigit():
        span, advice = words[at - 2].span.through(span), "Count in halves or tenths instead."
        return Problem("decimal-number", span, "Rules use whole numbers only.", advice)
    if dice := re.fullmatch(r"(\d{1,3})d(\d{1,3})", found):
        advice = f"Declare each one, as in `die red_die: 1 to {dice[2]}`, then `roll red_die`."
        return Problem("syntax", span, "Dice are pieces with names of their own.", advice)
    if problem := _everyday_words(words, texts, start):
        return problem
    if before == ":" and expected == {END}:
        message = "What comes after this colon needs a line of its own."
        return Problem("syntax", span, message, "Move the rest to the next line, and indent it.")
    if found == "then" and ":" in expected:
        advice = "Write `:` for `then`, and indent what happens on the lines below."
        return Problem("missing-colon", span, "This line needs a colon, not `then`.", advice)
    if found == "in" and at > 1 and texts[at - 2] == "in":
        message = "Pieces that are picked out of a zone go in brackets here."
        return Problem("syntax", span, message, f"Write `in ({before} in ...)`.")
    if found == "in" and "has" in expected and following:
        message = "To ask whether something is in a zone or a list, rules use `has`."
        return Problem("syntax", span, message, 'The zone comes first: `player.hand has "king"`.')
    if start == "statement" and found in ("wins", "loses"):
        advice = f"Declare `ending victory: player {found}`, and write `end victory` here."
        return Problem("misplaced-line", span, f"Only an `ending` says who {found}.", advice)
    if texts[0] == "ending" and not found and (":" in expected or before == ":"):
        advice = "End this same line with the outcome, such as `: player wins` or `: tie`."
        return Problem("no-outcome", span, "Who wins when the game ends like this?", advice)
    if texts[0] == "move" and found in ("to", "under") and "from" in expected:
        return whence(span)
    if at and words[at - 1].kind == "text" and after(words[at - 1])[1:3] == span[1:3] and following:
        message = "The quote just before this ends the words too soon."
        return Problem("syntax", span, message, "Inside double quotes, use single ones: 'king'.")
    return None


def whence(destination: Span) -> Problem:
    words = "Put `from` and a zone before this. All pieces start in `supply`."
    advice = mending(words, (destination._replace(length=0), "from supply "))
    return Problem("syntax", destination, "Where are they moved from?", advice)


def _everyday_words(words: list[Word], texts: list[str], start: str) -> Problem | None:
    span, line = words[0].span.through(words[-1].span), f" {' '.join(texts)} "
    if texts[0] == "move" and " bottom of " in line:
        advice = f"Write `move ... under {texts[-1]}`."
        return Problem("syntax", span, "The word for the bottom of a pile is `under`.", advice)
    traits = words[texts.index(":") :] if ":" in texts else words[-1:]
    unclear = (word for word in traits if word.text in ("hidden", "secret", "private"))
    if texts[0] == "zone" and (word := next(unclear, None)):
        advice = "Write `face down` if nobody sees it, or `seen by owner`."
        return Problem("syntax", word.span, "Hidden from whom?", advice)
    if re.search(" (next to|beside|adjacent|touching) ", line):
        advice = "For example: `any(other in neighbours(square) where other has Rock)`."
        return Problem("syntax", span, "The squares beside one are its `neighbours`.", advice)
    if " is on " in line or " is in " in line:
        advice = "The place comes first: `square has pawn`."
        return Problem("syntax", span, "To ask where a piece is, rules use `has`.", advice)
    if texts[0] == "require" and "afterwards" in texts and texts[2:4] != ["afterwards", ":"]:
        advice = "For example: require safe afterwards: not in_check(player)"
        return Problem("syntax", span, "`afterwards` goes between the name and the colon.", advice)
    if (
        texts[0] == "require"
        and re.search(" ends? up | as possible ", line)
        and not _AIM.search(line)
    ):
        advice = "For example: require most: count(player.pen) ends up as high as possible"
        return Problem(
            "syntax", span, "A number `ends up as high as possible`, or as `low`.", advice
        )
    if texts[0] == "board" and " numbered " in line and not _NUMBERED.search(line):
        advice = "Name a corner, as in `numbered from bottom left`."
        return Problem("syntax", span, "Where does this board's numbering start?", advice)
    if texts[:2] == ["add", "to"] and ":" in texts[:-1]:
        advice = f"Write `add to {texts[2]}:`, and under it `| name |` and `| {texts[-1]} |`."
        return Problem("syntax", span, "New pieces are added as rows of a table.", advice)
    return None


def _between(words: list[Word], first: int, last: int) -> str:
    return words[first].span.through(words[last - 1].span).text if first < last else "..."


def _unexpected(words: list[Word], stuck: Stuck, start: str) -> Problem:
    first, forms = words[0], FORMS[start]
    if start != "value" and first.text not in forms and stuck.position <= 1:
        return _unknown_opening(words, start)
    span, wanted = _place(words, stuck), _wanted(stuck.expected)
    advice = _form(words, forms)
    if stuck.position == len(words):
        message = f"This line stops too soon: it needs {wanted or 'more'}."
    elif stuck.expected & {END} and (not wanted or advice):
        message = f"The line makes sense up to here, but `{span.text}` does not fit."
    else:
        message = f"`{span.text}` does not fit here."
        message += f" What comes next is {wanted}." if wanted else ""
    return Problem("syntax", span, message, advice)


def _unknown_opening(words: list[Word], start: str) -> Problem:
    first = words[0]
    if problem := _forgotten_indent(first, start):
        return problem
    meant = closest(first.text, FORMS[start].keys() - QUESTIONS.keys() - {"plays"})
    advice = f"Did you mean `{meant}`?" if meant else "If it is a note, start it with `#`."
    message = f"A line cannot start with `{first.text}`."
    if start == "statement" and not meant and first.kind == "name":
        advice = _form(words, QUESTIONS) or (
            "Most lines start with `move`, `add`, `set`, `if` or `player takes`.\n"
            "A step of your own is one word, with what it needs in brackets: `draw(2)`."
        )
        span = first.span.through(words[-1].span)
        return Problem("syntax", span, "This is not a line that rules know.", advice)
    return Problem("unknown-keyword", first.span, message, advice)


def _forgotten_indent(first: Word, start: str) -> Problem | None:
    if start == "declaration" and first.text in (*STATEMENTS, "player"):
        return not_indented(first.span)
    if start != "declaration" and first.text in DECLARATIONS:
        message = f"This `{first.text}` line cannot stand inside another rule."
        return Problem("misplaced-line", first.span, message, "Start it at the left edge.")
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
    keys += [text for text in texts if text in QUESTIONS or text == "plays"]
    return next(
        (f"Such a line looks like this: {forms[key]}" for key in keys if key in forms), None
    )


def _place(words: list[Word], stuck: Stuck) -> Span:
    if stuck.position < len(words):
        return words[stuck.position].span
    return after(words[-1])


def empty_body(line: Line) -> Problem:
    message = "This line ends in a colon, but nothing is indented under it."
    return Problem("empty-body", line.span, message, "Indent the lines that belong to it.")


def bare_heading(line: Line) -> Problem:
    message = "This line needs a colon at its end, and under it the lines that say what happens."
    return Problem("empty-body", line.span, message, "Indent the lines that belong to it.")


def unexpected_body(line: Line, child: Line, declares: str | None) -> Problem:
    if declares in ("action", "secretly"):
        span = after(line.words[-1])
        advice = mending(f"Write it like this: {line.span.text}:", (line.words[-1].span.end, ":"))
        return Problem("missing-colon", span, "This line needs a colon at its end.", advice)
    if declares in TAKE_TABLES and ("|" in child.span.text or line.words[-1].text == ":"):
        advice = "Put a `|` before the first cell, between the cells, and after the last."
        return Problem("bad-row", child.span, "Each row of a table starts with `|`.", advice)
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


def no_picture(line: Line) -> Problem:
    message = "Under `arrange` goes a picture of the board, and nothing else."
    return Problem("bad-picture", line.span, message, "Write each row like this: | R |   | k |")
