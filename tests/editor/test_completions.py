"""Completions fit their place, also in a line that is only half written."""

import pytest

from rulelang.editor import Document, Edit, edited
from tests.editor.asking import GAME, cursor

CHECKED = Document("market.rules", GAME)
VARIANT = 'variant "V" of "market.rules"\n'


def offered(marked, name="market.rules", earlier=None):
    text, at = cursor(marked)
    document = Document(name, text, {"market.rules": GAME}, earlier)
    return [item.label for item in document.completions(*at).items]


@pytest.mark.parametrize(
    ("lines", "first", "never"),
    [
        ("to f:\n    add 1 to player.‸", "hand coins", "deck fruit"),
        ("to f:\n    player takes ‸", "sell wait", "pay deck"),
        ("to f:\n    player takes sell or ‸", "sell wait", "pay"),
        ("to f:\n    player may ‸", "take", "takes"),
        ("to f:\n    sh‸", "show shuffle", "zone"),
        ("to f:\n    pa‸", "pay", "players"),
        ("to f:\n    end ‸", "rich", "sell"),
        ("to f:\n    shuffle d‸", "deck discards", "deal"),
        ("to f:\n    move top(deck) u‸", "under", "use"),
        ('to f:\n    if deck has "b‸', "big crate,basket", "deck"),
        ('to f:\n    if deck has "‸":', "big crate,basket", "deck"),
        ('to f:\n    let c = top(deck)\n    say "It is {c.‸}"', "fruit net_worth", "coins"),
        ("to f:\n    for each p in players:\n\t\tshuffle p.‸", "hand", "fruit"),
        ("to f:\n    player chooses c in deck\n    if c.fruit is a‸", "apple", "action"),
        ("to f:\n    if yes:\n        let gone = 1\n    let good = 2\n    add go‸", "good", "gone"),
        ("define all_of = sum(c.‸ for each c in deck)", "fruit net_worth", "hand"),
        ("action g(c in player.hand):\n    require r: (yes and\n        c.‸", "fruit", "hand"),
        ("after sell(card):\n    add card.‸", "fruit net_worth", "hand"),
        ("after sell(‸", "card", "deck"),
        ("after ‸", "setup,turn,sell", "deck"),
        ("zone z: face ‸", "down up", "quiet"),
        ("zone z: holds ‸", "Card", "deck"),
        ("z‸", "zone", "move"),
        ("help sell.‸", "card", "fruit"),
        ("define d = Fruit.‸", "apple pear", "hand"),
        ("look deck: gr‸", "green grey", "goal"),
        ("use dr‸", "drawing", "deck"),
    ],
)
@pytest.mark.parametrize("is_typing", [False, True])
def test_in_a_game(lines, first, never, is_typing):
    CHECKED.colours()
    found = offered(GAME + lines, earlier=CHECKED if is_typing else None)
    wanted = first.split("," if "," in first else " ")
    if lines == "after ‸":
        found = [name for name in found if name in wanted + never.split()]
    assert found[: len(wanted)] == wanted
    assert not set(never.split()) & set(found)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (VARIANT + "set ‸", ["goal"]),
        (VARIANT + "change ‸", ["Card"]),
        (VARIANT + "waive ‸", ["ripe"]),
        (VARIANT + "replace action ‸", ["sell", "wait"]),
        (VARIANT + "change Card:\n    | name | n‸", ["net_worth"]),
        (VARIANT + "change Card:\n    | name | fruit |\n    | big‸", ["big crate"]),
        (VARIANT + "change Card:\n    | name | fruit |\n    | basket | ‸ |", ["apple", "pear"]),
        ('variant "V" of "che‸', ["checkers", "chess"]),
        ('scenarios for "market"\nscenario "s":\n    seat(1) plays "‸"', ["sell", "wait"]),
        ('scenarios for "market"\nscenario "s":\n    expect ending ‸', ["rich"]),
        (VARIANT + "# set ‸", []),
        (VARIANT + 'about "Get ‸', []),
        (VARIANT + "zone ‸", []),
    ],
)
def test_in_a_file_that_builds_on_it(text, wanted):
    assert offered(text, "other.rules") == wanted


def test_a_parameter_has_the_type_that_its_step_is_called_with():
    text = (
        GAME.replace("    restock\n", "    greet(player)\n") + "to greet(who):\n    shuffle who.‸"
    )
    assert offered(text)[:2] == ["hand", "coins"]


def test_the_whole_word_is_replaced():
    text, at = cursor(GAME.replace("shuffle deck", "shuffle dis‸kards"))
    place, items = Document("market.rules", text).completions(*at)
    assert "shuffle discards\n" in edited(text, [Edit(place, items[0].text)])


def test_completions_do_not_check_the_newest_text():
    CHECKED.colours()
    document = CHECKED
    for typed in ("c", "co", "coi"):
        text, at = cursor(f"{GAME}to f:\n    add 1 to player.{typed}‸")
        document = Document("market.rules", text, earlier=document)
    assert [item.label for item in document.completions(*at).items] == ["coins"]
    assert "linked" not in vars(document._analysis)
