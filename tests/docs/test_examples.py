"""The examples in the README and the docs run, and show what they claim."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import rulelang
from rulelang.play.scenarios import trials
from tests.profile import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(rules|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r'^(game|variant|scenarios for) "(.*?)"', re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def file_name(word, title):
    if word == "scenarios for":
        return f"scenarios/{title}"
    return "_".join(re.findall(r"\w+", title.lower().replace("'", ""))) + ".rules"


def shipped_lines():
    paths = [
        path for top in ("games", "stdlib", "examples") for path in (ROOT / top).rglob("*.rules")
    ]
    return {line.strip() for path in paths for line in path.read_text("utf-8").splitlines()}


class Reader:
    """Follows a page from top to bottom in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder
        self.files = []
        self.growing = None
        self.namespace = {}

    def rules(self, text):
        if heading := HEADING.search(text):
            path = self.folder / file_name(*heading.groups())
            if heading[1] == "scenarios for":
                text = text.replace(f'"{heading[2]}"', f'"../{heading[2]}"', 1)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
            self.files.append(path)
            self.growing = path if heading[1] != "scenarios for" else self.growing
        elif not {line.strip() for line in text.splitlines()} <= shipped_lines() | {"..."}:
            assert self.growing, f"This is neither part of a game nor from a shipped file:\n{text}"
            self.growing.write_text(f"{self.growing.read_text('utf-8')}\n{text}", "utf-8")

    def python(self, text):
        exec(text, self.namespace)

    def console(self, text):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            words = shlex.split(command)
            assert words[0] == "rulelang"
            done = subprocess.run(
                [sys.executable, "-m", *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                env=os.environ
                | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "80", "PYTHONPATH": str(ROOT)},
                timeout=120,
            )
            lines = [line.rstrip() for line in shown.splitlines()]
            pattern = "".join(
                "(?:.*\n)*?" if line == "..." else re.escape(line) + " *\n" for line in lines
            )
            assert "Traceback" not in done.stdout
            assert re.fullmatch(pattern + r"\s*", done.stdout) or not lines, (
                f"$ {command}\n{done.stdout}"
            )
            assert lines or done.returncode == 0, f"$ {command}\n{done.stdout}"

    def finish(self, shows_mistakes):
        for path in dict.fromkeys(self.files):
            try:
                found = trials(str(path))
            except rulelang.RulesError:
                if shows_mistakes:
                    continue
                raise
            if not shows_mistakes:
                assert [problem for trial in found if (problem := trial.run())] == []
            state = rulelang.load(path).start(1)
            for _ in range(60):
                if not state.over:
                    state.play(state.random_move(1))


@pytest.mark.sampled
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    for name in ("games", "examples"):
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    reader = Reader(tmp_path)
    for language, text in blocks(page):
        getattr(reader, language)(text)
    # A page that shows a message about its own file has had that message compared above.
    reader.finish(
        shows_mistakes=any(language == "console" and "^" in text for language, text in blocks(page))
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
