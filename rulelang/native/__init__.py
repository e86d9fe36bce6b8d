"""Compile a program to machine code in memory. It gives the same bytes as the interpreter."""

from rulelang.native.machine import Native

__all__ = ["Native"]
