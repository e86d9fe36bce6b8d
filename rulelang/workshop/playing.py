"""The table on which a draft is played, and the way from what happens there back to its rules."""

from __future__ import annotations

import difflib
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from rulelang import bots
from rulelang.browser.store import Sitting
from rulelang.browser.table import Refused, Table, changed_options
from rulelang.model.events import Event
from rulelang.play.game import Game
from rulelang.play.match import Match
from rulelang.play.narration import passages
from rulelang.problems import IllegalMove, RulesError, Span, counted
from rulelang.session.session import Device

_QUIET_SECONDS = 2


class DraftTable(Table):
    typed_at = 0.0

    def _refresh(self) -> None:
        """Not while somebody types, as loading would hold up the answers to that."""
        if time.monotonic() > self.typed_at + _QUIET_SECONDS:
            super()._refresh()

    def present_match(self) -> Match | None:
        """A copy, to work with while the game goes on."""
        with self.lock:
            return self.session.match.copy() if self.session else None

    def play_draft(self, game: Game, from_here: bool) -> str | None:
        """The old game goes on until the new one is ready. Gives news, if there is any."""
        last, news = self.present_match(), None
        seats: Sequence[str] | None = None
        names: Sequence[str] | None = None
        if last and last.game.players in game.rules.player_counts:
            game = _as_before(game, last.game, from_here)
            if len(last.seats) == game.players:
                seats, names = last.seats, last.names
        rival = bots.HUMAN if game.cooperative else self.presets.bot
        seats = seats or [bots.HUMAN, *[rival] * (game.players - 1)]
        match = Match(game, last.seed if last and from_here else self.presets.seed, seats, names)
        if last and from_here:
            news = _play_again(match, last)
        with self.lock:
            self._begin(match, Sitting([*self.keeper.links]))
        self.typed_at = 0.0
        return news

    def behind_story(self, text: str, later: int, holder: int | None) -> Span | None:
        """The rule that made a line of the story, after which so many more said the same."""
        with self.lock:
            session = self.playing()
            seat = session.sight(Device(session.host.seats, holder=holder)).seat
            match = session.match.copy()
        found = list(islice(_told(match, seat, text), later + 1))
        spans = (event.span for event in found[-1] if event.span) if found else iter(())
        phase = match.game.rules.phases["turn"].span if found else None
        return next(spans, phase)

    def behind_refusal(self, starts: list[str]) -> Span | None:
        with self.lock:
            refusal = self.refusal(self.playing().host, self.moment, starts)
        return refusal.span if refusal else None

    def last_move_by_a_person(self) -> tuple[Match, int]:
        if (match := self.present_match()) is None:
            raise Refused(409, "Play the draft first, and make the move that you want to keep.")
        for index, entry in reversed([*enumerate(match.entries)]):
            is_own = match.seats[entry.seat - 1] == bots.HUMAN
            if is_own and match.states[index].only_move() is None:
                return match, index
        if not match.entries:
            raise Refused(409, "Make a move first. The test will be about that move.")
        return match, len(match.entries) - 1


def _as_before(game: Game, last: Game, from_here: bool) -> Game:
    """What was chosen on the start page stays, unless the file has since had its say."""
    kept = {
        name: value
        for name, value in changed_options(last).items()
        if (option := game.rules.options.get(name)) and value in option.choices
        if option.default == last.rules.options[name].default
    }
    is_free = game.rules.default_players != last.rules.default_players and not from_here
    players = game.players if is_free else last.players
    return game.with_settings(players, kept) if kept or players != game.players else game


def _play_again(match: Match, last: Match) -> str | None:
    """A move fits if it is still allowed, and the dice and shuffles up to it fall as they did."""
    is_same = match.record().setup_chance == last.record().setup_chance
    for entry in last.entries if is_same else ():
        try:
            if match.state.seat != entry.seat:
                break
            match.play(entry.move)
        except (IllegalMove, RulesError):
            match.failed_move = None
            break
        if match.entries[-1].chance != entry.chance:
            break
    played, count = len(match.entries), len(last.entries)
    if not is_same:
        return "These rules set the game up differently, so it starts from the beginning."
    if played < count:
        moves = f"{played} of its {counted(count, 'move')}"
        return f"The game goes differently after {moves}, so it goes on from there."
    return f"The same {counted(count, 'move')}, played again with the new rules." if count else None


def _told(match: Match, seat: int | None, text: str) -> Iterator[list[Event]]:
    """The events of each line of the story that has these words, the latest first."""
    for state in reversed(match.states):
        for passage in reversed(
            passages(match.game, state.events, state.viewer(seat), match.names)
        ):
            if passage.line and passage.line.text == text:
                yield passage.events


def line_now(span: Span, text: str) -> int:
    """Where the line stands in `text`, which is its file as it has been edited since."""
    matcher = difflib.SequenceMatcher(None, span.source.lines, text.split("\n"), autojunk=False)
    for _, first, stop, start, end in matcher.get_opcodes():
        if first < span.line <= stop:
            return max(1, min(start + span.line - first, end))
    return span.line
