"""Bytes to text. However an editor saved a file, the later stages see the same characters."""

from __future__ import annotations

import codecs
import math
import re
import unicodedata
from typing import NamedTuple

from rulelang.problems import Problem, RulesError, Source, Span

_GUESSES = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", *_GUESSES]
_DOCUMENTS = (
    (b"{\\rtf", "rich text (RTF)"),
    (b"PK\x03\x04", "a word processor's document or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a word processor's document"),
    (b"%PDF", "a PDF"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
)
_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u2060\xad\u200e\u200f\f", "")
    | dict.fromkeys("\r\v\x85\u2028\u2029", "\n")
    | dict.fromkeys("‘’", "'")
)
_UNUSUAL = re.compile(f"[{''.join(map(chr, _PLAIN))}]+")
LINE_BREAK = re.compile("\r{0,2}\n|[\r\v\x85\u2028\u2029]")
"""Whatever `plain` makes one line break of."""
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BEYOND_ASCII = re.compile("[^\x00-\x7f]")
_SAVE_AS_TEXT = "Save it again as plain text (UTF-8). In TextEdit: Format, Make Plain Text."


class Decoded(NamedTuple):
    text: str
    guess: Problem | None
    """A warning, if the bytes do not settle which letters they stand for."""


def decode(name: str, data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    start = data[:20].removeprefix(codecs.BOM_UTF8).lower()
    for signature, what in _DOCUMENTS:
        if start.startswith(signature.lower()):
            raise _not_text(name, f"This file is {what}, not plain text.")
    # Rules and symbols do not look like prose, so no reading is dropped for its looks.
    readings = from_bytes(
        data, 1, 8, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    match = min(
        readings,
        key=lambda m: (" " not in str(m) or "\0" in str(m), _ENCODINGS.index(m.encoding)),
        default=None,
    )
    if match is not None and match.encoding not in _GUESSES:
        return Decoded(str(match), None)
    if match is None or "\0" in str(match):
        raise _not_text(name, "This file is not plain text, or part of it is damaged.")
    source = source_of(name, str(match))
    place = _first(_BEYOND_ASCII, source) or Span(source)
    guess = _GUESSES[match.encoding]
    message = f"This file is not UTF-8, so it was read as {guess}, which is a guess."
    advice = "See that its letters are right in your editor, then save it as UTF-8."
    return Decoded(str(match), Problem("guessed-encoding", place, message, advice, warning=True))


def _not_text(name: str, message: str) -> RulesError:
    return RulesError([Problem("not-text", Span(Source(name, "")), message, _SAVE_AS_TEXT)])


def plain(text: str) -> str:
    """The text with one kind of line break, space and apostrophe."""
    if text.isascii() and not any(letter in text for letter in "\r\v\f"):
        return text
    text = _UNUSUAL.sub(lambda odd: odd[0].translate(_PLAIN), re.sub("\r{1,2}\n", "\n", text))
    return unicodedata.normalize("NFC", text)


def source_of(name: str, text: str) -> Source:
    """The `plain` text, which must have no control characters."""
    source = Source(name, plain(text.removesuffix("\x1a")))  # Old Windows tools end a file so.
    if place := _first(_CONTROL, source):
        message = f"There is an invisible control character here (U+{ord(place.text):04X})."
        advice = "Delete it. If there are many, save the file again as plain text (UTF-8)."
        raise RulesError([Problem("control-character", place, message, advice)])
    return source


def _first(letter: re.Pattern[str], source: Source) -> Span | None:
    if not (found := letter.search(source.text)):
        return None
    before = source.text[: found.start()]
    return Span(source, before.count("\n") + 1, len(before) - before.rfind("\n"), 1)
