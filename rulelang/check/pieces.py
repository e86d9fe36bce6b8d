"""Make the pieces and dice from their declarations, and number them kind by kind."""

from __future__ import annotations

import itertools
import math

from rulelang.check import calls, constants, names, tables
from rulelang.check.coercion import many, mismatch
from rulelang.check.operands import typed
from rulelang.check.scopes import Checking, Scope
from rulelang.link import rows
from rulelang.link.namespaces import Symbol
from rulelang.model import types
from rulelang.model.types import Design, PieceKind, Type, ValueKind
from rulelang.problems import did_you_mean
from rulelang.syntax import tree

_RESERVED_COLUMNS = ("owner", "zone", "square", "facing")


def declare_all(checking: Checking) -> None:
    symbols = checking.linked.declared("piece", "die")
    kinds: dict[Symbol, PieceKind] = {}
    for symbol in symbols:
        _kind(checking, symbol, kinds, ())
    by_kind = {kind: symbol for symbol, kind in kinds.items()}
    _number(checking, checking.components.any_piece, by_kind)
    checking.meanings.update(kinds)
    for design in checking.components.designs():
        checking.designs.setdefault(design.name, []).append(design)
    for key, (name, kind) in checking.linked.removed_pieces.items():
        if kind:
            checking.removed_names.add(key)
        elif key not in checking.removed_names:
            advice = did_you_mean(name.text, checking.designs, '"')
            checking.report("unknown-row", name.span, f'No piece is called "{name.text}".', advice)


def _kind(
    checking: Checking, symbol: Symbol, kinds: dict[Symbol, PieceKind], below: tuple[Symbol, ...]
) -> PieceKind:
    if symbol in kinds:
        return kinds[symbol]
    scope, name = Scope(checking, symbol.home), symbol.declaration.operand("parent")
    parent = checking.components.any_piece
    if isinstance(name, tree.Name):
        above = scope.find(name)
        if above is None:
            names.not_found(scope, name, "no kind of piece", scope.home.visible("piece"))
        elif above.word != "piece":
            calls.wrong_use(scope, name, above, "a kind of piece")
        elif above in (*below, symbol):
            scope.report("circular-define", name.span, f"`{name.text}` would be a kind of itself.")
        elif len(below) < checking.rules.limits.nesting:
            parent = _kind(checking, above, kinds, (*below, symbol))
        if max(len(below), len(parent.lineage())) >= checking.rules.limits.nesting:
            checking.rules.limits.refuse("nesting", name.span)
    kinds[symbol] = PieceKind(symbol.name.text, parent, symbol.span)
    parent.children.append(kinds[symbol])
    return kinds[symbol]


def _number(checking: Checking, kind: PieceKind, symbols: dict[PieceKind, Symbol]) -> None:
    components = checking.components
    first = len(components.pieces)
    if symbol := symbols.get(kind):
        _design(Scope(checking, symbol.home), symbol.declaration, kind)
        if symbol.is_removed or kind.parent in checking.removed_kinds:
            checking.removed_kinds.add(kind)
            checking.removed_names.update(rows.plain_name(design.name) for design in kind.designs)
            kind.designs = []
        elif symbol.declaration.trait("family") and checking.linked.removed_pieces:
            titles = {design: rows.plain_name(design.name) for design in kind.designs}
            checking.removed_names.update(checking.linked.removed_pieces.keys() & titles.values())
            kind.designs = [d for d in titles if titles[d] not in checking.linked.removed_pieces]
    owners = list(range(components.seats)) if kind.per_player else [-1]
    for design in kind.designs:
        start, count = len(components.pieces), design.copies * len(owners)
        if start + count > checking.rules.limits.pieces:
            checking.rules.limits.refuse("pieces", design.span)
        design.pieces = range(start, start + count)
        components.pieces += [design] * count
        # Owners alternate, so that each finds a piece of their own near the top of the supply.
        components.first_owners += owners * design.copies
    for child in kind.children:
        _number(checking, child, symbols)
    kind.pieces = range(first, len(components.pieces))


def _design(scope: Scope, declaration: tree.Declaration, kind: PieceKind) -> None:
    if isinstance(holder := declaration.operand("for each"), tree.Name):
        kind.per_player = scope.checking.rules.has_owners = True
        if holder.text != "player":
            scope.report("bad-holder", holder.span, "Pieces come once, or `for each player`.")
    copies = _copies(scope, declaration)
    if declaration.word == "die":
        _faces(scope, declaration, kind)
    if declaration.trait("family"):
        _generate(scope, declaration, kind, copies)
        if declaration.table or declaration.trait("row"):
            message = "Pieces that are made with `for each` cannot also be listed."
            advice = f"List the others in a kind of their own: `piece Extra is {kind.name}:`."
            scope.report("bad-piece", declaration.span, message, advice)
        return
    if declaration.table:
        _tabulate(scope, declaration, kind, copies)
    blanks = {c: -1 if type.may_be_nothing else 0 for c, type in kind.columns.items()}
    for trait in declaration.traits:
        if trait.word == "row" and (name := rows.listed_name(trait.operands[0])):
            kind.designs.append(Design(name, kind, blanks, copies, trait.span))
        elif trait.word == "row":
            advice = f"For that many of one piece, write `{trait.span.text} copies`."
            scope.report("bad-piece", trait.span, "A piece's name belongs here.", advice)
    if (
        not kind.designs
        and not declaration.table
        and (declaration.trait("copies") or not kind.children)
    ):
        kind.designs.append(Design(kind.name, kind, {}, copies, declaration.span))


