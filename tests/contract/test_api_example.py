import re
import runpy

from tests.profile import ROOT


def test_the_script_plays_its_hands_and_shows_a_refusal(capsys):
    runpy.run_path(str(ROOT / "examples" / "api.py"))
    winnings, refusal = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"In 50 hands, .* come to -?\d+\.", winnings)
    assert "`pass` or `bet`" in refusal
