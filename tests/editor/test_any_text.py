"""Whatever is asked, wherever in a spoilt file, there is an answer that lies in the text."""

import random
import re

import pytest

from rulelang.editor import KINDS, Document, edited
from tests.profile import ROOT, size
from tests.properties.mutating import mutated

FILES = sorted(
    path
    for folder in ("games", "stdlib", "examples", "tests/language", "tests/errors/mistakes")
    for path in (ROOT / folder).rglob("*.rules")
    if path.stat().st_size < size(2_500, 100_000)
)
ODD = [*'"{}|#(.:\t\r\v\0\ufeff\u200b\u2028\u0301\ud800', "🐉", "\r\n", "\n    ", " in ", "9" * 30]


def spoilt(chance, text):
    text = mutated(chance, text) if chance.random() < 0.7 else text
    for _ in range(chance.choice((0, 0, 1, 3))):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(ODD) + text[at:]
    at = chance.randrange(len(text) + 1)
    half_written = text[:at] + "\n" + text[at:].partition("\n")[2]
    return chance.choice((text, text, half_written, text[:at], text.replace("\n", "\r\n")))


def assert_inside(document, place):
    text = document.text_of(place.file)
    if text is None:
        assert place.file != document.name
        return
    lines = re.split("\r\n|\r|\n", text)
    assert (1, 1) <= place[1:3] <= place[3:5]
    assert place.end_column <= len(lines[place.end_line - 1]) + 1


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(size(4, 100)))
def test_any_question_anywhere(seed, tmp_path):
    chance = random.Random(seed)
    for path in chance.sample(FILES, size(12, 30)):
        name, whole = str(tmp_path / path.name), path.read_text("utf-8", "replace")
        text = spoilt(chance, whole or " ")
        earlier = Document(name, whole)
        earlier.outline() if chance.random() < 0.5 else earlier.colours()
        document, lines = Document(name, text, earlier=earlier), re.split("\r\n|\r|\n", text)
        for _ in range(10):
            line = chance.randrange(len(lines))
            at = line + chance.choice((1,) * 20 + (0, 9)), chance.randrange(len(lines[line]) + 3)
            places = [document.completions(*at).place, document.definition(*at)]
            places += [hover.place for hover in [document.hover(*at)] if hover]
            for place in filter(None, [*places, *document.references(*at)]):
                assert_inside(document, place)
            renamed = document.rename(*at, chance.choice(("fresh", "player", "if", "a b", "")))
            for edit in () if isinstance(renamed, str) else renamed:
                assert_inside(document, edit.place)
        for problem in document.problems():
            assert document.place(problem).file == name
            assert_inside(document, document.place(problem))
            for fix in document.fixes(problem):
                assert edited(text, fix.edits) != text
        for entry in document.outline():
            assert_inside(document, entry.place)
        end = (0, 0)
        for line, column, length, kind in document.colours():
            assert kind in KINDS and end <= (line, column)
            end = line, column + length
            assert end[1] <= len(lines[line - 1]) + 1
        assert (laid := document.formatted()) is None or Document(name, laid).formatted() == laid
