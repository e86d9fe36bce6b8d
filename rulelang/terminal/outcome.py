"""How the game ended: who won, why, and the tally."""

from __future__ import annotations

from rich.text import Text

from rulelang.session.verdict import Verdict
from rulelang.terminal.layout import Block, beside, padded, width_of
from rulelang.terminal.looks import Looks

_MOODS = {
    "won": ("★ ★ ★", "* * *", "bold color(220)"),
    "lost": ("✗", "x", "bold color(203)"),
    "tie": ("=", "=", "bold"),
}


def draw_outcome(looks: Looks, verdict: Verdict) -> Block:
    screen = looks.screen
    fancy, plain, style = _MOODS.get(verdict.mood, ("", "", "bold"))
    sign = screen.either(fancy, plain)
    lines = [looks.with_names(f"{sign} {verdict.headline} {sign}".strip(), style)]
    lines += [looks.with_names(verdict.reason)] if verdict.reason else []
    for side in verdict.sides:
        crown = screen.either("★ ", "* ") if side["wins"] else "  "
        lines.append(looks.with_names(f"{crown}{side['name']}: {side['who']}"))
    after = [looks.with_names(verdict.tie_break)] if verdict.tie_break else []
    after.append(screen.text(verdict.ending, "dim"))
    return [
        *(row for line in lines for row in screen.prose(line)),
        *_tally(looks, verdict),
        *(row for line in after for row in screen.prose(line)),
    ]


def _tally(looks: Looks, verdict: Verdict) -> Block:
    """A row for each seat; or a sum for each, where the columns are too many for the screen."""
    screen, seats = looks.screen, verdict.tally
    if not seats:
        return []
    crown = screen.either("★ ", "* ")
    names = [looks.with_names((crown if seat["wins"] else "  ") + seat["name"]) for seat in seats]
    columns = [
        [screen.text(label, "dim"), *(Text(str(seat["parts"][n])) for seat in seats)]
        for n, label in enumerate(verdict.parts)
    ]
    total = Text("Total" if verdict.parts else "Score", "dim")
    columns.append([total, *(Text(str(seat["total"]), "bold") for seat in seats)])
    aligned = [[padded(Text(), width_of(c) - cell.cell_len) + cell for cell in c] for c in columns]
    table = beside([[Text(), *names], *aligned], 3)
    if width_of(table) <= screen.width:
        return table
    sums = []
    for name, seat in zip(names, seats, strict=True):
        parts = ", ".join(f"{p} {n}" for p, n in zip(verdict.parts, seat["parts"], strict=True))
        sums += screen.prose(name + screen.text(f": {seat['total']}" + f" ({parts})" * bool(parts)))
    return sums
