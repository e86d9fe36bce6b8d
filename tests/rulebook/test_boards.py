"""The forms of docs/boards.md, as the rulebook tells them."""

import pytest

import rulelang
from rulelang.rulebook import explain, sections
from rulelang.rulebook.document import Table
from tests.contract.games import load
from tests.rulebook.test_rulebook import told, whole

GRID = "board grid: 3 by 3 squares, numbered from bottom left"
PIECES = "piece Pawn for each player: 4 copies\npiece Rock: 4 copies"
FRUIT = "kind Fruit: apple, pear"
STOCK = f"{FRUIT}\ntrack stock for each player, for each Fruit: 1"
SHEET = f"{FRUIT}\ntrack sheet for each player, for each Fruit: empty"
CRATES = f"{FRUIT}\nzone crate for each Fruit: face up"
COINS = "track coins for each player: 0"
TILES = """kind Land: field, road
piece Tile:
    | name | sides                    |
    | bend | field, field, road, road |"""
PICTURE = """arrange grid:
        | P | 2 rock, p | P3 |
        |   |           |    |
        | r |           |    |"""
AIM = 'require rich: player.coins ends up as high as possible else "Take more."'


@pytest.fixture
def game(tmp_path):
    def written(lines="add 0 to n", more="", picks="", board=GRID, variant=None, players=2):
        path = tmp_path / "game.rules"
        path.write_text(
            f'game "G"\nplayers 2 to 3\n{board}\n{PIECES}\ntrack n: 0\n{more}\n'
            f"turn:\n    player takes go\naction go{picks and f'({picks})'}:\n    {lines}\n"
            "ending over when turn_number > 9: tie\n"
        )
        if variant:
            path = tmp_path / "variant.rules"
            path.write_text(f'variant "V" of "game.rules"\n{variant}\n')
        return rulelang.load(str(path), players=players)

    return written


def tables(book, title):
    blocks = next(section.blocks for section in book if section.title == title)
    return [[block.headings, *block.rows] for block in blocks if isinstance(block, Table)]


