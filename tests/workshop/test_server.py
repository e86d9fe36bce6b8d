"""What the workshop may write, for whom, and what it does with a draft."""

import os

import pytest
from click.testing import CliRunner

from rulelang.browser.table import Refused
from rulelang.cli import main
from rulelang.limits import Limits
from rulelang.play.game import load
from rulelang.workshop import app
from tests.workshop.serving import BISCUITS, OURS, until

ROUTES = [name for name in vars(app._Api) if not name.startswith("_")]
LOOP = OURS + "before setup:\n    repeat:\n        add 0 to player.joy\n"


def versions(served):
    return [served.ask("version", name=each["name"])["text"] for each in served.ask("versions")]


def test_no_key_of_the_table_opens_the_workshop(edit, folder):
    served = edit()
    served.ask("play", from_here=False)
    host = served.at_table("start", seats=["human", "link"], options={}).json()["host"]
    keys = [host["links"]["2"], served.ask("state")["table"]["key"], "none"]
    assert served.at_table("table", keys[0]).status_code == 200
    body = {"text": "spoilt", "version": served.ask("state")["version"]}
    assert {served.post(route, key, **body).status_code for route in ROUTES for key in keys} == {
        403
    }
    assert (folder / "ours.rules").read_text() == OURS


def test_the_right_key_from_another_computer_opens_nothing(edit):
    workshop = edit().workshop
    call = type("Call", (), {"key": workshop.key, "client": "192.0.2.1"})
    with pytest.raises(Refused, match="own computer"):
        app._for_the_host(workshop, print)(call)


@pytest.mark.parametrize(
    "name", ["../outside", "sub/inside", "..", "a\\b", "c:evil", "nul", "dash"]
)
def test_a_new_file_is_made_only_in_the_folder(edit, folder, name):
    before = set(folder.parent.rglob("*"))
    served = edit(None)
    assert served.post("new", name=name, base="dash").status_code in (409, 422)
    assert set(folder.parent.rglob("*")) == before


def test_no_other_file_is_opened_read_or_overwritten(edit, folder):
    (secret := folder.parent / "secret.rules").write_text(BISCUITS)
    os.symlink(secret, folder / "link.rules")
    served = edit(None)
    assert served.post("new", name="ours", base="dash").status_code == 409
    for name in ("../secret.rules", str(secret), "link.rules"):
        assert served.post("open", name=name).status_code == 404
    served.ask("open", name="ours.rules")
    assert served.post("source", text=OURS, file=str(secret)).status_code == 404
    assert served.post("version", name="../../../secret").status_code == 404
    version = served.ask("state")["version"]
    os.replace(folder / "link.rules", folder / "ours.rules")
    assert served.post("save", text="spoilt", version=version).status_code == 409
    assert secret.read_text() == BISCUITS


def test_an_edit_made_elsewhere_is_never_overwritten(edit, folder):
    served = edit()
    version = served.ask("state")["version"]
    (folder / "ours.rules").write_text(theirs := OURS + "set batch = 2\n")
    assert served.post("save", text=OURS + "# Mine.\n", version=version).status_code == 412
    assert (
        (folder / "ours.rules").read_text()
        == served.ask("state", version=version)["text"]
        == theirs
    )
    assert versions(served) == [OURS + "# Mine.\n"]


def test_an_earlier_version_says_whether_it_works(edit, folder):
    served = edit()
    for text in (OURS, OURS + "set bach = 7\n"):
        served.ask("keep", text=text)
    kept = [served.ask("version", name=each["name"]) for each in served.ask("versions")]
    assert {("bach" in each["text"], each["works"]) for each in kept} == {
        (False, True),
        (True, False),
    }


