"""`simulate` and `compare`, as a person or a script calls them."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser
from pathlib import Path

import pytest

from rulelang.studies.rows import cell
from tests.studies.samples import TOSS, command, json_of, results

QUICKLY = ("--seats", "random", "--seed", 3, "--jobs", 1)


def rows_of(name):
    with open(name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_json_has_the_promised_fields(toss):
    data = json_of("simulate", toss, "--games", 50, *QUICKLY)
    assert (data["games"], data["engine"], data["endings"]) == (50, "native", {"thrown": 50})
    assert (sum(data["wins"]), data["turns"]["mean"], data["moves"]["mean"]) == (50, 2, 2)
    assert data["load_seconds"] > 0 < data["play_seconds"]


def test_the_output_names_the_bots(toss):
    done = command("simulate", toss, "--games", 20, "--jobs", 1)
    assert "the greedy bot in every seat" in done.stdout
    assert (done.exit_code, "\x1b" in done.stdout) == (0, False)


def test_jobs_change_neither_figures_nor_rows(toss):
    words = ("simulate", toss, "--games", 3000, "--seats", "random", "--seed", 3)
    one, three = (json_of(*words, "--jobs", n, "--csv", f"{n}.csv") for n in (1, 3))
    assert results(one) == results(three)
    assert Path("1.csv").read_text() == Path("3.csv").read_text()
    assert sum(int(row["won_1"]) for row in rows_of("1.csv")) == one["wins"][0]


def test_a_row_replays_with_run(toss):
    command(
        "simulate",
        "tictactoe",
        "--jobs",
        1,
        "--games",
        3,
        "--seats",
        "greedy,random",
        "--csv",
        "rows.csv",
    )
    row = rows_of("rows.csv")[-1]
    game = json_of("run", "tictactoe", "--seed", row["seed"], "--seats", row["seats"])
    assert (game["turns"], game["ending"]) == (int(row["turns"]), row["ending"])
    assert game["winners"] == [seat for seat in (1, 2) if row[f"won_{seat}"] == "1"]


def test_a_sweep_is_set_against_the_game_as_it_is(toss):
    data = json_of("simulate", toss, "--sweep", "odds=0..6:3", "--games", 40, *QUICKLY)
    assert [study["label"] for study in data["studies"]] == ["odds=0", "odds=3", "odds=6"]
    assert data["baseline"] == 1
    assert "rises from 0% at odds=0 to 100% at odds=6" in data["findings"][0]["headline"]


def test_compare_says_what_is_real(toss):
    Path("tilted.rules").write_text('variant "Tilted" of "toss.rules"\nset odds = 6\n')
    done = command("compare", toss, "tilted.rules", "--games", 100, *QUICKLY)
    assert "In Tilted, seat 1 wins more often: 100% against" in done.stdout
    assert "The difference is real" in done.stdout


@pytest.mark.parametrize("seats", ["random", "greedy"])
def test_a_fault_is_reported_with_its_record_and_the_study_goes_on(toss, seats):
    words = ("simulate", toss, "--set", "brittle=yes", "--games", 60, *QUICKLY, "--seats", seats)
    done = command(*words, "--json")
    data = json.loads(done.stdout)
    [fault] = data["fault_reports"]
    assert done.exit_code == 1
    assert 0 < data["faults"] == fault["games"] == 60 - data["endings"]["thrown"] < 30
    place = f"toss.rules:{fault['line']}:"
    assert place in command("replay", fault["record"]).stderr
    shown = next(
        line
        for line in command(*words).stdout.split("\n")
        if str(fault["seed"]) in line and "run" in line
    )
    assert place in command(*shlex.split(shown)[1:]).stderr


def test_a_game_that_always_faults_is_still_reported(toss):
    Path(toss).write_text(
        TOSS + "\nsetup:\n    add 1 / first(players).points rounded down to player.points\n"
    )
    done = command("simulate", toss, "--games", 5, *QUICKLY, "--engine", "interpreter")
    assert (done.exit_code, "5 games ran into a fault" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--seats human", "only bots"),
        ("--seats random,random,random", "--seats"),
        ("--games 0", "--games"),
        ("--sweep odds=5..7", "from 0 to 6"),
        ("--sweep ods=1..2", "Did you mean `odds`"),
        ("--sweep players=2..3", "for 2 players"),
        ("--report toss.rules", "holds something else"),
        ("--csv toss.rules", "holds something else"),
        ("--report missing/page.html", "folder"),
        ("--jobs 2 --cluster 127.0.0.1:1", "not both"),
    ],
)
def test_a_wrong_call_is_refused_before_any_play(toss, words, complaint):
    done = command("simulate", toss, *words.split())
    assert (done.exit_code, done.stdout) == (2, "")
    assert complaint in done.stderr
    assert Path(toss).read_text() == TOSS


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_text_from_the_rules_stays_text(toss):
    title = "=<script>[bold]$x^$</script>"
    Path("odd.rules").write_text(f'variant "{title}" of "toss.rules"\nset odds = 6\n')
    files = ("--report", "page.html", "--csv", "rows.csv")
    done = command("compare", toss, "odd.rules", "--games", 30, *QUICKLY, *files)
    page = Page(Path("page.html").read_text("utf-8"))
    assert title in done.stdout
    assert title in page.text
    assert "svg" in page.tags and not {"script", "link", "img"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)
    assert rows_of("rows.csv")[1]["game"] == f"'{title}"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@sum", " =1"])
def test_no_cell_is_a_formula(text):
    assert cell(text) == f"'{text}"


@pytest.mark.sampled
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
@pytest.mark.parametrize("signals", [1, 2])
def test_ctrl_c_reports_the_games_finished(toss, signals):
    words = ["simulate", toss, "--seats", "random", "--seed", "3", "--jobs", "2"]
    process = subprocess.Popen(
        [sys.executable, "-m", "rulelang", *words, "--games", str(10**12), "--json", "--csv=r.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        while process.poll() is None and not (Path("r.csv").exists() and rows_of("r.csv")):
            time.sleep(0.02)
        for _ in range(signals):
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.001)
        output, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    data = json.loads(output)
    assert (process.returncode, data["interrupted"], "Traceback" in errors) == (130, True, False)
    assert 0 < data["games"] == len(rows_of("r.csv"))
    assert data["wins"] == json_of(*words, "--games", data["games"])["wins"]
