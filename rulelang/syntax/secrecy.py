"""How people first write about secrets, and how rules say the same.

A line is mended only where it can mean one thing: a wrong guess would give a secret away.
"""

from __future__ import annotations

from rulelang.syntax.english import WHO, Habit

_SECRETLY = "(?:secretly|privately|in secret|in private)"
_SECRET = "(?:secret|private|hidden)"
_SAY = "(?:say|tell|whisper)"
_ONLY = f"(?: only| {_SECRETLY})?"
_WORDS = r'(?P<words>"[^"]*")'
_DEED = r"(?P<deed>(?:move|deal|shuffle|roll|set|add|subtract|[\w.()]+ (?:takes|may take)) [^:]*?)"
_CHOICE = r'(?P<choice>\w+ in [^"]*?)'
_PROMPT = r'(?P<prompt> "[^"]*"|)'
_OTHERS = (
    "(?:seen by (?:the others|(?:the )?other players|opponents|rivals|every(?:one|body) else"
    "|(?:all|every(?:one|body)) (?:but|except) (?:its |the )?owner)"
    "|hidden from (?:its |the )?owner)"
)
_OWNER_ONLY = (
    "(?:(?:only seen by|seen only by|visible to) (?:its |the )?owner"
    "|(?:hidden|secret) from (?:the )?(?:others|other players|opponents))"
)
_NOBODY = "seen by (?:nobody|no one|none)"
_ZONE = r"(?P<whole>(?:replace )?zone [^:]*:(?:.*,)? *)"
_TRACK = r"(?P<whole>(?:replace )?track [^:]*:.*?)"
_REST = r"(?P<rest>,.*|)"
_ENDING = r"(?P<whole>(?:replace )?ending [^:]*: *)"

_UNDER = "What is done unobserved goes under `secretly:`."
_CHOOSES = "`secretly` stands just before `chooses`."
_PRIVATE = "In a private message, the words come first, and then `to` and who hears them."
_SHOW = "Rules `show` something `to` a player."
_SCORES = "A game that nobody wins ends with `everyone scores` and a number."
_WHO_SEES = "After its first value, write `, seen by owner`, or `, hidden` if nobody sees it."


def _line(pattern: str, meant: str, message: str) -> Habit:
    return Habit("statement", pattern, meant, message)


def _declared(pattern: str, meant: str, message: str) -> Habit:
    return Habit("declaration", pattern, meant, message)


def _unsure(start: str, pattern: str, message: str, advice: str) -> Habit:
    return Habit(start, pattern, "", message, advice)