def _copies(scope: Scope, declaration: tree.Declaration) -> int:
    node = declaration.operand("copies")
    copies = constants.number(scope, typed(scope, node, types.NUMBER), 1) if node else 1
    if node and copies < 0:
        scope.report("bad-piece", node.span, f"There cannot be {copies} copies of a piece.")
    return max(copies, 0)


def _simple_values(scope: Scope, node: tree.Expression | None) -> tuple[Type, list[int]]:
    items = many(scope, scope.term(node))
    if items.type.item not in (types.NUMBER, types.YES_NO) and not isinstance(
        items.type.item, ValueKind
    ):
        mismatch(scope, items, "a list of numbers or a kind")
        return types.UNKNOWN, [0]
    before, values = len(scope.checking.problems), constants.sequence(scope, items)
    if not values and len(scope.checking.problems) == before:
        scope.report("bad-piece", items.span, "There is nothing in this range.")
    scope.checking.spend(items.span, len(values))
    return items.type.item, list(values) or [0]


def _faces(scope: Scope, declaration: tree.Declaration, kind: PieceKind) -> None:
    kind.face_type, faces = _simple_values(scope, declaration.value)
    kind.faces = tuple(faces)


def _generate(scope: Scope, declaration: tree.Declaration, kind: PieceKind, copies: int) -> None:
    columns: dict[str, list[int]] = {}
    for trait in declaration.traits:
        if trait.word == "family":
            name = trait.operands[0]
            assert isinstance(name, tree.Name)
            scope.checking.headings[kind, name.text] = name.span
            kind.columns[name.text], columns[name.text] = _simple_values(scope, trait.operands[1])
    if math.prod(map(len, columns.values())) > scope.checking.rules.limits.pieces:
        scope.checking.rules.limits.refuse("pieces", declaration.span)
    scope.checking.spend(declaration.span, math.prod(map(len, columns.values())) * len(columns))
    parts = _name_parts(scope, declaration, list(columns))
    for part in parts:
        if isinstance(part, tree.Name) and part.span.length:
            scope.checking.uses.mention(part.span, scope.checking.headings[kind, part.text])
    for combination in itertools.product(*columns.values()):
        values = dict(zip(columns, combination, strict=True))
        said = {
            c: of.values[v] if isinstance(of := kind.columns[c], ValueKind) else str(v)
            for c, v in values.items()
        }
        title = "".join(part if isinstance(part, str) else said[part.text] for part in parts)
        design = Design(
            title.replace("_", " "), kind, values, copies, declaration.span, generated=True
        )
        kind.designs.append(design)


def _name_parts(
    scope: Scope, declaration: tree.Declaration, columns: list[str]
) -> list[str | tree.Name]:
    template = declaration.operand("named")
    if isinstance(template, tree.Template):
        slots = [part for part in template.parts if not isinstance(part, str)]
        if {slot.text if isinstance(slot, tree.Name) else "" for slot in slots} == set(columns):
            return [part for part in template.parts if isinstance(part, str | tree.Name)]
        wanted = " ".join(f"{{{column}}}" for column in columns)
        message = f"So that no two names are alike, this must hold just these: {wanted}."
        scope.report("bad-piece", template.span, message)
    return [part for column in columns for part in (" ", tree.Name(column))][1:]


def _tabulate(scope: Scope, declaration: tree.Declaration, kind: PieceKind, copies: int) -> None:
    table = tables.read(scope, declaration.table, kind)
    kind.designs += [Design(name.text, kind, {}, copies, name.span) for name in table.names]
    for column, cells in table.cells.items():
        if column == "copies":
            for design, cell in zip(kind.designs, cells, strict=True):
                design.copies = tables.number(scope, column, cell, copies)
                if design.copies < 0:
                    scope.report("bad-cell", cell.span, "There cannot be fewer than no copies.")
                    design.copies = 0
        elif column in _RESERVED_COLUMNS:
            message = f"Every piece already has its `{column}`, so a column cannot be called that."
            scope.report("bad-cell", declaration.table[0].span, message)
        elif column == "exits":
            kind.columns[column] = types.list_of(types.DIRECTION)
            for design, cell in zip(kind.designs, cells, strict=True):
                paths = tables.paths(scope, cell)
                design.values[column], design.paths = sum(paths), paths if paths[1:] else ()
        else:
            kind.columns[column], values = tables.column(scope, column, cells)
            for design, value in zip(kind.designs, values, strict=True):
                design.values[column] = value
            if column == "sides" and isinstance(
                of := types.single(kind.columns[column]), ValueKind
            ):
                for design, cell in zip(kind.designs, cells, strict=True):
                    design.sides = tables.in_order(cell, of, len(scope.components.sides))
