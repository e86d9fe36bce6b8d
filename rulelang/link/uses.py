"""Where each name is used and declared. It is kept even when the file has errors."""

from __future__ import annotations

from attrs import Factory, define

from rulelang.problems import Span


@define(eq=False, repr=False)
class Uses:
    declarations: dict[Span, set[Span]] = Factory(dict)
    """For each use. A column has several when several kinds of piece have it."""
    needed: set[Span] = Factory(set)
    """The declarations that play depends on."""

    def add(self, use: Span, declaration: Span) -> None:
        self.mention(use, declaration)
        self.needed.add(declaration)

    def mention(self, use: Span, declaration: Span) -> None:
        """A use that only dresses or edits the thing, such as a `look` or a `change`."""
        self.declarations.setdefault(use, set()).add(declaration)

    def copy(self) -> Uses:
        return Uses({use: set(found) for use, found in self.declarations.items()}, set(self.needed))
