"""The rules of docs/architecture.md hold for the source."""

import ast
import re
import shutil
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.profile import LONG, ROOT

STAGES = [
    {"syntax"},
    {"link"},
    {"model"},
    {"runtime"},
    {"lower"},
    {"interpreter", "native"},
    {"check"},
    {"play"},
    {"bots"},
    {"session", "rulebook"},
    {"studies", "tools"},
    {"editor"},
    {"terminal", "browser", "printing", "lsp"},
    {"workshop"},
    {"cli"},
]
RANKS = {name: rank for rank, names in enumerate(STAGES) for name in names}
SOURCES = [path for name in RANKS for path in sorted((ROOT / "rulelang" / name).rglob("*.py"))]


def package_of(path):
    return path.relative_to(ROOT / "rulelang").parts[0]


def module_name(path, root=ROOT):
    return ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def import_graph(root=ROOT):
    """Every import counts: also one inside a function, and one that is only for types."""
    modules = {module_name(path, root): path for path in (root / "rulelang").rglob("*.py")}
    graph = {name: set() for name in modules}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {each if each in modules else node.module for each in inner}
    return {name: imported & modules.keys() for name, imported in graph.items()}


def imported_packages(path):
    return {name.split(".")[1] for name in GRAPH[module_name(path)] if "." in name}


GRAPH = import_graph()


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


def test_the_model_knows_nothing_of_text_and_lowering_nothing_of_the_checker():
    stages = [path for path in SOURCES if package_of(path) in ("model", "runtime", "lower")]
    assert set().union(*map(imported_packages, stages)) & {"syntax", "link", "check"} == set()


def test_no_import_leads_back_to_its_module():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(GRAPH)


@pytest.mark.parametrize("hiding", ["def f():", "if TYPE_CHECKING:"])
def test_a_hidden_cycle_would_be_found(hiding, tmp_path):
    (tmp_path / "rulelang").mkdir()
    (tmp_path / "rulelang/a.py").write_text("from rulelang.b import f\n")
    (tmp_path / "rulelang/b.py").write_text(f"{hiding}\n    from rulelang import a\n")
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path)).prepare()


def test_the_core_passes_nothing_as_any():
    core = [path for path in SOURCES if package_of(path) in ("model", "check", "lower")]
    assert [str(p) for p in core if re.search(r"import .*\bAny\b", p.read_text("utf-8"))] == []


@pytest.mark.skipif(not LONG, reason="it checks the types of the whole source")
def test_mypy_names_the_places_that_the_page_lists_for_a_new_statement(tmp_path):
    pytest.importorskip("mypy")
    shutil.copytree(ROOT / "rulelang", tmp_path / "rulelang")
    for file, decorator, base in (
        ("syntax/tree", "frozen", "Node"),
        ("model/statements", "node", "_Statement"),
    ):
        path, union = tmp_path / f"rulelang/{file}.py", "Statement: TypeAlias = "
        dummy = f"@{decorator}\nclass Dummy({base}):\n    pass\n\n\n{union}Dummy | "
        path.write_text(path.read_text("utf-8").replace(union, dummy), "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "rulelang"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    named = re.findall(r'(?m)^rulelang[/\\](\S+?):\d+: error: .*"Dummy"', report)
    page = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding")[2]
    listed = re.findall(r"(?m)^\| `(\S+\.py)` \|", page)
    assert sorted(name.replace("\\", "/") for name in named) == sorted(listed) != []


def test_the_engine_knows_no_game():
    names = re.compile("dragon|goblin|rockslide|othello|kalah", re.IGNORECASE)
    paths = [*SOURCES, *(ROOT / "rulelang").rglob("*.js")]
    assert [str(path) for path in paths if names.search(path.read_text("utf-8"))] == []
