"""Compile a machine's module, or fetch its code from the cache, and call into it."""

from __future__ import annotations

import ctypes
import functools
import inspect
import re
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from rulelang import cache, compiling
from rulelang.edition import code_hash
from rulelang.limits import room_for_deep_rules
from rulelang.native.module import Module, entry_name, game_entries
from rulelang.runtime.ir import Column
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD
from rulelang.runtime.program import Extension, Program

_compiling = threading.Lock()
_CHOICE = re.compile(r"= select i1 [^!\n]*$", re.MULTILINE)


class Native(Machine):
    engine = "native"

    def __init__(self, program: Program, extension: Extension, rules_key: str) -> None:
        """`rules_key` is equal only for programs made from the same rules and settings."""
        super().__init__(program, extension)
        with _compiling, room_for_deep_rules:
            self._code = _loaded(self._object_codes(rules_key))
        self._base = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        for name, routine in game_entries(self).items():
            setattr(self.table, name, self._entry(name, len(routine.parameters)))
        self._entries = {
            function: self._entry(index, len(inspect.signature(function).parameters) - 1)
            for index, function in enumerate(extension.entries)
        }

    def call(self, function: Callable[..., Any], *args: int) -> int:
        return self._entries[function](*args)

    def _entry(self, entry: str | int, count: int) -> Callable[..., int]:
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_uint64] * count)
        function = signature(self._code.get_function_address(entry_name(entry)))
        base, alive = self._base, (self._code, self.memory)
        return lambda *args, _=alive: int(function(base, *(arg & WORD for arg in args)))

    def _object_codes(self, rules_key: str) -> list[bytes]:
        program, extension = self.program, self.extension
        game = cache.key(
            "code",
            rules_key,
            repr((program.traced, len(program.sites), program.layout.constants)),
            repr((extension.shared_constants, _described(extension.shared_columns))),
            repr((code_hash(), llvmlite.__version__, _processor())),
        )
        own = cache.key(
            "code",
            game,
            repr([(entry.__module__, entry.__name__) for entry in extension.entries]),
            repr((extension.constants, _described(extension.columns), extension.slots)),
            # An extension may come from outside the package.
            *(code_hash(Path(inspect.getfile(entry)).parent) for entry in extension.entries),
        )
        return [self._code_of(game, Module.game_text), self._code_of(own, Module.extension_text)]

    def _code_of(self, name: str, text: Callable[[Module], str]) -> bytes:
        code = cache.read(name)
        if code is None:
            with compiling.meanwhile():
                code = compile_text(text(Module(self, "+bmi2" in _processor()[2].split(","))))
            cache.write(name, code)
        return code


def _described(columns: Iterable[Column]) -> list[tuple[object, ...]]:
    return [(c.name, c.area, c.code, c.size, tuple(c.values), c.sure) for c in columns]


@functools.cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target() -> Any:
    triple, name, features = _processor()
    return llvm.Target.from_triple(triple).create_target_machine(name, features, opt=2, jit=True)


def compile_text(text: str) -> bytes:
    target = _target()
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _processor()[0], str(target.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Loops here are short, so vectors and unrolling only cost time to compile.
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    passes = llvm.create_pass_builder(target, options)
    passes.getModulePassManager().run(module, passes)
    # LLVM would make a branch of a choice in a loop, which play is too random to predict. The
    # optimiser makes such choices itself, so they are marked after it.
    module = llvm.parse_assembly(_CHOICE.sub(r"\g<0>, !unpredictable !{}", str(module)))
    code: bytes = target.emit_object(module)
    return code


def _loaded(codes: list[bytes]) -> Any:
    llvm.check_jit_execution()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
    for code in codes:
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
