"""How long a game's rules are."""

import re

_DRESSING = re.compile(r"(look|about|help|label|told) |hint[(:]")


def counted_lines(path):
    """All but comments, blanks, `hint`, `say`, and the words and looks, which never change play."""
    counted, is_dressing = [], False
    for line in path.read_text("utf-8").splitlines():
        if line[:1].strip():
            is_dressing = bool(_DRESSING.match(line))
        if not is_dressing and not re.match(r"\s*(#|$)|\s+say ", line):
            counted.append(line)
    return counted
