"""Cut the story of one move into the moments that a person at a real table would see."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from rulelang.model import events as e
from rulelang.model.values import Piece, Zone
from rulelang.play.narration import Line, Passage
from rulelang.play.view import Scene

Kind: TypeAlias = Literal["move", "roll", "show", "say", "turn", "table"]
MOST_MOMENTS = 24
_MOST_JOURNEYS = 30


class Moment(NamedTuple):
    kind: Kind
    lines: list[Line]
    view: dict[str, Any]
    """The table as it then stood. It asks nothing, and has no result."""
    journeys: list[dict[str, Any]]
    """Each `piece` that moved, with the keys of the zones that it went `from` and `to`."""
    keys: list[str]
    """Of what the moment is about: dice that were rolled, cards that were shown."""


class Cut(NamedTuple):
    kind: Kind
    passages: list[Passage]

    @property
    def events(self) -> list[e.Event]:
        return [event for passage in self.passages for event in passage.events]


def _opens(event: e.Event) -> Kind:
    match event:
        case e.Chose() | e.Declined():
            return "move"
        case e.Rolled():
            return "roll"
        case e.Shown() | e.Clued():
            return "show"
        case e.Said():
            return "say"
        case e.TurnBegan() | e.RoundBegan():
            return "turn"
    return "table"


def cuts(passages: Sequence[Passage]) -> list[Cut]:
    """Nothing is cleared away in the moment in which it came. Where to cut depends only on what
    the story tells, so it gives nothing away."""
    found: list[Cut] = []
    filled: set[int] = set()
    for passage in (passage for passage in passages if passage.line):
        kind, last = _opens(passage.events[0]), found[-1].kind if found else None
        moved = [event for event in passage.events if isinstance(event, e.Moved)]
        if kind in ("roll", "show"):
            goes_on = kind == last
        else:
            clears = any(event.source.number in filled for event in moved)
            goes_on = kind == "table" and last not in (None, "roll", "show") and not clears
        if not goes_on:
            found.append(Cut(kind, []))
            filled = set()
        found[-1].passages.append(passage)
        filled.update(event.zone.number for event in moved)
    # Of a very busy move, the middle is passed over in one.
    half = MOST_MOMENTS // 2
    if len(found) > MOST_MOMENTS:
        middle = [passage for cut in found[half - 1 : -half] for passage in cut.passages]
        found[half - 1 : -half] = [Cut("table", middle)]
    return found


def moment(scene: Scene, cut: Cut) -> Moment:
    """`scene` has the table open as it stood after the cut's last event."""
    journeys, keys = list[dict[str, Any]](), []
    for event in cut.events:
        match event:
            case e.Moved(piece, source, zone) if len(journeys) < _MOST_JOURNEYS:
                seen = scene.piece(piece, key="") | {"face_up": scene.words.knows(piece)}
                journeys.append(
                    {"from": _key(scene, source), "to": _key(scene, zone), "piece": seen}
                )
            case e.Clued(piece, position=position):
                now = scene.runner.reader.piece(piece.number)
                whole = _key(scene, scene.runner.reader.zone(piece.zone))
                keys.append(whole if position is None else scene.naming.piece_key(now))
            case e.Rolled(piece) | e.Shown(piece) if cut.kind in ("roll", "show"):
                now = scene.runner.reader.piece(piece.number)
                # Which of several it was is as secret as what it is.
                if scene.words.knows(piece) and scene.words.knows(now):
                    keys.append(scene.naming.piece_key(now))
                else:
                    keys.append(_key(scene, scene.runner.reader.zone(piece.zone)))
    lines = [passage.line for passage in cut.passages if passage.line]
    view = scene.table() | {"deciding": None, "result": None, "question": None}
    return Moment(cut.kind, lines, view, journeys, list(dict.fromkeys(keys)))


def _key(scene: Scene, then: Zone) -> str:
    zone = scene.runner.reader.zone(then.number)
    if zone.family and isinstance(zone.holder, Piece) and not scene.words.knows(zone.holder):
        return zone.family.name
    return scene.naming.zone_key(zone)
