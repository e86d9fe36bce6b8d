"""What a page is sent of secrets, and how it draws them."""

import pytest

from tests.browser.clicking import click, having, next_decision, wait_for
from tests.session.games import GUESS, PARTLY, ROWERS, clues_in, rowers


@pytest.fixture
def serve_text(serve, tmp_path):
    def start(text, name="game"):
        (tmp_path / f"{name}.rules").write_text(text, "utf-8")
        return serve(str(tmp_path / f"{name}.rules"))

    return start


def test_the_others_are_sent_the_same_whether_a_seat_has_a_choice_or_not(serve_text):
    sent = []
    for role in ("Sailor", "Pirate"):
        served, seen = serve_text(rowers(role), role), []
        links = served.start("link", "link")["host"]["links"]
        for seat, move in (("1", "wave"), ("2", "row")):
            assert served.play(move, links[seat]).status_code == 200
            for key in (links["1"], served.key):
                game = served.get("table", key).json()["game"]
                seen += [game | {"moment": None}, served.get("story", key).json()]
        sent.append(seen)
    assert sent[0] == sent[1]


def test_a_seat_link_cannot_take_back_a_guess(serve_text):
    served = serve_text(GUESS)
    key = served.start("link", "human")["host"]["links"]["1"]
    assert served.play("wait", key).json()["game"]["undo"] == {"discloses": False}
    assert served.post("undo", key, moment=served.table.moment).status_code == 200
    for n in (1, 2, 3):
        assert served.play(f"guess {n}", key).json()["game"]["undo"] is None
        assert served.post("undo", key, moment=served.table.moment).status_code == 409
        served.play("wait")


def test_a_page_draws_what_its_seat_partly_knows(serve_text, page):
    served = serve_text(PARTLY)
    served.start("human", "random")
    page.goto(served.link)
    state = next_decision(page, served)

    def texts(selector):
        return page.locator(selector).all_text_contents()

    assert texts(".near .clued") == clues_in(state, 1)
    assert texts(".far .clues") == [f"knows:{clue}" for clue in clues_in(state, 2)]
    assert (texts(".near .tracker b"), texts(".far .tracker b")) == (["7 🔒"], ["?"])
    assert (texts(".bag + .count"), texts(".board .kept")) == (["4"], ["🔒"])
    assert len(texts(".suited .card")) == 8
    assert "🔒 PrivatePsst." in texts(".story .private")
    click(page, f"{having('key', 'pile')} .opener")
    pile = page.locator(f"{having('key', 'pile')} .piece").all()
    assert [piece.get_attribute("aria-label")[-1] for piece in pile] == list("212121")


def test_the_end_shows_the_sides(serve_text, page):
    served = serve_text(ROWERS)
    served.start("human", "human")
    for move in ("wave", "scuttle", "wave"):
        served.play(move)
    page.goto(served.link)
    wait_for(page, ".sides")
    assert page.locator(".sides b").all_text_contents() == ["Piracy ★", "Loyalty"]
