"""The decorator of every class of term, statement and event."""

from __future__ import annotations

from typing import TypeVar, dataclass_transform

from attrs import field, frozen

_T = TypeVar("_T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def node(cls: type[_T]) -> type[_T]:
    """Frozen, and equal only to itself. Each method left out shortens every command's start."""
    return frozen(cls, eq=False, repr=False, slots=False)
