"""Run a program in plain Python. This engine defines what a program means."""

from rulelang.interpreter.machine import Interpreter, Observer

__all__ = ["Interpreter", "Observer"]
