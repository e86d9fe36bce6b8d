"""Well-typed games, made of every form in the language, keep the engine's promises."""

from collections import Counter
from functools import partial
from typing import get_args
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelang import RulesError
from rulelang.check.builtins import BUILTINS
from rulelang.lower import dispatch
from rulelang.model import terms
from rulelang.model.statements import Statement
from tests.profile import LONG, size
from tests.properties import promises
from tests.properties.generating import (
    TURNS,
    generate,
    idle_foresight,
    load_text,
    lookouts,
    surveys,
    tour,
)
from tests.properties.reducing import examples, holds

seeds = st.integers(0, 2**32)
sizes = st.integers(1, size(2, 3))
_NEVER_LOWERED_IN_A_GAME = {terms.Knows, terms.OwnedBy, terms.Subsets}


@examples(6, 500)
@given(seeds, sizes)
def test_the_contract_holds(seed, length):
    holds(partial(promises.keeps_the_contract, seed=seed), generate(seed, length).text)


@examples(2, 250)
@given(seeds, st.integers(1, size(1, 3)))
def test_both_engines_give_the_same_moves_faults_and_bytes(seed, length):
    holds(partial(promises.engines_agree, seed=seed), generate(seed, length).text)


@examples(1, 100)
@given(seeds, st.sampled_from(["hint(p): turns_taken\n", ""]))
def test_search_plays_any_game_fairly(seed, hint):
    holds(partial(promises.bots_play_fair, seed=seed), generate(seed, 1).text + hint)


@examples(5, 500)
@given(seeds)
def test_whole_sets_of_squares_give_the_answers_of_single_squares(seed):
    holds(partial(promises.shortcuts_change_nothing, seed=seed), surveys(seed))


@examples(3, 500)
@given(seeds, sizes)
def test_shortcuts_change_nothing(seed, length):
    holds(partial(promises.shortcuts_change_nothing, seed=seed), generate(seed, length).text)


@examples(3, 400)
@given(seeds, sizes)
def test_working_values_out_at_load_changes_nothing(seed, length):
    game = generate(seed, length)
    promises.folding_changes_nothing(game.text, game.disguised, seed)


@examples(2, 150)
@given(seeds, sizes)
def test_tracing_changes_nothing(seed, length):
    holds(partial(promises.tracing_changes_nothing, seed=seed), generate(seed, length).text)


@examples(3, 400)
@given(seeds)
def test_looking_ahead_changes_nothing_and_tells_nothing(seed):
    game = idle_foresight(seed)
    promises.looking_ahead_leaves_no_trace(game.text, game.heedless, seed)


def test_looking_ahead_allows_the_moves_that_come_out_well():
    check = promises.looking_ahead_finds_what_playing_does
    assert sum(check(*lookouts(seed), seed) for seed in range(size(2, 200)))


def _turns_played(game):
    state = None
    try:
        state = game.start(1)
        while not state.over:
            state.play(state.random_move(1))
    except RulesError as error:
        return state.turns if state else 0, error.problems[0].code
    return state.turns, "no fault"


def test_the_forms_cover_every_statement_operation_and_built_in():
    texts = [game.text for game in tour(0, 4)] + [generate(seed, 2).text for seed in range(4)]
    with (
        mock.patch.object(dispatch, "_term", wraps=dispatch._term) as term,
        mock.patch.object(dispatch, "_statement", wraps=dispatch._statement) as statement,
    ):
        for text in texts:
            load_text(text)
    lowered = {type(call.args[1]) for call in (*term.call_args_list, *statement.call_args_list)}
    assert {*get_args(terms.Term), *get_args(Statement)} - lowered == _NEVER_LOWERED_IN_A_GAME
    assert [name for name in BUILTINS if not any(f"{name}(" in text for text in texts)] == []


@pytest.mark.skipif(not LONG, reason="each of these games is as large as ten of the others")
@examples(1, 24)
@given(seeds)
def test_every_form_keeps_every_promise(seed):
    for game in tour(seed, 8):
        holds(partial(promises.shortcuts_change_nothing, seed=seed), game.text)
        promises.folding_changes_nothing(game.text, game.disguised, seed)


def test_most_games_get_well_into_play():
    played = [_turns_played(load_text(generate(seed, 2).text)) for seed in range(size(12, 300))]
    share = sum(turns >= TURNS // 2 for turns, _ in played) / len(played)
    faults = Counter(code for _, code in played)
    print(f"{share:.1%} of {len(played)} games reach turn {TURNS // 2} of {TURNS}: {faults}")
    assert share >= 0.75
