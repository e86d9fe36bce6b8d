"""Spoil a rule file as a person might: lines and words deleted, swapped, doubled or misspelt."""

import re

_WORD = re.compile(r'"[^"\n]*"|\w+|[^\w\s]')
_STRAYS = (
    *("nothing", "0", "-1", "2147483647", "99999999999999999999", "yes", "player", "players"),
    *("supply", "usual", "reached", "stop", "é", "٣", "²", '""', '"{"', '"{player}"', "\t", "\x00"),
    *"()[]{}|:,.=#\"'",
)


def _rearranged(chance, parts, among):
    one, other = chance.choice(among), chance.choice(among)
    match chance.randrange(4):
        case 0:
            parts[one] = ""
        case 1:
            parts[one], parts[other] = parts[other], parts[one]
        case 2:
            parts[one] += ("" if parts[one].endswith("\n") else " ") + parts[one]
        case 3:
            parts[one] = parts[other]
    return "".join(parts)


def _change_lines(chance, text):
    lines = text.splitlines(keepends=True) or [""]
    return _rearranged(chance, lines, range(len(lines)))


def _change_words(chance, text):
    parts = re.split(f"({_WORD.pattern})", text)
    return _rearranged(chance, parts, range(1, len(parts), 2) or [0])


def _replace_word(chance, text, new):
    words = [word for word in _WORD.finditer(text) if not _in_comment(text, word.start())]
    if not words:
        return text
    word = chance.choice(words)
    return text[: word.start()] + new(word[0]) + text[word.end() :]


def _in_comment(text, at):
    return "#" in text[text.rfind("\n", 0, at) + 1 : at]


def _misspell(chance, text):
    def slip(word):
        return _rearranged(chance, list(word), range(len(word))).replace(" ", "")

    return _replace_word(chance, text, slip)


def _stray(chance, text):
    return _replace_word(chance, text, lambda _: chance.choice(_STRAYS))


def _like_for_like(chance, text):
    """Another number, or another name that the file declares: this often still loads."""
    names = re.findall(r"(?:zone|track|piece|let|option|define|to|each|board) (\w+)", text)
    places = [w for w in _WORD.finditer(text) if w[0] in names or w[0].isdigit()]
    if not places:
        return text
    word = chance.choice(places)
    new = chance.choice(("0", "1", "2", "9", "65", "5000") if word[0].isdigit() else names)
    return text[: word.start()] + new + text[word.end() :]


def _indent(chance, text):
    lines = text.split("\n")
    at = chance.randrange(len(lines))
    lines[at] = chance.choice((" " + lines[at], "    " + lines[at], lines[at].removeprefix("    ")))
    return "\n".join(lines)


_CHANGES = (_change_lines, _change_lines, _change_words, _misspell, _stray, _like_for_like, _indent)


def mutated(chance, text):
    for _ in range(chance.choice((1, 1, 1, 2, 4))):
        text = chance.choice(_CHANGES)(chance, text)
    return text


def untidied(chance, text):
    """The same rules, with other spacing, lines that run on, and comments everywhere."""
    step, lines = chance.choice(("  ", "    ", "\t", "       ")), []
    for number, line in enumerate(text.split("\n")):
        words = line.lstrip(" ")
        indent = step * ((len(line) - len(words)) // 4)
        if '"' not in words and "#" not in words:
            gaps = ["", " ", "  "] + [
                f"\n{indent}{step}",
                f" # in {number}\n{indent}{step * 2}",
            ] * (not words.startswith("|"))
            words = re.sub(r"(?<=[(,]) ?", lambda _, gaps=gaps: chance.choice(gaps), words)
        if chance.random() < 0.2:
            lines.append(chance.choice(("", "   ", f"#{number}", f"{indent}#  above {number} ")))
        lines.append(indent + words + chance.choice(("", "", "  ", f" #beside {number}")))
    return "\n".join(lines)
