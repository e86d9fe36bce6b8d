import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulelang.cli import main
from rulelang.tools.diagnosis import problems_in
from rulelang.tools.leaks import leaks_in
from tests.contract import games

DEALT = """game "Badges"
players 3
piece Badge:
    | name  | copies |
    | Miner | 1      |
    | Mole  | 2      |
zone pile: face down
zone badge for each player: seen by owner
zone pocket for each player: seen by owner
piece Pebble: 3 copies
track points for each player: 0
define moles = p in players where p.badge has "Mole"
ending over when yes: highest points wins
setup:
    move all Badge from supply to pile
    shuffle pile
    deal 1 from pile to each player.badge
"""
A_CHOICE = "turn:\n    player chooses n in 1 to 2\n"
MEETING = "    for each p in moles:\n        show p.badge to moles\n"
LEAKS = {
    "a show": MEETING + A_CHOICE,
    "a question": "turn:\n    for each p in moles:\n        p chooses n in 1 to 2\n",
    "a count": "    move all Pebble from supply to pile\n"
    "    for each p in moles:\n        move 1 from pile to p.pocket\n" + A_CHOICE,
}
HONEST = {
    "a secret meeting": "    secretly:\n        for each p in moles:\n"
    "            show p.badge to moles\n" + A_CHOICE,
    "a right guess": "turn:\n    player chooses p in players\n"
    '    if p.badge has "Mole":\n        add 1 to player.points\n',
    "an announcement": 'turn:\n    for each p in moles:\n        say "{p} is a mole."\n'
    "        p chooses n in 1 to 2\n",
}


def codes(text):
    found = problems_in("badges.rules", texts={"badges.rules": text})
    return [problem.code for problem in found if problem.code != "unused"]


def fuzzed(text, folder):
    Path(folder, "badges.rules").write_text(text)
    call = ["fuzz", str(folder / "badges.rules"), "--games", "5", "--engine", "interpreter"]
    result = CliRunner().invoke(main, [*call, "--json", "--save", str(folder / "found.json")])
    return result.exit_code, json.loads(result.stdout)["found"]


@pytest.mark.parametrize("kind", LEAKS)
def test_a_leak_is_reported_by_check_and_by_fuzz(kind, tmp_path):
    assert codes(DEALT + LEAKS[kind]) == ["leak"]
    status, found = fuzzed(DEALT + LEAKS[kind], tmp_path)
    assert status == 1 and len(found) == 1 and '"leak"' in json.dumps(found)


@pytest.mark.parametrize("kind", HONEST)
def test_an_honest_consequence_is_no_leak(kind, tmp_path):
    assert codes(DEALT + HONEST[kind]) == []
    assert fuzzed(DEALT + HONEST[kind], tmp_path) == (0, [])


@pytest.mark.sampled
@pytest.mark.parametrize("name", games.GAMES | games.VARIANTS)
def test_nothing_that_is_shipped_leaks(name):
    assert leaks_in(games.load(name), range(1, 4), 150) == []


def test_check_warns_of_a_secret_that_bots_cannot_work_out():
    text = """game "Safe"
players 2
track code: 0, hidden
setup:
    for each n in 1 to 6:
        set code to 30 * code + random(0 to 29)
turn:
    say "The dial shows {code mod 1000003}."
    player chooses n in 1 to 2
ending over when turn_number is 2: tie
"""
    assert codes(text) == ["bots-know-less"]
