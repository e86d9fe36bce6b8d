"""Whatever a file holds, it loads or is refused at a place; and what loads can be played."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelang import RulesError, load
from rulelang.link.files import locate
from rulelang.play.game import Recipe
from rulelang.play.scenarios import trials
from tests.profile import ROOT
from tests.properties.generating import LIMITS, generate, load_text
from tests.properties.mutating import mutated
from tests.properties.promises import assert_located, loads_or_is_refused
from tests.properties.reducing import examples, holds

SHIPPED = sorted(path for top in ("games", "examples") for path in (ROOT / top).rglob("*.rules"))
GAMES = [p for p in SHIPPED if re.search("^(game|variant) ", p.read_text("utf-8"), re.MULTILINE)]
SCENARIOS = [path for path in SHIPPED if path.parent.name == "scenarios"]
chances = st.integers(0, 2**32).map(random.Random)

_GRAMMAR = (ROOT / "rulelang/syntax/grammar.lark").read_text("utf-8")
_WORDS = [*sorted(set(_GRAMMAR.split('"')[1::2])), "a", "B", "1", '"x"', "\n", "\n    ", "|", "#"]
_HEADINGS = ("", 'game "A"\nplayers 2\n', 'game "A"\nplayers 2\nturn:\n    ')
word_salad = st.builds(
    lambda heading, words, encoding: (heading + " ".join(words)).encode(encoding, "replace"),
    st.sampled_from(_HEADINGS),
    st.lists(st.sampled_from(_WORDS) | st.text(max_size=3), max_size=30),
    st.sampled_from(("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("bytes") / "any.rules"


@examples(100, 10_000)
@given(data=st.binary(max_size=200) | word_salad)
def test_any_bytes(path, data):
    path.write_bytes(data)
    loads_or_is_refused(lambda: load(path, limits=LIMITS), 1)


@examples(20, 2500)
@given(st.sampled_from(GAMES), chances)
def test_a_spoilt_game(path, chance):
    def check(text):
        loads_or_is_refused(lambda: load(path, text=text, limits=LIMITS), 1)

    holds(check, mutated(chance, path.read_text("utf-8")))


@examples(4, 600)
@given(st.sampled_from(GAMES), chances)
def test_a_spoilt_library_or_base(path, chance):
    texts = dict(load(path).recipe.texts)
    name = chance.choice(sorted(texts))
    recipe = Recipe(locate(path), texts | {name: mutated(chance, texts[name])}, None, {}, LIMITS)
    loads_or_is_refused(recipe.load, 1)


@examples(4, 400)
@given(st.sampled_from(SCENARIOS), chances)
def test_spoilt_scenarios(path, chance):
    def check(text):
        try:
            problems = [trial.run() for trial in trials(str(path), LIMITS, text=text)]
        except RulesError as error:
            problems = error.problems
        if any(problems):
            assert_located(RulesError(filter(None, problems)))

    holds(check, mutated(chance, path.read_text("utf-8")))


@examples(10, 3000)
@given(st.integers(0, 2**32))
def test_a_game_with_values_of_the_wrong_type(seed):
    text = generate(seed, 1, wildness=0.03).text
    holds(lambda text: loads_or_is_refused(lambda: load_text(text), seed), text)
