"""Commands to print."""

import shlex


def command_for(verb: str, path: str) -> str:
    """A line that can be pasted into a shell."""
    return f"rulelang {verb} {shlex.quote(f'./{path}' if path.startswith('-') else path)}"
