"""The components model as flat integers: which columns a game has, and where each one lies."""

from __future__ import annotations

import math
from array import array
from collections.abc import Collection, Iterable, Sequence

from rulelang.model.components import NOTHING, Tracker, ZoneFamily
from rulelang.model.rules import Rules
from rulelang.model.types import DIRECTIONS, Design, PieceKind, Sort
from rulelang.runtime.ir import ITEM_BYTES, Column
from rulelang.runtime.primitives.sampling import SPARE_PARTS
from rulelang.runtime.primitives.subsets import BINOMIAL_ROW
from rulelang.runtime.tabletop import (
    AS_A_HEAP,
    BAG,
    COUNTED,
    HAND,
    IN_ORDER,
    OPEN,
    UNDRAWN,
    UNROLLED,
)

_SATURATED = 2**31 - 1
_MOST_RANKS = 8
_STATE_WORDS = {
    "player": 0,
    "next_player": 0,
    "out": 0,
    "turns": 0,
    "rounds": 0,
    "round_due": 1,
    "decisions": 0,
    "asked": NOTHING,
    "question": NOTHING,
    "answered": 0,
    "ending": NOTHING,
    "winners": 0,
    "tied": 0,
    "depth": 0,
    "height": 1,
}
_SCRATCH_WORDS = (
    *("request", "fuel", "said", "autoplay", "evenly", "wanted", "move_count", "script"),
    *("triers", "one_move", "paused_height", "outlook", "judged", "foresight"),
    *("thinning", "size_gaps", "forgetting"),
)


