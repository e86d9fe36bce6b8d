"""What comes out of the printer, measured in the PDF itself."""

import io
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulelang
from rulelang.cli import main
from rulelang.link.files import bundled_games, path_of
from rulelang.printing import pdf
from rulelang.printing.contents import Wishes, contents
from rulelang.printing.page import page as printout
from tests.browser.conftest import browser, context, page
from tests.profile import LONG, ROOT

__all__ = ["browser", "context", "page"]
MM = 72 / 25.4
TITLE = "Tea </script><b>Time"
TEA = f"""
game "{TITLE}"
players 2
kind Shade: red, blue
piece Card:
    | name            | copies | back | text                |
    | Crème brûlée 🍮 | 1      | red  | Привет, γειά σου.   |
    | Scone           | 9      | blue | <i>Jam</i> & cream. |
die Kettle: [1, 1, 2, 5]
zone deck: face down
track cups for each player: 0
setup:
    move all Card from supply to deck
turn:
    player takes pour
action pour:
    roll Kettle
    add Kettle.face to player.cups
ending full when player.cups > 5: highest cups wins
"""
needs_a_browser = pytest.mark.skipif(not pdf.find_browser(), reason="No Chromium is on PATH")


@pytest.fixture(autouse=True)
def tea(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tea.rules").write_text(TEA, "utf-8")


def command(*words):
    return CliRunner().invoke(main, ["print", *words], catch_exceptions=False)


def printed(*words):
    import pdfplumber

    done = command(*words, "--output", "out.pdf")
    assert done.exit_code == 0, done.stderr
    return pdfplumber.open(io.BytesIO(Path("out.pdf").read_bytes())).pages, done.stderr


def cuts(sheet):
    """Where the marks say to cut, across and down, in millimetres; and how near an edge any is."""
    marks = [line for line in sheet.lines if max(line["width"], line["height"]) < 5 * MM]
    across = sorted({round(m["x0"] / MM, 1) for m in marks if m["height"] > m["width"]})
    down = sorted({round(m["top"] / MM, 1) for m in marks if m["width"] > m["height"]})
    gaps = [(m["x0"], m["top"], sheet.width - m["x1"], sheet.height - m["bottom"]) for m in marks]
    return across, down, min(map(min, gaps)) / MM


def steps(lengths):
    return [after - before for before, after in pairwise(lengths)]


def middle(sheet, words):
    [found] = sheet.search(words)
    return (found["x0"] + found["x1"]) / 2 / MM, found["top"] / MM


@needs_a_browser
def test_cards_are_nine_to_an_a4_page_and_their_backs_meet_them():
    pages, _ = printed("tea.rules", "--backs")
    # Two sheets of cards with their backs, the aid with a blank back, the rules, and the dice.
    assert len(pages) == 8
    front, back = pages[:2]
    assert (front.width / MM, front.height / MM) == pytest.approx((210, 297), abs=0.3)
    across, down, nearest = cuts(front)
    assert steps(across) + steps(down) == pytest.approx([63] * 3 + [88] * 3, abs=0.15)
    assert nearest >= 3 and cuts(back)[:2] == (across, down)
    assert across[0] == pytest.approx(210 - across[-1], abs=0.15)
    (x, y), (behind, below) = middle(front, "Crème brûlée"), middle(back, "red")
    assert across[0] < x < across[1] and across[2] < behind < across[3]
    assert down[0] < y < down[1] and down[0] < below < down[1]
    # The card itself ends where its marks are.
    boxes = [(r["x0"], r["top"], r["x1"], r["bottom"]) for r in (*back.rects, *back.curves)]
    card = pytest.approx([MM * n for n in (across[2], down[0], across[3], down[1])], abs=0.3 * MM)
    assert any(list(box) == card for box in boxes)
    text = front.extract_text()
    assert "Привет," in text and "<i>Jam</i>" in text and text.count("Scone") == 8
    assert "That counts as 1 1 2 5 roll again roll again" in pages[-1].extract_text()


@needs_a_browser
def test_letter_with_bleed_and_a_card_that_has_too_much_on_it():
    Path("tea.rules").write_text(TEA.replace("<i>Jam</i>", "Pass the jam. " * 150), "utf-8")
    pages, notice = printed("tea.rules", "--paper", "letter", "--bleed", "--one-of-each")
    cards = pages[-2]
    assert (cards.width, cards.height) == pytest.approx((612, 792), abs=1)
    across, down, _ = cuts(cards)
    assert steps(across) + steps(down) == pytest.approx([63.5, 6, 63.5, 88.9, 6, 88.9], abs=0.15)
    assert cards.extract_text().count("jam.") == 150
    assert "hard to read: Scone." in notice
    assert "hard to read: Scone." in command("tea.rules", "--output", "out.html").stderr


def shown(page, game, **wishes):
    Path("out.html").write_text(printout(contents(rulelang.load(game), Wishes(**wishes))), "utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("out.html").absolute().as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.locator("body").get_attribute("data-crowded") == "[]"
    return page


def test_tiles_fit_the_squares_of_a_board_that_takes_several_pages(page):
    shown(page, "dash", square=40)
    assert page.locator(".board-part").count() == 4
    tile = page.locator(".is-tile").first.bounding_box()["width"]
    squares = [page.locator(".square").nth(n).bounding_box()["x"] for n in (1, 2)]
    assert (tile, squares[1] - squares[0]) == pytest.approx([40 * 96 / 25.4] * 2, abs=0.2)
    assert page.locator(".is-tile").count() == 37
    assert all("unofficial" in text for text in page.locator(".leaf, .flowing").all_inner_texts())
    assert "stand-in" in page.locator(".leaf.tiles").first.inner_text()


EVERY_GAME = [*map(path_of, bundled_games().values()), *sorted(ROOT.glob("examples/*/*.rules"))]


@pytest.mark.parametrize(
    "path", [p for p in EVERY_GAME if LONG or p.stem == "tally_ho"], ids=lambda p: p.stem
)
def test_any_game_is_laid_out(page, path):
    assert shown(page, path, backs=True, ink_saving=True).locator(".prose h1").count() > 0


def test_a_variant_has_only_what_is_new_or_changed():
    text = """variant "More" of "tea.rules"
change Card:
    | name  | copies | worth |
    | Scone | 11     |       |
add to Card:
    | name | back | worth |
    | Bun  | red  | 2     |
"""
    game = rulelang.load("more.rules", text=text)
    part, whole = (contents(game, Wishes(everything=wish)) for wish in (False, True))
    assert {e["face"]["name"]: e["copies"] for e in part["pieces"]} == {"Scone": 2, "Bun": 1}
    assert ([s["title"] for s in part["book"]], part["dice"], part["aid"]) == (
        [f"What More changes from {TITLE}"],
        [],
        [],
    )
    assert sum(entry["copies"] for entry in whole["pieces"]) == 13
    assert part["on_backs"] == TITLE


def test_paper_has_every_value_and_backs_give_nothing_away():
    pieces = contents(rulelang.load("realm"), Wishes())["pieces"]
    pit = next(entry for entry in pieces if entry["face"]["name"] == "Snake Pit")
    assert "spaces" in [cell["column"] for row in pit["face"]["cells"] for cell in row]
    assert len({str(e["back"]) for e in pieces if e["family"][0] == "Card"}) == 1
    assert sum(e["copies"] for e in pieces if e["family"] == ["Adventurer"]) == 4 * 8


@pytest.mark.parametrize(
    ("output", "complaint"),
    [("tea.rules", "must end in"), ("no/out.html", "folder"), ("out.pdf", "ends in .html")],
)
def test_what_cannot_be_written_is_refused(monkeypatch, output, complaint):
    monkeypatch.setattr(pdf, "find_browser", lambda: None)
    done = command("tea.rules", "--output", output)
    assert done.exit_code and complaint in done.stderr
    assert [path.name for path in Path().iterdir()] == ["tea.rules"]
