"""Turn a module's text into machine code for this processor, and load such code."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Any, Literal

import llvmlite.binding as llvm

Tier = Literal["quick", "full"]
"""Quick code is not optimised. The two give the same bytes, and can call each other."""

_CHOICE = re.compile(r"= select i1 [^!\n]*$", re.MULTILINE)


@functools.cache
def processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target(tier: Tier) -> Any:
    triple, name, features = processor()
    level = 2 if tier == "full" else 0
    return llvm.Target.from_triple(triple).create_target_machine(name, features, level, jit=True)


def compile_text(text: str, tier: Tier) -> bytes:
    target = _target(tier)
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = processor()[0], str(target.target_data)
    module.verify()
    code: bytes = target.emit_object(_optimised(module, target) if tier == "full" else module)
    return code


def _optimised(module: Any, target: Any) -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Loops here are short, so vectors and unrolling only cost time to compile.
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    passes = llvm.create_pass_builder(target, options)
    passes.getModulePassManager().run(module, passes)
    # LLVM would make a branch of a choice in a loop, which play is too random to predict. The
    # optimiser makes such choices itself, so they are marked after it.
    return llvm.parse_assembly(_CHOICE.sub(r"\g<0>, !unpredictable !{}", str(module)))


def loaded(codes: Iterable[bytes]) -> Any:
    llvm.check_jit_execution()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target("quick"))
    for code in codes:
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
