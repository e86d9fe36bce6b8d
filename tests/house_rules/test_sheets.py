"""Cards from a spreadsheet."""

import csv
import json

import pytest
from click.testing import CliRunner

from rulelang import Match, load
from rulelang.browser.reload import RuleFile
from rulelang.cli import main
from rulelang.tools.diagnosis import problems_in
from rulelang.tools.listing import kinds_of, reading_line, rows_of
from tests.contract.games import GAMES

GAME = """game "Cards"
players 1
piece Card from "cards.csv"
turn:
    player chooses card in supply where card.cost > 0 or card.rare
    move card to box
ending over when yes: tie
"""
CLEAN = 'name,copies,cost,rare,text\nCafé,3,2,no,"One, two\nthree"\n"The ""Boss""",1,,yes,=1+1\n'
SAVED = {
    "Excel, UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel on Windows": CLEAN.encode("cp1252"),
    "Excel in Europe": (
        'sep=;\r\nName;Copies;Cost;Rare;Text\r\nCafé;3,0;2,00;NO;"One, two\nthree"\r\n'
        '"The ""Boss""";1;;Yes;\'=1+1\r\n;;;;\r\n'
    ).encode(),
    "Excel's Unicode text": (
        'name\tcopies\tcost\trare\ttext\r\nCafé\t3\t2\tno\t"One, two\nthree"\r\n'
        '"The ""Boss"""\t1\t\tyes\t=1+1\r\n'
    ).encode("utf-16"),
    "Numbers": (
        "My cards, by Ann,,,,,\n,,,,,,\n,NAME,,COPIES,COST,RARE,TEXT\n"
        ', Café ,,3.0,2,FALSE,"One,  two\r\n'
        'three"\n,,,,,,\n,"The ""Boss""",,1,,TRUE,=1+1'
    ).encode(),
    "the name last": (
        'copies,cost,rare,text,Name\n3,2,no,"One, two\nthree",Café\n1,,yes,=1+1,"The ""Boss"""\n'
    ).encode(),
}


def rulelang(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def pieces(game):
    return {kind.name: rows_of(game, kind) for kind in kinds_of(game)}


@pytest.fixture
def sheet(folder):
    def write(data, rules=GAME):
        (folder / "cards.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        (folder / "game.rules").write_text(rules)
        return "game.rules"

    return write


@pytest.mark.parametrize("saved", SAVED)
def test_a_sheet_reads_alike_however_it_was_saved(sheet, saved):
    assert pieces(load(sheet(SAVED[saved])))["Card"] == [
        ["name", "copies", "cost", "rare", "text"],
        ["Café", "3", "2", "no", "One, two\nthree"],
        ['The "Boss"', "1", "", "yes", "=1+1"],
    ]


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        (
            'Title\nname,rare,cost\n"a\nb",no,1\nc,no,1\nd,no,1.5',
            "row 5, column C",
            "whole numbers",
        ),
        ('name;rare;cost\na;no;1\nb;no;"1,000"\nc;no;2', "row 3, column C", "whole numbers"),
        ("name,cost,rare\na,1,no\n,2,no", "row 3, column A", "needs a name"),
        ("name,cost,rare,\na,1,no,note", "row 1, column D", "needs a heading"),
        ('name,cost,rare\na,1,no\n"b,2,no\nc,1,no', "row 3, column A", "never closed"),
        ("name,cost,rare\na,1,no\nb,2,no\n\nTOTAL:,3.0,", "row 5, column A", "adds up"),
        ("cost,name,rare\n4,a,no\n4,Subtotal,\n1,b,no", "row 3, column B", "adds up"),
        ("name,cost,rare\n", "game.rules:3", "no rows"),
        ("name,cost,rare\na\x1b[1m,1,no", "cards.csv:2:2", "control character"),
        ("card,cost\na,1", "game.rules:3", "heading `name`"),
        (b"PK\x03\x04\x14\x00", "game.rules:3", "Export it as CSV"),
    ],
)
def test_a_problem_names_its_row_and_column(sheet, data, place, words):
    (problem,) = problems_in(sheet(data))
    assert place in str(problem).split("\n")[0] and words in str(problem)


