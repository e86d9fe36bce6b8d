"""Text is read as it was written, and a guess is told and never written back."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rulelang
from rulelang.cli import main
from rulelang.syntax.text import decode
from rulelang.tools.diagnosis import problems_in
from tests.profile import size

GAME = 'game "A"\nplayers 2\nturn:\n    stop\nending over when yes: tie\n'
SYMBOLS = st.text("🐉🎲♠⚔️═║╔╝░█éßяカ得“’€#+*~ \n")
TEXTS = st.lists(st.text() | SYMBOLS | st.just(GAME * 60)).map("".join)
GUESSED = {
    "cp1251": f"{GAME}# слива\n".encode("cp1251"),
    "one-stray-byte": f"{GAME}# crème\n".encode() + b"# caf\xe9\n",
    "cp1252": f"{GAME}# crème\n".encode("cp1252"),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


@settings(max_examples=size(300, 5000))
@given(TEXTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
@example("", "utf-8")
@example("", "utf-8-sig")
@example("++", "utf-8")
@example("é", "utf-8")
@example("+/v8 # coding: cp1252 é", "utf-8")
def test_unicode_is_read_exactly_whatever_it_says(text, encoding):
    text = f"#{text}" if text.startswith(("\ufeff", "\0")) else text
    assert decode("a.rules", text.encode(encoding)) == (text, None)


@given(st.text("éèàüß“”’€£½ abc\n"))
def test_windows_1252_is_read_exactly_and_is_a_guess(text):
    text = f"# café {text}"
    found, guess = decode("a.rules", text.encode("cp1252"))
    assert (found, guess.code, guess.line, guess.column) == (text, "guessed-encoding", 1, 6)


@pytest.mark.parametrize("flags", [[], ["--check"]])
@pytest.mark.parametrize("how", GUESSED)
def test_fmt_leaves_a_guess_alone_and_names_it(how, flags):
    Path("a.rules").write_bytes(GUESSED[how])
    done = call("fmt", *flags, "a.rules")
    assert (done.exit_code, Path("a.rules").read_bytes()) == (1, GUESSED[how])
    assert "read as Windows-1252" in done.stderr and "left as it is" in done.stderr


def test_fmt_saves_marked_utf_16_as_utf_8():
    Path("a.rules").write_bytes(f"{GAME}# слива\n".encode("utf-16"))
    assert call("fmt", "a.rules").exit_code == 0
    assert Path("a.rules").read_bytes() == f"{GAME}# слива\n".encode()


@pytest.mark.parametrize("how", GUESSED)
def test_check_warns_of_a_guess(how):
    Path("a.rules").write_bytes(GUESSED[how])
    done = call("check", "a.rules")
    assert (done.exit_code, done.stdout) == (0, "a.rules: no problems, 1 warning.\n")
    assert done.stderr.startswith("a.rules:6:") and "read as Windows-1252" in done.stderr


@pytest.mark.parametrize("mistake", ["", "setup:\n    shuffle dek\n"])
def test_a_guess_is_told_for_every_file_that_is_reached(mistake):
    Path("base.rules").write_bytes(GUESSED["cp1252"])
    Path("mine.rules").write_bytes(b"library mine\n# \xe9\n")
    Path("v.rules").write_text(f'variant "V" of "base"\nuse "mine"\n{mistake}')
    report = json.loads(call("check", "v.rules", "--json").stdout)
    assert report["ok"] == (not mistake)
    assert [(w["file"], w["line"], w["code"]) for w in report["warnings"]] == [
        ("base.rules", 6, "guessed-encoding"),
        ("mine.rules", 2, "guessed-encoding"),
    ]
    assert [problem.code for problem in problems_in("mine.rules")] == ["guessed-encoding"]
    assert [warning.code for warning in rulelang.load("base.rules").warnings] == [
        "guessed-encoding"
    ]


def test_unsaved_text_stands_in_for_a_file():
    Path("a.rules").write_bytes(GUESSED["cp1252"])
    texts = {"a.rules": GAME.replace("stop", "shuffle dek"), "v.rules": 'variant "V" of "a"\n'}
    found = problems_in("v.rules", texts=texts)
    assert [(p.file, p.line, p.code) for p in found] == [("a.rules", 4, "unknown-name")]
