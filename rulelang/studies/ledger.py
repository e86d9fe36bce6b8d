"""Add a watcher's notes of some games to a tally: who had what, how they did, and who led."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rulelang.play.game import Game
from rulelang.runtime.tabletop import NOTHING
from rulelang.studies import things
from rulelang.studies.tally import Numbers, Results, Tally
from rulelang.studies.watcher import LARGEST_SCORE, Notes

WAYS = ("played", "received")
"""Of having a thing: naming it in moves or holding it at the end, and merely getting it."""
_FEWEST_LOOKS = 3


def enter(game: Game, tally: Tally, results: Results, notes: Sequence[Notes]) -> None:
    if not notes:
        return
    games = [each.seed - results.seeds.start for each in notes]
    won = results.winners[games, None] >> np.arange(game.players) & 1
    scores = np.clip(results.scores[games], -LARGEST_SCORE, LARGEST_SCORE)
    _enter_contacts(game, tally, notes, won, scores)
    for each, index in zip(notes, games, strict=True):
        if each.looks >= _FEWEST_LOOKS and results.winners[index] and not results.ties[index]:
            is_overtaken = each.leader != NOTHING and not results.winners[index] >> each.leader & 1
            is_late = each.is_level or is_overtaken
            tally.note("lead_changes", each.lead_changes + is_overtaken)
            tally.note("decided", 100 if is_late else 100 * each.led_since // results.turns[index])


def _enter_contacts(
    game: Game, tally: Tally, notes: Sequence[Notes], won: Numbers, scores: Numbers
) -> None:
    def add(name: object, sums: Numbers) -> None:
        cells = enumerate(sums.ravel().tolist())
        tally.details.update({(name, cell): count for cell, count in cells if count})

    shape = (len(notes), 3, len(things.peers_of_things(game)), game.players)
    contacts = np.frombuffer(b"".join(each.contacts for each in notes), np.int64).reshape(shape)
    named, gained, held = contacts.transpose(1, 0, 2, 3)
    had = named + held > 0
    add("had", had.sum(0))
    add("won_with", (had * won[:, None]).sum(0))
    add("named_in", named.any(2).sum(0))
    add("score", scores.sum(0))
    # Holding a prize at the end says more than one try for it.
    for way, amounts in zip(WAYS, (2 * named + 3 * held, gained), strict=True):
        keenest = _keenest(game, amounts, [each.seed for each in notes])
        add((way, "games"), keenest.sum(0))
        add((way, "contacts"), (keenest * np.maximum(named, gained)).sum((0, 2)))
        for name, outcome in (("wins", won), ("score", scores), ("squares", scores * scores)):
            add((way, name), (keenest * outcome[:, None]).sum((0, 2)))


def _keenest(game: Game, amounts: Numbers, seeds: Sequence[int]) -> Numbers:
    """By game, thing and seat: the one seat that had the thing most, unless all had it alike.

    Where all are on one side, it is the first seat, in the games in which they had more of the
    thing, copy for copy, than of the others of its kind.
    """
    seats = np.arange(game.players)
    if any(things.rivals_of_seats(game)):
        lots = (seats + np.array([seed % game.players for seed in seeds])[:, None]) % game.players
        first = (amounts * game.players + lots[:, None]).argmax(2)
        is_clear = amounts.max(2) > amounts.min(2)
        keenest: Numbers = (first[..., None] == seats) & is_clear[..., None]
        return keenest
    peers, totals = np.array(things.peers_of_things(game), np.int64), amounts.sum(2)
    copies = np.ones(len(peers), np.int64)
    designs = game.rules.components.designs()
    copies[: len(designs)] = [len(design.pieces) for design in designs]
    above = np.zeros(totals.shape, bool)
    for kind in set(peers.tolist()):
        among = peers == kind
        of_kind = totals[:, among].sum(1, keepdims=True)
        above[:, among] = totals[:, among] * copies[among].sum() > of_kind * copies[among]
    first_seat: Numbers = above[..., None] & (seats == 0)
    return first_seat
