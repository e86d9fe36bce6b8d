"""What the protocol calls the kinds of thing in a rule file. Colours and icons go by it."""

from __future__ import annotations

from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Item
from lsprotocol.types import SymbolKind as Symbol


class Shown(NamedTuple):
    colour: str
    completion: Item
    symbol: Symbol


SHOWN = {
    "keyword": Shown("keyword", Item.Keyword, Symbol.Key),
    "comment": Shown("comment", Item.Text, Symbol.String),
    "text": Shown("string", Item.Text, Symbol.String),
    "number": Shown("number", Item.Value, Symbol.Number),
    "piece": Shown("class", Item.Class, Symbol.Class),
    "zone": Shown("struct", Item.Struct, Symbol.Struct),
    "tracker": Shown("variable", Item.Variable, Symbol.Variable),
    "action": Shown("method", Item.Method, Symbol.Method),
    "step": Shown("function", Item.Function, Symbol.Function),
    "rule": Shown("event", Item.Event, Symbol.Event),
    "definition": Shown("function", Item.Function, Symbol.Function),
    "option": Shown("macro", Item.Constant, Symbol.Constant),
    "kind": Shown("enum", Item.Enum, Symbol.Enum),
    "value": Shown("enumMember", Item.EnumMember, Symbol.EnumMember),
    "column": Shown("property", Item.Property, Symbol.Property),
    "name": Shown("parameter", Item.Variable, Symbol.Variable),
    "builtin": Shown("macro", Item.Constant, Symbol.Constant),
    "file": Shown("namespace", Item.File, Symbol.File),
}
COLOURS = list(dict.fromkeys(shown.colour for shown in SHOWN.values()))
