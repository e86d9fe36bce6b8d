"""How the table is drawn and how moves are picked, in a real browser."""

import pytest

from rulelang.link.files import bundled_games
from rulelang.play.game import load
from tests.browser.clicking import FIREFOX, click, has, having, make, next_decision, wait_for
from tests.browser.players import SHORT_GAME, brisk_move

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 720}
SHOP = """game "Shop"
players 2
kind Mood: calm, cross
piece Card:
    | name   | copies = 10 | cost | text             |
    | Smithy |             | 4    | Draw three.      |
    | Moat   |             | 2    | Stops an attack. |
piece Coupon: 9 copies
zone piles: face up
zone deck: face down
zone spare, lost, spent, aside: face up
zone bought for each player: face up
track leader: nothing, holds player
setup:
    move all Card from supply to piles
    move all Coupon from supply to deck
turn:
    player takes buy or fetch or greet
action buy(card in piles):
    move card to player.bought
action fetch:
    move 1 from deck to player.bought
action greet(mood in Mood):
    set leader to player
ending over when count(piles) < 5: tie
help buy: "Costs what the card says."
help fetch: "Take the top of the deck."
help Card.cost: "What you pay for it."
help calm: "Nobody is upset."
label greet.mood: "How do you feel?"
look Card.cost: "🪙", "$"
look calm: "😌", "c"
"""
ONLY_BUYING = SHOP.replace("takes buy or fetch or greet", "takes buy")
SNAILS = """game "Snails"
players 2
board garden: 4 spaces, loop
piece Snail for each player: big, small
track level for each Snail: 7
setup:
    move all Snail from supply to first(garden)
turn:
    player takes crawl
action crawl(snail in (Snail owned by player in garden)):
    move snail to next(snail.square)
ending over when no: tie
"""
GLIMPSES = """game "Glimpses"
players 2
board grid: 2 by 1 squares, face down
piece Card:
    | name  | copies | worth |
    | Ace   | 1      | 1     |
    | King  | 1      | 2     |
    | Queen | 1      | 3     |
    | Jack  | 1      | 4     |
zone hand for each player: seen by owner
zone plan: face down
track told, marked for each Card: 0
setup:
    move 1 "Ace" from supply to seat(2).hand
    move 1 "King" from supply to seat(2).hand
    move 1 "Queen" from supply to A1
    move 1 "Jack" from supply to plan
    set top(plan).told to 5
    set top(plan).marked to 6
    show seat(2).hand
    show A1
turn:
    player chooses n in 1 to 2
ending over when no: tie
"""
TOO_SMALL = """() => [...document.querySelectorAll(".table *, .dock *")]
    .filter(e => e instanceof HTMLElement && e.checkVisibility())
    .filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
    .filter(e => parseFloat(getComputedStyle(e).fontSize) < 11)
    .map(e => e.textContent)"""
OVERLAPPING = """selector => {
    const boxes = [...document.querySelectorAll(selector)].map(e => e.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return boxes.some((a, n) => boxes.slice(0, n).some(b => meet(a, b)));
}"""
COVERED = """selector => [...document.querySelectorAll(selector)].filter(e => {
    const {x, width, top, bottom} = e.getBoundingClientRect();
    const isCovered = y => !e.contains(document.elementFromPoint(x + width / 2, y));
    return [top + 6, bottom - 6].some(isCovered);
}).map(e => e.ariaLabel)"""


@pytest.fixture
def sit(page, serve, tmp_path):
    """Sit in seat 1 of a bundled game, or of these rules. The other seats wait to be played."""

    def sit(rules, screen=LAPTOP, seed=1, at=page, until=lambda state: True, by=None, **options):
        if "\n" in rules:
            (path := tmp_path / "game.rules").write_text(rules, encoding="utf-8")
            rules = path
        served = serve(rules, seed=seed)
        others = ["link"] * (load(rules).players - 1)
        served.links = served.start("human", *others, **options)["host"]["links"]
        play_until(served, until, by)
        at.set_viewport_size(screen)
        at.goto(served.link)
        next_decision(at, served)
        return served

    return sit


@pytest.fixture
def touch_page(browser):
    context = browser.new_context(has_touch=True, reduced_motion="reduce")
    yield context.new_page()
    context.close()


def play_until(served, test, choose=None):
    table = served.table
    with table.lock:
        for number in range(2000):
            assert table.lock.wait_for(lambda: not table.needs_no_person(), timeout=60)
            state = table.session.match.state
            if (state.over or state.seat == 1) and test(state):
                return
            move = choose(state) if choose else state.random_move(number)
            key = served.links.get(str(state.seat), served.key)
            table.play(table.visitor(key), table.moment, move.text)
    raise AssertionError("The game never got there.")


