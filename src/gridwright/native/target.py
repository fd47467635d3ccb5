"""The processor to compile for."""

import functools
import platform
import sys
from typing import Any

from llvmlite import binding as llvm

# Every x86 processor that has these gets the same code, so they all play the same games, and an
# export can carry its code to a judge.
COMMON_PROCESSOR = "x86-64-v3"
COMMON_FEATURES = ("avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")


@functools.cache
def processor() -> tuple[str, str]:
    """LLVM's name for it, and any features beyond those that the name implies."""
    features = llvm.get_host_cpu_features()
    if all(features.get(feature) for feature in COMMON_FEATURES):
        return COMMON_PROCESSOR, ""
    return llvm.get_host_cpu_name(), features.flatten()


def target_name() -> str:
    """Machine code runs wherever this is the same as where it was compiled."""
    return " ".join([sys.platform, platform.machine(), *processor()]).strip()


def target_machine() -> Any:
    """Set up as Numba sets up its own."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        *processor(), opt=3, reloc=reloc, codemodel="jitdefault", jit=True
    )
