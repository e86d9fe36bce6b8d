"""Compile a program to machine code in memory. It gives the interpreter's results, byte for byte."""

from rulelang.native.machine import Native

__all__ = ["Native"]
