"""What the rules have done with secrets during one move. No story tells of it."""

from __future__ import annotations

from attrs import Factory, define

from rulelang.model.events import Aside, Peeked
from rulelang.model.secrecy import Suspect
from rulelang.model.terms import Term


@define
class Peeks:
    unaware: int = 0
    """The seats, from bit 0, from whom something that was looked at is a secret."""
    readers: set[Term | None] = Factory(set)
    suspects: list[Suspect] = Factory(list)

    def note(self, aside: Aside) -> None:
        if isinstance(aside, Peeked):
            self.unaware |= aside.unaware
            self.readers.add(aside.reader)
        elif not any(known is aside.suspect for known in self.suspects):
            self.suspects.append(aside.suspect)
