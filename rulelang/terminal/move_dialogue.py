"""Ask a person for a move, one part at a time."""

from __future__ import annotations

from rich.text import Text

from rulelang.play.move_parser import words_of
from rulelang.play.moves import Move
from rulelang.play.state import State
from rulelang.play.words import capital, spoken
from rulelang.problems import IllegalMove, listing
from rulelang.terminal import story
from rulelang.terminal.boards import draw_board, draw_tile
from rulelang.terminal.choices import Option, Step, pieces_by_key, span
from rulelang.terminal.layout import Block, flow, padded, phrases, width_of
from rulelang.terminal.looks import CHOICE, Data, Looks
from rulelang.terminal.prompt import Prompt
from rulelang.terminal.table import draw_table

_MOST_SQUARES = 20
"""More are only marked on the board."""
_MOST_OPTIONS = 60
_ARROWS = {
    **{"north": "↑", "northeast": "↗", "east": "→", "southeast": "↘"},
    **{"south": "↓", "southwest": "↙", "west": "←", "northwest": "↖"},
}


class Dialogue:
    def __init__(self, looks: Looks, state: State, prompt: Prompt) -> None:
        self.looks = looks
        self.screen = looks.screen
        self.prompt = prompt
        self.view = state.view(state.seat)
        self.steps = [Step(state, pieces_by_key(self.view), state.moves())]

    def marked(self) -> frozenset[str]:
        """The keys of what could be picked next."""
        step = self.steps[-1]
        at = max(step.depth - 1, 0)
        return frozenset(
            key for move in step.moves for arg in move.arguments[at : at + 1] for key in arg.keys
        )

    def move(self) -> Move:
        """Raises Undone, Quit or EOFError if the player makes none."""
        if question := self.view["question"]["prompt"]:
            self.screen.show(self.screen.prose(story.with_seats(self.looks, question, "bold")))
        while not self.steps[-1].done:
            step = self.steps[-1]
            if len(self.steps) > 1 and step.argument and step.argument.kind == "square":
                for board in self.view["boards"]:
                    self.screen.show(draw_board(self.looks, board, self.marked()))
            self.screen.show(self._menu(step))
            while not self._hear(step):
                pass
        return self.steps[-1].moves[0]

    def _hear(self, step: Step) -> bool:
        """Whether there is a menu to show after this answer."""
        names = [move.action for move in step.state.moves()] + [o.text for o in step.options]
        taken = {word for name in names for word in words_of(name)[:1] if word == name.lower()}
        command, text = self.prompt.read(self._label(step), taken)
        if command in ("back", "undo") and len(self.steps) > 1:
            del self.steps[-1 if command == "back" else 1 :]
            return True
        if command == "look":
            seats = self.prompt.session.match.seats
            self.screen.show([*draw_table(self.looks, self.view, seats, self.marked()), Text()])
            return True
        if command == "back":
            self.screen.say("You have chosen nothing yet. `undo` takes back your last move.")
        elif command == "undo":
            self.prompt.undo()
        elif command == "hint":
            self.prompt.hint()
        elif command is None and text:
            try:
                self.steps.append(step.answer(text))
            except IllegalMove as refusal:
                self.screen.say(str(refusal), "color(203)")
            else:
                return True
        return not text

    def _label(self, step: Step) -> str:
        seat = f"Seat {self.view['seat']}"
        if step.argument is None:
            return f"{seat} > "
        so_far = ", ".join(step.settled[1:])
        return f"{seat}: {spoken(step.settled[0])} {so_far}".rstrip() + " > "

    def _menu(self, step: Step) -> Block:
        screen, argument = self.screen, step.argument
        items = [self._item(step, n, option) for n, option in enumerate(step.options, 1)]
        if argument is None:
            return phrases(screen, items, screen.width, 3)
        title = f"Which {spoken(argument.name)}?"
        if step.several:
            title += (
                f" Pick {span(step.sizes())}{', with spaces between' * (step.sizes()[-1] > 1)}."
            )
        elif argument.kind == "number":
            title = f"{capital(spoken(argument.name))}?"
            items = [screen.text(span([int(option.text) for option in step.options]), CHOICE)]
        elif argument.kind == "square" and len(items) > _MOST_SQUARES:
            items = [screen.text(f"Any that is marked, such as {step.options[0].text}.")]
        elif argument.kind == "direction" and (tile := self._tile(step)):
            return [screen.text(title), *self._facings(tile, step)]
        elif step is self.steps[0] and (self.view["question"]["prompt"] or "").startswith("Which"):
            title = "Choose:"
        if len(items) > _MOST_OPTIONS:
            items[_MOST_OPTIONS:] = [screen.text(f"and {len(items) - _MOST_OPTIONS} more")]
        menu = phrases(screen, [screen.text(title), *items], screen.width, 3)
        if len(menu) > 1 or step.several:
            widest = min(width_of(items), screen.width // 3)
            items = [padded(item, widest) for item in items]
            menu = [*screen.prose(screen.text(title)), *phrases(screen, items, screen.width, 3)]
        if step.several and len(step.sizes()) > 1 and step.sizes()[-1] > 1:
            largest = f"The most at once: {listing(step.largest(), 'or', 3)}."
            menu += screen.prose(screen.text(largest, "dim"))
        return menu

    def _item(self, step: Step, number: int, option: Option) -> Text:
        piece = step.pieces.get(option.key or "")
        text = self.screen.text(option.text, self.looks.ink(piece["look"]) if piece else "")
        if piece and piece["generated"] and option.text == piece["name"]:
            # A card is offered as it looks in the hand, where that can be typed.
            if (piece["look"]["plain"] or "").isalnum():
                text = self.looks.named(piece)
        elif option.text in _ARROWS and self.screen.unicode:
            text.append(f" {_ARROWS[option.text]}")
        return Text.assemble((f"{number}) ", CHOICE), text) if step.numbered else text

    def _tile(self, step: Step) -> Data | None:
        """The tile that this move turns, if there is one."""
        move = step.moves[0]
        offer = next(o for o in self.view["question"]["offers"] if o["action"] == move.action)
        pieces = [given["piece"] for given in offer["given"]]
        pieces += [step.pieces.get(k) for arg in move.arguments[: step.depth - 1] for k in arg.keys]
        for piece in filter(None, pieces):
            facings = piece.get("exits_by_facing", {})
            if all(option.text in facings for option in step.options):
                return piece  # type: ignore[no-any-return]
        return None

    def _facings(self, tile: Data, step: Step) -> Block:
        pictures = [
            [
                *draw_tile(self.looks, tile, tile["exits_by_facing"][option.text]),
                Text.assemble((f"{number}) ", CHOICE), option.text),
            ]
            for number, option in enumerate(step.options, 1)
        ]
        return flow(pictures, self.screen.width, 4)
