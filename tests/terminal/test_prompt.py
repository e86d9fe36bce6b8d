import json
from pathlib import Path

import pytest

from rulelang import IllegalMove, load
from rulelang.link.files import bundled_games
from rulelang.terminal.choices import Step
from tests.contract import games
from tests.profile import size
from tests.session.games import CHESTS, NODS, SIGNS
from tests.terminal.test_commands import moves_in
from tests.terminal.test_drawing import RACE


def first_step(state):
    return Step(state, state.view(state.seat), state.moves())


@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled_games())
@pytest.mark.parametrize("by_number", [True, False])
def test_a_move_is_reached_part_by_part_or_typed_whole(name, by_number):
    state = games.load(name).start(5)
    for _ in range(size(6, 200)):
        if state.over:
            break
        wanted, step = state.random_move(5), first_step(state)
        assert step.done or list(step.answer(wanted.text.upper()).moves) == [wanted]
        while not step.done:
            if step.several:
                keys = wanted.arguments[step.depth - 1].keys
                picked = [next(o for o in step.options if o.key == key) for key in keys]
            else:
                picked = [option for option in step.options if wanted in option.moves]
            numbers = by_number and step.numbered
            words = [str(step.options.index(o) + 1) if numbers else o.text for o in picked]
            step = step.answer(" ".join(words) or "none")
        assert list(step.moves) == [wanted]
        state.play(wanted)


def test_the_start_of_a_name_will_do_but_not_the_start_of_a_number():
    assert first_step(load("pig").start(1)).answer("Ro").moves[0].text == "roll"
    state = load("hex").start(1)
    state.play("claim A1")
    with pytest.raises(IllegalMove, match="taken"):
        first_step(state).answer("a1")


def test_cards_are_picked_by_the_start_of_a_name_and_refused_by_the_rule():
    step = first_step(load("realm", 2).start(4))
    assert step.answer("seeing").moves[0].text == "keep Seeing Glass"
    for text in ("war drum", "1 2"):
        with pytest.raises(IllegalMove, match="two of level 1"):
            step.answer(text)


def test_a_wrong_move_gets_the_reason_and_another_try(rulelang):
    told = rulelang(
        "run tictactoe --seats human", "b2", "B2", "99", "²", "[/x]\x1b[2J", "a1"
    ).stdout
    assert "That square is taken." in told
    assert "Choose a number from 1 to 8." in told
    assert "\x1b" not in told
    assert moves_in("tictactoe.json") == ["mark B2", "mark A1"]


def test_undo_takes_back_the_bots_answer_too(rulelang):
    told = rulelang("run tictactoe --seats human,random --seed 1", "undo", "b2", "undo").stdout
    assert "no move of yours" in told
    assert moves_in("tictactoe.json") == []


@pytest.mark.parametrize(("answer", "left"), [("no", ["roll"]), ("yes", [])])
def test_undo_warns_of_a_roll(rulelang, answer, left):
    told = rulelang("run pig --seats human --seed 1", "roll", "undo", answer, "quit").stdout
    assert "takes back a roll" in told
    assert moves_in("pig.json") == left


def test_back_asks_for_the_last_part_again(rulelang):
    rulelang("run liars_dice --seats human --seed 1", "3", "back", "help", "2", "6")
    assert moves_in("liars_dice.json") == ["bid 2 6"]


def test_hint_obeys_the_rules(rulelang):
    line = "run dash --seats human --seed 5 --set table_talk=no"
    assert "allow no advice" in rulelang(line, "hint").stdout
    line = "run tictactoe --seats human --engine interpreter"
    assert "would play: mark" in rulelang(line, "a1", "b1", "c1", "a2", "b2", "c2", "hint").stdout


def test_a_move_may_have_a_commands_name(rulelang):
    rules = (
        'game "Bank"\nplayers 1\nturn:\n    player takes save or quit\naction save\naction quit\n'
    )
    Path("bank.rules").write_text(rules)
    result = rulelang("run bank.rules --seats human --json", "save", "quit", "/quit", "save")
    assert moves_in(json.loads(result.stdout)["record"]) == ["save", "quit"]


def test_a_card_goes_by_its_short_forms_even_when_it_is_refused():
    state = load("hearts").start(4)
    picked = first_step(state).answer("3♣ 10C 2 of diamonds").moves[0].arguments[0].parts
    assert set(picked) == {"three of clubs", "ten of clubs", "two of diamonds"}
    while state.turns < 2 or state.only_move():
        state.play(state.moves()[0])
    hand = first_step(state).pieces.values()
    card = next(
        p for p in hand if p["key"].startswith(f"hand.{state.seat}/") and "hearts" in p["name"]
    )
    for form in (card["look"]["symbol"], card["look"]["plain"].lower()):
        with pytest.raises(IllegalMove) as refusal:
            first_step(state).answer(form)
        assert refusal.value.requirement


def test_a_terminal_waits_once_in_a_turn_of_lone_moves(rulelang, at_a_terminal):
    Path("race.rules").write_text(RACE)
    rulelang("run race.rules --seats human", "", "")
    assert moves_in("race.json") == ["run", "run"]


def test_the_screen_is_cleared_between_hands(rulelang, at_a_terminal):
    told = rulelang("run kuhn_poker --seats human --seed 3", "", "", "pass", "", "").stdout
    first, second = told.split("[2J")
    assert ("jack" in first, "queen" in first) == (True, False)
    assert ("jack" in second, "queen" in second) == (False, True)
    assert second.index("Pass the keyboard to Seat 2") < second.index("queen")


def test_a_choice_made_at_once_is_cleared_away_before_the_next(rulelang, at_a_terminal):
    Path("signs.rules").write_text(SIGNS)
    told = rulelang("run signs.rules --seats human", "", "sciss", "", "", "pap").stdout
    first, second, together = told.split("[2J")
    assert "Pass the keyboard to Seat 1" in first and "Pass the keyboard to Seat 2" in second
    assert "Seat 1 chooses" not in second
    assert "Seat 1 chooses scissors." in together and "Pass the keyboard" not in together


def test_undo_between_hands_does_not_say_what_was_chosen(rulelang, at_a_terminal):
    Path("chests.rules").write_text(CHESTS)
    told = rulelang("run chests.rules --seats human", "", "hoard", "", "undo").stdout
    after = told.split("[2J")[1]
    assert "Seat 1 took a move back." in after and "hoard" not in after
    assert moves_in("chests.json") == []


def test_whoever_is_handed_the_keyboard_for_a_lone_move_is_shown_it(rulelang, at_a_terminal):
    Path("nods.rules").write_text(NODS.format(screened=", screened"))
    told = rulelang("run nods.rules --seats human", "", "earn", "", "").stdout
    assert "Seat 2, your one move is `nod`." in told.split("[2J")[1]
