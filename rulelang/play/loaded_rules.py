"""The part of a game that its states work with. `Game` adds the ways to load and start it."""

from __future__ import annotations

import threading
from functools import cached_property
from typing import TYPE_CHECKING

from rulelang.lower.routines import lower
from rulelang.model.rules import Rules
from rulelang.model.types import ValueKind

if TYPE_CHECKING:
    from rulelang.play.glossary import Glossary
    from rulelang.play.runner import Runner
    from rulelang.runtime.machine import Machine


class LoadedRules:
    recipe: tuple[object, ...]
    """Equal only for the same rules and settings."""

    def __init__(self, rules: Rules, traced: bool) -> None:
        self.rules = rules
        self.program = lower(rules, traced)
        self.title = rules.title
        self.players = rules.components.seats
        self.options = {key: option.value for key, option in rules.options.items()}
        self.cooperative = rules.components.cooperative
        self.advice = rules.advice
        """False when the rules forbid front ends to suggest moves."""
        self._local = threading.local()

    @cached_property
    def endings(self) -> tuple[str, ...]:
        return (*(ending.name for ending in self.rules.endings), "unfinished")

    @cached_property
    def veiled_questions(self) -> set[int]:
        veiled = self.rules.secrecy.veiled
        return {n for n, info in enumerate(self.program.questions) if info.question in veiled}

    @cached_property
    def signs(self) -> dict[str, str]:
        """The symbol of each value that has one, such as a suit."""
        return {
            key[0].values[key[1]]: look.symbol
            for key, look in self.rules.components.looks.items()
            if isinstance(key, tuple) and isinstance(key[0], ValueKind) and look.symbol
        }

    @cached_property
    def glossary(self) -> Glossary:
        from rulelang.play.glossary import Glossary

        return Glossary(self.program)

    @property
    def runner(self) -> Runner:
        """This thread's interpreter."""
        from rulelang.play.runner import Runner

        if not hasattr(self._local, "runner"):
            self._local.runner = Runner(self.program)
        runner: Runner = self._local.runner
        return runner

    @property
    def machines(self) -> dict[object, Machine]:
        """Those that `engines.machine_for` has made for this thread."""
        machines: dict[object, Machine] = vars(self._local).setdefault("machines", {})
        return machines
