"""Read an answer, and carry out the commands that work at any prompt."""

from __future__ import annotations

import os
from collections.abc import Collection

from rulelang import rulebook
from rulelang.bots import DEFAULT_BOT
from rulelang.play.records import RecordError
from rulelang.session.session import NoAdvice, Session
from rulelang.shell import command_line
from rulelang.terminal.choices import renamed
from rulelang.terminal.layout import Block
from rulelang.terminal.looks import Looks
from rulelang.terminal.memory import draw_memory
from rulelang.terminal.rulebook import draw_sections

_HELP = {
    "rules": "read how to play",
    "? NAME": "ask about a card, a word or a choice's number, without playing it",
    "seen": "list the hidden cards that you have seen",
    "back": "choose the last part of this move again",
    "undo": "take back your last move, or the one that you have begun",
    "hint": "ask a bot what it would do",
    "look": "draw the table again",
    "save [FILE]": "keep the game in a file, now and after every move",
    "quit": "save and leave",
}
_SYNONYMS = {"exit": "quit"}
COMMANDS = ("help", "rules", "seen", "back", "undo", "hint", "look", "save", "quit")


class Quit(Exception):
    """The player leaves."""


class Undone(Exception):
    """The match has gone back, so the question no longer stands."""


class Prompt:
    def __init__(self, looks: Looks, session: Session) -> None:
        self.looks = looks
        self.screen = looks.screen
        self.session = session
        self.device = session.host._replace(holder=session.sight(session.host).holder)

    def read(self, label: str, taken: Collection[str] = ()) -> tuple[str | None, str]:
        """A command, if one was typed, and the text. Those that need no move are done here.

        A question is the command `?`, and its text is what it asks about. The words in `taken`
        belong to the game: those commands then need a slash before them.
        """
        text = self.screen.ask(label)
        if (text.startswith("?") or text.endswith("?")) and text.lower() not in taken:
            if subject := text.strip("? "):
                return "?", subject
            text = "/help"
        word, _, rest = text.removeprefix("/").partition(" ")
        command = _SYNONYMS.get(word.lower(), word.lower())
        is_games = word.lower() in taken and not text.startswith("/")
        if is_games or command not in COMMANDS or (rest and command != "save"):
            return None, text
        if command == "quit":
            raise Quit
        if command == "help":
            self._help(taken)
        elif command == "rules":
            self.page(draw_sections(self.screen, rulebook.sections(self.session.match.game)))
        elif command == "seen":
            seat = self.session.sight(self.device).seat
            self.page(draw_memory(self.looks, self.session.match.state.view(seat)))
        elif command == "save":
            self._save(rest.strip().strip("\"'"))
        return command, text

    def pause(self, label: str) -> None:
        while (answer := self.read(label))[0] is not None:
            command, text = answer
            if command == "undo":
                self.undo()
            elif command == "?":
                self.explain(text)
            elif command == "look":
                return
            elif command in ("back", "hint"):
                self.screen.say(f"`{command}` works while you choose a move.")

    def page(self, lines: Block) -> None:
        """A screenful at a time."""
        rows = max(self.screen.height - 2, 1) if self.screen.interactive else len(lines)
        while len(lines) > rows:
            self.screen.show(lines[:rows])
            lines = lines[rows:]
            answer = self.screen.ask("Press Enter for more, or type `stop`. ").lower()
            if answer in ("quit", "exit"):
                raise Quit
            if answer:
                return
        self.screen.show(lines)

    def knows(self, subject: str) -> bool:
        """Whether the rulebook has something by that name."""
        try:
            return bool(rulebook.explain(self.session.match.game, subject))
        except LookupError:
            return False

    def explain(self, *subjects: str) -> None:
        game = self.session.match.game
        try:
            sections = [part for name in subjects for part in rulebook.explain(game, name)]
        except LookupError as error:
            self.screen.say(error.args[0])
        else:
            self.page(draw_sections(self.screen, sections))

    def undo(self) -> None:
        """Raises Undone if a move is taken back."""
        point = self.session.undo_point(self.device)
        if point is None:
            self.screen.say("There is no move of yours to take back.")
            return
        if point.discloses:
            self.screen.say("That takes back a roll, or something that has been revealed.", "bold")
            command, answer = self.read("Undo anyway? (yes/no) > ")
            while command in ("help", "rules", "seen", "?", "save"):
                if command == "?":
                    self.explain(answer)
                command, answer = self.read("Undo anyway? (yes/no) > ")
            if answer.lower() not in ("y", "yes", "undo"):
                self.screen.say("Nothing is taken back.")
                return
        move = renamed(point.move or "", self.looks.names)
        self.screen.say(f"Taken back: {move}." if move else point.news)
        self.session.undo(point)
        raise Undone

    def hint(self) -> str:
        try:
            move = self.session.hint(self.session.match.state)
        except NoAdvice as refusal:
            return str(refusal)
        return f"The {DEFAULT_BOT} bot would play: {renamed(move.text, self.looks.names)}"

    def _help(self, taken: Collection[str]) -> None:
        say = self.screen.say
        say("Type a choice's number, its name or the start of it, or the whole move. Or:")
        for usage, meaning in _HELP.items():
            if usage != "hint" or self.session.match.game.advice:
                slash = "/" if usage.split()[0] in taken else ""
                say(f"  {slash + usage:<13} {meaning}")

    def _save(self, name: str) -> None:
        saver, record = self.session.saver, self.session.match.record()
        try:
            if name:
                saver.keep_at(os.path.expanduser(name), record)
            path = saver.keep(record)
        except RecordError as error:
            self.screen.say(str(error))
        else:
            self.screen.say(f"Saved. To go on later: {command_line('resume', path)}")
