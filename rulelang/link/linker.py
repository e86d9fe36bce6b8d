"""Follow `use` and `variant`, and apply each variant's edits, to get one set of declarations."""

from __future__ import annotations

import functools
from collections.abc import Callable
from itertools import count
from typing import TypeAlias

from attrs import Factory, define, evolve

from rulelang.limits import Limits, room_for_deep_rules
from rulelang.link import dealing, rows
from rulelang.link.arguments import link_names, match_arguments
from rulelang.link.bundled import Bundled, first_names
from rulelang.link.files import SUFFIX, Files, beside, bundled_games, libraries
from rulelang.link.hints import with_names
from rulelang.link.namespaces import WHAT, Namespace, Symbol, key_of
from rulelang.link.uses import Uses
from rulelang.problems import (
    Problem,
    RulesError,
    Source,
    Span,
    did_you_mean,
    give_up_if_many,
    listing,
    mending,
    rewriting,
)
from rulelang.syntax.forms import WORDS
from rulelang.syntax.mends import vouched
from rulelang.syntax.parser import OPERATIONS_IN_A_DECLARATION, Memory, parse
from rulelang.syntax.text import source_of
from rulelang.syntax.tree import Declaration, Literal, Name

_HEADINGS = ("game", "variant", "library", "scenarios")
_NAMELESS = ("look", "no advice", "waive", "set", "scenario", *WORDS)


@define(eq=False)
class Linked:
    """A game's declarations, before players and options are settled."""

    name: str
    """The file that was asked for."""
    texts: dict[str, str]
    limits: Limits
    title: str = ""
    heading: str = "game"
    start: Span | None = None
    players: Declaration | None = None
    game: Namespace = Factory(Namespace)
    symbols: list[Symbol] = Factory(list)
    """Those of the game and of its libraries, in file order."""
    nameless: list[tuple[Declaration, Namespace]] = Factory(list)
    removed: dict[str, Span] = Factory(dict)
    removed_pieces: dict[str, tuple[Name, Symbol | None]] = Factory(dict)
    """By `plain_name`: the line that removes each, and its kind unless it is made by `for each`."""
    edits: list[Declaration] = Factory(list)
    """The declarations of all the variants, the oldest first."""
    problems: list[Problem] = Factory(list)
    uses: Uses = Factory(Uses)
    parsed: dict[str, list[Declaration]] = Factory(dict)
    """Each rule file's declarations as they are written."""
    brought: dict[Span, str] = Factory(dict)
    """The file that each `variant`, `scenarios`, `use` or `from` means."""

    def declared(self, *words: str) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.word in words]

    def lines(self, word: str) -> list[tuple[Declaration, Namespace]]:
        return [entry for entry in self.nameless if entry[0].word == word]


@room_for_deep_rules
def link(name: str, files: Files, limits: Limits, most_edits: int | None = None) -> Linked:
    """With `most_edits`, the variants' later declarations are left out."""
    text = files.read(name)
    if text is None:
        advice = did_you_mean(name.removesuffix(SUFFIX), bundled_games())
        advice = advice or "`rulelang games` lists the games that come with rulelang."
        message = "There is no such file, and no bundled game of that name."
        raise RulesError([Problem("no-file", Span(Source(name, "")), message, advice)])
    linked = Linked(name, files.read_so_far, limits)
    linker = _Linker(linked, files, most_edits)
    linker.include(name, text, linked.game, ())
    if any("to each player" in text for text in linked.texts.values()):
        dealing.declare_zones(linked.symbols, linked.game)
    if linked.heading == "variant":
        labels = linked.lines("label")
        named = [with_names(p, linked.symbols, linked.game, labels) for p in linked.problems]
        linked.problems = vouched(named)
    for value, user in linker.arguments:
        if symbol := user.find(value.text):
            linked.uses.mention(value.span, symbol.span)
    return linked


_Parsed: TypeAlias = tuple[Source, list[Declaration], list[Problem]]


def _parsed(name: str, text: str, limits: Limits) -> _Parsed:
    return _parser_of(name, limits)(text)


@functools.lru_cache(maxsize=64)
def _parser_of(name: str, limits: Limits) -> Callable[[str], _Parsed]:
    """A file that is being written changes by a line at a time, and never goes far back."""
    memory: Memory = {}

    @functools.lru_cache(maxsize=2)
    def parsed(text: str) -> _Parsed:
        source, problems = source_of(name, text), list[Problem]()
        declarations = parse(source, problems, limits, memory)
        return source, declarations, vouched(problems)

    return parsed


def _replacing(line: Declaration, words: str) -> str:
    is_alone = len(line.names) == 1
    return mending(words, (line.span._replace(length=0), "replace ")) if is_alone else words


