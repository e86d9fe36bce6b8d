"""Every game and variant that the project holds, by a short name, and loaded only once."""

from functools import cache

import rulelang
from rulelang.link.files import bundled_games
from tests.profile import ROOT

SHIPPED = bundled_games()
EXAMPLES = {path.stem: str(path) for path in sorted(ROOT.glob("examples/games/*.rules"))}
GAMES = SHIPPED | EXAMPLES
VARIANTS = {path.stem: str(path) for path in sorted(ROOT.glob("examples/variants/*.rules"))}


@cache
def load(name, players=None):
    if players is not None and players == load(name).players:
        return load(name)
    return rulelang.load(name if name in SHIPPED else (EXAMPLES | VARIANTS)[name], players)
