"""Forms and grids write ordinary lines, and leave the rest of the file alone."""

import pytest

import rulelang
from rulelang.browser.table import Refused
from rulelang.tools.diagnosis import problems_in
from rulelang.workshop.edits import Edited
from rulelang.workshop.forms import forms
from rulelang.workshop.recipes import recipes
from tests.profile import some
from tests.workshop.serving import BISCUITS, OURS


def edited(text, *changes):
    for name, *arguments in changes:
        getattr(draft := Edited(text), name)(*arguments)
        text = draft.text
    return text


def tastes(text):
    designs = rulelang.load("ours.rules", text=text).rules.components.designs()
    return {design.name: design.values["taste"] for design in designs}


def test_an_option_is_set_once_and_its_note_stays():
    text = edited(OURS, ("set_option", "batch", "3"))
    assert text == OURS + "\nset batch = 3\n"
    noted = text.replace("= 3", "= 3  # 🍪 Short games.")
    assert edited(noted, ("set_option", "batch", "12")) == noted.replace("= 3", "= 12")
    assert edited(noted, ("take_back", "batch")) == OURS + "\n# 🍪 Short games.\n"


def test_a_games_own_lines_are_changed_where_they_stand():
    changes = ("set_option", "batch", "7"), ("set_number", "most_held", "2")
    text = edited(BISCUITS, *changes, ("set_cell", "Biscuit", "ginger", "taste", "9"))
    for old, new in (("= 6 in", "= 7 in"), ("held = 4", "held = 2"), ("| 2     |", "| 9     |")):
        text = text.replace(new, old)
    assert text == BISCUITS


def test_cells_gather_in_one_table(folder):
    cells = ("ginger", "taste", "10"), ("plain", "copies", "6"), ("ginger", "taste", "")
    text = edited(OURS, *(("set_cell", "Biscuit", *cell) for cell in cells))
    assert text.removeprefix(OURS).split("\n")[1:] == [
        "change Biscuit:",
        "    | name   | taste   | copies |",
        "    | ginger | nothing |        |",
        "    | plain  |         | 6      |",
        "",
    ]
    assert tastes(text) == {"plain": 1, "ginger": 0}
    [table] = forms("ours.rules", text)["tables"]
    assert [[cell["is_changed"] for cell in row] for row in table["rows"]] == [
        [False, True, False],
        [False, False, True],
    ]


def test_rows_come_and_go(folder):
    added = edited(OURS, ("add_row", "Biscuit", {"name": "oat", "taste": "4", "copies": "4"}))
    text = edited(added, ("set_cell", "Biscuit", "oat", "name", "oat #1"))
    text = edited(
        text, ("set_cell", "Biscuit", "plain", "taste", "7"), ("remove_row", "Biscuit", "plain")
    )
    assert tastes(text) == {"ginger": 2, "oat #1": 4}
    assert edited(added, ("remove_row", "Biscuit", "oat")).split() == OURS.split()


def test_new_lines_go_above_the_scenarios():
    scenario = '# Why.\nscenario "It starts":\n    a turn begins\n'
    text = edited(f"{OURS}\n{scenario}", ("set_number", "most_held", "2"))
    assert text == f"{OURS}\nreplace define most_held = 2\n\n{scenario}"


@pytest.mark.parametrize(
    ("text", "change", "complaint"),
    [
        (OURS, ("set_option", "batch", "3\nremove wait"), "whole number"),
        (OURS, ("set_cell", "Biscuit", "plain", "taste", "1 | 2"), "cannot hold"),
        (OURS, ("set_cell", "Biscuit", "plain", "name", "dull"), "renamed"),
        (OURS + "set batch 3 3\n", ("set_option", "batch", "4"), "Mend line 4"),
    ],
)
def test_what_cannot_be_written_is_refused(text, change, complaint):
    with pytest.raises(Refused, match=complaint):
        edited(text, change)


@pytest.mark.sampled
@pytest.mark.parametrize("recipe", some(list(recipes()), 2), ids=lambda recipe: recipe["title"])
def test_a_recipe_can_be_put_into_a_variant(recipe):
    text = edited(
        f'variant "Mine" of "{recipe["base"]}"\n', ("append", recipe["lines"].split("\n"))
    )
    assert recipe["lines"] in text
    assert problems_in("mine.rules", texts={"mine.rules": text}) == []
