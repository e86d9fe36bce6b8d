"""The scenarios of the two boxed games pass, name every rule, and reach every line."""

import re
from functools import cache

import pytest

import rulelang
from rulelang.link.files import path_of
from rulelang.play.scenarios import trials
from tests.lengths import counted_lines
from tests.profile import ROOT

RULES = {"dash": [f"D{n}" for n in range(1, 21)], "realm": [f"R{n}" for n in range(1, 38)]}


def scenario_path(game):
    return ROOT / "games" / "scenarios" / f"{game}.rules"


def titles(game):
    return re.findall(r'^scenario "(.*?)"', scenario_path(game).read_text("utf-8"), re.MULTILINE)


@cache
def outcome(game):
    """Each scenario's problem by its title, the points that there are, and those reached."""
    found, reached = trials(str(scenario_path(game)), traced=True), set()
    problems = {trial.scenario.name: trial.run(reached) for trial in found}
    points = {point for trial in found for point in trial.game.rules.points.values()}
    return problems, points, reached


@pytest.mark.sampled
@pytest.mark.parametrize("game", RULES)
def test_every_scenario_passes_and_every_rule_and_branch_is_reached(game):
    problems, points, reached = outcome(game)
    assert list(problems) == titles(game)
    assert not [f"{title}\n{problem}" for title, problem in problems.items() if problem]
    own = {p for p in points if (ROOT / "games" / f"{game}.rules").samefile(file_of(p))}
    assert len(own) > 15
    # Only a variant's card gets there, as in the scenarios of `cards_from_a_sheet.rules`.
    own = {point for point in own if "where is_novel" not in point.span.line_text}
    assert not sorted(f"{point.span}: {point.label}" for point in own - reached)


def file_of(point):
    return path_of(point.span.source.name)


@pytest.mark.parametrize("game", RULES)
def test_every_rule_has_a_scenario_and_a_line_in_the_docs(game):
    named = {rule for title in titles(game) for rule in re.findall(r"\b[DR]\d+\b", title)}
    assert named == set(RULES[game])
    page = (ROOT / "docs" / f"{game}.md").read_text("utf-8")
    assert re.findall(r"^\| ([DR]\d+) \|", page, re.MULTILINE) == RULES[game]


@pytest.mark.parametrize(("game", "most"), [("dash", 105), ("realm", 350)])
def test_the_rule_file_is_short_and_has_no_warnings(game, most):
    assert len(counted_lines(ROOT / "games" / f"{game}.rules")) <= most
    assert rulelang.load(game).warnings == []


def test_a_wrong_rule_fails_its_scenario(tmp_path):
    rules = (ROOT / "games" / "dash.rules").read_text("utf-8")
    wrong = rules.replace(
        "move all Path from square to discards", "move all Path from square to box"
    )
    (tmp_path / "dash.rules").write_text(wrong, "utf-8")
    (tmp_path / "scenarios").mkdir()
    copy = tmp_path / "scenarios" / "dash.rules"
    copy.write_bytes(scenario_path("dash").read_bytes())
    failed = [trial.scenario.name for trial in trials(str(copy)) if trial.run()]
    assert failed == ["D17: a dragon that lands destroys the path there"]


def test_d8_without_table_talk_there_is_no_advice():
    assert rulelang.load("dash").advice
    assert not rulelang.load("dash", options={"table_talk": False}).advice


def test_r33_coins_and_won_cards_are_shown_only_to_their_owner():
    def coins(view, seat):
        return next(t["value"] for t in view["seats"][seat - 1]["trackers"] if t["name"] == "coins")

    view = rulelang.load("realm").start(1).view(2)
    assert [coins(view, seat) for seat in (1, 2, 3)] == [None, 0, None]
    assert [z["sight"] for z in view["seats"][0]["zones"] if z["name"] == "won"] == ["screened"]


def test_r37_players_who_only_rest_end_unfinished():
    state = rulelang.load("realm", players=2, limits=rulelang.Limits(turns=3)).start(4)
    while not state.over:
        state.play(state.moves()[0] if state.refusal("rest") else "rest")
    assert state.result[:2] == ("unfinished", [])
    assert state.turns == 3
