"""Moments, the end of a game, the story and hasty fingers, in a real browser."""

import json

import pytest

from rulelang.session.verdict import verdict
from tests.browser.clicking import FIREFOX, click, has, having, next_decision, press, wait_for
from tests.browser.players import SHORT_GAME, brisk_move

PHONE = {"width": 390, "height": 720}
TRICK = """game "Trick"
players 2
piece Card for each player: sun, moon, star
die luck: [4]
zone hand for each player: seen by owner
zone trick: face up
zone taken: face down
track stars for each player: 0
track suns for each player: 0
setup:
    for each p in players:
        move all Card owned by p from supply to p.hand
turn:
    player takes play
    if count(trick) is 2:
        roll luck
        say "{player} takes the trick."
        add luck.face to player.stars
        move all from trick to taken
action play(card in player.hand):
    move card to trick
    if card is "sun" and taken is empty:
        add 1 to player.suns
score(p): "Stars": p.stars, "Bonus": 1
ending played_out when count(taken) is 6: highest score wins "The last trick is taken."
about "Win the most stars."
"""
SUDDEN = """game "Sudden"
players 2
track struck: no
turn:
    player takes wait or strike
action wait:
    say "Nothing stirs."
action strike:
    set struck to yes
ending over when struck: player wins
"""
SLOW = 60
"""A pace at which no moment passes by itself while a test looks at it."""
_WATCH = """() => {
    window.seen = [];
    new MutationObserver(() => {
        const last = document.querySelector(".telling li:last-child")?.textContent;
        const cards = document.querySelectorAll('[data-key="trick"] .piece').length;
        if (last && last !== seen.at(-1)?.[0]) seen.push([last, cards]);
        window.moved ||= Boolean(document.querySelector(".ghost"));
    }).observe(document.body, {subtree: true, childList: true});
}"""


@pytest.fixture
def trick(page, serve, tmp_path):
    """Seat 2 is at the page, and is about to fill the first trick."""

    def sit(pace):
        (tmp_path / "trick.rules").write_text(TRICK)
        served = serve(tmp_path / "trick.rules", pace=pace)
        served.guest = served.start("link", "human")["host"]["links"]["1"]
        served.play("play sun", served.guest)
        page.goto(served.link)
        wait_for(page, ".asking")
        page.evaluate(_WATCH)
        return served

    return sit


def moves(served):
    return [entry.move for entry in served.table.session.match.entries]


def play_out(served, keys):
    while len((state := served.state).moves()) > 1:
        served.play(state.moves()[0].text, keys[state.seat])
    served.wait_for(lambda snapshot: snapshot["game"]["verdict"])


def tap_twice(page, selector):
    wait_for(page, f"body:not(:has(.shield)) {selector}")
    box = page.locator(selector).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The page's clock stands still, so that a busy machine cannot part the taps.
    page.evaluate("() => { window.later = setTimeout; window.setTimeout = () => 0; }")
    page.mouse.click(x, y)
    wait_for(page, "#page:not([aria-busy])")
    page.mouse.click(x, y)
    wait_for(page, "#page:not([aria-busy])")
    page.evaluate("() => { window.setTimeout = later; }")


def test_a_move_is_shown_moment_by_moment_and_the_full_trick_is_seen(page, trick):
    served = trick(pace=0.05)
    click(page, ".near .piece.lit")
    wait_for(page, ".waiting")
    seen = page.evaluate("seen")
    assert [cards for _, cards in seen[:2]] == [2, 2]
    assert "4" in seen[1][0] and seen[2][0] == "Seat 2 gains 4 stars."
    assert not has(page, '[data-key="trick"] .piece') and len(moves(served)) == 2
    assert not page.evaluate("window.moved")


@pytest.mark.skipif(FIREFOX, reason="Reduced motion is a setting of the whole browser there")
def test_pieces_travel_unless_motion_is_to_be_reduced(page, trick):
    page.emulate_media(reduced_motion="no-preference")
    trick(pace=SLOW)
    click(page, ".near .piece.lit")
    wait_for(page, ".telling")
    assert page.evaluate("window.moved")


@pytest.mark.parametrize("way", ["button", "tap", "key"])
def test_moments_can_be_skipped_and_skipping_makes_no_move(page, trick, way):
    served = trick(pace=SLOW)
    click(page, ".near .piece.lit")
    wait_for(page, ".telling")
    assert "takes the trick" not in page.inner_text(".story")
    if way == "key":
        page.keyboard.press("Escape")
    else:
        click(page, ".telling button" if way == "button" else ".near .piece")
    wait_for(page, ".waiting")
    assert "takes the trick" in page.inner_text(".story") and len(moves(served)) == 2


def test_a_bot_waits_until_the_page_has_shown_what_happened(serve):
    served = serve("pig", pace=0.01)
    served.start("human", "random")
    served.get("table", shown="less")
    served.play("stop")
    assert served.table.audience.is_behind(served.table.moment)
    served.get("table", shown=served.table.moment)
    served.wait_for(lambda _: len(moves(served)) > 1)


