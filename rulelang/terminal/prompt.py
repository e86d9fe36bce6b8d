"""Read an answer, and carry out the commands that work at any prompt."""

from __future__ import annotations

import os
from collections.abc import Collection

from rulelang.bots import DEFAULT_BOT
from rulelang.play.records import RecordError
from rulelang.session.session import NoAdvice, Session
from rulelang.shell import command_line
from rulelang.terminal.screen import Screen

_HELP = {
    "back": "choose the last part of this move again",
    "undo": "take back your last move, or the one that you have begun",
    "hint": "ask a bot what it would do",
    "look": "draw the table again",
    "save [FILE]": "keep the game in a file, now and after every move",
    "quit": "save and leave",
}
_SYNONYMS = {"?": "help", "exit": "quit"}
COMMANDS = ("help", "back", "undo", "hint", "look", "save", "quit")


class Quit(Exception):
    """The player leaves."""


class Undone(Exception):
    """The match has gone back, so the question no longer stands."""


class Prompt:
    def __init__(self, screen: Screen, session: Session) -> None:
        self.screen = screen
        self.session = session
        self.device = session.host._replace(holder=session.sight(session.host).holder)

    def read(self, label: str, taken: Collection[str] = ()) -> tuple[str | None, str]:
        """A command, if one was typed, and the text. `help`, `save` and `quit` are done here.

        The words in `taken` belong to the game: those commands then need a slash before them.
        """
        text = self.screen.ask(label)
        word, _, rest = text.removeprefix("/").partition(" ")
        command = _SYNONYMS.get(word.lower(), word.lower())
        is_games = word.lower() in taken and not text.startswith("/")
        if is_games or command not in COMMANDS or (rest and command != "save"):
            return None, text
        if command == "quit":
            raise Quit
        if command == "help":
            self._help(taken)
        elif command == "save":
            self._save(rest.strip().strip("\"'"))
        return command, text

    def pause(self, label: str) -> None:
        while (command := self.read(label)[0]) is not None:
            if command == "undo":
                self.undo()
            elif command not in ("help", "save"):
                self.screen.say(f"`{command}` works while you choose a move.")

    def undo(self) -> None:
        """Raises Undone if a move is taken back."""
        point = self.session.undo_point(self.device)
        if point is None:
            self.screen.say("There is no move of yours to take back.")
            return
        if point.discloses:
            self.screen.say("That takes back a roll, or something that has been revealed.", "bold")
            command, answer = self.read("Undo anyway? (yes/no) > ")
            while command in ("help", "save"):
                command, answer = self.read("Undo anyway? (yes/no) > ")
            if answer.lower() not in ("y", "yes", "undo"):
                self.screen.say("Nothing is taken back.")
                return
        self.screen.say(f"Taken back: {point.move}." if point.move else point.news)
        self.session.undo(point)
        raise Undone

    def hint(self) -> None:
        try:
            move = self.session.hint(self.session.match.state)
            self.screen.say(f"The {DEFAULT_BOT} bot would play: {move}")
        except NoAdvice as refusal:
            self.screen.say(str(refusal))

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
