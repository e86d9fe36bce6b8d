"""Bytes to text. However an editor saved a file, the later stages see the same characters."""

from __future__ import annotations

import codecs
import re
import unicodedata

from rulelang.problems import Problem, RulesError, Source, Span

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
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
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SAVE_AS_TEXT = "Save it again as plain text (UTF-8). In TextEdit: Format, Make Plain Text."


def decode(name: str, data: bytes) -> str:
    start = data[:20].removeprefix(codecs.BOM_UTF8).lower()
    for signature, what in _DOCUMENTS:
        if start.startswith(signature.lower()):
            raise _not_text(name, f"This file is {what}, not plain text.")
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise _not_text(name, "This file is not plain text, or part of it is damaged.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # UTF-16 without its mark: the keywords are ASCII, so many of every other byte are zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8 + 1:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")


def _not_text(name: str, message: str) -> RulesError:
    return RulesError([Problem("not-text", Span(Source(name, "")), message, _SAVE_AS_TEXT)])


def source_of(name: str, text: str) -> Source:
    """The text with one kind of line break, space and apostrophe, and no control characters."""
    text = text.removesuffix("\x1a")  # Old Windows tools end a file with this.
    text = unicodedata.normalize("NFC", re.sub("\r{1,2}\n", "\n", text).translate(_PLAIN))
    source = Source(name, text)
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        column = found.start() - text.rfind("\n", 0, found.start())
        message = f"There is an invisible control character here (U+{ord(found[0]):04X})."
        advice = "Delete it. If there are many, the file is probably not plain text."
        raise RulesError(
            [Problem("control-character", Span(source, line, column, 1), message, advice)]
        )
    return source