def test_the_end_has_its_sentence_and_a_tally_and_losing_looks_different(page, trick):
    served = trick(pace=0)
    play_out(served, {1: served.guest, 2: None})
    wait_for(page, ".tally.mood-won")
    assert page.inner_text(".tally .reason") == "The last trick is taken."
    rows = [row.split() for row in page.locator(".scores tr").all_inner_texts()]
    assert rows[0] == ["Stars", "Bonus", "Total"]
    assert [row[-3:] for row in rows[1:]] == [["0", "1", "1"], ["12", "1", "13"]]
    page.goto(f"{served.address}#{served.guest}")
    page.wait_for_selector(".tally.mood-lost")
    assert not has(page, ".confetti")


def test_a_tie_break_is_named(page, serve, tmp_path):
    rules = TRICK.replace("highest score wins", "highest score, then highest suns wins")
    (tmp_path / "tied.rules").write_text(rules.replace('"Stars": p.stars, ', ""))
    served = serve(tmp_path / "tied.rules")
    served.start("human", "link")
    served.play("play sun")
    served.play("play moon", served.table.keeper.links[2])
    play_out(served, {1: None, 2: served.table.keeper.links[2]})
    page.goto(served.link)
    assert page.inner_text(".tie-break") == verdict(served.state).tie_break
    assert "suns" in page.inner_text(".tie-break")


def test_two_taps_drop_one_disc(page, serve):
    served = serve("connect_four")
    served.start("human", "human")
    page.goto(served.link)
    tap_twice(page, having("key", "grid.C3"))
    assert len(moves(served)) == 1


def test_two_taps_on_rest_do_not_also_draw(page, serve):
    served = serve("realm")
    guest = served.start("human", "link")["host"]["links"]["2"]
    while (state := served.state).moves()[0].action != "rest":
        served.play(state.moves()[0].text, guest if state.seat == 2 else None)
    page.set_viewport_size(PHONE)
    page.goto(served.link)
    tap_twice(page, having("move", "rest"))
    assert moves(served)[-1] == "rest"


def test_two_taps_on_the_winning_move_do_not_play_again(page, serve, tmp_path):
    (tmp_path / "sudden.rules").write_text(SUDDEN)
    served = serve(tmp_path / "sudden.rules")
    served.start("human", "human")
    page.set_viewport_size(PHONE)
    page.goto(served.link)
    tap_twice(page, having("move", "strike"))
    assert served.state.over
    assert page.evaluate("document.elementFromPoint(195, 690).className") == "shield"


def test_the_story_stays_where_one_reads_and_goes_to_its_start(page, serve):
    served = serve("realm", seed=SHORT_GAME)
    guest = served.start("human", "link")["host"]["links"]["2"]

    def play_on(count):
        for _ in range(count):
            state = served.state
            served.play(brisk_move(state).text, guest if state.seat == 2 else None)
        wait_for(page, having("moment", served.table.moment))

    def top_line():
        return page.evaluate(
            """() => {
                const {x, y} = document.querySelector(".scroll").getBoundingClientRect();
                return document.elementFromPoint(x + 40, y + 14).textContent;
            }"""
        )

    page.goto(served.link)
    play_on(50)
    press(page, "from the start")
    first = served.get("story").json()[0]["text"]
    page.wait_for_function("() => document.querySelector('.scroll').scrollTop < -200")
    assert top_line().startswith(first)
    play_on(3)
    assert top_line().startswith(first)
    press(page, "latest")
    assert served.get("story").json()[-1]["text"] in page.text_content(".scroll")
    assert has(page, ".story details")


def test_on_a_phone_the_bar_and_the_news_stay_in_sight(page, serve):
    served = serve("realm")
    served.start("human", "random", "random", "random")
    page.set_viewport_size(PHONE)
    page.goto(served.link)
    next_decision(page, served)
    page.evaluate("scrollTo(0, 150)")
    assert page.evaluate("scrollY") == 150
    tops = [page.locator(part).bounding_box()["y"] for part in (".bar", ".latest")]
    assert tops == [0, 48]
    press(page, "How to play")
    assert "Win the most coins." in page.inner_text("dialog")
    page.keyboard.press("Escape")
    wait_for(page, "body:not(:has(dialog))")


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["realm", "hearts", "kuhn_poker"])
def test_no_moment_sent_to_a_seat_holds_a_card_that_it_has_not_seen(serve, name):
    served = serve(name, seed=SHORT_GAME, pace=0.001)
    players = served.table.rule_file.game.players
    links = served.start(*["link"] * players)["host"]["links"]
    match, since, checked = served.table.session.match, "start", set()
    served.table.audience.start_again(from_setup=True)
    for number in range(25):
        game = served.get("table", links["1"], since=since).json()["game"]
        state, since = served.state, game["moment"]
        if state.over:
            break
        # What a rival holds, and seat 1's story has never named.
        heard = " ".join(line.text for line in match.story(1)).lower()
        held = state.view(2)["seats"][1]["zones"]
        secrets = {p["name"] for z in held if z["sight"] != "face up" for p in z["pieces"]}
        secrets = {card for card in secrets if card.lower() not in heard}
        # Until it is shuffled, a pack is no secret.
        dealt = [m for m in game["moments"] if m["view"]["seats"][1]["zones"][0]["count"]]
        sent = json.dumps(dealt)
        assert not [card for card in secrets if f'"{card}"' in sent or f'/{card}"' in sent]
        checked |= secrets if dealt else set()
        served.play(state.random_move(number).text, links[str(state.seat)])
    assert checked
