"""`fmt` keeps the tree and the comments, and has nothing to do a second time."""

import random

from hypothesis import given
from hypothesis import strategies as st

from tests.profile import ROOT
from tests.properties.generating import generate
from tests.properties.mutating import mutated, untidied
from tests.properties.promises import formatting_is_faithful
from tests.properties.reducing import examples, holds

SHIPPED = sorted(
    p for top in ("games", "examples", "stdlib") for p in (ROOT / top).rglob("*.rules")
)
seeds = st.integers(0, 2**32)


@examples(10, 800)
@given(seeds)
def test_an_untidy_generated_game(seed):
    assert holds(formatting_is_faithful, untidied(random.Random(seed), generate(seed, 1).text))


@examples(20, 2000)
@given(st.sampled_from(SHIPPED), seeds)
def test_a_spoilt_shipped_file(path, seed):
    chance = random.Random(seed)
    text = mutated(chance, path.read_text("utf-8"))
    holds(formatting_is_faithful, untidied(chance, text) if seed % 2 else text)
