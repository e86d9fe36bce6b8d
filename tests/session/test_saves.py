"""No move is lost from a record, whoever else has it open and however long it grows."""

import json
import os
from contextlib import closing
from pathlib import Path

import pytest

from rulelang import Limits, Match, RecordError, cache
from rulelang.play import records
from rulelang.play.records import Record
from rulelang.session.saver import Saver
from rulelang.session.session import Session
from tests.session.games import COUNTING, moves_of, play, written


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.chdir(tmp_path / "mine")
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def session():
    match = Match(written(COUNTING), 1)
    with closing(Saver()) as saver:
        saver.keep_at("kept.json", match.record())
        yield Session(match, saver)


def saved(path="kept.json"):
    return moves_of(Record.read(path))


def test_every_move_and_every_undo_is_saved(session):
    play(session, "one", "two")
    assert saved() == ["one", "two"]
    session.undo(session.undo_point(session.host))
    assert (saved(), session.trouble) == (["one"], None)


def test_a_record_in_use_is_refused_by_any_of_its_names(session):
    os.symlink("kept.json", "alias.json")
    other = Match.open("kept.json")
    other.play("two")
    for attempt in (Saver().take, other.save, other.record().write):
        for name in ("kept.json", os.path.abspath("alias.json")):
            with pytest.raises(RecordError, match="is in use"):
                attempt(name)
    session.saver.close()
    other.save("kept.json")
    assert saved() == ["two"]


def test_no_lock_is_left_lying_about(session):
    assert os.listdir() == ["kept.json"]
    session.saver.close()
    assert os.listdir(cache.folder() / "locks") == []


def test_a_game_is_saved_even_where_no_lock_can_be_made(tmp_path, monkeypatch):
    (tmp_path / "plain").write_text("")
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path / "plain" / "cache"))
    Match(written(COUNTING), 1).save("kept.json")
    assert saved() == []


@pytest.mark.parametrize("before", [1, 150])
def test_a_record_that_was_changed_is_left_and_the_game_is_kept_elsewhere(session, before):
    play(session, *["one"] * before)
    other = Match(written(COUNTING), 1)
    other.play("two")
    Path("kept.json").write_text(other.record().to_json())
    play(session, "one", "one")
    assert (saved(), saved("game.json")) == (["two"], ["one"] * (before + 2))
    assert session.trouble == (
        "kept.json has been changed by something else. The game is now kept in game.json."
    )


@pytest.mark.parametrize("accident", [os.remove, os.utime])
def test_a_record_that_was_only_deleted_or_touched_is_written_again(session, accident):
    play(session, *["one"] * 150)
    accident("kept.json")
    play(session, "two")
    assert (saved(), session.trouble) == (["one"] * 150 + ["two"], None)


def test_of_two_matches_from_one_record_the_idle_one_loses_no_moves():
    Match(written(COUNTING), 1).save("kept.json")
    idle, busy = Match.open("kept.json"), Match.open("kept.json")
    busy.play("one")
    busy.save("kept.json")
    with pytest.raises(RecordError, match="changed by something else"):
        idle.save("kept.json")
    assert saved() == ["one"]
    again = Match.open("kept.json")
    again.undo(0)
    again.save("kept.json")
    assert saved() == []


def test_play_goes_on_while_nothing_can_be_saved(session, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(records, "write_whole", full)
        play(session, "one")
    assert session.trouble.startswith("This game is not being saved.") and saved() == []
    play(session, "two")
    assert (saved(), session.trouble) == (["one", "two"], None)


def test_a_long_record_is_whole_after_every_move_and_seldom_written_whole(session, monkeypatch):
    play(session, *["one"] * 101)
    whole, write = [], records.write_whole
    monkeypatch.setattr(records, "write_whole", lambda *call: whole.append(write(*call)))
    for number in range(400):
        play(session, "two" if number % 10 else "throw")
        assert Record.read("kept.json") == session.match.record()
    assert 0 < len(whole) < 10
    session.match.undo(499)
    play(session, "one", "one")
    assert Record.read("kept.json") == session.match.record()
    session.saver.keep(session.match.record(), last=True)
    assert Path("kept.json").read_text() == session.match.record().to_json()


def test_a_name_that_no_file_can_have_is_refused(session):
    with pytest.raises(RecordError, match="cannot be the name of a file"):
        session.saver.keep_at("a\0b", session.match.record())


def test_a_record_that_would_be_too_large_to_open_is_not_written(monkeypatch):
    monkeypatch.setattr(records, "_LARGEST_FILE", 100)
    with pytest.raises(RecordError, match="too long for a record"):
        Match(written(COUNTING), 1).save("kept.json")
    assert os.listdir() == []


def test_raised_limits_are_named_and_open_only_as_far_as_they_are_allowed():
    limits = Limits(turns=20_000, steps=50_000_000, messages=0)
    Match(written(COUNTING, limits=limits), 1).save("kept.json")
    with pytest.raises(RecordError, match="limits: `steps` to 50,000,000 and `turns` to 20,000"):
        Match.open("kept.json")
    with pytest.raises(RecordError, match=r"limits: `steps` to 50,000,000\."):
        Match.open("kept.json", limits=Limits(turns=30_000))
    assert Match.open("kept.json", limits=limits).game.recipe.limits == limits


@pytest.mark.parametrize("limits", [{"turns": -1}, {"luck": 1}, {"turns": 10**30}])
def test_limits_that_make_no_sense_are_damage(limits):
    data = json.loads(Match(written(COUNTING), 1).record().to_json())
    with pytest.raises(RecordError, match="`limits` is missing or wrong"):
        Record.from_json(json.dumps(data | {"limits": limits}))


def test_a_match_cannot_have_seats_that_its_record_could_not():
    with pytest.raises(ValueError, match="each seat: 1, not 2"):
        Match(written(COUNTING), 1, ["human", "human"])
