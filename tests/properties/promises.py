"""What must hold for any rule text. Each function raises AssertionError where it does not."""

from contextlib import contextmanager
from unittest import mock

from rulelang import RulesError
from rulelang.bots import choose
from rulelang.lower import items, routines, setwise
from rulelang.model.events import Reached
from rulelang.model.values import ALL_KNOWING
from rulelang.play.engines import QUICK
from rulelang.play.narration import narrate
from rulelang.problems import Source
from rulelang.syntax.formatter import format_text
from rulelang.syntax.parser import parse, row_note
from rulelang.syntax.scanner import scan
from tests.contract.invariants import check_game
from tests.engines.lockstep import assert_same
from tests.profile import size
from tests.properties.generating import load_text

MOVES = 30


def assert_located(error):
    assert error.problems and str(error)
    for problem in error.problems:
        lines = problem.span.source.lines
        assert problem.file != "rulelang" and problem.message, problem
        assert 1 <= problem.line <= len(lines), problem
        assert 1 <= problem.column <= len(lines[problem.line - 1]) + 1, problem


def keeps_the_contract(text, seed):
    played = check_game(load_text(text), seed, MOVES, every=3)
    if played.fault:
        assert_located(played.fault)
    for seat in (None, 1) if played.match else ():
        assert all(line.text.strip() or line.kind == "say" for line in played.match.story(seat))
    return played


def loads_or_is_refused(load, seed):
    """Gives whether it loaded. What loads plays to an end, a limit or a located fault."""
    try:
        game = load()
    except RulesError as error:
        assert_located(error)
        return False
    played = check_game(game, seed, MOVES, every=10)
    if played.fault:
        assert_located(played.fault)
    if played.match:
        played.match.story(1)
    return True


def engines_agree(text, seed):
    assert_same(load_text(text), range(seed, seed + 2), MOVES)


def bots_play_fair(text, seed):
    """A bot's move is legal, the same on both engines, and the same in a sample of the state."""
    try:
        state = load_text(text).start(seed)
        for _ in range(4):
            if state.over:
                return
            move = choose(state, "search:20", seed, size(QUICK, "native"))
            assert move in state.moves()
            assert move == choose(state.sample(state.seat, seed), "search:20", seed, "interpreter")
            state.play(move)
    except RulesError as error:
        assert_located(error)


def _transcript(game, seed, moves=None):
    """What is told and what may be played, at each decision; and the moves made, and the fault."""
    seen, made = [], []
    try:
        state = game.start(seed)
        while True:
            # A line of trace would part events that are otherwise told in one sentence.
            events = [event for event in state.events if not isinstance(event, Reached)]
            story = [line.text for line in narrate(game, events, ALL_KNOWING)]
            seen.append((story, [move.text for move in state.moves()], state.result))
            if state.over or len(made) == (MOVES if moves is None else len(moves)):
                return seen, made, None
            made.append(str(state.random_move(seed)) if moves is None else moves[len(made)])
            assert moves or made[-1] in seen[-1][1], "the drawn move is not among the listed moves"
            if made[-1] not in seen[-1][1]:
                return seen, made, None
            state.play(made[-1])
    except RulesError as error:
        return seen, made, error.problems[0]


def _assert_alike(game, other, seed):
    """A fault may come sooner in one: a value that nothing needs may or may not be worked out."""
    expected, moves, fault = _transcript(game, seed)
    found, _, other_fault = _transcript(other, seed, moves)
    for ours, theirs in zip(expected, found, strict=False):
        assert ours == theirs, f"the two games differ:\n{ours}\n{theirs}"
    if fault and not other_fault and not fault.code.startswith("limit"):
        raise AssertionError(f"only the optimised game runs into a fault:\n{fault}")


@contextmanager
def without_shortcuts():
    """Lower tests square by square, lists with loops, and steps as routines of their own."""
    with (
        mock.patch.object(setwise, "attempt", lambda *_: None),
        mock.patch.object(items, "_MOST_UNROLLED", 0),
        mock.patch.multiple(routines, _INLINE_ONCE=-1, _INLINE_ANYWHERE=-1),
    ):
        yield


