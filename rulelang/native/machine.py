"""Compile a machine's module, or fetch its code from the cache, and call into it."""

from __future__ import annotations

import ctypes
import functools
import inspect
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from rulelang import cache
from rulelang.edition import code_hash
from rulelang.limits import room_for_deep_rules
from rulelang.native.module import TABLE_ROUTINES, Module, entry_name
from rulelang.runtime.machine import Machine
from rulelang.runtime.primitives.chance import WORD
from rulelang.runtime.program import Extension, Program

_compiling = threading.Lock()


class Native(Machine):
    engine = "native"

    def __init__(self, program: Program, extension: Extension, rules_key: str) -> None:
        """`rules_key` is equal only for programs made from the same rules and settings."""
        super().__init__(program, extension)
        with _compiling, room_for_deep_rules:
            self._code = _loaded(self._object_code(rules_key))
        self._base = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        for index, name in enumerate(TABLE_ROUTINES):
            setattr(self.table, name, self._entry(index, len(program.routines[name].parameters)))
        self._entries = {
            function: self._entry(index, len(inspect.signature(function).parameters) - 1)
            for index, function in enumerate(extension.entries, len(TABLE_ROUTINES))
        }

    def call(self, function: Callable[..., Any], *args: int) -> int:
        return self._entries[function](*args)

    def _entry(self, index: int, count: int) -> Callable[..., int]:
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_uint64] * count)
        function = signature(self._code.get_function_address(entry_name(index)))
        base, alive = self._base, (self._code, self.memory)
        return lambda *args, _=alive: int(function(base, *(arg & WORD for arg in args)))

    def _object_code(self, rules_key: str) -> bytes:
        extension = self.extension
        name = cache.key(
            "code",
            rules_key,
            repr((self.program.traced, len(self.program.sites), self.constants)),
            repr([(entry.__module__, entry.__name__) for entry in extension.entries]),
            repr((extension.columns, list(self.placement.offsets.values()))),
            repr((code_hash(), llvmlite.__version__, _processor())),
            # An extension may come from outside the package.
            *(code_hash(Path(inspect.getfile(entry)).parent) for entry in extension.entries),
        )
        code = cache.read(name)
        if code is None:
            code = compile_text(Module(self, "+bmi2" in _processor()[2].split(",")).text())
            cache.write(name, code)
        return code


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
    code: bytes = target.emit_object(module)
    return code


def _loaded(code: bytes) -> Any:
    llvm.check_jit_execution()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