def test_earlier_versions_are_kept_but_not_for_every_key(edit, folder):
    served = edit()
    for text in (OURS + "#", OURS + "# A", OURS + "# A long note" * 9, OURS):
        served.save(text)
    assert sorted(versions(served)) == [OURS, OURS + "# A long note" * 9]
    assert sorted(path.name for path in folder.iterdir()) == ["biscuits.rules", "ours.rules"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_keeps_its_line_ends(edit, folder, encoding):
    (folder / "ours.rules").write_bytes((OURS + "# Crème\n").replace("\n", "\r\n").encode(encoding))
    served = edit()
    text = served.ask("state")["text"]
    assert text == OURS + "# Crème\n"
    served.save(text + "set batch = 2\n")
    assert (folder / "ours.rules").read_bytes().endswith("# Crème\r\nset batch = 2\r\n".encode())


def test_a_draft_goes_on_from_as_far_as_the_moves_fit(edit):
    served = edit()
    served.people_play()
    served.move("nibble plain", "wait", "nibble plain", "wait")
    served.save(OURS + "after nibble:\n    add 10 to player.joy\n")
    assert not served.ask("state")["table"]["is_latest"]
    assert "The same 4 moves" in served.ask("play", from_here=True)["news"]
    assert served.workshop.table.session.match.state.scores == [22, 0]
    served.save(OURS + "replace define most_held = 1\n")
    assert "after 2 of its 4 moves" in served.ask("play", from_here=True)["news"]


def test_a_draft_that_loops_leaves_the_game_on_the_table(edit, monkeypatch):
    served = edit()
    served.people_play()
    served.save(LOOP)
    monkeypatch.setattr(
        "rulelang.workshop.workshop.load", lambda n: load(n, limits=Limits(steps=9999))
    )
    refusal = served.post("play", from_here=False)
    assert refusal.status_code == 422 and "ours.rules:" in refusal.json()["error"]
    served.move("nibble plain")


def test_the_story_and_a_refusal_lead_to_their_rules_as_they_now_stand(edit, folder):
    served = edit()
    served.save(
        text := OURS
        + 'before nibble("ginger"):\n    require mild: no\nafter wait:\n    add 1 to player.joy\n'
    )
    served.people_play()
    served.move("nibble plain", "wait", "wait")

    def behind(**what):
        found = served.ask("behind", text=f"\n\n{text}", **what)
        lines = (f"\n\n{text}" if found["file"].endswith("ours.rules") else BISCUITS).split("\n")
        return lines[found["line"] - 1].strip()

    gain = next(line["text"] for line in served.at_table("story").json() if line["kind"] == "gain")
    assert behind(line=gain, later=0) == "add 1 to player.joy"
    assert behind(line=gain, later=1) == "add biscuit.taste to player.joy"
    assert behind(line="Seat 2 waits politely.", later=0).startswith("say")
    assert behind(starts=["nibble ginger"]) == "require mild: no"


def test_testing_finds_a_failed_scenario_and_a_fault_at_an_extreme(edit):
    served = edit()
    served.save(
        OURS + 'scenario "Joyless":\n    seat(1) plays "wait"\n    expect seat(1).joy is 1\n'
    )
    served.ask("test")
    result = served.result("test")["result"]
    assert [each["problem"]["line"] for each in result["scenarios"]] == [6]
    assert [fault["options"] for fault in result["faults"]] == [{"batch": 20}]


def test_a_job_can_be_stopped_and_holds_up_no_game(edit):
    served = edit()
    served.people_play()
    served.ask("compare", bot="search:1000000", seconds=3600)
    assert served.post("compare", bot="greedy", seconds=1).status_code == 409
    served.move("nibble plain")
    served.ask("stop", job="compare")
    assert served.result("compare")["result"]["stopped"]


def test_a_broken_draft_still_has_the_game_that_was_left(edit, folder):
    served = edit()
    served.people_play()
    served.move("nibble plain")
    served.save(OURS + "set batch = lots\n")
    served.workshop.close()
    again = edit()
    assert not until(lambda: again.ask("state")["table"])["is_latest"]
    again.move("wait")


@pytest.mark.parametrize(
    ("file", "complaint"), [("notes.txt", "end in .rules"), ("no/such.rules", "no folder")]
)
def test_the_command_refuses_what_it_cannot_open(folder, file, complaint):
    (folder / "notes.txt").write_text("Milk")
    done = CliRunner().invoke(main, ["edit", file, "--keep", str(folder.parent / "kept")])
    assert (done.exit_code, complaint in done.stderr) == (2, True)
