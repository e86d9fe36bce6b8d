"""Tell this rulelang from every other, so that nothing made by another is taken for its own."""

from __future__ import annotations

import functools
import hashlib
from pathlib import Path
from typing import NoReturn

_PACKAGE = Path(__file__).parent


@functools.cache
def code_hash(folder: Path = _PACKAGE) -> str:
    """Of all the source in a folder, wherever it is installed and whatever its line breaks."""
    paths = [*folder.rglob("*.py"), *folder.rglob("*.lark")]
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file()):
        digest.update(f"\0{name}\0".encode() + (folder / name).read_bytes().replace(b"\r", b""))
    return digest.hexdigest()


def refuse_pickle() -> NoReturn:
    from pickle import UnpicklingError

    raise UnpicklingError(
        "This was pickled by another version of rulelang. Pickles are for passing between"
        " processes: to keep a game, save a record with `Match.save`."
    )
