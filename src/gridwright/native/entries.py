"""Calling compiled code from Python. A call releases the interpreter's lock."""

import ctypes
import functools
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from llvmlite import binding as llvm

from gridwright.native.cache import machine_code
from gridwright.native.compiler import parameters_of
from gridwright.native.kernels import Function, Kernel
from gridwright.native.target import Target, host_target, target_machine, widest_target

RETURNED, RETURNED_NONE = 0, 0xFFFF_FFFE  # Numba's statuses, as unsigned numbers


class Entry(Kernel):
    def __init__(self, function: Callable[..., Any], target: Target) -> None:
        super().__init__(function)
        self.parameters, self.target = parameters_of(function), target
        self.compiled: Callable[..., int] | None = None
        ENTRIES.append(self)

    def link(self, code: bytes) -> None:
        engine = _engine()
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        words = 2 + sum(5 + 2 * axes if axes else 1 for _, _, axes in self.parameters)
        prototype = ctypes.CFUNCTYPE(ctypes.c_uint32, *[ctypes.c_int64] * words)
        self.compiled = prototype(engine.get_function_address(self.function.__name__))

    def __call__(self, *arguments: Any) -> int:
        """By Numba's convention: where to put the result and any exception, then flat arguments."""
        if self.compiled is None:
            load_entries()
        assert self.compiled
        returned = (ctypes.c_int64 * 2)()
        words = [ctypes.addressof(returned), ctypes.addressof(returned) + 8]
        for value, (_, dtype, axes) in zip(_flattened(arguments), self.parameters, strict=True):
            if not axes:
                words.append(value)
                continue
            if not (value.dtype == dtype and value.ndim == axes and value.flags.c_contiguous):
                raise TypeError(f"{self.function.__name__}: expected {axes} dense axes of {dtype}")
            owner = parent = 0
            words += owner, parent, value.size, value.itemsize, value.ctypes.data
            words += value.shape + value.strides
        if self.compiled(*words) not in (RETURNED, RETURNED_NONE):
            raise RuntimeError(f"{self.function.__name__} raised an exception")
        return int(returned[0])


ENTRIES: list[Entry] = []
_LOADING = threading.Lock()


def entry(function: Function) -> Function:
    """A kernel that Python calls. It takes integers, arrays and NamedTuples of them, and may
    return an integer. Every x86 processor with AVX2 gets the same code."""
    return cast(Function, Entry(function, host_target()))


def widest_entry(function: Function) -> Function:
    """An entry that uses AVX-512 where there is that. Its results must not depend on it."""
    return cast(Function, Entry(function, widest_target()))


def load_entries() -> float:
    """Make every entry ready to call. Returns the seconds spent compiling."""
    asked = time.monotonic()
    with _LOADING:
        spent = time.monotonic() - asked
        for target in {each.target for each in ENTRIES if each.compiled is None}:
            waiting = [each for each in ENTRIES if each.compiled is None and each.target == target]
            codes, seconds = machine_code(waiting, target)
            spent += seconds
            for each, code in zip(waiting, codes):
                each.link(code)
    return spent


def _flattened(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        yield from _flattened(value) if isinstance(value, tuple) else [value]


@functools.cache
def _engine() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
