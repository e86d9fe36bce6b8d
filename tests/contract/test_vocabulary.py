"""The language holds no word that no shipped game, example, scenario or library needs."""

from functools import cache
from unittest.mock import patch

from lark.parsers.lalr_interactive_parser import InteractiveParser

from rulelang.check import attributes, names
from rulelang.check.builtins import BUILTINS
from rulelang.problems import Source
from rulelang.syntax import grammar, tree
from rulelang.syntax.parser import parse
from tests.profile import ROOT


@cache
def corpus():
    """Every declaration, and the words that the parser took for keywords on the way."""
    declarations, terminals, feed = [], set(), InteractiveParser.feed_token

    def spy(parser, token):
        terminals.add(token.type)
        return feed(parser, token)

    with patch.object(InteractiveParser, "feed_token", spy):
        for folder in ("games", "examples", "stdlib"):
            for path in (ROOT / folder).rglob("*.rules"):
                source = Source(f"{folder}:{path.name}", path.read_text("utf-8"))
                declarations += parse(source, [])
    return declarations, terminals


@cache
def mentioned(kind=None):
    """The names that are used, as opposed to declared; with `kind`, only as such a node's name."""
    found = set()
    for declaration in corpus()[0]:
        for node, _ in tree.walk(declaration):
            if kind and isinstance(node, kind):
                found.add(node.name.text)
            elif not kind and isinstance(node, tree.Name):
                is_own_name = any(node is name for name in declaration.names)
                found |= set() if is_own_name and declaration.word != "use" else {node.text}
    return found


def test_every_keyword_is_used():
    keywords = {terminal.name: terminal.pattern.value for terminal in grammar.build().terminals}
    assert {word for name, word in keywords.items() if name not in corpus()[1]} == set()


def test_every_built_in_function_is_used():
    assert set(BUILTINS) - mentioned(tree.Call) == set()


def test_every_built_in_name_is_used():
    assert set(names.BUILT_IN_NAMES) - mentioned() == set()


def test_every_built_in_attribute_is_used():
    # A board's corners stand or fall together.
    offered = {name for group in attributes.BUILT_IN_FACTS.values() for name in group}
    assert offered - mentioned(tree.Attribute) - {"top_left", "bottom_right"} == set()


def test_every_library_and_all_that_it_declares_is_used():
    # A kind is used through its values.
    in_library = [each for each in corpus()[0] if each.span.source.in_library]
    declared = {
        name.text
        for declaration in in_library
        if declaration.word not in ("look", "kind")
        for name in declaration.names
    }
    assert len(declared) > 40
    assert declared - mentioned() == set()