def test_a_card_may_be_called_total_and_a_fence_is_no_card(sheet):
    game = load(sheet("```csv\nname,cost,rare\na,1,no\nb,2,no\nTotal War,5,yes\n```\n"))
    assert [row[0] for row in pieces(game)["Card"][1:]] == ["a", "b", "Total War"]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("cards.xlsx", "Export it as CSV"),
        ("cards.numbers", "Export it as CSV"),
        ("notes.txt", "only from a `.csv` or `.tsv`"),
        ("../cards.csv", "must lie in this rule file's folder"),
        ("link.csv", "must lie in this rule file's folder"),
        ("{outside}", "must lie in this rule file's folder"),
        ("missing.csv", "There is no file"),
    ],
)
def test_only_sheets_in_or_below_the_folder_are_read(folder, file, words):
    (folder / "cards.csv").write_text(CLEAN, "utf-8")
    (inner := folder / "inner").mkdir()
    (inner / "link.csv").symlink_to(folder / "cards.csv")
    named = file.format(outside=folder / "cards.csv")
    (inner / "game.rules").write_text(GAME.replace("cards.csv", named))
    (problem,) = problems_in("inner/game.rules")
    assert words in str(problem) and problem.line == 3


def test_a_blank_is_blank_in_a_sheet_but_keeps_its_value_in_a_rule_file(folder, game):
    def tunnels(loaded):
        return next(row for row in pieces(loaded)["Location"] if row[0] == "Slimy Tunnels")[7:9]

    (folder / "mine.csv").write_text("name,gold circle,first\nslimy TUNNELS,,\n")
    assert tunnels(game('change Location from "mine.csv"')) == ["", ""]
    table = "change Location:\n| name | gold circle | first |\n| Slimy Tunnels | {0} | {0} |"
    assert tunnels(game(table.format(""))) == ["search", "4"]
    for word in ("nothing", "none", "-"):
        assert tunnels(game(table.format(word))) == ["", ""]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["dash", "realm", "hearts", "masquerade"])
def test_a_written_sheet_reads_back_to_the_same_game(folder, game, name):
    source = str(GAMES[name]) if name == "masquerade" else name
    base, lines = load(source), []
    for kind in (kind for kind in kinds_of(base) if kind.columns):
        assert rulelang(f"pieces {source} {kind.name} --csv {kind.name}.csv").exit_code == 0
        lines.append(reading_line(base, kind, f"{kind.name}.csv"))
    again = game("\n".join(lines), of=source)
    assert pieces(again) == pieces(base) and again.warnings == []
    one, other = base.start(5), again.start(5)
    for _ in range(20):
        assert [move.text for move in one.moves()] == [move.text for move in other.moves()]
        if not one.over:
            other.play(one.play(one.random_move(5)).text)


def test_text_stays_text_in_a_written_sheet_and_no_file_is_overwritten(folder, sheet):
    texts = ["=1+1", "+x", "-1 gold", "@home", "'=x", "'tis", "a\\nb"]
    rows = "".join(f"| c{n} | 1 | -3 | no | {text} |\n" for n, text in enumerate(texts))
    table = f":\n| name | copies | cost | rare | text |\n{rows}"
    before = pieces(load(sheet("", GAME.replace(' from "cards.csv"', table))))
    assert rulelang("pieces game.rules --csv cards.csv").exit_code == 1
    assert rulelang("pieces game.rules --csv new.csv").exit_code == 0
    with (folder / "new.csv").open(encoding="utf-8-sig", newline="") as file:
        written = list(csv.DictReader(file))
    assert not [row for row in written if row["text"][0] in "=+-@"] and written[0]["cost"] == "-3"
    assert pieces(load(sheet((folder / "new.csv").read_bytes()))) == before


def test_pieces_shows_the_values_as_they_finally_stand(variant):
    name = variant("change Path:\n| name | copies |\n| fork | 9 |", of="dash")
    assert "| fork       | 9 " in rulelang(f"pieces {name} path").output
    assert json.loads(rulelang(f"pieces {name} --json").output)["Path"][2]["copies"] == "9"
    assert "Did you mean Path?" in rulelang(f"pieces {name} Pth").output


def test_a_record_carries_its_sheets(folder, sheet):
    match = Match(load(sheet(CLEAN)), 1)
    match.play("choose Café")
    match.save("game.json")
    (folder / "cards.csv").unlink()
    assert Match.open("game.json").state.over


def test_serve_watches_a_sheet_also_while_it_is_missing(folder, sheet):
    watched = RuleFile("game.rules", load(sheet(CLEAN)))
    (folder / "game.rules").write_text(GAME.replace("cards.csv", "other.csv"))
    assert watched.refresh() and watched.problems
    (folder / "other.csv").write_text(CLEAN.replace("Café,3", "Café,12"), "utf-8")
    assert watched.refresh() and pieces(watched.game)["Card"][1][1] == "12"
