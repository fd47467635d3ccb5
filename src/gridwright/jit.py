"""Numba's compiler, with a disk cache that cannot go stale.

Numba checks only the file that defines a function, so it would miss an edit to a function that is
called from another file. Here the cache folder is named after every source file beside the
function's own. It lies in the user's cache, because the install folder may be read-only.
"""

import functools
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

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
    chosen_folder = numba.config.CACHE_DIR
    root = Path(chosen_folder or platformdirs.user_cache_dir("gridwright"))
    numba.config.CACHE_DIR = str(root / _fingerprint(Path(inspect.getfile(function)).parent))
    try:
        compiled = numba.njit(_nrt=False, cache=True, nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = chosen_folder
    return cast(Function, compiled)


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, notice: str) -> None:
        self.notice = notice

    def on_start(self, _event: object) -> None:
        if self.notice:
            print(self.notice, file=sys.stderr, flush=True)
        self.notice = ""

    def on_end(self, _event: object) -> None:
        """Numba requires this method."""


@contextmanager
def announcing_compile(notice: str) -> Iterator[None]:
    """Print a notice on stderr if the block has to compile, not just load from the cache."""
    with event.install_listener("numba:compile", _FirstCompile(notice)):
        yield


@functools.cache
def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for source in [Path(__file__), *sorted(folder.glob("*.py"))]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
