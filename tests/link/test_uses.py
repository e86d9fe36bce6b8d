"""Every use of a name is linked to its declaration, also in a file with errors."""

import pytest

from rulelang import Limits, load
from rulelang.check import attributes, names
from rulelang.check.builtins import BUILTINS
from rulelang.check.checker import examine
from rulelang.link.files import Files, bundled_games
from rulelang.link.linker import link
from rulelang.model.components import COLOURS, SHAPES
from rulelang.model.types import DIRECTION
from rulelang.syntax import tree
from tests.profile import ROOT

BUILT_IN = {
    *(*names.BUILT_IN_NAMES, *BUILTINS, *COLOURS, *SHAPES, *DIRECTION.values),
    *(name for group in attributes.BUILT_IN_FACTS.values() for name in group),
    *("empty", "out", "playing", "usual", "square", "team", "Direction", "from", "to", "adding"),
    *("deciding", "winners", *"ABCDEFGHI", "left", "right", "within", "times_seen"),
}
BROKEN = """game "Broken"
players 2
kind Fruit: apple, pear
piece Card:
    | name | fruit |
    | big  | pear  |
zone pile: face up
turn:
    shuffle pyle
    move move move
    let card = top(pile)
    if card.fruit is apple and card is "big":
        rest(how: 1)
to rest(how):
    say "{how}"
"""


def examined(name, texts=None):
    linked = link(name, Files(Limits(), texts), Limits())
    return linked, examine(linked)


def test_a_file_with_errors_keeps_its_links():
    _, (_, problems, uses) = examined("a.rules", {"a.rules": BROKEN})
    assert [problem.line for problem in problems] == [9, 10]
    links = {
        (use.line, use.text): [place.line for place in found]
        for use, found in uses.declarations.items()
    }
    assert links == {
        (6, "pear"): [3],
        (11, "pile"): [7],
        (12, "card"): [11],
        (12, "fruit"): [5],
        (12, "apple"): [3],
        (12, '"big"'): [6],
        (13, "rest"): [14],
        (13, "how"): [14],
        (15, "how"): [14],
    }


def introduced(declaration):
    """The names that a declaration brings in, and the cells of its table."""
    yield from (*declaration.names, *declaration.parameter_names)
    yield from (cell for row in declaration.table for cell in row.cells)
    yield from (t.operands[0] for t in declaration.traits if t.word in ("row", "family"))
    yield from (value for t in declaration.traits if t.word == "values" for value in t.operands)
    for node, _ in tree.walk(declaration):
        if isinstance(node, tree.Let | tree.Require):
            yield node.name
        elif isinstance(node, tree.Binder):
            yield node.target
        elif isinstance(node, tree.Arrange):
            yield from (cell for row in node.picture for cell in row.cells if not cell.text)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "name",
    [*bundled_games().values(), *map(str, sorted((ROOT / "examples").glob("*/*.rules")))],
    ids=lambda name: name.rpartition("/")[2],
)
def test_every_name_in_a_shipped_game_is_linked(name):
    linked, (_, problems, uses) = examined(name)
    assert problems == []
    declarations = [symbol.declaration for symbol in linked.symbols]
    declarations += [line for line, _ in linked.nameless if line.word != "scenario"]
    unlinked = [
        f"{node.span}: {node.text}"
        for declaration in declarations
        if declaration.span.source.name == name
        for own in [{each.span for each in introduced(declaration)}]
        for node, _ in tree.walk(declaration)
        if isinstance(node, tree.Name) and node.text not in BUILT_IN
        if node.span not in own and node.span not in uses.declarations
    ]
    assert unlinked == []
    assert len(uses.declarations) > 5


@pytest.mark.parametrize(
    ("board", "square"), [("2 by 2 squares", "A1"), ("spaces\n    | name |\n    | home |", "home")]
)
def test_naming_one_square_uses_its_board(board, square):
    text = f"""game "Test"
players 1
board grid: {board}
turn:
    player takes wait
action wait
ending done when {square} is empty: tie
"""
    assert load("test.rules", text=text).rules.warnings == []
