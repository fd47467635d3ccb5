"""Numba's compiler, set up for the solvers' hot loops."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from gridwright.jit_cache import cache_folder_for

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels divide and index unchecked, and let LLVM reorder sums so that they vectorise.
_OPTIONS = {"error_model": "numpy", "fastmath": True, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that only compiled code calls. It may not allocate arrays.

    Reference counting is off (Numba's `_nrt`), which makes passing arrays free.
    """
    return cast(Function, numba.njit(_nrt=False, no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: Function) -> Function:
    """A kernel that is always inlined into its callers."""
    compile_ = numba.njit(_nrt=False, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, compile_(function))


def entry(function: Function) -> Function:
    """A kernel that Python calls. It is cached on disk and releases the interpreter's lock."""
    with cache_folder_for(function):
        return cast(Function, numba.njit(_nrt=False, cache=True, nogil=True, **_OPTIONS)(function))


class CompileTimer(event.TimingListener):  # type: ignore[misc]
    """Once `done`, `duration` is the time spent compiling. Prints a notice as that starts."""

    def __init__(self, notice: str) -> None:
        super().__init__()
        self._notice = notice

    def on_start(self, started: object) -> None:
        if self._notice:
            print(self._notice, file=sys.stderr, flush=True)
        self._notice = ""
        super().on_start(started)


@contextmanager
def announcing_compile(notice: str) -> Iterator[CompileTimer]:
    """Print a notice on stderr if the block has to compile, not just load from the cache."""
    timer = CompileTimer(notice)
    with event.install_listener("numba:compile", timer):
        yield timer
