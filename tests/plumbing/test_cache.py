import os
import shutil
import sys

import pytest

from rulelang import cache, edition
from rulelang.problems import Source
from rulelang.syntax import grammar
from rulelang.syntax.scanner import scan
from tests.profile import ROOT


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULELANG_CACHE", str(tmp_path))


@pytest.mark.skipif(sys.platform != "linux", reason="names the folder that Linux has")
def test_the_folder_is_the_users_own_unless_another_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "usual"))
    assert cache.folder() == tmp_path
    monkeypatch.delenv("RULELANG_CACHE")
    assert cache.folder() == tmp_path / "usual" / "rulelang"


def test_what_was_used_longest_ago_goes_first_and_other_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    (tmp_path / "code-notes.txt").write_bytes(bytes(9000))
    a, b, c, d = (cache.key("code", letter) for letter in "abcd")
    for moment, name in enumerate((a, b, c), 1):
        cache.write(name, bytes(1000))
        os.utime(tmp_path / name, (moment, moment))
    assert cache.read(a) == bytes(1000)
    cache.write(d, bytes(1000))
    assert {path.name for path in tmp_path.iterdir()} == {a, c, d, "code-notes.txt"}


@pytest.mark.skipif(os.name != "posix", reason="needs owners")
def test_another_users_file_is_never_opened(tmp_path, monkeypatch):
    cache.write(name := cache.key("parser"), b"theirs")
    monkeypatch.setattr(os, "getuid", lambda: tmp_path.stat().st_uid + 1)
    assert (cache.place(name), cache.read(name)) == (None, None)


def test_the_parser_is_built_once_and_again_if_its_file_is_cut_off(tmp_path, monkeypatch):
    built, load = [], grammar.lark.lark.load_grammar
    monkeypatch.setattr(grammar.lark.lark, "load_grammar", lambda *a: built.append(1) or load(*a))

    def parsed():
        return grammar.Grammar().parse(scan(Source("", "gold"), 1), "value").text, len(built)

    assert (parsed(), parsed()) == (("gold", 1), ("gold", 1))
    [path] = tmp_path.glob("parser-*")
    path.write_bytes(path.read_bytes()[:5000])
    assert (parsed(), parsed()) == (("gold", 2), ("gold", 2))


@pytest.mark.parametrize(
    "file", ["syntax/grammar.lark", "interpreter/machine.py", "limits.py", "new_stage/new.py"]
)
def test_the_code_hash_follows_all_source_but_not_its_place_or_line_breaks(file, tmp_path):
    copy = shutil.copytree(ROOT / "rulelang", tmp_path / "copy")
    (copy / "cache.py").write_bytes((copy / "cache.py").read_bytes().replace(b"\n", b"\r\n"))
    fresh = edition.code_hash.__wrapped__
    assert fresh(copy) == edition.code_hash()
    (copy / file).parent.mkdir(exist_ok=True)
    with (copy / file).open("a") as source:
        source.write(" ")
    assert fresh(copy) != edition.code_hash()