class _Linker:
    def __init__(self, linked: Linked, files: Files, most_edits: int | None) -> None:
        self.linked = linked
        self.most_edits = most_edits
        self.files = files
        self.shared: dict[str, Namespace] = {}
        self.bundled: Bundled | None = None
        self.arguments: list[tuple[Name, Namespace]] = []
        """The names that are passed to libraries, which stand for whatever they finally mean."""
        self.libraries_read = 0
        self.work = 0

    def report(self, code: str, span: Span, message: str, advice: str | None = None) -> None:
        is_a_guess = any(problem.span[:2] == span[:2] for problem in self.linked.problems)
        advice = str(advice) if advice and is_a_guess else advice
        self.linked.problems.append(Problem(code, span, message, advice))
        give_up_if_many(self.linked.problems)

    def spend(self, span: Span, operations: int) -> None:
        """A library may be included many times, and each edit goes over a whole table."""
        self.work += operations
        give_up_if_many(self.linked.problems)
        if self.work > self.linked.limits.operations:
            self.linked.limits.refuse("operations", span)

    def include(
        self, name: str, text: str, into: Namespace, path: tuple[str, ...]
    ) -> Declaration | None:
        """Add a file's declarations to a namespace, and give its heading."""
        source, declarations, problems = _parsed(name, text, self.linked.limits)
        self.linked.problems += problems
        self.linked.parsed[name] = declarations
        path = (*path, name)
        heading = declarations[0] if declarations and declarations[0].word in _HEADINGS else None
        if heading is None:
            self.no_heading(source, declarations, into)
        elif heading.word in ("variant", "scenarios"):
            self.include_base(heading, into, path)
        if into is self.linked.game and heading:
            self.linked.heading = heading.word
            if heading.word != "scenarios":
                self.linked.title, self.linked.start = heading.name.text, heading.span
        self.linked.start = self.linked.start or Span(source)
        if into is self.linked.game and name.startswith("games:") and name in first_names():
            self.bundled = Bundled(file=name, game=into, first=first_names()[name])
            self.linked.game.base = into = self.bundled
        for declaration in declarations[heading is not None :]:
            if heading and heading.word == "variant":
                if len(self.linked.edits) == self.most_edits:
                    break
                self.linked.edits.append(declaration)
            declaration = self.with_sheet(declaration, into)
            if self.bundled and into is self.linked.game:
                self.bundled.make_way_for(declaration)
            self.add(declaration, into, path)
        return heading

    def with_sheet(self, declaration: Declaration, into: Namespace) -> Declaration:
        if not isinstance(reference := declaration.operand("sheet"), Literal):
            return declaration
        from rulelang.link import sheets

        self.linked.brought[reference.span] = beside(
            reference.span.source.name, str(reference.value)
        )
        try:
            table = sheets.table(reference, self.files)
        except RulesError as error:
            self.linked.problems += error.problems
            into.unreadable.add("piece")
            into.incomplete = True
            return Declaration("broken", declaration.names, span=declaration.span)
        if len(table) > 1 + self.linked.limits.pieces:
            self.linked.limits.refuse("pieces", reference.span)
        self.spend(reference.span, len(table) * len(table[0].cells))
        return evolve(declaration, table=table)

    def no_heading(self, source: Source, declarations: list[Declaration], into: Namespace) -> None:
        if declarations and declarations[0].word == "broken":
            words = {name.text for name in declarations[0].names}
            into.incomplete = into.incomplete or bool(words & {"of", "for", "variant", "scenarios"})
            return
        if not any(declaration.word in _HEADINGS for declaration in declarations):
            span = declarations[0].span if declarations else Span(source)
            message = (
                "A rule file starts by naming its game." if declarations else "This file is empty."
            )
            self.report("no-heading", span, message, 'Begin with a line such as: game "My Game"')
            into.incomplete = into.incomplete or not declarations

    def follow(self, reference: Literal | Name, path: tuple[str, ...]) -> tuple[str, str] | None:
        """The name and text of the file that a `use`, `variant` or `scenarios` line means."""
        if isinstance(reference, Name):
            wanted, options = reference.text, [f"stdlib:{reference.text}{SUFFIX}"]
        else:
            wanted = str(reference.value)
            stem = wanted.removesuffix(SUFFIX)
            options = [beside(path[-1], stem + SUFFIX), self.files.bundled(stem) or ""]
            if options[0] == beside(path[-1], path[-1].rpartition(":")[2].rpartition("/")[2]):
                options.reverse()
        for name in filter(None, options):
            if name in path:
                self.report(
                    "circular-files", reference.span, f"`{wanted}` leads back to this file."
                )
                return None
            if len(path) > self.linked.limits.file_depth:
                self.linked.limits.refuse("file_depth", reference.span)
            if (text := self.files.read(name, reference.span)) is not None:
                self.linked.brought[reference.span] = name
                return name, text
        if isinstance(reference, Name):
            advice = did_you_mean(wanted, libraries()) or f"There are {listing(libraries())}."
            self.report("no-file", reference.span, f"There is no library `{wanted}`.", advice)
        else:
            message = f"There is no file `{stem}{SUFFIX}` beside this one, nor such a bundled game."
            slip = did_you_mean(stem, [*self.files.neighbours(path[-1]), *bundled_games()], '"')
            advice = slip or "`rulelang games` lists the games that come with rulelang."
            self.report("no-file", reference.span, message, advice)
        return None

    def include_base(self, heading: Declaration, into: Namespace, path: tuple[str, ...]) -> None:
        assert isinstance(heading.value, Literal)
        found = self.follow(heading.value, path)
        base = found and self.include(*found, into, path)
        into.incomplete = into.incomplete or not found
        if base and base.word == "library":
            self.report("wrong-file", heading.value.span, "That file is a library, not a game.")

    def add(self, declaration: Declaration, into: Namespace, path: tuple[str, ...]) -> None:
        word = declaration.word
        self.spend(
            declaration.span,
            OPERATIONS_IN_A_DECLARATION * max(1, len(declaration.names) * (word != "broken")),
        )
        if word in _HEADINGS:
            message = f"A `{word}` line must be the first in its file, and the only heading."
            self.report("misplaced-heading", declaration.span, message)
        elif word == "broken":
            into.unreadable.update(name.text for name in declaration.names)
            into.incomplete = into.incomplete or "use" in {n.text for n in declaration.names[:1]}
        elif word in _NAMELESS:
            self.linked.nameless.append((declaration, into))
        elif word == "players":
            if self.linked.players and not declaration.replaces:
                self.twice(declaration, declaration.name, self.linked.players.span)
            self.linked.players = declaration
        elif word == "use":
            self.use(declaration, into, path)
        elif word == "remove":
            self.remove(declaration, into)
        elif word in ("change", "add to"):
            self.edit_table(declaration, into)
        else:
            for name in declaration.names:
                self.declare(name, declaration, into)

    def declare(self, name: Name, declaration: Declaration, into: Namespace) -> None:
        if declaration.trait("nameless"):
            numbered = (f"{name.text}_{n}" if n > 1 else name.text for n in count(1))
            name = evolve(name, text=next(text for text in numbered if not into.holder(text)))
        key = key_of(name, declaration)
        if (
            (old := self.linked.game.symbols.get(key))
            and old.is_removed
            and into is self.linked.game
        ):
            del into.symbols[key]
            self.linked.symbols.remove(old)
        holder = into.game if isinstance(into, Bundled) and key in into.first else into
        if declaration.replaces:
            if symbol := self.existing(name, key, into, "replace"):
                symbol.name, symbol.declaration, symbol.home = name, declaration, into
                symbol.lines_before = len(self.linked.nameless)
            else:
                into.unreadable.add(name.text)
        elif key in holder.symbols:
            self.twice(declaration, name, holder.symbols[key].span, WHAT[holder.symbols[key].word])
            into.unreadable.add(name.text)
        else:
            if self.bundled and into is self.linked.game:
                self.bundled.give_up_name(key)
            holder.symbols[key] = Symbol(name, declaration, into)
            self.linked.symbols.append(holder.symbols[key])

    def twice(self, line: Declaration, name: Name, first: Span, what: str = "declared") -> None:
        same_file = first.source is name.span.source
        place = (
            f"on line {first.line}" if same_file else f"in {first.source.name}, line {first.line}"
        )
        advice = "Give one of them another name."
        is_replaced = (
            line.word == "players" and self.linked.players and self.linked.players.replaces
        )
        if not same_file or is_replaced:
            advice = _replacing(line, "To take its place, start this line with `replace`.")
        elif name.text in ("setup", "round", "turn", "players"):
            advice = "A game has only one: put all that belongs to it in one place."
        self.report(
            "declared-twice", name.span, f"`{name.text}` is already {what}, {place}.", advice
        )

    def existing(self, name: Name, key: str, into: Namespace, verb: str) -> Symbol | None:
        if holder := into.holder(key):
            symbol = holder.symbols[into.key_in(holder, key)]
            self.linked.uses.mention(name.span, symbol.span)
            if not symbol.is_removed:
                return symbol
        if not into.excuses(name.text):
            message = f"There is no `{name.text}` to {verb}."
            advice = did_you_mean(name.text, into.visible())
            if verb == "remove" and name.text in rows.names_in(self.linked.declared("piece")):
                advice = rewriting(name.span, f'"{name.text}"', "A piece's name goes in quotes.")
            self.report("unknown-name", name.span, message, advice)
        return None

    def remove(self, declaration: Declaration, into: Namespace) -> None:
        name = declaration.name
        if isinstance(declaration.value, Literal):
            if not into.incomplete:
                pieces = self.linked.declared("piece")
                self.spend(name.span, sum(len(s.declaration.table) + 1 for s in pieces) // 4)
                self.remove_piece(name, pieces)
            return
        key = name.text if into.holder(name.text) or not into.find(name.text) else f"{name.text}:"
        symbol, holder = self.existing(name, key, into, "remove"), into.holder(key)
        if symbol and holder:
            self.linked.removed[name.text] = name.span
            symbol.is_removed = symbol.word == "piece"
            if not symbol.is_removed:
                del holder.symbols[into.key_in(holder, key)]
                self.linked.symbols.remove(symbol)

    def remove_piece(self, name: Name, pieces: list[Symbol]) -> None:
        """A name that `for each` makes is not known until the checker has made it."""
        kind = rows.remove(name, pieces)
        if kind or any(symbol.declaration.trait("family") for symbol in pieces):
            self.linked.removed_pieces[rows.plain_name(name.text)] = name, kind
        else:
            advice = did_you_mean(name.text, rows.names_in(pieces), '"')
            self.report("unknown-row", name.span, f'No piece is called "{name.text}".', advice)

    def edit_table(self, edit: Declaration, into: Namespace) -> None:
        symbol = self.existing(edit.name, edit.name.text, into, edit.word)
        if symbol and symbol.word not in ("piece", "board"):
            message = f"`{edit.name.text}` is {WHAT[symbol.word]}, and has no table."
            self.report("no-table", edit.name.span, message, "Use `replace` to declare it anew.")
        elif symbol:
            both = (*symbol.declaration.table, *edit.table)
            width = sum(len(t[0].cells) for t in (symbol.declaration.table, edit.table) if t)
            self.spend(edit.span, len(both) * width)
            linked, later = self.linked, self.bundled.later_headings(symbol) if self.bundled else []
            table = rows.edited(symbol.declaration, edit, later, linked.problems, linked.uses)
            symbol.declaration = evolve(symbol.declaration, table=table)

    def use(self, use: Declaration, into: Namespace, path: tuple[str, ...]) -> None:
        assert isinstance(use.value, Literal | Name)
        found = self.follow(use.value, path)
        if found is None:
            into.incomplete = True
            return
        prefix = use.operand("prefix")
        name = f"{found[0]} as {prefix.text}" if isinstance(prefix, Name) else found[0]
        if name in into.uses and not use.replaces:
            if use.arguments:
                advice = _replacing(
                    use,
                    "To give it other settings, start this line with `replace`.\n"
                    "To use it a second time, end this line with a name, as in `as red`.",
                )
                self.report(
                    "declared-twice", use.name.span, "This library is already in use.", advice
                )
            return
        declarations = _parsed(*found, self.linked.limits)[1]
        if not declarations or declarations[0].word != "library":
            advice = "A file that others `use` starts with a line such as: library my_helpers"
            self.report("wrong-file", use.name.span, "That file is not a library.", advice)
            into.incomplete = True
            return
        self.linked.uses.add(use.name.span, declarations[0].name.span)
        library = into.uses.get(name) or self.shared.get(name)
        if use.replaces and into.base:
            library = library or into.base.uses.get(name)
        if library is None:
            self.libraries_read += 1
            if self.libraries_read > self.linked.limits.definitions:
                self.linked.limits.refuse("definitions", use.span)
            library = Namespace(prefix=f"{prefix.text}_" if isinstance(prefix, Name) else "")
            self.include(*found, library, path)
            for symbol in library.symbols.values() if prefix else ():
                symbol.name = evolve(symbol.name, text=library.prefix + symbol.name.text)
            if not declarations[0].parameters:
                self.shared[name] = library
        into.uses[name] = library
        if not prefix and isinstance(into, Bundled) and f"use.{use.name.text}" in into.first:
            into.game.uses[name] = library
        self.pass_arguments(use, declarations[0], library, into)

    def pass_arguments(
        self, use: Declaration, heading: Declaration, library: Namespace, user: Namespace
    ) -> None:
        wanted = [name.text for name in heading.parameter_names]
        given = match_arguments(use.name, wanted, use.arguments, self.linked.problems)
        link_names(use.arguments, heading, self.linked.uses)
        library.unreadable.update(set(wanted) - set(given or ()))
        for name, value in (given or {}).items():
            declaration = Declaration("argument", value=value, span=value.span)
            library.symbols[name] = Symbol(Name(name, span=value.span), declaration, user)
            if isinstance(value, Name):
                self.arguments.append((value, user))
