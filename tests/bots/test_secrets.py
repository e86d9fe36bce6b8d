"""Bots know what their seat has been shown: seldom less, and never more."""

import re
import textwrap
from collections import Counter

import pytest

import rulelang
from rulelang.bots import choose
from tests.contract import games
from tests.profile import size

GAMES = size(20, 300)
BOTS = size(("greedy",), ("greedy", "search:24"))

GUESSING = """game "Guessing"
players 2
{parts}
turn:
{lines}
    seat(1) chooses guess in 1 to 4
    if guess is {answer}:
        end right
    end wrong
ending right: seat(1) wins
ending wrong: seat(2) wins
"""
CARDS = """piece Card:
    | name  | n | odd |
    | one   | 1 | yes |
    | two   | 2 | no  |
    | three | 3 | yes |
    | four  | 4 | no  |
zone deck, other_deck: face down
zone hand for each player: seen by owner
"""
SHUFFLED = "move all Card from supply to deck\nshuffle deck\n"
TOKENS = "piece Token for each player: 2 copies\nzone heap: "
HEAPED = "move all Token from supply to heap\nshuffle heap"
WHOSE = "(if top(heap).owner is seat(1) then 1 else 2)"
SCREENED = "die d: 1 to 4\nzone cup: face down\ntrack code for each player: 0, screened"
ROLLED = "move d to cup\nroll d\n"

# The parts, the lines before the guess, and the answer.
SHOWN = {
    "decks that were filled in the open are not mixed": (
        "piece Card: for each n in 1 to 4, 3 copies\nzone deck, other_deck: face down",
        "move (card in (Card in supply) where card.n is 3) to deck\n"
        "move all Card from supply to other_deck\nshuffle deck\nshuffle other_deck",
        "top(deck).n",
    ),
    "a let of a card that is then shown": (
        CARDS,
        f"{SHUFFLED}let answer = top(deck).n\nshow top(deck) to seat(1)",
        "answer",
    ),
    "a card that was seen and then shuffled away": (
        CARDS,
        f"{SHUFFLED}show top(deck)\nlet answer = top(deck).n\nshuffle deck",
        "answer",
    ),
    "the last card of four": (
        CARDS,
        f"{SHUFFLED}move 3 from deck to seat(1).hand",
        "top(deck).n",
    ),
    "a gain that is told, behind a screen": (
        SCREENED,
        f"{ROLLED}add d.face to seat(2).code",
        "seat(2).code",
    ),
    "an owner in a face-down zone": (f"{TOKENS}face down", HEAPED, WHOSE),
    "a shown column": (CARDS, f"{SHUFFLED}show top(deck).n to seat(1)", "top(deck).n"),
    "what a clue did not point at": (
        CARDS,
        f"{SHUFFLED}for each wanted in 1 to 3:\n"
        "    for each card in deck where card.n is wanted:\n"
        "        show card.n to seat(1)",
        "top(deck).n",
    ),
    "a private message": (
        CARDS,
        SHUFFLED + 'seat(2) chooses nod in 1 to 2\nsay "It is {top(deck).n}." to seat(1)',
        "top(deck).n",
    ),
    "a secret choice of its own": ("", "seat(1) secretly chooses wish in 1 to 4", "wish"),
}

# The same, and how many answers are left.
UNSHOWN = {
    "a let": (CARDS, f"{SHUFFLED}let answer = top(deck).n", "answer", 4),
    "a tracker that is set behind a screen": (
        SCREENED,
        f"{ROLLED}set seat(2).code to d.face",
        "seat(2).code",
        4,
    ),
    "an owner in a bag": (f"{TOKENS}mixed", HEAPED, WHOSE, 2),
    "all but a shown column": (
        CARDS,
        f"{SHUFFLED}show top(deck).odd to seat(1)",
        "top(deck).n",
        2,
    ),
    "a message to another": (
        CARDS,
        f'{SHUFFLED}say "It is {{top(deck).n}}." to seat(2)',
        "top(deck).n",
        4,
    ),
    "another's secret choice": ("", "seat(2) secretly chooses wish in 1 to 4", "wish", 4),
}


def guessing(parts, lines, answer):
    text = GUESSING.format(parts=parts, lines=textwrap.indent(lines, "    "), answer=answer)
    return rulelang.load("guessing.rules", text=text)


def wins(game, bot, count):
    """Of Seat 1 against a random Seat 2. The bot's seed says nothing of the game's."""
    won = 0
    for seed in range(count):
        state = game.start(seed)
        while not state.over:
            player = bot if state.seat == 1 else "random"
            state.play(choose(state, player, 1000 * state.seat + seed, "interpreter"))
        won += state.result.winners == [1]
    return won


@pytest.mark.sampled
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("case", SHOWN)
def test_a_bot_knows(case, bot):
    count = GAMES // 5
    assert wins(guessing(*SHOWN[case]), bot, count) == count


def test_a_bot_heeds_a_message_that_follows_a_shuffle():
    game = guessing(CARDS, SHUFFLED + 'say "It is {top(deck).n}."', "top(deck).n")
    assert wins(game, "greedy", 8) == 8


@pytest.mark.sampled
@pytest.mark.parametrize("case", UNSHOWN)
def test_a_bot_does_not_know(case):
    *rules, answers = UNSHOWN[case]
    expected = GAMES / answers
    spread = (expected * (1 - 1 / answers)) ** 0.5
    assert abs(wins(guessing(*rules), "greedy", GAMES) - expected) <= 3 * spread


