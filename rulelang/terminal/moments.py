"""A move's story, with pictures of what came and went before the table could be drawn again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.text import Text

from rulelang.play.moments import Moment
from rulelang.play.state import State
from rulelang.terminal import story, zones
from rulelang.terminal.boards import draw_board
from rulelang.terminal.choices import pieces_by_key
from rulelang.terminal.layout import Block, beside, flow
from rulelang.terminal.looks import Data, Looks
from rulelang.terminal.story import Passage

_INDENT = 4


def illustrated(looks: Looks, state: State, seat: int | None) -> list[Passage]:
    if len(lines := state.story(seat)) < 2:
        return story.story(looks, lines)
    moments, last = state.moments(seat), state.view(seat)
    pictures: dict[int, Block] = {}
    for at, picture in (*_tricks(looks, moments, last), *_reveals(looks, moments, last)):
        pictures.setdefault(at, []).extend(beside([[Text()], picture], _INDENT))
    passages = []
    for at, moment in enumerate(moments):
        passages += story.story(looks, moment.lines)
        passages += [Passage("picture", pictures[at])] if at in pictures else []
    return passages


def _tricks(looks: Looks, moments: Sequence[Moment], last: Data) -> Iterator[tuple[int, Block]]:
    """A zone in the middle that held cards of several players, and has been emptied."""
    for emptied in (zone for zone in last["zones"] if not zone["count"]):
        stages = [
            (at, zone)
            for at, moment in enumerate(moments)
            for zone in moment.view["zones"]
            if zone["key"] == emptied["key"] and zones.is_trick(zone) and zone["count"] > 1
        ]
        if stages:
            at, fullest = max(stages, key=lambda stage: stage[1]["count"])
            yield at, zones.spread(looks, fullest, looks.screen.width - _INDENT)


def _reveals(looks: Looks, moments: Sequence[Moment], last: Data) -> Iterator[tuple[int, Block]]:
    """What was shown, unless it is still in sight. Several shows in a row make one picture."""
    width, keys = looks.screen.width - _INDENT, set[str]()
    for at, moment in enumerate(moments):
        keys = keys | set(moment.keys) if moment.kind == "show" else set()
        if not keys or (at + 1 < len(moments) and moments[at + 1].kind == "show"):
            continue
        then, now = pieces_by_key(moment.view), pieces_by_key(last)
        shown = {key for key in keys if key in then and then[key]["face_up"]}
        if all(now.get(key) == then[key] for key in shown):
            continue
        for board in moment.view["boards"]:
            if shown & set(pieces_by_key(board)):
                yield at, draw_board(looks, board)
        holders = [(None, moment.view), *((seat["name"], seat) for seat in moment.view["seats"])]
        blocks = [
            zones.spread(looks, zone, width, name)
            for name, holder in holders
            for zone in holder["zones"]
            if shown & set(pieces_by_key(zone))
        ]
        if blocks:
            yield at, flow(blocks, width, 3)