def offers(action):
    return lambda state: any(move.action == action for move in state.moves())


def made(page, served):
    """The moves so far, once the page has sent any that it is sending."""
    wait_for(page, "#page:not([aria-busy])")
    return [entry.move for entry in served.table.session.match.entries]


def test_buttons_questions_and_values_use_the_words_of_the_rules(page, sit):
    sit(SHOP)
    assert page.inner_text(having("move", "fetch")) == "Fetch\nTake the top of the deck."
    assert "Costs what the card says." in page.inner_text(having("action", "buy"))
    click(page, having("action", "greet"))
    assert "How do you feel?" in page.inner_text(".dock")
    assert page.inner_text(having("value", "mood=calm")) == "😌 Calm"


def test_a_shop_is_piles_with_faces_and_nothing_is_drawn_as_none(page, sit):
    sit(SHOP)
    piles = page.locator(f"{having('key', 'piles')} .stack").all_inner_texts()
    assert [pile.split() for pile in piles] == [
        ["Moat", "🪙", "2", "Cost", "Stops", "an", "attack.", "10"],
        ["Smithy", "🪙", "4", "Cost", "Draw", "three.", "10"],
    ]
    assert not has(page, ".zone.empty, .tracker")


def test_a_location_has_symbols_a_marked_cell_and_places_to_fill(page, sit):
    served = sit("realm", until=offers("rest"))
    row = next(zone for zone in served.state.view(1)["zones"] if zone["name"] == "row")
    for place in row["pieces"]:
        card, facts = page.locator(having("key", place["key"])), place["attributes"]
        assert card.locator(".roomy .pieces > *").count() == facts["spaces"]
        marked = [str(facts[facts["gold_circle"]])] if facts["gold_circle"] else []
        assert card.locator(".cell.marked b").all_inner_texts() == marked
        assert card.locator(".cell.signed").count() >= 6


def test_hovering_and_the_keyboard_ask_without_playing(page, sit):
    served = sit(ONLY_BUYING)
    page.hover('[aria-label^="Smithy"]')
    assert "What you pay for it." in page.inner_text(".tip")
    page.keyboard.press("Escape")
    assert not has(page, ".tip")
    page.focus('[aria-label^="Moat"]')
    page.keyboard.press("?")
    assert page.inner_text(".tip h2") == "Moat"
    page.keyboard.press("?")
    assert "Stops an attack." in page.inner_text("dialog")
    assert made(page, served) == []


@pytest.mark.skipif(FIREFOX, reason="Only Chromium can be told to hold a finger down")
def test_holding_asks_and_tapping_plays(touch_page, sit):
    page = touch_page
    served = sit(ONLY_BUYING, PHONE, at=page)
    box = page.locator('[aria-label^="Smithy"]').bounding_box()
    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    wait_for(page, ".tip")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.inner_text(".tip h2") == "Smithy"
    assert made(page, served) == []
    page.touchscreen.tap(**finger)
    wait_for(page, ".seat .piece")
    assert made(page, served) == ["buy Smithy"]


def test_what_is_remembered_lies_face_down_until_it_is_asked_for(page, sit):
    sit(GLIMPSES, until=lambda state: state.turns > 1)
    hand, square = having("key", "hand.2"), having("key", "grid.A1")
    assert has(page, f"{hand} .back") and not has(page, f"{hand} .titled")
    assert "Queen" not in page.get_attribute(square, "aria-label")
    click(page, f"{hand} .opener")
    assert page.locator(f"{hand} strong").all_inner_texts() == ["Ace", "King"]
    click(page, ".mat .opener")
    assert "Queen" in page.get_attribute(square, "aria-label")


def test_trackers_are_drawn_apart_on_a_face_down_card(page, sit):
    sit(GLIMPSES)
    trackers = f"{having('key', 'plan')} .piece:has(.back) .tracker"
    assert page.locator(f"{trackers} b").all_inner_texts() == ["5", "6"]
    assert not page.evaluate(OVERLAPPING, trackers)


def test_a_shared_square_asks_which_piece_and_shows_their_trackers(page, sit):
    served = sit(SNAILS)
    assert page.locator(".square .noted + text").all_text_contents() == ["7"] * 4
    assert "space_1" not in page.inner_text(".room") + page.text_content(".board")
    click(page, ".square.lit")
    assert made(page, served) == []
    assert "Which do you mean?" in page.inner_text(".dock")
    page.locator(".dock .chip", has_text="Small").click()
    assert made(page, served) == ["crawl small"]