class Layout:
    """The columns and constants that `Tabletop` names, and the game's own."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.components = components = rules.components
        self.columns: dict[str, Column] = {}
        self._tables: dict[tuple[str, tuple[int, ...]], Column] = {}
        self.set_bytes = 8 * max(1, math.ceil(len(components.squares) / 64))
        self.kinds = [kind for kind in components.any_piece.family() if kind.designs]
        has_exits = any("exits" in kind.columns for kind in self.kinds)
        self.ranks = [rank for kind in self.kinds for rank in _ranks(kind, rules.sought)]
        """The designs that share their planes."""
        self.planes_per_rank = components.seats + 1 if rules.has_owners else 1
        secrecy = rules.secrecy
        keeps_planes = components.boards and not any(board.hidden for board in components.boards)
        keeps_planes = keeps_planes and not secrecy.conceals
        self.pointers = [t for t in components.trackers if isinstance(t.type, PieceKind)]
        self.constants = {
            "seats": components.seats,
            "everyone": (1 << components.seats) - 1,
            "piece_count": len(components.pieces),
            "square_count": len(components.squares),
            "zone_count": components.zone_count,
            "supply": components.supply,
            "secrets": int(rules.has_secrets),
            "owners": int(rules.has_owners),
            "facings": int(
                has_exits or rules.has_facings or any(kind.faces for kind in self.kinds)
            ),
            "has_places": int(any(family.places for family in components.families)),
            "has_counts": int(any(family.counted_by for family in components.families)),
            "has_shows": int(rules.has_shows and rules.has_secrets),
            "has_hush": int(rules.has_secretly),
            "conceals": int(secrecy.conceals),
            "has_bags": int(any(family.mixed for family in components.families)),
            "has_pointers": int(bool(self.pointers)),
            "reach": int(secrecy.reach),
            "hands_in_order": int(secrecy.reads_hand_order),
            "replays": 0,
            "design_count": len(components.designs()),
            "mask_words": 0,
            "plane_words": self.set_bytes // 8 if keeps_planes else 0,
            "exit_planes": self.plane(len(self.ranks)) if has_exits else 0,
            "looks_ahead": int(rules.looks_ahead),
            "memory_count": len(rules.memories),
        }
        self._play_columns()
        self._piece_columns()
        self._zone_columns()
        self._identity_tables()
        self._pool_table()
        self._memory_columns()
        self._position_columns()
        self.trackers = {tracker: self._tracker_column(tracker) for tracker in components.trackers}

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def add(
        self, name: str, area: str, code: str, values: Sequence[int] | int, sure: bool = False
    ) -> Column:
        """A new column, with its first values or with just its size."""
        size, start = (values, ()) if isinstance(values, int) else (len(values), values)
        sure = sure or (area == "fixed" and min(start, default=0) >= 0)
        self.columns[name] = Column(name, area, code, size, start, sure)
        return self.columns[name]

    def table(self, values: Iterable[int], code: str = "i") -> Column:
        """A fixed column of these values; equal ones are shared."""
        key = (code, tuple(values))
        if key not in self._tables:
            self._tables[key] = self.add(
                f"table {len(self._tables)}", "fixed", code, key[1] or (0,)
            )
        return self._tables[key]

    def table_of_sets(self, sets: Iterable[int]) -> Column:
        data = b"".join(bits.to_bytes(self.set_bytes, "little") for bits in sets)
        return self.table(array("Q", data), "Q")

    def plane(self, rank: int) -> int:
        """Of the rank's pieces with no owner; each seat's follow it."""
        return 1 + rank * self.planes_per_rank

    def need_binomials(self) -> None:
        if not self["binomials"].size:
            sides = range(BINOMIAL_ROW)
            values = [min(math.comb(n, k), _SATURATED) for k in sides for n in sides]
            self.add("binomials", "fixed", "i", values)

    def need_masks(self) -> None:
        words = self.constants["mask_words"] = math.ceil(self.constants["design_count"] / 64)
        self["ruled_out"].size, self["excluded"].size = words * self["group"].size, words

    def mask_bytes(self) -> int:
        return 8 * math.ceil(self.constants["design_count"] / 64) * self["group"].size

    def clue_column(self, column: str) -> int:
        """Where its values start in `column_values`."""
        return list(self.rules.clue_columns).index(column) * self.constants["design_count"]

    def _memory_columns(self) -> None:
        components, flags = self.components, self.constants
        rows, count = (components.seats + 1) * flags["secrets"], len(components.pieces)
        self.add("hush", "state", "i", flags["has_hush"], sure=True)
        self.add("located", "state", "H", [flags["everyone"]] * count * flags["conceals"], True)
        self.add("group", "state", "H", rows * count, sure=True)
        self.add("groups_made", "state", "H", rows, sure=True)
        self.add("ruled_out", "state", "Q", 0)
        self.add("excluded", "scratch", "Q", 0)
        designs = components.designs()
        numbers = {design: number for number, design in enumerate(designs)}
        self.add("design_number", "fixed", "h", [numbers[design] for design in components.pieces])
        self.add("has_copies", "fixed", "h", [int(len(d.pieces) > 1) for d in components.pieces])
        values = [
            column.values[design.pieces[0]] if design.pieces else None
            for column in self.rules.clue_columns.values()
            for design in designs
        ]
        self.add("column_values", "fixed", "i", [UNROLLED if v is None else v for v in values])
        if values and flags["secrets"]:
            self.need_masks()

    def _position_columns(self) -> None:
        boards, remembers = self.components.boards, bool(self.rules.memories)
        self.add("remembered", "state", "i", int(remembers), sure=True)
        self.add("board_signs", "state", "Q", len(boards) * remembers)
        self.add("sign", "scratch", "Q", 1)
        self.add("board_of", "fixed", "h", [n for n, b in enumerate(boards) for _ in b.squares])

    def _play_columns(self) -> None:
        for name, start in _STATE_WORDS.items():
            self.add(name, "state", "i", [start], sure=start == 0 and name != "next_player")
        self.add("generator", "state", "Q", 1)
        self.add("spent", "state", "q", 1)
        for name in _SCRATCH_WORDS:
            self.add(name, "scratch", "q", 1)
        for name in ("bot_seed", "bot_generator"):
            self.add(name, "scratch", "Q", 1)
        self.add("fault", "scratch", "q", 3)
        self.add("measures", "scratch", "q", self.components.seats)
        self.add("spare", "scratch", "i", SPARE_PARTS * len(self.components.pieces))
        # These grow as the rules are lowered.
        for name in ("moves", "answer", "passed", "lists", "copies"):
            self.add(name, "scratch", "i", 0)
        self.add("visits", "scratch", "q", 0)
        for name in ("pending", "trail", "stack"):
            self.add(name, "state", "i", 0)
        self.add("binomials", "fixed", "i", ())

    def _piece_columns(self) -> None:
        components, flags = self.components, self.constants
        count = len(components.pieces)
        self.add("zone_of", "state", "h", [components.supply] * count, sure=True)
        self.add("above", "state", "h", range(-1, count - 1))
        self.add("below", "state", "h", [*range(1, count), NOTHING][:count])
        self.add("owner", "state", "h", components.first_owners * flags["owners"])
        facings = [UNROLLED if d.kind.faces else 0 for d in components.pieces]
        self.add("facing", "state", "i", facings * flags["facings"])
        self.add("place_of", "state", "h", count * flags["has_places"])
        self.add("identity", "state", "h", range(count * flags["secrets"]), sure=True)
        self.add("known", "state", "H", [flags["everyone"]] * count * flags["secrets"], sure=True)
        self.add("shown_to", "state", "H", count * flags["has_shows"])
        self.add("shown_in", "state", "i", count * flags["has_shows"])

    def _zone_columns(self) -> None:
        components, flags = self.components, self.constants
        count, supply = len(components.pieces), components.supply
        ends = {"top": 0 if count else NOTHING, "bottom": count - 1, "count": count}
        for name, at_supply in ends.items():
            values = [0 if name == "count" else NOTHING] * components.zone_count
            values[supply] = at_supply
            self.add(name, "state", "h", values, sure=name == "count")
        planes = self.plane(len(self.ranks)) + DIRECTIONS * bool(flags["exit_planes"])
        self.add("planes", "state", "Q", planes * flags["plane_words"])
        zones = [(family, holder) for family in components.families for holder in family.holders]
        on_board = [0] * len(components.squares)
        seen = [0 if square.board.hidden else flags["everyone"] for square in components.squares]
        self.add("seen_by", "fixed", "i", seen + [components.watchers(*zone) for zone in zones])
        self.add("places", "fixed", "h", on_board + [family.places for family, _ in zones])
        self.add("held_level", "fixed", "h", on_board + [level_of(f.holds) for f, _ in zones])
        self.add("counted", "fixed", "h", on_board + [int(bool(f.counted_by)) for f, _ in zones])
        handling = [BAG if f.mixed else HAND if f.is_hand else OPEN for f, _ in zones]
        self.add("handling", "fixed", "h", on_board + handling)
        drawing = [_drawing(family, supply, flags["conceals"]) for family, _ in zones]
        self.add("drawing", "fixed", "h", [IN_ORDER] * len(on_board) + drawing)
        keepers = [components.owners("square", square) for square in range(len(on_board))]
        keepers += [
            components.watchers(f, holder) if f.is_hand else components.owners(f.per, holder)
            for f, holder in zones
        ]
        self.add("keepers", "fixed", "i", keepers)
        holders = [holder if isinstance(f.per, PieceKind) else NOTHING for f, holder in zones]
        self.add("zone_holder", "fixed", "h", [NOTHING] * len(on_board) + holders)

    def _identity_tables(self) -> None:
        components = self.components
        holders = {f.per for f in components.families} | {t.per for t in components.trackers}
        unique = {kind for kind in self.kinds if holders & set(kind.lineage())}
        designs = [n if d.kind in unique else d.pieces[0] for n, d in enumerate(components.pieces)]
        self.add("design", "fixed", "h", designs)
        planes = {design: self.plane(n) for n, rank in enumerate(self.ranks) for design in rank}
        self.add("plane_of", "fixed", "i", [planes[design] for design in components.pieces])
        masks = [design.values.get("exits", 0) for design in components.pieces]
        turned = {
            m: [components.turned(m, facing) for facing in range(DIRECTIONS)] for m in set(masks)
        }
        self.add("exits", "fixed", "h", [exits for mask in masks for exits in turned[mask]])
        faces: list[int] = []
        starts = {}
        for kind in self.kinds:
            starts[kind] = len(faces)
            faces += kind.faces
        self.add("faces", "fixed", "i", faces)
        self.add("first_face", "fixed", "i", [starts[design.kind] for design in components.pieces])
        self.add(
            "face_count", "fixed", "h", [len(design.kind.faces) for design in components.pieces]
        )

    def _pool_table(self) -> None:
        components = self.components
        counted = {
            family.holds: family.counted_by for family in components.families if family.counted_by
        }
        levels = 1 + max((level_of(kind) + (kind in counted) for kind in self.kinds), default=0)
        numbers: dict[object, int] = {}
        pools = []
        for design, owner in zip(components.pieces, components.first_owners, strict=True):
            kinds = design.kind.lineage()[1:]
            back = (kinds[0], design.values.get("back"), owner) if design.kind.told_apart else None
            column = counted.get(design.kind) or ""
            path = [back, *kinds, design.name if column == "name" else design.values.get(column)]
            pools += [
                numbers.setdefault((level, *path[: level + 1]), len(numbers))
                for level in range(levels)
            ]
        self.constants["pool_levels"], self.constants["pool_count"] = levels, len(numbers)
        self.add("pools", "fixed", "i", pools)
        self.add("vagueness", "state", "h", [levels - 1] * self["known"].size, sure=True)

    def _tracker_column(self, tracker: Tracker) -> Column:
        name = f"tracker {len(self.columns)} {tracker.name}"
        column = self.add(name, "state", "i", [tracker.initial] * len(tracker.holders))
        if self.fixed_state_bytes() > self.rules.limits.state_bytes:
            self.rules.limits.refuse("state_bytes", tracker.span)
        return column

    def fixed_state_bytes(self) -> int:
        state = (c for c in self.columns.values() if c.area == "state" and c.name != "stack")
        return sum(column.size * ITEM_BYTES[column.code] for column in state)


def _ranks(kind: PieceKind, sought: Collection[Sort]) -> list[list[Design]]:
    """Its designs, parted as far as the rules look for them on squares by name."""
    ranks: dict[frozenset[Sort], list[Design]] = {}
    for design in kind.designs:
        ranks.setdefault(frozenset(sort for sort in sought if sort.takes(design)), []).append(
            design
        )
    return list(ranks.values()) if len(ranks) <= _MOST_RANKS else [kind.designs]


def level_of(kind: PieceKind) -> int:
    """The level of the pool that holds just this kind."""
    return len(kind.lineage()) - 1


def _drawing(family: ZoneFamily, supply: int, conceals: int) -> int:
    is_stock = family.first - supply < 2
    if family.quiet or (is_stock and conceals):
        return UNDRAWN
    if family.mixed or family.screened:
        return COUNTED
    return AS_A_HEAP if is_stock or (family.is_hand and not family.places) else IN_ORDER
