"""The rules of docs/architecture.md hold for the source."""

import ast
import re

from tests.profile import ROOT

STAGES = [
    {"syntax"},
    {"link"},
    {"model"},
    {"check"},
    {"runtime"},
    {"lower"},
    {"interpreter", "native"},
    {"play"},
    {"bots"},
    {"session"},
    {"studies", "tools"},
    {"terminal", "browser"},
    {"cli"},
]
RANKS = {name: rank for rank, names in enumerate(STAGES) for name in names}
SOURCES = [path for name in RANKS for path in sorted((ROOT / "rulelang" / name).rglob("*.py"))]


def package_of(path):
    return path.relative_to(ROOT / "rulelang").parts[0]


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "rulelang":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("rulelang."):
            yield node.module.split(".")[1]


def test_every_package_has_its_place():
    folders = {path.parent.name for path in (ROOT / "rulelang").glob("*/__init__.py")}
    assert folders == set(RANKS)


def test_a_stage_imports_only_from_its_left():
    wrong = [
        (str(path), other)
        for path in SOURCES
        for other in imported_packages(path)
        if other != package_of(path) and RANKS.get(other, -1) >= RANKS[package_of(path)]
    ]
    assert wrong == []


def test_the_engine_knows_no_game():
    names = re.compile("dragon|goblin|rockslide|othello|kalah", re.IGNORECASE)
    paths = [*SOURCES, *(ROOT / "rulelang").rglob("*.js")]
    assert [str(path) for path in paths if names.search(path.read_text("utf-8"))] == []
