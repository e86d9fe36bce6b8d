"""Everything in a game's box, as the data that the table draws."""

from __future__ import annotations

import contextlib
from collections import Counter
from typing import Any

from rulelang.model import types
from rulelang.model.components import NOTHING, Tracker
from rulelang.model.types import Design, PieceKind
from rulelang.model.values import ALL_KNOWING, Piece, Viewer
from rulelang.play import faces
from rulelang.play.game import Game
from rulelang.play.view import Scene
from rulelang.play.words import capital, plural, seat_name, spoken
from rulelang.problems import RulesError

Data = dict[str, Any]
_MOVES_WATCHED = 120
_ORDINARY = (1, 2, 3, 4, 5, 6)


class Stock:
    def __init__(self, game: Game) -> None:
        self._game, self._components = game, game.rules.components
        self._on_boards = _kinds_on_boards(game)
        names, state = [*map(seat_name, range(game.players))], game.runner.first_state
        self._stranger = Scene(game, state, Viewer(1), None, names)
        self._scene = Scene(game, state, ALL_KNOWING, None, names)
        self.view: Data = self._stranger.table() | dict.fromkeys(("result", "question", "deciding"))
        self.pieces = [
            self._entry(design, owner, copies)
            for design in self._components.designs()
            if not design.kind.faces
            for owner, copies in self._owners(design).items()
        ]
        kinds = self._components.any_piece.family()
        self.dice = [self._die(kind) for kind in kinds if kind.faces and kind.pieces]
        self.sheets = self._sheets()

    def _owners(self, design: Design) -> Counter[int]:
        return Counter(self._components.first_owners[piece] for piece in design.pieces)

    def _entry(self, design: Design, owner: int, copies: int) -> Data:
        kind, board = design.kind, self._on_boards.get(design.kind)
        zone = self._components.supply
        piece = Piece(design.pieces[0], design, -1, kind, zone, owner, 0, NOTHING, None)
        face = self._scene.piece(piece, key="")
        face["cells"] = faces.cells(self._game.glossary, self._scene.words, design, is_whole=True)
        # Backs tell no more than the engine lets them: cards of two kinds may share one deck.
        pool = kind.lineage()[1] if kind.told_apart else self._components.any_piece
        back = self._stranger.piece(piece._replace(known=0, pool=pool), key="")
        back["look"] = back["look"] | {"shape": face["look"]["shape"]}
        shape = face["look"]["shape"]
        form = "tile" if shape == "tile" else "token"
        if shape == "card" and not (board and owner != NOTHING):
            form = "tile" if board else "card"
        _sign_the_sides(face)
        entry = {"form": form, "face": face, "back": back, "copies": copies, "board": board}
        return entry | {"kind": self._noun(kind), "family": [k.name for k in kind.lineage()[1:]]}

    def _noun(self, kind: PieceKind) -> str:
        return self._game.glossary.label(kind) or spoken(kind.name).lower()

    def _die(self, kind: PieceKind) -> Data:
        type = kind.face_type or types.NUMBER
        looks = self._components.looks
        signs = [
            looks.get((type, n)) if isinstance(type, types.ValueKind) else None for n in kind.faces
        ]
        shown = [
            " ".join(filter(None, [look and look.symbol, self._scene.words.simple(type, face)]))
            for face, look in zip(kind.faces, signs, strict=True)
        ]
        return {
            "label": capital(self._noun(kind)),
            "copies": len(kind.pieces),
            "faces": shown,
            "is_ordinary": type is types.NUMBER and tuple(sorted(kind.faces)) == _ORDINARY,
        }

    def _sheets(self) -> list[Data]:
        """Each has rows to write in, with a column for each seat or one for all."""
        view, sheets = self.view, []
        rules = self._game.rules
        names = [part.name for part in rules.score_parts]
        names += ["score"] * bool(rules.score and not isinstance(rules.score.subject, Tracker))
        parts: list[Data] = [
            {"label": capital(spoken(name)), "help": None, "look": {}} for name in names
        ]
        kept = {t.name for t in self._components.trackers if _is_written_down(t)}
        for is_each, trackers in ((True, view["seats"][0]["trackers"]), (False, view["trackers"])):
            rows: dict[str | None, list[Data]] = {None: []}
            for tracker in (tracker for tracker in trackers if tracker["name"] in kept):
                series = tracker["series"]
                rows.setdefault(series and series["label"], []).append(
                    tracker["value_for"] or tracker
                )
            rows[None] += parts if is_each else []
            sheets += [
                {"label": label or "", "is_each": is_each, "rows": found, "is_running": not label}
                for label, found in rows.items()
                if found
            ]
        return sheets

    def stand_in_label(self, name: str) -> str:
        kinds = (k for k in self._components.any_piece.family() if k.name == name)
        return capital(next((plural(self._noun(kind)) for kind in kinds), spoken(name)))


def _is_written_down(tracker: Tracker) -> bool:
    return not tracker.quiet and tracker.per in ("game", "player")


def _sign_the_sides(face: Data) -> None:
    """One value may be the bare ground. Any other needs more than its colour to tell it by."""
    bare = sorted({s["name"] for s in (face["sides"] or {}).values() if not s["look"]["symbol"]})
    for side in (face["sides"] or {}).values():
        if bare[1:] and side["name"] in bare:
            side["look"] = side["look"] | {"symbol": capital(side["label"][:2])}


def _kinds_on_boards(game: Game) -> dict[PieceKind, str]:
    """With the shape of the board. Rules do not say where a piece goes, but a short game does."""
    components, found = game.rules.components, dict[PieceKind, str]()
    if not components.boards:
        return found
    with contextlib.suppress(RulesError):
        state = game.start(1)
        for _ in range(_MOVES_WATCHED):
            reader = game.runner.open(state.data).reader
            for number, square in enumerate(components.squares):
                found |= {
                    piece.design.kind: square.board.shape for piece in reader.contents(number)
                }
            if state.over:
                break
            state.play(state.random_move(1))
    return found
