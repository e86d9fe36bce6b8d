"""The page in a real browser."""

import json

import pytest

from rulelang.link.files import bundled_games, path_of
from rulelang.play.game import load
from rulelang.session.verdict import verdict
from tests.browser.clicking import (
    FIREFOX,
    PHONE,
    click,
    has,
    having,
    make,
    next_decision,
    press,
    wait_for,
)
from tests.browser.players import SHORT_GAME, brisk_move
from tests.browser.serving import serving
from tests.profile import size, some
from tests.session.games import SIGNS

MARKUP = "<img src=x onerror=alert(1)><b>"
ODDMENTS = f'''game "{MARKUP}"
players 2
option loud = yes "{MARKUP}"
kind Mood: calm, cross
board field: 3 by 3 hexes
piece Road:
    | name | copies | exits      |
    | bend | 2      | east, southwest |
piece Pawn for each player: 2 copies
piece Coin: 3 copies
zone purse, chest: face up
zone rack: face up
track tally: 0
setup:
    say "{MARKUP}"
    move 2 Coin from supply to purse
    move all Road from supply to rack
    move all Pawn from supply to A1
turn:
    player takes lay or walk or pay or greet or fetch "{MARKUP}"
action lay(tile in rack, square in field, facing in facings(tile)):
    move tile to square turned facing
action walk(pawn in A1, square in field):
    move pawn to square
action pay(coins in subsets(purse, 0 to 2), place in [purse, chest]):
    move coins to place
action greet(other in players, mood in Mood):
    add 1 to tally
action fetch(thing in supply):
    move thing to chest
ending done when tally > 50: tie
look Coin: "<b>x</b>"
'''


def sit_down(page, served, *seats, **options):
    started = served.start(*seats, **options)
    page.goto(served.link)
    return started


def test_dragon_dash_is_played_from_the_start_page_to_the_end(page, serve):
    served = serve("dash", seed=7)
    page.goto(served.address)
    assert "Fewer dragons make the game easier." in page.inner_text(".start")
    press(page, "3 players")
    page.fill("#option-dragons", "8")
    press(page, "Start the game")
    wait_for(page, ".room")
    assert (served.state.game.players, served.state.game.options["dragons"]) == (3, 8)
    choices = 0
    while not (state := next_decision(page, served)).over:
        make(page, served, state.moves()[-1])
        choices += 1
    assert choices > 3
    assert page.inner_text(".tally .reason") == verdict(state).reason


def test_dragonrealm_is_played_to_the_end(page, serve):
    served = serve("realm", seed=SHORT_GAME)
    guest = sit_down(page, served, "human", "link")["host"]["links"]["2"]
    table = served.table
    while not (state := served.state).over:
        assert state.turns < 200
        if state.seat == 2:
            with table.lock:
                table.play(
                    table.visitor(guest), table.moment, brisk_move(table.session.match.state).text
                )
        else:
            make(page, served, brisk_move(next_decision(page, served)))
    next_decision(page, served)
    assert state.result.ending == "dragon_scored"
    assert f"Seat {state.result.winners[0]}" in page.inner_text(".dock.over")


@pytest.mark.parametrize("name", some([*bundled_games()], 6))
def test_moves_are_made_in_every_game_on_a_phone(page, serve, name):
    served = serve(name, seed=2)
    page.set_viewport_size(PHONE)
    sit_down(page, served, "human", *["random"] * (load(name).players - 1))
    for number in range(size(3, 60)):
        if (state := next_decision(page, served)).over:
            break
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        make(page, served, state.random_move(number))
    assert any(entry.seat == 1 for entry in served.table.session.match.entries)


def test_every_sort_of_argument_is_picked_and_text_stays_text(page, serve, tmp_path):
    (tmp_path / "oddments.rules").write_text(ODDMENTS)
    served = serve(tmp_path / "oddments.rules")
    page.goto(served.link)
    assert page.inner_text(".start").count(MARKUP) == 2 and not has(page, "img")
    press(page, "Start the game")
    wait_for(page, ".room")
    served.start("human", "human")
    for action in ("lay", "walk", "pay", "greet", "fetch"):
        moves = next_decision(page, served).moves()
        make(page, served, [move for move in moves if move.action == action][-1])
    assert all(MARKUP in page.inner_text(part) for part in (".bar", ".story", ".dock"))
    assert not has(page, "img, .token b")


def test_pointing_at_something_illegal_shows_the_reason_of_the_rule(page, serve):
    served = serve("othello")
    sit_down(page, served, "human", "human")
    next_decision(page, served)
    for square, reason in (("A1", "must trap a line"), ("D4", "That square is taken.")):
        click(page, having("key", f"grid.{square}"))
        page.get_by_role("alert").get_by_text(reason).wait_for()
    assert served.table.session.match.entries == []


