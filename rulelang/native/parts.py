"""Fetch the code of a machine's two modules from the cache, or else compile and store it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

import llvmlite

from rulelang import cache, compiling
from rulelang.edition import code_hash
from rulelang.native import compiler
from rulelang.native.compiler import Tier
from rulelang.native.module import Module
from rulelang.runtime.ir import Column
from rulelang.runtime.machine import Machine


class Code(NamedTuple):
    tier: Tier
    data: bytes


def fetchers(machine: Machine, rules_key: str) -> list[Callable[[Tier], Code]]:
    """For the game's and for the extension's. Each gives full code whenever that is at hand."""
    program, extension = machine.program, machine.extension
    game = cache.key(
        "code",
        rules_key,
        repr((program.traced, len(program.sites), program.layout.constants)),
        repr((extension.shared_constants, _described(extension.shared_columns))),
        _edition(),
    )
    own = cache.key(
        "code",
        game,
        repr([(entry.__module__, entry.__name__) for entry in extension.entries]),
        repr((extension.constants, _described(extension.columns), extension.slots)),
        # An extension may come from outside the package.
        *(code_hash(Path(inspect.getfile(entry)).parent) for entry in extension.entries),
    )
    can_deposit_bits = "+bmi2" in compiler.processor()[2].split(",")
    return [
        partial(_code, game, lambda: Module(machine, can_deposit_bits).game_text()),
        partial(_code, own, lambda: Module(machine, can_deposit_bits).extension_text()),
    ]


def _code(name: str, write_text: Callable[[], str], tier: Tier) -> Code:
    """Code is kept under a digest of its text, so settings that come to one text share it.

    `name` only leads to that digest, which spares writing the text again.
    """
    known = cache.read(name)
    if known and (code := _stored(known.decode(), tier)):
        return code
    with compiling.meanwhile():
        text = write_text()
        digest = cache.key("code", text, _edition())
        cache.write(name, digest.encode())
        return _stored(digest, tier) or _compiled(digest, text, tier)


def _stored(digest: str, least: Tier) -> Code | None:
    for tier in ("full", least):
        if data := cache.read(cache.key("code", digest, tier)):
            return Code(tier, data)
    return None


def _compiled(digest: str, text: str, tier: Tier) -> Code:
    name = cache.key("code", digest, tier)
    # Quick code is made sooner than it could be waited for.
    with cache.making(name) if tier == "full" else nullcontext():
        if (data := cache.read(name)) is None:
            data = compiler.compile_text(text, tier)
            cache.write(name, data)
    return Code(tier, data)


def _edition() -> str:
    return repr((code_hash(), llvmlite.__version__, compiler.processor()))


def _described(columns: Iterable[Column]) -> list[tuple[object, ...]]:
    return [(c.name, c.area, c.code, c.size, tuple(c.values), c.sure) for c in columns]