def test_a_clue_that_points_elsewhere_rules_a_value_out():
    clue = "for each card in deck where card.odd is yes:\n    show card.odd to seat(1)"
    game, guesses = guessing(CARDS, SHUFFLED + clue, "top(deck).n"), Counter()
    for seed in range(GAMES):
        state = game.start(seed)
        answer = next(n for n in range(1, 5) if _is_right(state, n))
        guess = int(str(choose(state, "greedy", seed, "interpreter")).split()[-1])
        guesses[answer % 2, guess % 2] += 1
    assert guesses.keys() == {(0, 0), (1, 1)}


def _is_right(state, guess):
    state = state.copy()
    state.play(f"choose {guess}")
    return state.result.ending == "right"


def _suits_held(state, seat):
    (hand,) = (z for z in state.view(seat)["seats"][seat - 1]["zones"] if z["name"] == "hand")
    return {card["attributes"]["suit"] for card in hand["pieces"]}


@pytest.mark.parametrize("seed", range(size(2, 20)))
def test_who_has_not_followed_suit_has_none_in_any_sample(seed):
    state, trick, voids, checked = games.load("hearts").start(seed), [], set(), 0
    for _ in range(4 + 44):
        seat, move = state.seat, state.play(state.random_move(seed))
        if str(move).startswith("play "):
            trick = [*trick[: len(trick) % 4 and 4], str(move).split()[-1]]
            voids |= {(seat, trick[0])} if trick[-1] != trick[0] else set()
        sample = state.sample(state.seat, seed)
        for other, suit in voids:
            assert suit not in _suits_held(sample, other)
            checked += other != state.seat
    assert checked >= 10


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(size(6, 60)))
def test_search_makes_no_absurd_raise_in_liars_dice(seed):
    state = games.load("liars_dice", 3).start(seed)
    state.play("bid 2 5")
    amounts = re.findall(r"\d+", str(choose(state, "search", seed)))
    # Of 15 dice, seven or more show one number in about one game of 150.
    assert not amounts or int(amounts[0]) <= 6


def test_a_name_that_a_rule_borrows_is_not_shown_with_the_question():
    text = f"""game "Borrowed"
players 1
{CARDS}
turn:
    move all Card from supply to deck
    shuffle deck
    let answer = top(deck).n
    player takes guess
action guess(n in 1 to 4)
after guess(n, answer) when n is answer:
    end right
ending right: player wins
"""
    view = rulelang.load("borrowed.rules", text=text).start(1).view(1)
    assert view["question"]["offers"][0]["given"] == []


def test_a_sample_of_a_finished_game_keeps_the_trackers_that_now_show():
    text = """game "Fuse"
players 2
track fuse: 0, hidden
turn:
    set fuse to random(1 to 99)
    player chooses n in 1 to 2
ending over when yes: tie
"""
    state = rulelang.load("fuse.rules", text=text).start(1)
    state.play("choose 1")
    assert state.sample(1, 5).view(1) == state.view(1)


def test_a_sample_of_a_finished_game_keeps_the_scores_of_hidden_cards():
    text = """game "Blind"
players 2
piece Card: for each rank in 1 to 9
zone deck: face down, holds Card
zone hand for each player: seen by owner, holds Card
setup:
    move all Card from supply to deck
    shuffle deck
    move 1 from deck to seat(2).hand
turn:
    player chooses n in 1 to 2
score(p): sum(card.rank for each card in p.hand)
ending over when yes: highest score wins
"""
    state = rulelang.load("blind.rules", text=text).start(1)
    state.play("choose 1")
    assert all(state.sample(1, seed).view(1) == state.view(1) for seed in range(6))


def test_a_sample_that_plays_the_past_again_keeps_what_is_counted():
    text = """game "Counted"
players 2
piece Chip: for each rank in 1 to 2, 4 copies
zone pool: face down, holds Chip
zone bag: face down, holds Chip, counted by rank
track code: 0, hidden
turn:
    set code to random(1 to 3)
    move all Chip from supply to pool
    shuffle pool
    move 3 from pool to bag
    player chooses n in 1 to 2
ending over when code > 0: tie
"""
    state = rulelang.load("counted.rules", text=text).start(1)
    assert all(state.sample(1, seed).view(1) == state.view(1) for seed in range(6))


@pytest.mark.sampled
@pytest.mark.parametrize(
    "lines",
    [
        ["move all Card from supply to row", "shuffle row"],
        ["move 9 random Card from supply to row"],
        ["move 9 random Card from supply to player.hand"],
        ["move 9 random Card from supply to player.hand", "move top(player.hand) to row"],
        ["move all Card to player.hand", "shuffle player.hand", "move top(player.hand) to row"],
    ],
    ids=", ".join,
)
def test_a_sample_that_plays_the_past_again_keeps_what_chance_laid_in_sight(lines):
    text = f"""game "Laid out"
players 2
piece Card: for each rank in 1 to 16
zone row: face up, holds Card
zone hand for each player: seen by owner, holds Card
track code: 0, hidden
turn:
    set code to random(1 to 3)
{textwrap.indent(chr(10).join(lines), "    ")}
    player chooses n in 1 to 2
ending over when code > 0: tie
"""
    state = rulelang.load("laid_out.rules", text=text).start(1)
    assert all(state.sample(1, seed).view(1) == state.view(1) for seed in range(3))


def test_a_sample_that_plays_the_past_again_numbers_like_pieces_in_a_hand_alike():
    text = """game "Flags"
players 3
piece Flag for each player
zone sack: mixed, holds Flag
zone hand for each player: seen by owner, holds Flag
track code: 0, hidden
turn:
    set code to random(1 to 3)
    move all Flag from supply to sack
    move all from sack to player.hand
    player chooses n in 1 to 2
ending over when code > 0: tie
"""
    state = rulelang.load("flags.rules", text=text).start(1)
    assert all(state.sample(1, seed).view(1) == state.view(1) for seed in range(6))
