"""Problems, colours, hovers and definitions."""

import random

import pytest

from rulelang.check import attributes, names
from rulelang.check.builtins import BUILTINS
from rulelang.editor import Document, edited, meanings
from rulelang.editor.interruption import Stale, until
from rulelang.limits import Limits
from rulelang.problems import RulesError, Source
from rulelang.syntax import tree
from rulelang.syntax.grammar import grammar
from rulelang.syntax.parser import parse
from rulelang.tools.diagnosis import problems_in
from tests.editor.asking import GAME, pointing, text_at
from tests.profile import ROOT, size, some
from tests.properties.mutating import mutated

MISTAKES = sorted((ROOT / "tests/errors/mistakes").glob("*.rules"))


@pytest.mark.parametrize("path", some(MISTAKES, 15), ids=lambda path: path.stem)
def test_the_mistakes_are_those_of_rulelang_check(path):
    found = Document(str(path), path.read_text("utf-8")).problems()
    expected = problems_in(str(path))
    assert [p.code for p in found if not p.warning] == [p.code for p in expected if not p.warning]


@pytest.mark.parametrize(
    "lines",
    [
        'help deck: "{1 mod (goal - 5)}"',
        "board road: 3 spaces\nlook far: red\ndefine far = [road[1 mod (goal - 5)]]",
    ],
)
def test_a_fault_in_words_is_found_early(lines):
    document = Document("market.rules", f"{GAME}{lines}\n")
    assert [problem.code for problem in document.problems(early=True)] == ["division-by-zero"]
    assert document.problems() == document.problems(early=True)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_fix_lands_behind_characters_that_are_not_read(newline):
    line = '\tsay "🐉\u200be\u0301 {count(dekc)}"'
    text = f"{GAME.replace('    ', chr(9))}# a\u2028# b\nafter turn:\n{line}\n".replace(
        "\n", newline
    )
    document = Document("market.rules", "\ufeff" + text)
    [problem] = document.problems()
    assert document.place(problem)[1:3] == (GAME.count("\n") + 3, line.index("dekc") + 1)
    [fix] = document.fixes(problem)
    assert edited(document.text, fix.edits) == document.text.replace("dekc", "deck")


def test_a_problem_of_the_base_stands_where_the_base_is_named():
    unsaved = {"market.rules": GAME.replace("shuffle deck", "shuffle dekc")}
    unsaved["middle.rules"] = 'variant "Middle" of "market"\n'
    document = Document("top.rules", '# Top\nvariant "Top" of "middle"\n', unsaved)
    [problem] = document.problems()
    assert text_at(document, document.place(problem)) == '"middle"'
    assert problem.message.startswith("In market.rules:17:13: ")
    assert document.fixes(problem) == []


def test_a_word_is_coloured_by_what_it_is_made_into():
    text = (
        GAME
        + 'zone move\nto f(show):\n    move show to move # x\n    say "A {goal}"\n    if deck has'
    )
    lines, colours = text.split("\n"), Document("market.rules", text).colours()

    def on(line):
        found = (c for c in colours if lines[c.line - 1].strip().startswith(line))
        return " ".join(f"{lines[n - 1][at - 1 :][:size]}={kind}" for n, at, size, kind in found)

    assert on("move show") == "move=keyword show=name to=keyword move=zone # x=comment"
    assert on('say "A') == 'say=keyword "A {=text goal=option }"=text'
    assert on("if deck") == "if=keyword deck=zone has=keyword"
    assert on("| basket") == "basket=piece 9=number apple=value 1=number"
    assert on("add amount") == "add=keyword amount=name to=keyword player=builtin coins=tracker"


def test_a_hover_has_the_line_the_help_and_the_comment():
    document, at = pointing("player.co‸ins")
    _, title, text = document.hover(*at)
    assert title == "track coins for each player: 0"
    assert text == "A tracker.\n\nGet {goal} of them.\n\nWhat a player has earned."


@pytest.mark.parametrize(
    ("words", "said"),
    [("face d‸own", "Nobody sees"), ("su‸pply", "every piece starts"), (">= g‸oal", "coins win")],
)
def test_other_hovers(words, said):
    document, at = pointing(words)
    assert said in document.hover(*at).text


def test_every_keyword_and_built_in_has_its_line():
    assert set(meanings.keywords()) == set(grammar().all_keywords)
    facts = {name for group in attributes.BUILT_IN_FACTS.values() for name in group}
    assert {*BUILTINS, *names.BUILT_IN_NAMES, *facts} <= set(meanings.built_in())


@pytest.mark.parametrize(
    ("words", "file", "there"),
    [
        ("re‸stock", "stdlib:drawing.rules", "restock"),
        ("card.net‸_worth", "market.rules", "net worth"),
        ('is "bas‸ket"', "market.rules", "basket"),
        ("{ca‸rd}", "market.rules", "card"),
    ],
)
def test_definitions(words, file, there):
    document, at = pointing(words)
    place = document.definition(*at)
    assert (place.file, text_at(document, place)) == (file, there)
    assert place[1:3] != at


def test_a_definition_in_a_bundled_base_and_in_a_sheet(tmp_path):
    (tmp_path / "tiles.csv").write_text("copies,name\n1,bridge\n2,long tunnel\n")
    text = (
        'variant "V" of "dash"\nset dragons = 3\npiece T from "tiles.csv"\nlook "long tunnel": red'
    )
    for words, there in (("dra‸gons", "dragons"), ("lo‸ng", "long tunnel")):
        document, at = pointing(words, text, tmp_path / "v.rules")
        place = document.definition(*at)
        assert place.file != document.name and text_at(document, place) == there


def test_names_are_followed_in_a_library_and_in_a_broken_line():
    text = "library mine\ndefine twice(n) = n + n\ndefine more = twice(2)\n"
    for document, at, line in (
        (*pointing("+ ‸n", text), 2),
        (*pointing("= tw‸ice", text), 2),
        (*pointing("shuffle de‸ck to", GAME + "to f:\n    shuffle deck to"), 10),
    ):
        assert document.definition(*at).line == line


def test_stale_work_is_dropped_and_can_be_taken_up_again():
    document, asked = Document("market.rules", GAME + "zone spare\n"), []
    with pytest.raises(Stale), until(lambda: asked.append(1) or len(asked) > 50):
        document.problems()
    assert len(document.problems()) == 1


def test_remembered_lines_parse_as_fresh_ones_do():
    def parsed(source, memory):
        problems = []
        try:
            found = parse(source, problems, Limits(), memory)
        except RulesError as error:
            return str(error)
        return found, [node.span for node, _ in tree.walk(tuple(found))], problems

    chance, memory = random.Random(1), {}
    for _ in range(size(25, 2000)):
        source = Source("market.rules", mutated(chance, GAME))
        assert parsed(source, memory) == parsed(source, None)
    assert memory
