"""What a tuning aims at. Each target is a band that one of a study's figures should lie in."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulelang.play.game import Game
from rulelang.problems import did_you_mean, listing, printable
from rulelang.studies import stakes
from rulelang.studies.intervals import threshold
from rulelang.studies.plan import StudyError, sides_of
from rulelang.studies.summary import Data, contenders

_MEASURES = ("wins", "turns", "score", "fair")
_NEAR_SHARE = 0.05
"""Either way, so that `wins=70` is anything that rounds to 7 games in 10."""
_NEAR_AMOUNT = 0.1
_NUMBER = r"(-?\d{1,9}(?:\.\d{1,9})?) *%?"
_FORMS = "wins=70, wins=60..80, turns=20..30, score=15 or fair"


class Reading(NamedTuple):
    value: float
    interval: tuple[float, float]

    @property
    def error(self) -> float:
        return (self.interval[1] - self.interval[0]) / (2 * threshold())


class Target(NamedTuple):
    text: str
    measure: str
    who: str
    """A seat's number or a side's name, or nothing for the first."""
    low: float
    high: float

    @classmethod
    def parse(cls, text: str, game: Game) -> Target:
        subject, has_value, wanted = (part.strip() for part in text.partition("="))
        measure, _, who = (part.strip() for part in subject.lower().partition(":"))
        found = re.fullmatch(rf"{_NUMBER}(?: *(?:\.\.|-|to) *{_NUMBER})?", wanted)
        if measure == "fair" and not (has_value or who):
            target = cls(text, measure, "", -_NEAR_SHARE, _NEAR_SHARE)
        elif measure not in _MEASURES[:3] or not found or (who and measure == "turns"):
            advice = "" if measure in _MEASURES else did_you_mean(measure, _MEASURES) or ""
            raise StudyError(f"--for: write {_FORMS}, not `{printable(text)}`. {advice}".strip())
        else:
            ends = sorted(float(number) for number in found.groups() if number)
            target = cls(text, measure, who, *_band(measure, ends[0], ends[-1], "%" in wanted))
        if complaint := target._misfit(game):
            raise StudyError(f"--for {printable(text)}: {complaint}")
        return target

    def _misfit(self, game: Game) -> str | None:
        for_score = stakes.is_for_score(game)
        if self.measure in ("wins", "fair") and for_score:
            return "nobody wins this game. Aim at its score, as in score=15."
        if self.measure == "fair" and (game.cooperative or game.rules.player_counts[-1] == 1):
            return "all are on one side in this game. Aim at how often they win, as in wins=70."
        if self.measure == "score" and not game.rules.score:
            return "this game has no score."
        if self.measure == "wins" and stakes.has_dealt_sides(game) and not self.who.isdigit():
            return None if self.who else "say which side should win, as in wins:SIDE=50."
        if self.who and self.who not in map(str, range(1, game.players + 1)):
            return f"after the colon comes a seat, from 1 to {game.players}."
        return None

    def subject(self, game: Game) -> str:
        """Whose wins or score it is about."""
        if self.who and not self.who.isdigit():
            return self.who
        return next(
            s.name for s in sides_of(game) if min(int(self.who or 1), game.players) in s.seats
        )

    def read(self, study: Data) -> Reading | None:
        """None if these games do not have the figure."""
        if self.measure == "fair":
            return _unfairness(contenders(study))
        seat = int(self.who or 1) if self.who.isdigit() or not self.who else 0
        if self.measure == "wins":
            found = self._side(study, seat)
            return Reading(found["share"], tuple(found["interval"])) if found else None
        spread = study["turns"]
        if self.measure == "score":
            scores = (study["scores"] or [])[seat - 1 : seat]
            spread = study["shared_score"] if study["for_score"] else next(iter(scores), None)
        return (
            Reading(spread["mean"], tuple(spread["interval"]))
            if spread and spread["histogram"]
            else None
        )

    def _side(self, study: Data, seat: int) -> Data | None:
        if seat:
            return next((side for side in study["sides"] if seat in side["seats"]), None)
        sides = {side["name"].lower(): side for side in study["dealt_sides"]}
        wanted = self.who.replace("_", " ")
        if sides and wanted not in sides:
            raise StudyError(f"--for {printable(self.text)}: the sides are {listing(sides)}.")
        return sides.get(wanted)

    def off(self, value: float) -> float:
        """From the middle of the band, where its ends are -1 and 1."""
        return (2 * value - self.low - self.high) / (self.high - self.low)

    def holds(self, value: float) -> bool:
        return round(abs(self.off(value)), 9) <= 1


def _band(measure: str, low: float, high: float, is_percent: bool) -> tuple[float, float]:
    near = max(0.5, _NEAR_AMOUNT * abs(low))
    if measure == "wins":
        if not 0 <= low <= high <= 100 or (0 < high < 1 and not is_percent):
            raise StudyError("--for: wins are out of 100 games, so 7 games in 10 is wins=70.")
        low, high, near = low / 100, high / 100, _NEAR_SHARE
    elif is_percent:
        raise StudyError(f"--for: {measure} takes a plain number, without a % sign.")
    return (low, high) if low < high else (low - near, high + near)


def _unfairness(sides: list[Data]) -> Reading | None:
    """The largest gap to an even share. It is negative if later sides have the better of it."""
    if not sides[1:]:
        return None
    shares = [side["share"] for side in sides]
    worst = max((side["edge"] for side in sides), key=lambda edge: round(abs(edge["size"]), 9))
    way = 1 if shares.index(max(shares)) <= shares.index(min(shares)) else -1
    value, reach = way * abs(worst["size"]), (worst["interval"][1] - worst["interval"][0]) / 2
    return Reading(value, (value - reach, value + reach))
