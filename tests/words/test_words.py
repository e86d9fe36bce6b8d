"""What a rule file says that things mean, as it reaches views, stories and verdicts."""

import re

import pytest

import rulelang
from rulelang import Match
from rulelang.session.verdict import verdict
from tests.profile import ROOT

_BLOCKS = re.findall(r"```rules\n(.*?)```", (ROOT / "docs" / "words.md").read_text("utf-8"), re.S)
BARE, DIVE = _BLOCKS[0], "".join(_BLOCKS[:3])
BARE += "score(p): p.gold + divers(p)\n"


def load(text=DIVE, **settings):
    return rulelang.load("dive.rules", text=text, **settings)


@pytest.fixture
def variant(tmp_path):
    def written(lines):
        (tmp_path / "dive.rules").write_text(DIVE, "utf-8")
        (tmp_path / "ours.rules").write_text(f'variant "Ours" of "dive.rules"\n{lines}\n', "utf-8")
        return rulelang.load(tmp_path / "ours.rules")

    return written


def first_view(game):
    return game.start(1).view(1)


def wrecks(game):
    return {piece["name"]: piece for piece in first_view(game)["zones"][0]["pieces"]}


def face(piece):
    return [[(cell["label"], cell["text"]) for cell in row] for row in piece["cells"]]


def offer(game):
    return first_view(game)["question"]["offers"][0]


def test_words_and_looks_change_nothing_in_play():
    games = []
    for text in (BARE, DIVE):
        match = Match(load(text), 5)
        while not match.state.over:
            match.play(match.state.random_move(5))
        games.append((match.entries, match.state.result))
    assert games[0] == games[1]


def test_the_aim_takes_its_numbers_from_the_rules(variant):
    assert "has 10 gold" in first_view(load())["about"]
    assert "has 25 gold" in first_view(load(options={"goal": 25}))["about"]
    assert "has 20 gold" in first_view(variant("set goal = 20"))["about"]


def test_a_choice_has_help_and_a_question_for_each_parameter():
    assert offer(load())["help"].startswith("Roll the die.")
    assert [p["ask"] for p in offer(load())["parameters"]] == [
        "Which wreck?",
        "Swim in, or dig in?",
    ]


@pytest.mark.parametrize(
    ("parameter", "ask"),
    [
        ("one in reef", "Which wreck?"),
        ("n in 1 to 3", "Which number?"),
        ("amount in 1 to 3", "What amount?"),
        ("w in Way", "Which way?"),
    ],
)
def test_with_no_words_a_question_is_still_english(parameter, ask):
    text = BARE.replace("takes dive", "takes pick or dive") + f"action pick({parameter})\n"
    assert offer(load(text))["parameters"][0]["ask"] == ask


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (DIVE, "Ann tries to dig into the Old Tub."),
        (BARE, "Ann dives Old Tub, choosing dig as the way."),
    ],
    ids=["told", "bare"],
)
def test_a_move_is_told_in_the_authors_words_and_typed_as_ever(text, told):
    match = Match(load(text), 1, names=["Ann", ""])
    assert match.play("dive Old Tub, dig").text == "dive Old Tub, dig"
    assert match.state.story(2)[0] == ("move", told)
    assert [seat["name"] for seat in match.state.view(2)["seats"]] == ["Ann", "Seat 2"]


def test_a_face_has_the_rows_of_its_look_or_else_every_column():
    hawk = wrecks(load())["Sea Hawk"]
    assert face(hawk) == [[("Swim", "5"), ("Dig", "3")], [("Gold", "6")]]
    assert [cell["look"]["symbol"] for row in hawk["cells"] for cell in row] == ["🏊", None, "🪙"]
    assert (hawk["text"], hawk["zones"][0]["room"]) == ("Nobody leaves it dry.", 3)
    assert [row[0][0] for row in face(wrecks(load(BARE))["Old Tub"])] == [
        *("Swim", "Dig", "Gold", "Berths")
    ]


def test_a_rule_about_a_card_is_printed_on_it(variant):
    game = variant(
        'rule leak after dive(wreck) when wreck is "Old Tub":\n    say "Glug."\n'
        'help leak: "It leaks."\nhelp "Old Tub": "A small one."'
    )
    assert wrecks(game)["Old Tub"]["text"] == "A small one. It leaks."
    assert wrecks(game)["Sea Hawk"]["text"] == "Nobody leaves it dry."


