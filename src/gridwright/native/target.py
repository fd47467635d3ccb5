"""The system and processor to compile for, which need not be this machine's."""

import functools
from typing import Any, ClassVar, NamedTuple

from llvmlite import binding as llvm

# Every x86 processor that has these gets the same code, so they all play the same games.
COMMON_PROCESSOR = "x86-64-v3"
COMMON_FEATURES = ("avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")


class Target(NamedTuple):
    """In LLVM's words, as in `Target("aarch64-unknown-linux-gnu", "generic", "+neon")`."""

    triple: str
    processor: str
    features: str = ""  # beyond those that the processor implies


LINUX_AVX2 = Target("x86_64-unknown-linux-gnu", COMMON_PROCESSOR)


class Compiling:
    """Numba gives a primitive no way to be told its target, so the compiler leaves it here."""

    target: ClassVar[Target | None] = None


@functools.cache
def host_target() -> Target:
    triple, features = llvm.get_process_triple(), llvm.get_host_cpu_features()
    if not all(features.get(feature) for feature in COMMON_FEATURES):
        return Target(triple, llvm.get_host_cpu_name(), features.flatten())
    is_linux = triple.startswith("x86_64") and "linux" in triple
    return LINUX_AVX2 if is_linux else Target(triple, COMMON_PROCESSOR)


@functools.cache
def widest_target() -> Target:
    features = llvm.get_host_cpu_features()
    if all(features.get(f"avx512{part}") for part in ("bw", "cd", "dq", "vl", "vbmi")):
        return Target(host_target().triple, "x86-64-v4", "+avx512vbmi")
    return host_target()


def current_target() -> Target:
    """What a primitive must emit instructions for."""
    return Compiling.target or host_target()


def target_machine(target: Target | None = None) -> Any:
    """Set up as Numba sets up its own."""
    triple, processor, features = target or host_target()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    reloc = "static" if triple.startswith("x86") else "default"
    return llvm.Target.from_triple(triple).create_target_machine(
        processor, features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True
    )
