"""Checked rules to a program: routines of integer operations that both engines run alike.

Afterwards there are no names, hooks, generics or collections left, and every check that can fail
is an explicit branch that knows its place in the rule file.
"""
