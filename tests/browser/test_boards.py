"""Edges, corners, tiles with sides, score sheets and arrows, on the page."""

import math

import pytest

from rulelang import compiling
from tests.browser.clicking import PHONE, click, has, having, make, next_decision, press, wait_for

ISLE = """game "Isle"
players 1
board isle: 3 hexes across
piece Hut for each player
piece Road for each player
setup:
    seat(1) chooses site in corners(isle.centre)
    move 1 Hut from supply to site
turn:
    player takes pave
action pave(path in edges(isle.centre)):
    require free: path is empty else "A road is there."
    move all Road from supply to path
ending done when turn_number > 2: tie
"""
LANES = """game "Lanes"
players 1
kind Land: field, road, town
board land: 9 by 9 squares, growing
piece Tile:
    | name | sides                    |
    | gate | town, field, road, field |
piece Follower for each player
zone drawn: face up, holds Tile
setup:
    move all Tile from supply to drawn
turn:
    player takes lay(top(drawn))
    player takes follow
action lay(tile, square in [land.centre], facing in facings(tile)):
    move tile to square turned facing
action follow(border in (edge(land.centre, side) for each side in land.sides)):
    move 1 Follower from supply to border
ending done when drawn is empty: tie
look road: "═", white
look town: "🏰", brown
look Follower: pawn
"""
SHEET = """game "Sheet"
players 2
kind Line: ones, twos, threes
kind Good: wool, clay
track sheet for each player, for each Line: empty
track store for each player, for each Good: 2
turn:
    player takes write
action write(line in Line):
    require blank: player.sheet[line] is empty else "That line is used."
    set player.sheet[line] to player.store[wool] - 2
ending done when turn_number > 5: tie
look wool: "🐑"
"""
TRACK = """game "Track"
players 1
board path: 9 spaces, 3 to a row, numbered from bottom left
piece Counter for each player: 7 copies
define ladders = [[path[2], path[7]]]
setup:
    move all Counter from supply to path[1]
turn:
    player chooses sure in [yes, no]
ending done when turn_number > 1: tie
look ladders: green
"""
STONES = """game "Stones"
players 1
board grid: 19 by 19 squares, numbered from bottom left, no column I
piece Stone for each player: 3 copies
turn:
    player may take place
action place(point in grid):
    move 1 Stone from supply to point
ending done when turn_number > 2: tie
look grid: "┼"
"""


@pytest.fixture
def sit(page, serve, tmp_path):
    def sit(text, people=1):
        (tmp_path / "mine.rules").write_text(text, encoding="utf-8")
        served = serve(tmp_path / "mine.rules")
        served.start(*["human"] * people)
        page.goto(served.link)
        next_decision(page, served)
        return served

    return sit


def boxes(page, selector):
    """The middle and the size of each, as (x, y, width, height)."""
    return page.eval_on_selector_all(
        selector,
        """all => all.map(e => e.getBoundingClientRect())
            .map(b => [b.x + b.width / 2, b.y + b.height / 2, b.width, b.height])""",
    )


def middle(page, key):
    return boxes(page, f"{having('key', key)} > .target, {having('key', key)} > g > .target")[0][:2]


def bearings(page, selector, origin):
    turns = (math.atan2(x - origin[0], origin[1] - y) for x, y, *_ in boxes(page, selector))
    return sorted(round(math.degrees(turn)) % 360 for turn in turns)


def test_corners_and_edges_lie_around_their_hex_and_are_large_enough_for_a_finger(page, sit):
    page.set_viewport_size(PHONE)
    served = sit(ISLE)
    targets = ".border.lit > .target"
    assert bearings(page, targets, middle(page, "isle.B2")) == [*range(0, 360, 60)]
    assert min(width for _, _, width, _ in boxes(page, targets)) >= 36
    make(page, served, served.state.moves()[1])
    assert bearings(page, targets, middle(page, "isle.B2")) == [*range(30, 360, 60)]
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    wait_for(page, ".border .bar-piece")
    click(page, ".border:has(.bar-piece) > .target")
    assert "A road is there." in page.get_by_role("alert").inner_text()


def test_a_tile_is_turned_in_place_and_a_follower_stands_on_its_side(page, sit):
    served = sit(LANES)
    assert page.locator(".square").count() == 9
    click(page, ".square.lit")
    wait_for(page, ".preview")
    seen = []
    for _ in range(4):
        facing = page.get_attribute(".confirm", "data-move").split()[-1]
        seen.append((*bearings(page, ".preview .region", middle(page, "land.E5")), facing))
        page.keyboard.press("r")
    assert sorted(seen) == [(0, "north"), (90, "east"), (180, "south"), (270, "west")]
    page.keyboard.press("c")
    wait_for(page, ".border.lit")
    make(page, served, next(m for m in served.state.moves() if m.text.endswith("west")))
    assert bearings(page, ".border > .target", middle(page, "land.E5")) == [270]
    assert has(page, ".border .figure")


def test_a_box_of_ones_own_column_is_pointed_at_and_a_nought_is_not_a_blank(page, sit):
    served = sit(SHEET, people=2)
    assert page.locator(".strip .box").all_text_contents() == ["🐑2", "Clay2"] * 2
    for line in ("twos", "ones"):
        assert not has(page, ".dock .chip")
        make(page, served, next_decision(page, served).parse(f"write {line}"))
    assert page.locator(".score-sheet .box").all_text_contents() == ["", "0", "0", "", "", ""]
    assert page.locator("td:nth-of-type(1) .lit").count() == page.locator(".box.lit").count() == 2
    click(page, having("value", "line=twos"))
    assert "That line is used." in page.get_by_role("alert").inner_text()


def test_a_ladder_is_an_arrow_and_alike_pieces_are_a_stack(page, sit):
    sit(TRACK)
    foot, top = middle(page, "path.space_2"), middle(page, "path.space_7")
    [(x, y, _, height)] = boxes(page, ".leads")
    assert top[0] < x < foot[0] and top[1] < y < foot[1] and height > (foot[1] - top[1]) / 2
    assert page.locator(".board .figure").count() == 1 and page.text_content(".height") == "7"


def test_a_tiny_point_is_shown_close_up_and_the_board_can_be_turned_round(page, sit):
    served = sit(STONES)
    names = page.locator(".coordinate").all_text_contents()
    assert {"H", "J", "T", "19"} <= set(names) and "I" not in names
    assert middle(page, "grid.A1")[1] > middle(page, "grid.A2")[1]
    click(page, having("key", "grid.A1"))
    wait_for(page, ".board .figure")
    press(page, "Menu")
    press(page, "Turn the board round")
    assert middle(page, "grid.A1")[1] < middle(page, "grid.A2")[1]

    page.set_viewport_size(PHONE)
    click(page, having("key", "grid.K10"))
    assert boxes(page, ".picked .target")[0][2] >= 36
    click(page, having("key", "grid.J10"))
    page.keyboard.press("c")
    wait_for(page, '[aria-label^="J10, "]')
    assert [entry.move for entry in served.table.session.match.entries] == ["place A1", "place J10"]


def test_the_page_says_so_while_a_game_compiles(page, sit, monkeypatch):
    sit(TRACK)
    monkeypatch.setattr(compiling, "PATIENCE", 0)
    with compiling.meanwhile():
        assert "Compiling…" in page.inner_text(".notice")
    page.wait_for_selector(".notice", state="detached")
