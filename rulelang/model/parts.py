"""Find the terms in any part of a model."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast, get_args

from rulelang.model import terms
from rulelang.model.statements import Statement
from rulelang.model.terms import Term
from rulelang.problems import Span


def terms_in(thing: object) -> Iterator[Term]:
    """Those that a line holds itself, with those of the actions that it offers."""
    if isinstance(thing, get_args(Term)):
        yield cast(Term, thing)
    elif isinstance(thing, list | tuple | dict) and not isinstance(thing, Span):
        for part in thing.values() if isinstance(thing, dict) else thing:
            yield from terms_in(part)
    elif isinstance(thing, (*get_args(Statement), *get_args(terms.Guard), terms.Action)):
        own = (name for name in getattr(thing, "__match_args__", ()) if name != "body")
        yield from terms_in([getattr(thing, name) for name in own])
