"""Give a thing another name wherever it is named, or say why that is not safe.

The edits are tried first. They are made only if every name then means what it meant before.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress

from rulelang.editor.analysis import Analysis
from rulelang.editor.places import Edit, Text, edited
from rulelang.editor.things import Mark, Spot, Thing, is_written, spelling, spot
from rulelang.limits import Limits
from rulelang.link import files
from rulelang.problems import RulesError, Source, Span
from rulelang.syntax import tree
from rulelang.syntax.scanner import scan

_COLUMNS_WITH_A_MEANING = (
    *("name", "copies", "back", "text", "letter", "sides", "exits"),
    *("links", "x", "y", "owner"),
)
_QUOTES = '"“”„'


class Refusal(Exception):
    """Its text is for the author."""


def family(
    analysis: Analysis, around: list[Analysis], mark: Mark
) -> tuple[list[Analysis], list[Mark]]:
    """The files that may name a mark's thing, and all its marks in them."""
    marks = {spot(m.span): m for m in analysis.index.alike([spot(mark.span)])}
    homes = {thing.span.source.owner for m in marks.values() for thing in m.things}
    others = [other for other in around if homes & other.linked.texts.keys()]
    known = 0
    while known < len(marks):
        known = len(marks)
        for other in (*others, analysis):
            marks |= {spot(m.span): m for m in other.index.alike(list(marks))}
    return [analysis, *others], [marks[at] for at in sorted(marks)]


def near(analysis: Analysis) -> Iterator[Analysis]:
    """The open files, and those beside this one and its bases, with their scenarios."""
    names = dict.fromkeys([*analysis.given, *analysis.linked.parsed])
    for name in [name for name in analysis.linked.parsed if not Source(name, "").is_shipped]:
        for folder in ("", f"{files.SCENARIO_FOLDER}/"):
            paths = files.in_folder(files.path_of(name).parent / folder)
            names |= dict.fromkeys(files.beside(name, folder + path.name) for path in paths)
    for name in names:
        is_other = name != analysis.name and name.endswith(files.SUFFIX)
        if is_other and (name in analysis.given or not Source(name, "").is_shipped):
            with suppress(RulesError):
                if (text := files.Files(Limits(), analysis.given).read(name)) is not None:
                    yield Analysis(name, {**analysis.given, name: text})


def subject(analysis: Analysis, mark: Mark | None) -> Thing:
    """What would be renamed here. Raises Refusal."""
    if mark is None:
        raise Refusal("There is no name of your own here.")
    thing = mark.things[0]
    if thing.kind == "file":
        raise Refusal("This names a file. Rename the file itself, and then change this line.")
    if not is_written(thing) or spelling(mark.span.text) != spelling(thing.name):
        made = f"{mark.span.text} is not written out where it is declared"
        raise Refusal(f"{made}, on line {thing.span.line} of {_short(thing.span)}.")
    _must_be_free(analysis, thing)
    return thing


def _must_be_free(analysis: Analysis, thing: Thing) -> None:
    source, line = thing.span.source, thing.line
    heading = analysis.linked.parsed.get(source.name, [])[:1]
    if source.is_shipped:
        raise Refusal(f"`{thing.name}` is declared in {source.name}, which comes with rulelang.")
    if heading and heading[0].word == "library":
        raise Refusal(f"`{thing.name}` is declared in a library, which other games may use.")
    is_whole = line and thing.span in (name.span for name in line.names)
    is_fixed = line and is_whole and (line.word == "phase" or line.trait("measure"))
    if is_fixed or (thing.kind == "column" and thing.name in _COLUMNS_WITH_A_MEANING):
        raise Refusal(f"`{thing.name}` has its meaning from its name, so it must keep that.")


def edits(analysis: Analysis, around: list[Analysis], mark: Mark | None, new: str) -> list[Edit]:
    """Raises Refusal."""
    thing = subject(analysis, mark)
    assert mark
    new = _valid(thing, new)
    if new == thing.name:
        return []
    analyses, marks = family(analysis, around, mark)
    for each in analyses:
        if faults := [problem for problem in each.problems if not problem.warning]:
            where = f"line {faults[0].line} of {_short(faults[0].span)}"
            raise Refusal(f"Mend the problem on {where} first: until then, a use may be missed.")
    marks = [m for m in marks if spelling(m.span.text) == spelling(thing.name)]
    for span, things, _ in marks:
        for other in things:
            _must_be_free(analysis, other)
        if span.source.owner != span.source.name:
            raise Refusal(f"`{thing.name}` also stands in {_short(span)}, which is a spreadsheet.")
    spans = {spot(m.span): (m.span, _written(m.span, thing, new)) for m in marks}
    for each in analyses:
        quoted = (*_in_made_names(each, thing, new), *_in_scenarios(each, thing, new))
        spans |= {spot(span): (span, text) for span, text in quoted}
    texts = {
        name: text for each in analyses for name in each.linked.parsed if (text := each.text(name))
    }
    changes = [change for _, change in sorted(spans.items()) if not change[0].source.is_shipped]
    found = [Edit(texts[span.source.name].place(span), text) for span, text in changes]
    after = {**analysis.given, **_applied(texts, found)}
    for each in analyses:
        _must_mean_the_same(each, Analysis(each.name, {**each.given, **after}), changes, new)
    return found


