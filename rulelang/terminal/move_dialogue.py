"""Ask a person for a move, one part at a time."""

from __future__ import annotations

from typing import get_args

from rulelang.play.move_parser import words_of
from rulelang.play.moves import Move
from rulelang.play.state import State
from rulelang.play.words import spoken
from rulelang.problems import IllegalMove
from rulelang.terminal import zones
from rulelang.terminal.boards import Marked, draw_board, places
from rulelang.terminal.choices import Option, Step, renamed
from rulelang.terminal.display import Display
from rulelang.terminal.layout import Block
from rulelang.terminal.menu import Help, draw_menu, note

_REFUSAL = "color(203)"


class Dialogue:
    def __init__(self, display: Display, state: State) -> None:
        self.display = display
        self.looks, self.screen = display.looks, display.screen
        self.prompt, self.view = display.prompt, display.view
        rank = self.prompt.session.best_first
        self.steps = [Step(state, self.view, state.moves(), rank=rank, asks=True)]

    def move(self) -> Move:
        """Raises Undone, Quit or EOFError if the player makes none."""
        numbers = self.steps[0].numbers_on_board()
        while not (step := self.steps[-1]).done:
            on_board = len(self.steps) > 1 and step.argument and step.argument.kind == "square"
            # Numbers on the board must never be those of another menu.
            on_board = on_board or numbers != step.numbers_on_board()
            numbers = step.numbers_on_board()
            if on_board and self.screen.interactive:
                self.display.draw(self._menus(), self._marked())
            else:
                for board in self.view["boards"] if on_board else ():
                    self.screen.show(draw_board(self.looks, board, self._marked()))
                self.display.show(self._menus(), self._marked())
            while not self._hear(step):
                pass
        return step.moves[0]

    def _marked(self) -> Marked:
        """What could be picked next."""
        step = self.steps[-1]
        at = max(step.depth - 1, 0)
        arguments = (argument for move in step.moves for argument in move.arguments[at : at + 1])
        return {
            key: "" for argument in arguments for key in argument.keys
        } | step.numbers_on_board()

    def _menus(self, remark: Block | None = None) -> list[Block]:
        question = self.view["question"]["prompt"] if len(self.steps) == 1 else None
        menus = [draw_menu(self.looks, self.steps[-1], question, help) for help in get_args(Help)]
        return [menu + (remark or []) for menu in menus]

    def _hear(self, step: Step) -> bool:
        """Whether there is a menu to show after this answer."""
        names = [move.action for move in step.state.moves()]
        names += [name for option in step.options for name in (option.text, option.label)]
        taken = {name.lower() for name in names if len(words_of(name)) == 1 or "?" in name}
        command, text = self.prompt.read(self._label(step), taken)
        if command in ("back", "undo") and len(self.steps) > 1:
            del self.steps[-1 if command == "back" else 1 :]
            return True
        if command == "look":
            self.display.draw_in_full(self._menus(), self._marked())
            self._point_back()
        elif command == "back":
            self._remark("You have chosen nothing yet. `undo` takes back your last move.")
        elif command == "hint":
            self._remark(self.prompt.hint())
        elif command is None and not text:
            return True
        elif command is None:
            return self._answer(step, text)
        else:
            if command == "undo":
                self.prompt.undo()
            elif command == "?":
                self._explain(step, text)
            self._point_back()
        return False

    def _answer(self, step: Step, text: str) -> bool:
        try:
            self.steps.append(step.answer(text))
        except IllegalMove as refusal:
            self._remark(str(refusal), _REFUSAL)
            return False
        return True

    def _remark(self, words: str, style: str = "") -> None:
        remark = self.screen.prose(self.screen.text(words, style))
        if self.display.has_room(len(remark)):
            self.screen.show(remark)
        else:
            self.display.draw(self._menus(remark), self._marked())

    def _point_back(self) -> None:
        if not self.display.has_room():
            self.screen.say("Press Enter to see the table again.", "dim")

    def _explain(self, step: Step, words: str) -> None:
        """A choice in the menu, a square, or else whatever the rulebook knows by that name."""
        option = step.asked_about(words)
        names = {place["key"]: place["label"] for place in places.places(self.view)}
        if border := places.by_any_name(self.view).get(" ".join(words_of(words))):
            words = border["label"]
        for square in places.places(self.view):
            if (
                option.key == square["key"]
                if option
                else words_of(words) == words_of(square["label"])
            ):
                self.screen.show(
                    self.screen.prose(zones.square_in_words(self.looks, square, names))
                )
                if not option or step.argument:
                    return
        if option is None:
            if words.isdecimal() and step.numbered:
                self.screen.say(f"The choices are numbered 1 to {len(step.options)}.")
            else:
                self.prompt.explain(words)
        elif not [name for name in self._subjects(step, option) if self.prompt.knows(name)]:
            said = note(self.looks, step, option) or self.screen.text(
                "The rules say no more of it."
            )
            self.screen.show(self.screen.prose(self.looks.with_names(f"{option.label}: ") + said))
        else:
            self.prompt.explain(*filter(self.prompt.knows, self._subjects(step, option)))

    def _subjects(self, step: Step, option: Option) -> list[str]:
        """The names under which the rulebook may have this choice."""
        names = [] if step.argument else [option.moves[0].action]
        if piece := step.pieces.get(option.key or ""):
            return [*names, piece["name"] if self.prompt.knows(piece["name"]) else piece["kind"]]
        if names or step.choice(option.key):
            return names or [option.text]
        return [step.settled[0]]

    def _label(self, step: Step) -> str:
        name = self.view["seats"][self.view["seat"] - 1]["name"]
        if step.argument is None:
            return f"{name} > "
        so_far = ", ".join(renamed(part, self.looks.names) for part in step.settled[1:])
        return f"{name}: {spoken(step.settled[0])} {so_far}".rstrip() + " > "