def test_a_variant_replaces_words_and_silences_those_of_what_it_replaces(variant):
    assert offer(variant('help dive: "Just jump."'))["help"] == "Just jump."
    game = variant("replace action dive(wreck in reef):\n    add 1 to player.gold")
    assert offer(game)["help"] is None
    state = game.start(1)
    state.play("dive Old Tub")
    assert state.story(1)[0].text == "Seat 1 dives Old Tub."


def test_a_column_that_a_variant_adds_is_on_the_face(variant):
    game = variant("change Wreck:\n    | name | sharks |\n    | Old Tub | 2 |")
    assert face(wrecks(game)["Old Tub"])[-1] == [("Sharks", "2")]


def test_a_shown_definition_is_a_question_mark_to_a_seat_that_could_not_work_it_out():
    game = load(
        'game "Hands"\nplayers 2\npiece Card: for each n in 1 to 6\n'
        "zone hand for each player: seen by owner\ndefine pips(p) = sum(c.n for each c in p.hand)\n"
        "look pips: red\nsetup:\n    for each p in players:\n"
        "        move 2 random from supply to p.hand\nturn:\n    player takes nod\naction nod\n"
    )
    seats = first_view(game)["seats"]
    own = sum(piece["attributes"]["n"] for piece in seats[0]["zones"][0]["pieces"])
    assert [seat["trackers"][0]["text"] for seat in seats] == [str(own), "?"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('help dve: "Oops."', "unknown-name"),
        ('help Wreck.silver: "Oops."', "unknown-attribute"),
        ('help dive: "Again."', "declared-twice"),
        ('told reef: "Oops."', "wrong-use"),
        ('help reef: "It has {count(reef)} wrecks."', "not-constant"),
        ("look reef: room for berths", "bad-look"),
        ("look Wreck: [silver]", "unknown-attribute"),
    ],
)
def test_a_mistake_in_words_is_reported_on_its_line(line, code):
    with pytest.raises(rulelang.RulesError) as caught:
        load(f"{DIVE}{line}\n")
    assert [(p.code, p.line) for p in caught.value.problems] == [(code, DIVE.count("\n") + 1)]


def finished(game, seed=5, names=None):
    match = Match(game, seed, names=names)
    while not match.state.over:
        match.play(match.state.random_move(seed))
    return match.state


def test_the_tally_has_the_parts_of_each_score():
    state = finished(load(), names=["Ann", "Bo"])
    (winner,), found = state.result.winners, verdict(state, [1])
    assert found.parts == ["Gold", "Divers"]
    assert [(row["name"], sum(row["parts"])) for row in found.tally] == [
        *zip(["Ann", "Bo"], state.result.scores, strict=True)
    ]
    assert re.fullmatch("(Ann|Bo) has enough gold.", found.reason)
    assert [verdict(state, [seat]).mood for seat in (winner, 3 - winner)] == ["won", "lost"]


def test_a_tie_break_is_told_only_if_it_was_used():
    text = (
        'game "Level"\nplayers 2\ntrack gold, gems for each player: 0\n'
        "turn:\n    add {} to player.gold\n    add 2 to player.gems\n"
        "ending over when yes: highest gold, then highest gems wins\n"
    )
    assert verdict(finished(load(text.format(1)))).tie_break is None
    assert verdict(finished(load(text.format(0)))).tie_break == (
        "Seat 1 and Seat 2 tie on gold, so the highest count of gems decides: "
        "Seat 1 has 2 and Seat 2 has 0."
    )


def test_the_winning_line_is_lit():
    state = rulelang.load("tictactoe").start(1)
    for square in ("A1", "A2", "B2", "A3", "C1", "B3", "C3"):
        state.play(square)
    squares = {s["key"]: s["name"] for s in state.view(1)["boards"][0]["squares"]}
    assert {squares[key] for key in verdict(state).squares} == {"A1", "B2", "C3"}


def test_names_are_kept_in_the_record(tmp_path):
    Match(load(), 1, names=["Zoë", "<b>Al"]).save(tmp_path / "game.json")
    assert list(Match.open(tmp_path / "game.json").state.names) == ["Zoë", "<b>Al"]


@pytest.mark.parametrize("names", [["Al", "al"], ["A", "B", "C"], ["x" * 25, "B"], ["Seat 2", ""]])
def test_names_that_would_confuse_are_refused(names):
    with pytest.raises(ValueError, match=r"name|called"):
        Match(load(), 1, names=names)


@pytest.mark.sampled
@pytest.mark.parametrize("path", sorted((ROOT / "games").rglob("*.rules")), ids=lambda p: p.stem)
def test_every_shipped_game_says_its_aim(path):
    text = path.read_text("utf-8")
    assert "\nscenarios for " in f"\n{text}" or first_view(rulelang.load(path))["about"]
