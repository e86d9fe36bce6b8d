"""A renamed game plays the same, and a rename that could change it is refused."""

import random
import re

import pytest

import rulelang
from rulelang.editor import Document, edited
from rulelang.link.files import bundled_games, path_of
from tests.editor.asking import GAME, pointing, text_at
from tests.profile import LONG, size

VARIANT = """variant "Dear" of "market.rules"
set goal = 7
change Card:
    | name      | net worth |
    | big crate | 3         |
replace to pay(amount):
    add 2 * amount to player.coins
waive ripe
"""
SCENARIOS = """scenarios for "../market.rules"
scenario "A sale" with goal = 9:
    given:
        move 1 "big crate" from deck to seat(1).hand
    seat(1) plays "sell big crate"
    expect seat(1).coins is 2
"""


def course(text):
    """How a random game goes, in numbers that no name has a part in."""
    state, seen = rulelang.load("game.rules", text=text).start(3), []
    chance = random.Random(1)
    while not state.over and len(seen) < 40:
        moves = state.moves()
        seen.append((state.seat, state.turns, len(moves)))
        state.play(chance.choice(moves))
    return seen, state.over and state.result.winners


def renamed(document, edits, file=None):
    file = file or document.name
    return edited(document.text_of(file), [edit for edit in edits if edit.place.file == file])


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("words", "old"),
    [
        ("{player.co‸ins}", r"(?<!many )coins"),
        ("help co‸ins", r"(?<!many )coins"),
        ("shuffle ‸deck", "deck"),
        ("| net‸ worth", "net[ _]worth"),
        ("| pe‸ar", "pear"),
        ("after sell(ca‸rd)", r"\bcard\b"),
        ("pay(amo‸unt: 1)", "amount"),
        ("told se‸ll", r"\bsell\b"),
        ("{go‸al}", "goal"),
        ('"bas‸ket"', "basket"),
        ("holds Ca‸rd", "Card"),
    ],
)
def test_every_use_is_renamed_and_the_game_plays_the_same(words, old):
    document, at = pointing(words)
    text = renamed(document, document.rename(*at, "fresh"))
    assert text == re.sub(old, "fresh", GAME)
    own = [place for place in document.references(*at) if place.file == document.name]
    assert len(own) == len(re.findall(old, GAME))
    assert course(text) == course(GAME)


@pytest.mark.parametrize("game", list(bundled_games()) if LONG else ["pig", "tictactoe"])
def test_a_copy_of_a_bundled_game_plays_the_same_after_many_renames(game, tmp_path):
    first = text = path_of(bundled_games()[game]).read_text("utf-8")
    chance, done = random.Random(1), 0
    for number in range(size(8, 40)):
        document = Document(str(tmp_path / "copy.rules"), text)
        plain = ("keyword", "comment", "text", "number", "builtin")
        word = chance.choice([c for c in document.colours() if c.kind not in plain])
        edits = document.rename(word.line, word.column, f"fresh_{number}")
        if not isinstance(edits, str):
            text, done = renamed(document, edits), done + 1
    assert done > 2 and text != first
    assert course(text) == course(first)


@pytest.mark.parametrize(
    ("words", "new", "why"),
    [
        ("zone ‸deck", "discards", "already a zone"),
        ("to pay(‸amount", "player", "whose turn it is"),
        ("zone ‸discards", "supply", "mean something else|problem"),
        ("to ‸pay", "restock", "problem"),
        ("action sell(‸card", "goal_2 x", "one word"),
        ("option ‸goal", "turn_number", None),
        ("| ‸copies", "many", "meaning from its name"),
        ("| ‸fruit", "back", "meaning of its own"),
        ("‸turn:", "go", "no name of your own|meaning from its name"),
        ("‸restock", "refill", "comes with rulelang"),
        ("from ‸supply", "stock", "no name of your own"),
        ('"bas‸ket"', "big crate", "problem"),
    ],
)
def test_refusals(words, new, why):
    document, at = pointing(words)
    answer = document.rename(*at, new)
    if why:
        assert re.search(why, answer)
    else:
        assert course(renamed(document, answer)) == course(GAME)


def test_a_name_that_would_hide_another_is_refused():
    text = GAME.replace("add amount to", "add amount + goal to")
    document, at = pointing("to pay(‸amount", text)
    assert "line 28 of market.rules would mean something else" in document.rename(*at, "goal")


def test_a_file_with_a_mistake_is_mended_first():
    document, at = pointing("zone ‸deck", GAME + "to f:\n    shuffle deck deck\n")
    assert document.rename(*at, "pile").startswith("Mend the problem on line 39")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        ("‸big crate", "big crate", "tall box"),
        ("action ‸sell", r"\bsell\b", "trade"),
        ("option ‸goal", "goal", "aim"),
        ("to ‸pay", "pay", "earn"),
        ("‸net worth", "net([ _])worth", r"list\1price"),
        ("require ‸ripe", "ripe", "ready"),
    ],
)
def test_variants_and_scenarios_nearby_are_renamed_too(words, old, new, tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/market.rules").write_text(SCENARIOS)
    (tmp_path / "unrelated.rules").write_text(GAME)
    unsaved = {str(tmp_path / "dear.rules"): VARIANT}
    document, at = pointing(words, name=tmp_path / "market.rules", unsaved=unsaved)
    edits = document.rename(*at, new.replace(r"\1", "_"))
    for file, text in {"market": GAME, "dear": VARIANT, "scenarios/market": SCENARIOS}.items():
        assert renamed(document, edits, f"{tmp_path}/{file}.rules") == re.sub(old, new, text)
    assert not any("unrelated" in edit.place.file for edit in edits)


def test_a_clash_in_a_variant_is_refused_and_its_uses_are_found(tmp_path):
    (tmp_path / "dear.rules").write_text(VARIANT + "track purse: 0\n")
    document, at = pointing("track ‸coins", name=tmp_path / "market.rules")
    assert "dear.rules" in document.rename(*at, "purse")
    elsewhere = [p for p in document.references(*at) if p.file != document.name]
    assert [text_at(document, place) for place in elsewhere] == ["coins"]


def test_a_value_is_renamed_in_the_pieces_that_are_called_after_it():
    text = GAME + 'piece Seed: for each sort in Fruit, for each n in 1 to 2\nlook "pear 2": red\n'
    document, at = pointing("apple, ‸pear", text)
    assert 'look "sweet plum 2"' in renamed(document, document.rename(*at, "sweet_plum"))
