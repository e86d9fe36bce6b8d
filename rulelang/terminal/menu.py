"""Draw the choices for one part of a move, with what each of them does."""

from __future__ import annotations

from typing import Literal

from rich.text import Text

from rulelang.terminal import cards, clues
from rulelang.terminal.boards import draw_tile
from rulelang.terminal.choices import Option, Step, span
from rulelang.terminal.layout import Block, beside, clipped, flow, padded, phrases, width_of
from rulelang.terminal.looks import CHOICE, Data, Looks

Help = Literal["whole", "one line", "none"]
_MOST_SQUARES = 20
"""More are only marked on the board."""
_FEW_SQUARES = 8
"""So are more than these, where rows are scarce."""
_MOST_BORDERS = 6
_MOST_OPTIONS = 60
_MOST_EXPLAINED = 12
_SHORT_NOTE = len("The same.")
_ARROWS = {
    **{"north": "↑", "northeast": "↗", "east": "→", "southeast": "↘"},
    **{"south": "↓", "southwest": "↙", "west": "←", "northwest": "↖"},
}


def draw_menu(looks: Looks, step: Step, prompt: str | None, help: Help = "whole") -> Block:
    """`prompt` is the rules' own question, for the first part of a move."""
    screen, argument = looks.screen, step.argument
    items = [_item(looks, step, n, option) for n, option in enumerate(step.options, 1)]
    title = _title(looks, step, prompt)
    heading = screen.prose(title) if title else []
    most_squares = _FEW_SQUARES if help == "none" else _MOST_SQUARES
    if argument and not step.several:
        if argument.kind == "number":
            items = [screen.text(span([int(option.text) for option in step.options]), CHOICE)]
        elif step.numbers_on_board() and len(items) > _MOST_BORDERS:
            example = f"such as {step.options[0].label}"
            items = [screen.text(f"Type its number on the board, or its name, {example}.")]
        elif argument.kind == "square" and len(items) > most_squares:
            items = [screen.text(f"Any that is marked, such as {step.options[0].label}.")]
        elif argument.kind == "direction" and (tile := step.tile()):
            return [*heading, *_facings(looks, tile, step)]
    if help != "none" and len(items) == len(step.options) <= _MOST_EXPLAINED:
        notes = [note(looks, step, option) for option in step.options]
        if any(notes):
            return [*heading, *_explained(looks, items, notes, help), *_largest(looks, step)]
    if len(items) > _MOST_OPTIONS:
        items[_MOST_OPTIONS:] = [screen.text(f"and {len(items) - _MOST_OPTIONS} more")]
    if (line := Text("   ").join(filter(None, [title, *items]))).cell_len <= screen.width:
        return [line, *_largest(looks, step)]
    widest = min(width_of(items), screen.width // 3)
    items = [padded(item, widest) for item in items]
    return [*heading, *phrases(screen, items, screen.width, 2), *_largest(looks, step)]


def _title(looks: Looks, step: Step, prompt: str | None) -> Text:
    parameter = step.parameter
    asked = [looks.with_names(prompt, "bold")] if prompt else []
    if parameter is None:
        return asked[0] if asked else Text("What will you do?", "bold")
    # The rules' question is about this very part, unless it only sets the scene for several.
    if not prompt or (len(step.moves[0].arguments) > 1 and not prompt.endswith("?")):
        asked.append(looks.screen.text(parameter["ask"], "bold"))
    if parameter["help"]:
        asked.append(looks.screen.text(parameter["help"]))
    if step.several:
        spaces = ", with spaces between" * (step.sizes()[-1] > 1)
        asked.append(Text(f"Pick {span(step.sizes())} of them{spaces}."))
    return Text(" ").join(asked)


def _largest(looks: Looks, step: Step) -> Block:
    if not step.several or len(step.sizes()) < 2 or step.sizes()[-1] < 2:
        return []
    words = f"The largest that you can pick: {'; or '.join(step.largest()[:3])}."
    return [clipped(looks.screen, looks.screen.text(words, "dim"))]


def _item(looks: Looks, step: Step, number: int, option: Option) -> Text:
    piece = step.pieces.get(option.key or "")
    text = looks.with_names(option.label, looks.ink(piece["look"]) if piece else "")
    choice = step.choice(option.key)
    if piece and piece["generated"] and option.text == piece["name"]:
        # A card is offered as it looks in the hand, where that can be typed.
        if (piece["look"]["plain"] or "").isalnum():
            text = looks.named(piece)
    elif option.text in _ARROWS and looks.screen.unicode:
        text.append(f" {_ARROWS[option.text]}")
    elif choice and looks.screen.unicode and choice["look"]["symbol"]:
        text += looks.screen.text(f" {choice['look']['symbol']}")
    return Text.assemble((f"{number}) ", CHOICE), text) if step.numbered else text


def note(looks: Looks, step: Step, option: Option) -> Text:
    """What the choice does: the author's help, or what is printed on the card."""
    parts = [looks.screen.text(option.help)] if option.help else []
    if (piece := step.pieces.get(option.key or "")) and cards.is_wordy(piece):
        # A card with a place of its own is in plain sight, so only its special rule is said again.
        facts = [] if piece["place"] else cards.facts(looks, piece)
        parts = [*facts, *cards.card_text(looks, piece), *parts]
    elif piece and not piece["known"] and piece["clues"]:
        parts.insert(0, clues.in_brief(looks, piece))
    return Text("  ").join(parts)


def _explained(looks: Looks, items: list[Text], notes: list[Text], help: Help) -> Block:
    screen, lines = looks.screen, []
    indent = min(width_of(items), screen.width // 2)
    for n, (item, words) in enumerate(zip(items, notes, strict=True)):
        if n and words.cell_len > _SHORT_NOTE and words == notes[n - 1]:
            words = Text("The same.", "dim")
        room = screen.width - max(indent, item.cell_len) - 2
        if room < screen.width // 4:
            lines += [*screen.prose(item), *screen.wrapped(words, 3)]
        else:
            rest = screen.wrapped(words, width=room)
            rest = rest if help == "whole" else [clipped(screen, words, room)]
            lines += beside([[padded(item, indent)], rest], 2)
    return lines


def _facings(looks: Looks, tile: Data, step: Step) -> Block:
    pictures = [
        [
            *draw_tile(looks, tile, option.text),
            Text.assemble((f"{number}) ", CHOICE), option.text),
        ]
        for number, option in enumerate(step.options, 1)
    ]
    return flow(pictures, looks.screen.width, 4)