def test_cards_that_do_not_go_together_are_refused_with_the_reason(page, serve):
    served = serve("realm")
    guest = sit_down(page, served, "human", "link")["host"]["links"]["2"]
    while (state := served.state).moves()[0].action != "rest":
        served.play(state.moves()[0].text, guest if state.seat == 2 else None)
    hand = next_decision(page, served).view(1)["seats"][0]["zones"][0]["pieces"]
    assert hand[0]["attributes"]["colour"] != hand[-1]["attributes"]["colour"]
    click(page, having("value", "approach=storm"))
    click(page, having("key", hand[0]["key"]))
    click(page, having("key", hand[-1]["key"]))
    assert "Those cards do not storm." in page.get_by_role("alert").inner_text()


def test_the_keyboard_makes_a_move_takes_it_back_and_asks_for_a_hint(page, serve):
    served = serve("tictactoe")
    sit_down(page, served, "human", "human")
    next_decision(page, served)
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    wait_for(page, '#page:not([aria-busy]) [aria-label^="B2, "]')
    page.keyboard.press("u")
    wait_for(page, '#page:not([aria-busy]) [aria-label="B2"]')
    page.keyboard.press("h")
    wait_for(page, ".picked")
    square = page.get_attribute(".picked", "aria-label")
    page.keyboard.press("c")
    wait_for(page, f'[aria-label^="{square}, "]')
    assert [entry.move for entry in served.table.session.match.entries] == [f"mark {square}"]


def test_secrets_show_only_after_the_hand_over_and_on_a_seats_own_link(page, serve):
    served = serve("kuhn_poker")
    sit_down(page, served, "human", "human")
    wait_for(page, ".hand-over")
    assert not has(page, ".card.plain")
    press(page, "I am Seat 1")
    wait_for(page, '.near[aria-label="Seat 1"] .card.plain')
    press(page, "Bet")
    wait_for(page, ".hand-over")
    assert not has(page, ".card.plain")

    press(page, "Menu")
    press(page, "New game")
    page.select_option("#seat-2", "link")
    press(page, "Start the game")
    press(page, "Leave it")
    page.goto(page.input_value("#link-2"))
    page.wait_for_selector('.near[aria-label="Seat 2"] .card.plain')
    assert page.locator(".card.plain").count() == 1


def test_the_easy_bot_is_a_learner(page, serve):
    served = serve("tictactoe")
    sit_down(page, served, "human", "random")
    press(page, "Menu")
    press(page, "New game")
    assert page.input_value("#seat-2") == "random"
    page.select_option("#seat-2", label="An easy bot")
    press(page, "Start the game")
    press(page, "Leave it")
    served.wait_for(lambda snapshot: snapshot["game"]["seats"] == ["human", "learner:3"])


def test_the_screen_is_passed_for_each_choice_made_at_once_and_for_no_other(page, serve, tmp_path):
    (tmp_path / "signs.rules").write_text(SIGNS)
    sit_down(page, serve(tmp_path / "signs.rules"), "human", "human")
    for _ in range(2):
        for name in ("I am Seat 1", "Rock", "I am Seat 2", "Paper", "Cheer"):
            press(page, name)
    assert page.inner_text(".tally h2") == "It is a tie."


@pytest.mark.skipif(FIREFOX, reason="Playwright hears of no download from Firefox")
def test_a_record_is_downloaded_and_opened_and_a_restart_loses_nothing(page, tmp_path):
    with serving("tictactoe", tmp_path) as served:
        sit_down(page, served, "human", "human")
        make(page, served, next_decision(page, served).moves()[0])
        press(page, "Menu")
        with page.expect_download() as download:
            press(page, "Download the record")
        record = download.value.path()
        assert json.loads(record.read_text())["moves"][0]["move"] == "mark A1"
        make(page, served, next_decision(page, served).moves()[0])
        press(page, "Menu")
        with page.expect_file_chooser() as chooser:
            press(page, "Open a record")
        chooser.value.set_files(record)
        wait_for(page, '[aria-label="B1"]')
    served.thread.join()
    wait_for(page, ".notice.bad")
    with serving("tictactoe", tmp_path, port=served.client.base_url.port) as served:
        make(page, served, next_decision(page, served).moves()[-1])
        page.reload()
        next_decision(page, served)
        assert page.locator(".board .figure").count() == 2


def test_an_edit_shows_its_problems_or_offers_a_restart(page, serve, tmp_path):
    path, text = tmp_path / "mine.rules", path_of("games:classics/tictactoe.rules").read_text()
    path.write_text(text)
    served = serve(path)
    sit_down(page, served, "human", "human")
    path.write_text(text.replace("3 by 3 squares", "3 by 3 sqares"))
    assert "| board grid: 3 by 3 sqares" in page.inner_text(".problems pre")
    make(page, served, next_decision(page, served).moves()[0])
    path.write_text(text.replace("3 by 3", "4 by 4"))
    press(page, "Restart with the new rules")
    wait_for(page, having("key", "grid.D4"))
    assert not has(page, ".notice")
