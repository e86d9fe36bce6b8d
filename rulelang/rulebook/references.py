"""Say a definition where it is used: in place if it is short, and else by its name or label.

Nothing longer is ever said twice, so the words grow in step with the rules.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from attrs import evolve

from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.terms import Local, Term
from rulelang.play.glossary import Phrase as Label
from rulelang.rulebook.grammar import Phrase, joined, quoted
from rulelang.rulebook.voice import Voice

_LONGEST_VALUE, _LONGEST_TEST, _LONGEST_ARGUMENT = 6, 14, 60
"""In terms: what is said in place. An argument is what a game gives to a library."""


def is_short(voice: Voice, term: t.Defined) -> bool:
    """A test reads best in place. A value is better known by its name, unless it is tiny."""
    words, span = voice.words, term.definition.span
    if words.is_side(term.definition):
        return False
    if words.glossary.phrase(span) or words.layers.of_definition(term.definition)[1]:
        return False
    if words.glossary.help(span) and not words.is_printed(span):
        return False
    is_test, is_argument = term.type is types.YES_NO, words.symbol(span) is None
    most = _LONGEST_ARGUMENT if is_argument else _LONGEST_TEST if is_test else _LONGEST_VALUE
    return _size(voice, term.definition.body) <= most


def _size(voice: Voice, term: Term) -> int:
    sizes = voice.mentions.sizes
    if term not in sizes:
        sizes[term] = 1
        if isinstance(term, t.With):
            sizes[term] = 3
        elif voice.words.settled.value(term) is None:
            sizes[term] += sum(_size(voice, part) for part in t.parts(term))
            sizes[term] += _LONGEST_TEST * isinstance(term, t.Either | t.Spread)
            if isinstance(term, t.Defined) and is_short(voice, term):
                sizes[term] += _size(voice, term.definition.body)
    return sizes[term]


def in_place(voice: Voice, term: t.Defined) -> Voice | None:
    """The voice in which to say a definition's value where it is used, if that is best."""
    if (
        not is_short(voice, term)
        or sum(_size(voice, given) for given in term.arguments) > _LONGEST_TEST
    ):
        return None
    arguments = zip(term.definition.parameters, term.arguments, strict=True)
    inner = voice.given({local: voice.thing(value) for local, value in arguments})
    return evolve(inner, in_rule=False)


def named(voice: Voice, term: t.Defined, truly: bool = True) -> str:
    definition, words = term.definition, voice.words
    arguments = [voice.thing(value) for value in term.arguments]
    span = definition.span
    label = words.glossary.phrase(span)
    overridden = words.layers.of_definition(definition)[1]
    if overridden or not label or not span.source.in_library:
        voice.mentions.definitions.append(definition)
    return reference(voice, definition, arguments, truly)


def reference(
    voice: Voice, definition: t.Definition, given: list[Phrase], truly: bool = True
) -> str:
    """A definition by its name or label, with what it is about."""
    span, is_test = definition.span, definition.body.type is types.YES_NO
    if label := voice.words.phrase(span, is_sentence=is_test and not given):
        if prefix := definition.name.removesuffix(span.text).strip("_"):
            label = (*label, f" ({prefix})")
        text = filled(label, definition.parameters, given)
        if truly:
            return text
        if span.source.in_library and (denial := _denied(label)):
            return filled(denial, definition.parameters, given)
        return f"it is not so that {text}"
    name, rest = voice.words.called(span, definition.name), list(given)
    if voice.words.is_side(definition):
        return given[0].own(name)
    pairs = list(zip(definition.parameters, given, strict=True))
    who = next((phrase for local, phrase in pairs if local.type is types.PLAYER), None)
    verb, _, after = name.partition(" ")
    has_subject = bool(who or (given and (verb == "is" or not pairs[0][0].type.is_many)))
    if is_test and has_subject and after and verb in ("is", "has", "can", "may"):
        subject = who if who and verb != "is" else given[0]
        rest.remove(subject)
        if verb == "is":
            return subject.is_(quoted(after), truly) + _about(rest, "given")
        verb = "have" if verb == "has" and subject.several else verb
        verb = verb if truly else f"{verb} not".replace("can not", "cannot")
        return f"{subject} {quoted(f'{verb} {after}')}{_about(rest, 'given')}"
    if is_test:
        return f"the test {quoted(name)} is {'met' if truly else 'not met'}{_about(rest, 'for')}"
    if who:
        rest.remove(who)
        return who.own(quoted(name)) + _about(rest, "for")
    return f"the {quoted(name)}{_about(rest, 'for')}"


def _about(given: list[Phrase], link: str) -> str:
    return f" {link} {joined(phrase.text for phrase in given)}" if given else ""


def filled(label: Label, parameters: Iterable[Local], given: list[Phrase]) -> str:
    """A label, with words for each of its parameters."""
    by_name = {local.name: phrase.text for local, phrase in zip(parameters, given, strict=True)}
    text = "".join(part if isinstance(part, str) else by_name[part.name] for part in label)
    return re.sub(r" belonging to you\b", " of yours", text)


def _denied(label: Label) -> Label | None:
    """The standard library's labels are worded so that their first verb can be denied."""
    for n, part in enumerate(label):
        if isinstance(part, str) and (verb := re.search(r"\b(is|are|could|would|has)\b", part)):
            denial = "does not have" if verb[0] == "has" else f"{verb[0]} not"
            text = part[: verb.start()] + denial + part[verb.end() :]
            return (*label[:n], text.replace("there is not a ", "there is no "), *label[n + 1 :])
    return None