_UNOBSERVED = (
    _line(rf"(?:{_SECRET}|privately|in secret|in private|unseen|at night) *:", "secretly:", _UNDER),
    *(
        _line(pattern, "{who} secretly chooses {choice}{prompt}", _CHOOSES)
        for pattern in (
            rf"{_SECRETLY},? {WHO} chooses {_CHOICE}{_PROMPT}",
            rf"{WHO} (?:{_SECRETLY} chooses|chooses {_SECRETLY}) {_CHOICE}{_PROMPT}",
            rf"{WHO} chooses {_CHOICE},? {_SECRETLY}{_PROMPT}",
            rf"{WHO} chooses {_CHOICE}{_PROMPT},? {_SECRETLY}",
        )
    ),
    _line(
        rf"{WHO} secretly (?:chooses|picks) (?:an?|one) (?P<what>\w+) "
        rf"(?:in|on|from) (?:the )?(?P<where>\S+){_PROMPT}",
        "{who} secretly chooses {what} in {where}{prompt}",
        "`chooses` gives what is chosen a name, and says where it is found.",
    ),
    _line(
        rf"{WHO} {_SECRETLY} (?P<deed>(?:takes|may take) .*)", "secretly:\n    {who} {deed}", _UNDER
    ),
    _line(rf"{_SECRETLY},? {_DEED}", "secretly:\n    {deed}", _UNDER),
    _line(rf"{_DEED},? {_SECRETLY}", "secretly:\n    {deed}", _UNDER),
    _unsure(
        "statement",
        rf"for each .*, {_SECRETLY} *:",
        "A `for each` line cannot be secret by itself.",
        "For everyone to decide before any choice is told, write `, at once:`.\n"
        "To keep the choices secret afterwards too, put the whole loop under `secretly:`.",
    ),
    _unsure(
        "statement",
        r"hide .*|move .*,? (?:face down|hidden)",
        "A piece is hidden by where it lies, or by how it got there.",
        "Move it to a zone that is `face down` or `seen by owner`, or move it under `secretly:`.",
    ),
)
_TELLING = (
    *(
        _line(pattern, "say {words} to {who}", _PRIVATE)
        for pattern in (
            rf"(?:{_SECRETLY} )?{_SAY} (?:only )?(?:to )?{WHO}[:,]? {_WORDS}",
            rf"(?:{_SECRETLY} )?{_SAY} {_WORDS} (?:only |{_SECRETLY} )?to {WHO}{_ONLY}",
        )
    ),
    _line(
        rf"(?P<whole>(?:say|show) .*) to (?:everyone|everybody|all) (?:but|except) {WHO}",
        "{whole} to everyone - [{who}]",
        "Rules leave somebody out of a list with `-`.",
    ),
    _line(
        rf"(?P<whole>(?:say|show) .*) to {WHO}(?P<more>(?:, [\w.()]+)+)",
        "{whole} to [{who}{more}]",
        "Several players go in a list.",
    ),
    _line(r"reveal (?P<what>\S+(?: to \S+)?)", "show {what}", "Rules say `show`, not `reveal`."),
    _line(
        rf"(?:{_SECRETLY} )?(?:show|reveal) (?P<what>\S+) (?:only |{_SECRETLY} )?to {WHO}{_ONLY}",
        "show {what} to {who}",
        "`show ... to` is private already: only that player sees it.",
    ),
    _line(
        rf"{WHO} (?:secretly )?(?:(?:looks|peeks) at|sees) (?:the )?(?P<what>\S+)",
        "show {what} to {who}",
        _SHOW,
    ),
    _line(r"(?:look|peek) at (?:the )?(?P<what>\S+)", "show {what} to player", _SHOW),
    _unsure(
        "statement",
        r"show [\w.()]+ (?:the )?(?!too?\b)[\w.()]+",
        _SHOW,
        "What is shown comes first: `show card to player`.",
    ),
    _unsure(
        "statement",
        r"show \w+\.\w+, \w+\.\w+.*",
        "A line shows one column.",
        "Give each column a `show` line of its own.",
    ),
)
_PLACES = (
    _declared(
        rf"{_ZONE}{_OTHERS}{_REST}",
        "{whole}seen by others{rest}",
        "What all but its owner can see is `seen by others`.",
    ),
    _declared(
        rf"(?P<whole>(?:replace )?(?:zone|track) .*[:,] *){_OWNER_ONLY}{_REST}",
        "{whole}seen by owner{rest}",
        "What only its owner can see is `seen by owner`.",
    ),
    _declared(
        rf"{_ZONE}{_NOBODY}{_REST}",
        "{whole}face down{rest}",
        "A zone that nobody sees is `face down`.",
    ),
    _declared(
        rf"{_ZONE}seen by (?:all|everyone|everybody){_REST}",
        "{whole}face up{rest}",
        "A zone that everyone sees is `face up`.",
    ),
    _declared(
        rf"{_ZONE}(?:(?:an? )?bag|shuffled|random){_REST}",
        "{whole}mixed{rest}",
        "A bag, which shuffles itself, is `mixed`.",
    ),
    _unsure(
        "declaration",
        r"bag \w+.*",
        "A bag is a zone that is `mixed`.",
        "For example: `zone sack: mixed, holds Tile`.",
    ),
    _unsure(
        "declaration",
        rf"board .*, (?:{_SECRET}|seen by \w+)",
        "Everyone sees a board, unless it is `face down`.",
        "To hide where a piece lies, move it there under `secretly:`.",
    ),
)
_TRACKERS = (
    _declared(
        rf"{_TRACK}, {_NOBODY}{_REST}",
        "{whole}, hidden{rest}",
        "A tracker that nobody sees is `hidden`.",
    ),
    _declared(
        rf"{_TRACK}, (?:face up|seen by (?:all|everyone|everybody)){_REST}",
        "{whole}{rest}",
        "Everyone sees a tracker, unless its line says otherwise.",
    ),
    _declared(
        r"(?P<whole>track [^:]*: *\w+) (?P<sight>hidden|seen by owner|seen by team)",
        "{whole}, {sight}",
        "A comma is missing after the tracker's first value.",
    ),
    _declared(
        rf"(?P<whole>track \w+(?:, \w+)*:.*?),? (?:secret|private|face down){_REST}",
        "{whole}, hidden{rest}",
        "A tracker that nobody sees is `hidden`.",
    ),
    _unsure(
        "declaration",
        rf"{_TRACK}, (?:seen by others|{_OTHERS}){_REST}",
        "Only a zone can be `seen by others`.",
        "A tracker can be `seen by owner`, `seen by team` or `hidden`.",
    ),
    _unsure(
        "declaration",
        rf"{_TRACK},? (?:secret|private|face down){_REST}"
        rf"|(?:{_SECRET} track|track {_SECRET}) (?!for )\w.*",
        "Who can see this tracker?",
        _WHO_SEES,
    ),
)
_SIDES = (
    _declared(
        r"(?:side|team) of (?P<who>\w+) *(?:is|=|:) *(?P<side>.+)",
        "side({who}): {side}",
        "`side` says who is on which side.",
    ),
    _declared(
        r"(?:side|team|faction)\((?P<who>\w+)\) *(?:is|=|:) *(?P<side>.+)",
        "side({who}): {side}",
        "`side` and a colon say who is on which side.",
    ),
    _unsure(
        "declaration",
        r"(?:sides?|teams?):? \w+(?:(?:,| and) \w+)+",
        "Sides are the values of a kind, and one more line says who is on which.",
        "For example: `kind Side: good, evil`, and `side(p): top(p.role).side`.\n"
        "For teams that are known from the start, write `players 4, 2 teams`.",
    ),
    *(
        _declared(
            rf"{_ENDING}(?:the )?{side} (?P<result>win|lose)s?(?P<rest> \".*|)",
            "{whole}{side} {result}s{rest}",
            "An ending names a side by itself.",
        )
        for side in (r"(?!the )(?P<side>\w+) (?:side|team)", r"(?:side|team) (?P<side>[^\W\d]\w*)")
    ),
    _declared(
        rf"{_ENDING}(?:(?:every(?:one|body)|all|we|(?:the |all )?players) (?:scores?|gets?)"
        r"|(?:the )?score(?: is)?) (?!wins|loses)(?P<points>[^\"]+?)(?: points?)?(?P<rest> \".*|)",
        "{whole}everyone scores {points}{rest}",
        _SCORES,
    ),
    _unsure(
        "declaration",
        rf"{_ENDING}(?!everyone )[\w.()]+ scores .*",
        _SCORES,
        "For a score each, declare `score(p): ...`, and end with `highest score wins`.",
    ),
    _unsure(
        "statement",
        r"everyone scores .*",
        "Only an `ending` says what everyone scores.",
        "Declare `ending done: everyone scores ...`, and write `end done` here.",
    ),
)
HABITS = (*_UNOBSERVED, *_TELLING, *_PLACES, *_TRACKERS, *_SIDES)
