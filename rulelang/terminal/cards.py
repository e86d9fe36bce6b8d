"""Draw one card: its face in a frame, or what is printed on it in a line."""

from __future__ import annotations

from rich.text import Text

from rulelang.terminal.layout import Block, padded, phrases, width_of
from rulelang.terminal.looks import SECRET, Data, Looks, shown_face

_MARKED = "bold color(214)"
_MOST_PLACES = 12


def tracker(looks: Looks, data: Data) -> Text:
    return looks.labelled(data["label"], reading(looks, data))


def trackers(looks: Looks, holder: Data) -> list[Text]:
    return [looks.labelled(label, text) for label, text in readings(looks, holder).items()]


def readings(looks: Looks, holder: Data) -> dict[str, Text]:
    """By label. The trackers of a series share one."""
    found: dict[str, list[Text]] = {}
    for data in holder["trackers"]:
        which = [value_of(looks, data)] if data["series"] else []
        text = Text(" ").join([*which, reading(looks, data)])
        found.setdefault((data["series"] or data)["label"], []).append(text)
    return {label: Text(", ").join(texts) for label, texts in found.items()}


def value_of(looks: Looks, member: Data) -> Text:
    """The value that one of a series is for."""
    value = member["value_for"]
    words = filter(None, [looks.declared(value["look"]), value["label"]])
    return looks.screen.text(" ".join(words), looks.ink(value["look"]))


def reading(looks: Looks, data: Data) -> Text:
    """A tracker's value, or its blank box."""
    if data["may_be_empty"] and not data["text"]:
        return Text("[  ]", "dim")
    symbol = looks.declared(data["look"])
    value = f"{symbol} {data['text']}" if symbol else data["text"]
    text = looks.with_names(value, looks.ink(data["look"]))
    is_own_secret = data["secret"] and data["value"] is not None
    return Text.assemble(text, (" (secret)", SECRET)) if is_own_secret else text


def is_wordy(piece: Data) -> bool:
    """Whether there is more to read on it than its name."""
    return bool(piece["face_up"] and (piece["cells"] or piece["text"]))


def title(looks: Looks, piece: Data) -> Text:
    text = looks.named(piece) if piece["face_up"] else back(looks, piece)
    text.stylize("bold")
    return text


def back(looks: Looks, piece: Data) -> Text:
    pattern = looks.screen.either("▒▒▒", "???")
    return looks.screen.text(piece["back"] or pattern, looks.back_ink(piece))


def face(looks: Looks, piece: Data, room: int) -> Block:
    """What is inside the frame. The name of a wordy card stands in the frame itself."""
    screen, ink = looks.screen, looks.ink(piece["look"])
    if piece["look"]["shape"] == "die":
        return [screen.text(f" {shown_face(piece)} ", f"bold {ink}")]
    if is_wordy(piece):
        return [line for row in piece["cells"] for line in _row(looks, row, room)]
    if piece["face_up"] and piece["generated"] and looks.declared(piece["look"]):
        words = looks.left_out(piece)
        return [padded(looks.symbol(piece), 3), *([screen.text(words, ink)] if words else [])]
    return screen.wrapped(title(looks, piece), width=room)


def _row(looks: Looks, row: list[Data], room: int) -> Block:
    """In one line if it fits, and otherwise with each label above its value."""
    cells = [_cell(looks, cell) for cell in row]
    line = Text("  ").join(cells)
    if line.cell_len <= room:
        return [line]
    columns = [[_label(looks, cell), _value(looks, cell)] for cell in row]
    for gap in (2, 1):
        if sum(width_of(column) + gap for column in columns) - gap <= room:
            return [
                Text(" " * gap).join(padded(c[n], width_of(c), centred=True) for c in columns)
                for n in (0, 1)
            ]
    return phrases(looks.screen, cells, room)


def _has_symbol(looks: Looks, cell: Data) -> bool:
    """One that is a word needs no legend."""
    symbol = looks.declared(cell["look"]) or ""
    return bool(symbol) and not (len(symbol) > 2 and symbol.isalnum())


def _label(looks: Looks, cell: Data) -> Text:
    symbol = looks.declared(cell["look"])
    style = looks.ink(cell["look"]) or ("dim" if cell["text"] and not symbol else "")
    return looks.screen.text(symbol or cell["label"], style)


def _value(looks: Looks, cell: Data) -> Text:
    if cell["mark"]:
        return _ringed(looks, cell["text"], cell["mark"])
    return looks.screen.text(cell["text"], "bold" if cell["label"] else "")


def _ringed(looks: Looks, words: str, mark: Data) -> Text:
    ink = looks.ink(mark["look"])
    return looks.screen.text(f"({words})", f"bold {ink}" if ink else _MARKED)


def _cell(looks: Looks, cell: Data) -> Text:
    return Text(" ").join(part for part in (_label(looks, cell), _value(looks, cell)) if part)


def legend(looks: Looks, pieces: list[Data]) -> list[Text]:
    """What the symbols and the marks on these cards mean."""
    cells = [cell for piece in pieces if piece["face_up"] for row in piece["cells"] for cell in row]
    symbols = {cell["label"]: cell for cell in cells if _has_symbol(looks, cell)}
    marks = {cell["mark"]["label"]: cell["mark"] for cell in cells if cell["mark"]}
    meanings = [(_label(looks, cell), label) for label, cell in symbols.items()]
    meanings += [
        (_ringed(looks, " ", mark), f"{label}: {mark['help']}" if mark["help"] else label)
        for label, mark in marks.items()
    ]
    return [sign + looks.screen.text(f" {words}", "dim") for sign, words in meanings]


def facts(looks: Looks, piece: Data, spelt_out: bool = True) -> list[Text]:
    """Each cell of its face. Symbols do without their words only beneath a legend."""
    found = []
    for cell in (cell for row in piece["cells"] for cell in row if piece["face_up"]):
        if spelt_out and looks.declared(cell["look"]) and cell["label"]:
            symbol = [_label(looks, cell)] if looks.screen.unicode else []
            words = looks.screen.text(cell["label"], "dim")
            found.append(Text(" ").join(filter(None, [*symbol, words, _value(looks, cell)])))
        else:
            found.append(_cell(looks, cell))
    return found


def card_text(looks: Looks, piece: Data) -> list[Text]:
    lines = piece["text"].split("\n") if is_wordy(piece) and piece["text"] else []
    return [looks.screen.text(line, "italic") for line in lines]


def places(looks: Looks, zone: Data) -> Text:
    """A zone with `room`: who stands there, and the places that are still to fill."""
    pieces, room = sorted(zone["pieces"], key=lambda p: p["owner"] or 2**31), zone["room"]
    things = [looks.symbol(piece) for piece in pieces]
    if room > _MOST_PLACES:
        return Text(" ").join([*things[:_MOST_PLACES], Text(f"{len(pieces)} of {room}", "dim")])
    free = Text(looks.screen.either("○", "_"), "dim")
    return Text(" ").join(things + [free] * (room - len(pieces)))