def shortcuts_change_nothing(text, seed):
    with without_shortcuts():
        plain = load_text(text)
    _assert_alike(load_text(text), plain, seed)


def tracing_changes_nothing(text, seed):
    _assert_alike(load_text(text, traced=True), load_text(text), seed)


def folding_changes_nothing(text, disguised, seed):
    _assert_alike(load_text(text), load_text(disguised), seed)


def _all_that_shows(game, seed):
    """At each decision, what each seat hears and sees, and then the moves; or a fault's code."""
    try:
        state = game.start(seed)
        for number in range(MOVES):
            seats = range(1, game.players + 1)
            stories = [[line.text for line in state.story(seat)] for seat in seats]
            tables = [state.view(seat) | {"question": None} for seat in seats]
            moves = [move.text for move in state.moves()]
            yield stories, tables, moves
            if state.over:
                return
            state.play(moves[(seed + 7 * number) % len(moves)])
    except RulesError as error:
        assert_located(error)
        yield error.problems[0].code


def looking_ahead_leaves_no_trace(text, heedless, seed):
    """A move that is only tried may run into a fault, which ends the comparison."""
    games = (_all_that_shows(load_text(each), seed) for each in (text, heedless))
    for ours, theirs in zip(*games, strict=True):
        if isinstance(ours, str):
            return
        assert ours == theirs, f"the two games differ:\n{ours}\n{theirs}"


def _told(state, move):
    """The state after the move, and what its `TELL` lines have said."""
    state = state.copy()
    state.play(move)
    lines = [line.text for line in state.story(None)]
    return state, [line.removeprefix("Told ") for line in lines if line.startswith("Told ")]


def _best_ends(state, move):
    after, told = _told(state, move)
    if after.over or after.turns != state.turns:
        return int(told[-1])
    return max(_best_ends(after, onward.text) for onward in after.moves())


def looking_ahead_finds_what_playing_does(text, test, number, seed):
    """The moves allowed are those that come out well when they are really made, in a game that
    allows them all. Gives the number of decisions at which some were refused."""

    def load_with(look, told):
        lines = text.replace("LOOK", look).replace("TELL", 'say "Told {verdict}"')
        return load_text(f"{lines}define verdict = {told}\n")

    def passing(state, moves):
        return [move for move in moves if _told(state, move)[1][0] == "1"]

    def greediest(state, moves):
        ends = {move: _best_ends(state, move) for move in moves}
        return [move for move in moves if ends[move] == max(ends.values())]

    refusals = 0
    for look, told, allowed in (
        (f"require hope afterwards: {test}", f"if {test} then 1 else 0", passing),
        (f"require most: {number} ends up as high as possible", number, greediest),
    ):
        games = [load_with(each, told) for each in (look, "")]
        try:
            strict, free = (game.start(seed) for game in games)
            while not free.over:
                moves = [move.text for move in free.moves() if move.text != "wait"]
                found = [move.text for move in strict.moves()]
                assert found == [*allowed(free, moves), "wait"], look
                refusals += len(found) <= len(moves)
                for state in (strict, free):
                    state.play(found[seed % len(found)])
        except RulesError as error:
            assert_located(error)
    return refusals


def _tree(text):
    problems = []
    return parse(Source("any.rules", text), problems), problems


def _comments(text):
    source = Source("any.rules", text)
    words = [word for line in range(len(source.lines)) for word in scan(source, line + 1)]
    notes = [
        row_note(w) if w.kind == "row" else w.text for w in words if w.kind in ("row", "comment")
    ]
    return [note.split() for note in notes if note]


def formatting_is_faithful(text):
    """Gives whether the text could be formatted at all."""
    try:
        formatted = format_text("any.rules", text)
    except RulesError as error:
        assert_located(error)
        return False
    assert _tree(formatted) == _tree(text), "formatting changes the tree"
    assert _comments(formatted) == _comments(text), "formatting changes the comments"
    assert format_text("any.rules", formatted) == formatted, "formatting twice changes more"
    return True
