"""Whatever becomes of a command's output, it ends plainly and its files are written."""

import os
import subprocess
import sys

import pytest

from rulelang.play.records import Record
from tests.profile import ROOT, size
from tests.studies.samples import TOSS

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
QUICK = ["--games", "30", "--engine", "interpreter"]
STUDY = [*QUICK, "--seats", "random", "--jobs", "1", "--report", "p.html", "--csv", "p.csv"]
OUTCOMES = {
    "": (0, ""),
    ">/dev/full": (1, "Error: The output cannot be written: No space left on device.\n"),
    ">&-": (1, "Error: The output cannot be written: it is closed.\n"),
    ">/dev/full 2>&1": (1, ""),
    ">&- 2>&-": (1, ""),
}


@pytest.fixture
def call(tmp_path):
    def call(redirection, *words):
        """Unless it is redirected, the output goes to a pipe that nobody reads any more."""
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            done = subprocess.run(
                ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", "rulelang", *words],
                stdin=subprocess.DEVNULL,
                stdout=pipe,
                stderr=subprocess.PIPE,
                text=True,
                cwd=tmp_path,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
            )
        return done.returncode, done.stderr

    (tmp_path / "toss.rules").write_text(TOSS)
    return call


@pytest.mark.sampled
@pytest.mark.parametrize("redirection", OUTCOMES)
@pytest.mark.parametrize("words", ["run toss --seats random", *size([], ["--help", "check pig"])])
def test_lost_output_is_one_line_at_most(call, words, redirection):
    assert call(redirection, *words.split()) == OUTCOMES[redirection]


def test_a_failure_keeps_its_own_status(call):
    assert call(">/dev/full 2>&1", "check", "pig", "--players", "99") == (2, "")
    assert call("2>&1", "check", "missing.rules") == (1, "")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("redirection", "words", "status", "rows"),
    [("", "simulate toss", 0, 31), (">&- 2>&-", "compare toss toss --json", 1, 61)],
)
def test_a_study_still_writes_its_files(call, tmp_path, redirection, words, status, rows):
    assert call(redirection, *words.split(), *STUDY)[0] == status
    assert (tmp_path / "p.html").read_text("utf-8").rstrip().endswith("</html>")
    assert len((tmp_path / "p.csv").read_text().splitlines()) == rows


def test_fuzz_still_saves_its_record(call, tmp_path):
    assert call("2>&1", "fuzz", "toss", "--set", "brittle=yes", "--no-extremes", *QUICK) == (1, "")
    assert Record.read(tmp_path / "toss-fault.json").recipe.options["brittle"] is True