def test_one_tap_does_not_buy_while_there_is_another_choice(page, sit):
    served = sit("realm", side="alley", until=offers("buy_level_1"))
    before = made(page, served)
    click(page, ".near .piece.lit")
    assert made(page, served) == before
    click(page, ".confirm")
    assert made(page, served)[len(before)].startswith("buy_level_1 ")


def test_only_a_square_with_an_arrow_moves_a_checker(page, sit):
    served = sit("checkers")
    for square in ("C6", "E4"):
        click(page, having("key", f"grid.{square}"))
    assert made(page, served) == []
    click(page, having("key", "grid.D5"))
    assert made(page, served) == ["slide C6 northeast"]


@pytest.mark.parametrize(("screen", "at_once"), [(PHONE, []), (LAPTOP, ["claim C3"])])
def test_a_tiny_square_is_confirmed(page, sit, screen, at_once):
    served = sit("hex", screen)
    click(page, having("key", "grid.C3"))
    assert made(page, served) == at_once
    assert has(page, f".confirm{having('move', 'claim C3')}") != bool(at_once)


@pytest.mark.parametrize(
    ("zone", "action"), [("deck", "draw_card"), ("academy_or_alley", "recall")]
)
def test_pointing_at_a_zone_chooses_the_action_that_is_about_it(page, sit, zone, action):
    served = sit("realm", until=offers(action))
    before = made(page, served)
    click(page, f"{having('key', zone)} .piece")
    click(page, ".confirm")
    assert made(page, served)[len(before)] == action


@pytest.mark.parametrize(("name", "action"), [("tictactoe", "mark"), ("dash", "lay")])
def test_pointing_at_a_hinted_move_makes_it(page, sit, name, action):
    served = sit(name, until=offers(action))
    before = made(page, served)
    page.keyboard.press("h")
    hinted = page.get_attribute(".confirm", "data-move")
    click(page, ".square.picked")
    assert made(page, served)[len(before)] == hinted


def test_a_tile_is_first_offered_the_best_way_round(page, sit):
    def best_is_not_first(state):
        moves = [m for m in state.moves() if m.action == "lay"]
        facings[:] = [m for m in moves if m.arguments[0] == moves[0].arguments[0]]
        return facings and served.table.session.best_first(state, facings)[0] != facings[0]

    facings, served = [], sit("dash")
    play_until(served, best_is_not_first)
    page.reload()
    state = next_decision(page, served)
    click(page, having("key", facings[0].arguments[0].keys[0]))
    best = served.table.session.best_first(state, facings)[0]
    assert page.get_attribute(".confirm", "data-move") == best.text


def test_the_threatened_square_is_marked(page, sit):
    served = sit("dash", seed=2, until=offers("fend_off"), by=lambda state: state.moves()[-1])
    given = [g for offer in served.state.view(1)["question"]["offers"] for g in offer["given"]]
    (square,) = [g["keys"][0] for g in given if g["kind"] == "square"]
    assert page.get_attribute(".threatened", "data-key") == square


def test_the_winning_line_is_lit(page, sit):
    sit("tictactoe", until=lambda state: state.over, by=lambda state: state.moves()[0])
    lit = page.eval_on_selector_all(".winning", "all => all.map(e => e.dataset.key)")
    assert lit == ["grid.C1", "grid.B2", "grid.A3"]


@pytest.mark.parametrize("name", bundled_games())
def test_on_a_phone_words_are_legible_and_badges_lie_apart(page, sit, name):
    sit(name, PHONE, until=lambda state: state.over or state.turns > 2)
    assert page.evaluate(TOO_SMALL) == []
    assert not page.evaluate(OVERLAPPING, ".count, .flag, .tracker, .seat h2, .zone > h3")


def test_on_a_phone_the_bid_leaves_your_dice_in_sight(page, sit):
    served = sit("liars_dice", PHONE)
    assert page.locator(".near .is-die").count() == 5
    assert page.evaluate(COVERED, ".near .is-die") == []
    make(page, served, served.state.moves()[-1])


def test_won_cards_are_whole_on_a_laptop(page, sit):
    def has_won(state):
        zones = state.view(1)["seats"][0]["zones"]
        return any(zone["name"] == "won" and zone["count"] for zone in zones)

    sit("realm", seed=SHORT_GAME, until=has_won, by=brisk_move)
    assert page.evaluate(COVERED, f"{having('key', 'won.1')} .piece") == []
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert page.eval_on_selector_all(".card", cut) == []