@pytest.mark.parametrize(
    ("more", "picks", "lines", "words"),
    [
        (
            "",
            "",
            "require low afterwards: n < 3\n    add 1 to n",
            "Only if, once the move is made, the n is less than 3.",
        ),
        (COINS, "", AIM, "Only if you can still end your turn with your coins as high as it could"),
        (COINS + '\nhelp go: "Go."', "", AIM, "What can stop you:\n“Take more.”"),
        (
            f"{COINS}\nrule greed before go when n > 1:\n    {AIM}",
            "",
            "add 1 to player.coins",
            "When you “go”, if the n is more than 1, only if you can still end your turn",
        ),
        (
            f"{COINS}\naction rest, offered with go:\n    {AIM}",
            "",
            AIM,
            "as high as it could be, with this or with “rest”.",
        ),
        (
            "",
            "",
            "require new: times_seen(grid, within: 2) is 1",
            "this position has not come up before (going by the grid, looking back only 2 turns)",
        ),
        (
            "ending again when times_seen(grid, player) >= 3: tie",
            "",
            "add 1 to n",
            "at least 3 times (going by the grid and whose turn it is, and counting this time)",
        ),
        (STOCK, "f in Fruit", "add 2 to player.stock[f]", "Add 2 to your stock for the fruit."),
        (STOCK, "", "set n to player.stock[pear]", "Set the n to your stock for pear."),
        (STOCK, "", "set n to sum(player.stock)", "the total of your stock for every fruit."),
        (
            f'{STOCK}\nlabel stock: "larder"\nhelp stock: "Eat it."',
            "",
            "add 1 to n",
            "Each player's larder, one for each fruit (apple and pear): 1 at first. Eat it.",
        ),
        (CRATES, "f in Fruit", "shuffle crate[f]", "Shuffle the crate for the fruit."),
        (SHEET, "", "add 1 to n", "(apple and pear): empty (which counts as 0) at first."),
        (
            SHEET,
            "f in Fruit",
            "require blank: player.sheet[f] is empty\n    set player.sheet[pear] to empty",
            "Only if your sheet for the fruit is empty.\nRub out your sheet for pear.",
        ),
        (
            "",
            "",
            "let path = []\n    add A1 to path\n    subtract B2 from path\n"
            "    set n to count(path)",
            "Start a list with nothing in it, and call it “the path”.\n"
            "Add A1 to the path.\nTake B2 out of the path.",
        ),
        (
            "",
            "c in corners(grid), e in edges(c), d in neighbours(c)",
            "add 1 to n",
            "A corner of the grid.\nAn edge leading from the corner.\n"
            "A corner one edge away from the corner",
        ),
        (
            "define around(x) = edges(x)",
            "sq in grid",
            "set n to count(e in around(sq) where e is empty)",
            "the number of edges around the square that are empty.",
        ),
        (
            "",
            "sq in grid",
            "move 1 Rock from supply to edge(sq, north)",
            "the north edge of the square.",
        ),
        (
            TILES,
            "sq in grid",
            "require paved: side_of(sq, east) is road",
            "Only if what the tile on the square has on its east side is road.",
        ),
        (TILES, "", "add 1 to n", "Bend\nfield, field, road, road\nSides: They go clockwise"),
        ("", "", "move 1 Rock from supply to grid.centre", "on the middle square (B2)."),
        (
            "",
            "",
            "require run: any(a in 1 to 3 where all(a + b > n for each b in 0 to 3))",
            "the former number plus that number",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_form_is_put_into_words(game, more, picks, lines, words):
    assert words in whole(sections(game(lines, more, picks)))


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("3 by 3 squares, numbered from top right", "3 by 3 squares, with A1 at the top right."),
        ("9 by 2 squares, no column I", "with A1 at the top left and no column I."),
        ("5 by 5 squares, growing", "a playing area that grows as it is used, up to 5 by 5"),
        ("5 hexes across", "a six-sided board of 19 hexes, 5 across, whose top row runs from C1"),
        ("12 spaces, 4 to a row, numbered from bottom left", "rows of 4 from the bottom left."),
        ("12 spaces", "a board of 12 spaces."),
    ],
)
def test_a_board_is_described_as_it_is_declared(game, board, words):
    assert words in whole(sections(game(board=f"board grid: {board}")))


def test_a_picture_is_a_table_with_a_key_and_without_the_seats_that_stay_out(game):
    book = sections(game(more=f"setup:\n    {PICTURE}"))
    assert tables(book, "Setting up") == [
        [
            ["", "A", "B", "C"],
            ["3", "P", "2 rock, p", "."],
            ["2", ".", ".", "."],
            ["1", "r", ".", "."],
        ]
    ]
    first, *_, key = told(book)["Setting up"]
    assert first == "Set out the grid as in the picture, with nothing else on it."
    assert key.startswith("P is a pawn and R is a rock. Capitals belong to Seat 1")


def test_pictures_are_numbered_and_those_after_setup_have_their_own_section(game):
    book = sections(game(PICTURE, f"setup:\n    {PICTURE}", players=3))
    assert "as in picture 2" in told(book)["The choices"][1]
    assert told(book)["Pictures"][0] == "Picture 2: the grid"
    assert tables(book, "Pictures")[0][1] == ["3", "P", "2 rock, p", "P3"]


def test_a_picture_of_spaces_is_shown_beside_the_authors_words():
    (rows,) = tables(sections(load("backgammon")), "Setting up")
    assert [row[0] for row in rows] == ["13", "5 C", "12", "5 c"]


def test_ladders_are_listed_under_their_board():
    assert "Ladders: from space 3 to space 16, from" in whole(sections(load("ladders")))


def test_a_series_is_explained_once_or_by_one_of_its_values(game):
    loaded = game(more=STOCK)
    assert [section.title for section in explain(loaded, "stock")] == ["Stock"]
    assert [section.title for section in explain(loaded, "pear stock")] == ["Stock for pear"]


def test_a_variant_says_that_it_waives_an_ends_up(game):
    changes = next(iter(told(sections(game(AIM, COINS, variant="waive rich"))).values()))
    assert changes == ["For “go”, this is waived: “Take more.”"]
