"""Starting games, and coming back to them."""

import json
import os

import pytest

from rulelang.cli.serve import _rules_to_serve
from rulelang.link.files import path_of
from rulelang.play.game import load
from rulelang.play.match import Match
from rulelang.problems import RulesError
from tests.browser.clicking import press, wait_for
from tests.browser.serving import serving

PIG = path_of("games:classics/pig.rules").read_text("utf-8")


def moves(served):
    return [entry.move for entry in served.table.session.match.entries]


def test_the_start_page_gives_the_aim_and_the_rules_as_they_are_set(page, serve):
    page.goto(serve("dash").address)
    assert page.inner_text(".start .aim") == load("dash").glossary.about
    page.fill("#option-dragons", "7")
    press(page, "How to play")
    assert "7 dragons" in page.inner_text("dialog.rulebook")


def test_names_are_kept_in_the_record_and_offered_again(page, serve):
    served = serve("tictactoe")
    page.goto(served.address)
    page.fill("#name-1", "Zoë")
    page.fill("#name-2", "zoë")
    press(page, "Start the game")
    assert page.inner_text(".start .refusal") == "Two players are called zoë."
    page.fill("#name-2", "")
    press(page, "Start the game")
    wait_for(page, ".room")
    assert served.get("record").json()["names"] == ["Zoë", "Seat 2"]
    press(page, "Menu")
    press(page, "New game")
    assert [page.input_value(f"#name-{seat}") for seat in (1, 2)] == ["Zoë", ""]


def test_a_new_game_asks_first_and_the_one_that_was_left_can_be_gone_back_to(page, serve):
    served = serve("tictactoe")
    served.start("human", "human")
    served.play("mark B2")
    page.goto(served.link)
    press(page, "Menu")
    press(page, "New game")
    press(page, "Start the game")
    press(page, "Stay")
    assert moves(served) == ["mark B2"]
    press(page, "Start the game")
    press(page, "Leave it")
    wait_for(page, ".room")
    assert moves(served) == []
    press(page, "Menu")
    press(page, "New game")
    press(page, "Earlier games")
    assert "1 move" in page.inner_text("button.game")
    page.click("button.game")
    wait_for(page, ".room")
    assert moves(served) == ["mark B2"]
    served.play("mark A1")
    assert len(list(served.table.keeper.folder.glob("2*.json"))) == 2


def test_only_the_host_reaches_earlier_games_and_only_those_of_this_table(serve, tmp_path):
    served = serve("tictactoe")
    guest = served.start("human", "link")["host"]["links"]["2"]
    Match(load("pig"), 1, ["human"] * 2).save(tmp_path / "other.json")
    assert served.get("earlier", guest).status_code == 403
    assert served.post("again", guest).status_code == 403
    for name in ("table.json", "../../other.json", str(tmp_path / "other.json")):
        assert served.post("earlier", name=name).status_code == 404


@pytest.mark.parametrize("second", ["./mine.rules", "{folder}/mine.rules"])
def test_edits_are_offered_however_the_path_was_typed(tmp_path, monkeypatch, second):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.rules").write_text(PIG, "utf-8")
    with serving("mine.rules", tmp_path / "tables") as served:
        served.start("human", "human")
    with serving(second.format(folder=tmp_path), tmp_path / "tables") as served:
        assert served.get("table").json()["host"]["edited"] is False
        (tmp_path / "mine.rules").write_text(PIG + "# More to come.\n", "utf-8")
        served.wait_for(lambda snapshot: snapshot["host"]["edited"])
        assert served.post("again").json()["host"]["edited"] is False


def test_a_link_outlives_a_game_without_its_seat(serve):
    served = serve("tictactoe")
    guest = served.start("human", "link")["host"]["links"]["2"]
    served.start("human", "random")
    refusal = served.get("table", guest)
    assert (refusal.status_code, "later one" in refusal.json()["error"]) == (403, True)
    assert served.start("human", "link")["host"]["links"]["2"] == guest
    assert served.get("table", guest).json()["game"]["mine"] == [2]


def test_a_broken_file_does_not_keep_its_game_from_opening(tmp_path):
    mine, tables = tmp_path / "mine.rules", tmp_path / "tables"
    mine.write_text(PIG + "shuffle nothing\n", "utf-8")
    with pytest.raises(RulesError):
        _rules_to_serve(os.fspath(mine), None, {}, tables)
    mine.write_text(PIG, "utf-8")
    with serving(mine, tables) as served:
        served.start("human", "human")
    mine.write_text(PIG + "shuffle nothing\n", "utf-8")
    _, game, is_stale = _rules_to_serve(os.fspath(mine), None, {}, tables)
    assert (game.title, is_stale) == ("Pig", True)


def test_play_again_repeats_the_game_on_the_table_whatever_file_is_served(serve):
    served = serve("tictactoe")
    other = Match(load("pig", options={"goal": 30}), 1, ["human"] * 2, ["Ann", "Bo"])
    assert served.post("record", **json.loads(other.record().to_json())).status_code == 200
    again = served.post("again").json()["game"]
    assert (again["view"]["title"], again["names"]) == ("Pig", ["Ann", "Bo"])
    assert served.state.game.options["goal"] == 30
