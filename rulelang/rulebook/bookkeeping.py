"""Put into words the lines that set, add to or take from a tracker, a number or a list."""

from __future__ import annotations

from typing import TypeAlias

from rulelang.model import statements as s
from rulelang.model import terms as t
from rulelang.model import types
from rulelang.model.components import BLANK
from rulelang.rulebook import holdings
from rulelang.rulebook.voice import Voice

Change: TypeAlias = s.Set | s.Add | s.ChangeOneOf


def change(line: Change, voice: Voice) -> str:
    operator, value = _operation(line)
    target, held = line.target, holdings.holding(voice, line.target)
    name = holdings.phrase(voice, held, read=False) if held else voice.thing(target)
    if isinstance(target, t.Variable) and target.type.is_many:
        return _list(target.local, name.text, voice.plain(value), voice)
    if operator != "=":
        amount = voice.thing(value)
        return f"Add {amount} to {name}" if operator == "+" else f"Take {amount} from {name}"
    if target.type is types.YES_NO and held:
        truth = voice.words.settled.truth(value)
        if truth is None:
            return f"Mark {name} if {voice.clause(value)}, and clear it if not"
        return f"Mark {name}" if truth else f"Clear the mark {name}"
    if isinstance(value, t.Constant) and value.value == BLANK:
        return f"Rub out {name}"
    return f"Set {name} to {'none' if value.type is types.NOTHING else voice.thing(value)}"


def _operation(line: Change) -> tuple[str, t.Term]:
    if isinstance(line, s.ChangeOneOf):
        assert isinstance(line.source, t.One)
        return line.operator, line.source.item
    return (line.operator, line.amount) if isinstance(line, s.Add) else ("=", line.value)


def _list(local: t.Local, name: str, value: t.Term, voice: Voice) -> str:
    def is_itself(term: t.Term) -> bool:
        return isinstance(term := voice.plain(term), t.Variable) and term.local is local

    match value:
        case t.Joined() if is_itself(value.left):
            return f"Add {voice.thing(value.right)} to {name}"
        case t.Where(test=t.Not(test=t.Contains(source=gone))) if not value.item.name:
            if is_itself(value.source):
                return f"Take {voice.thing(gone)} out of {name}"
        case t.ListOf(items=()):
            return f"Take everything out of {name}"
    return f"Set {name} to {voice.thing(value)}"