def _short(span: Span) -> str:
    return span.source.name.rpartition("/")[2]


def _is_a_title(thing: Thing) -> bool:
    """The name of one piece, which may be several words."""
    return thing.what.startswith("a piece of")


def _valid(thing: Thing, new: str) -> str:
    new = new.strip()
    if _is_a_title(thing):
        new = " ".join(new.strip(_QUOTES).split())
        if not new or not new.isprintable() or re.search(f"[|{{}}{_QUOTES}]", new):
            raise Refusal("A piece's name is some words, without `|`, braces or quotes.")
        return new
    is_in_a_table = thing.span.line_text.lstrip().startswith("|")
    new = re.sub(" +", "_", new) if is_in_a_table else new
    words = scan(Source("", new), 1) if new.isprintable() else []
    if [(word.kind, word.text) for word in words] != [("name", new)]:
        raise Refusal("A name is one word of letters, digits and `_`, and starts with a letter.")
    if thing.kind == "column" and new in _COLUMNS_WITH_A_MEANING:
        raise Refusal(f"A column called `{new}` has a meaning of its own.")
    return new


def _written(span: Span, thing: Thing, new: str) -> str:
    """The new name as it must be written in this place."""
    if span.line_text.lstrip().startswith("|"):
        return new.replace("_", " ") if " " in span.text and not _is_a_title(thing) else new
    is_quoted = span.text[0] in _QUOTES or (_is_a_title(thing) and not new.isidentifier())
    return f'"{new}"' if is_quoted else new


def _as_words(thing: Thing) -> re.Pattern[str]:
    words = "[ _]".join(map(re.escape, re.split("[ _]", thing.name)))
    return re.compile(rf"(?<!\w){words}(?!\w)")


def _in_made_names(analysis: Analysis, thing: Thing, new: str) -> Iterator[tuple[Span, str]]:
    """A piece that is made for each value is called after it, as "red 7" is."""
    for span, (kind, *_), _ in analysis.index.marks.values() if thing.kind == "value" else ():
        if span.text[:1] in _QUOTES and kind.line and kind.line.trait("family"):
            for each in _as_words(thing).finditer(span.text):
                part = span._replace(column=span.column + each.start(), length=len(each[0]))
                yield part, new.replace("_", " ")


def _in_scenarios(analysis: Analysis, thing: Thing, new: str) -> Iterator[tuple[Span, str]]:
    """Moves are typed in quotes, where only playing them tells what their words mean."""
    if thing.kind not in ("action", "piece", "value", "zone"):
        return
    pattern = _as_words(thing)
    scripts = tuple(line for line in analysis.declarations if line.word == "scenario")
    for node, _ in tree.walk(scripts):
        match node:
            case tree.Plays(move=said) | tree.ExpectMove(move=said):
                found = list(pattern.finditer(said.span.text))
                found = [each for each in found if each.start() == 1 or thing.kind != "action"]
            case tree.ExpectHeard(words=said) if _is_a_title(thing):
                found = list(pattern.finditer(said.span.text))
            case _:
                continue
        for each in found:
            column = said.span.column + each.start()
            yield said.span._replace(column=column, length=len(each[0])), new


def _applied(texts: Mapping[str, Text], found: list[Edit]) -> dict[str, str]:
    return {
        name: edited(texts[name].text, (edit for edit in found if edit.place.file == name))
        for name in {edit.place.file for edit in found}
    }


def _must_mean_the_same(
    before: Analysis, after: Analysis, changes: list[tuple[Span, str]], new: str
) -> None:
    added = Counter(p.code for p in after.problems) - Counter(p.code for p in before.problems)
    if problem := next((p for p in after.problems if p.code in added), None):
        where = f"line {problem.line} of {_short(problem.span)}"
        raise Refusal(f"With `{new}`, there would be a problem on {where}: {problem.message}")
    by_line: dict[tuple[str, int], list[tuple[int, int]]] = {}
    for span, text in changes:
        by_line.setdefault(spot(span)[:2], []).append((span.column, len(text) - span.length))

    def moved(at: Spot) -> Spot:
        return *at[:2], at[2] + sum(by for column, by in by_line.get(at[:2], ()) if column < at[2])

    old = {(moved(use), moved(thing)) for use, thing in _links(before)}
    if different := old ^ _links(after):
        file, line, _ = min(different)[0]
        where = f"line {line} of {file.rpartition('/')[2]}"
        raise Refusal(f"`{new}` is taken: with it, {where} would mean something else.")
    if failed := _failing(after) and _failing(after) - _failing(before):
        raise Refusal(f'With `{new}`, the scenario "{min(failed)}" would no longer pass.')


def _links(analysis: Analysis) -> set[tuple[Spot, Spot]]:
    declarations = analysis.checking.uses.declarations
    return {(spot(use), spot(each)) for use, found in declarations.items() for each in found}


def _failing(analysis: Analysis) -> set[str]:
    from rulelang.play.scenarios import trials_of

    if not any(line.word == "scenario" for line in analysis.declarations):
        return set()
    return {trial.scenario.name for trial in trials_of(analysis.linked) if trial.run()}
