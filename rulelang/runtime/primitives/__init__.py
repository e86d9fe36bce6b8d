"""What the table does by itself: moving pieces, rolling, knowing and forgetting, sampling.

Each function is written once. The interpreter calls it as it stands, and the native engine
compiles its source, so it keeps to the part of Python that `native/translate.py` describes:
integers, `if`, `while`, `for ... in range`, and the columns and constants of a `Tabletop`.
None can fail: the routine that calls one has already checked what it passes.
"""
