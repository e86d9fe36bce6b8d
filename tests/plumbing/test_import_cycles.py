"""No module leads back to itself, not even by an import in a function or only for types."""

import ast
from graphlib import TopologicalSorter

from tests.profile import ROOT

PACKAGES = ("syntax", "native", "play", "bots", "studies", "tools", "cli")
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in PACKAGES
    for path in (ROOT / "rulelang" / package).rglob("*.py")
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module


def test_the_modules_have_an_order():
    graph = {name: MODULES.keys() & set(imported_by(path)) for name, path in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)
