"""Entries that Numba itself calls and caches, for the dish, whose arguments are of many shapes.

Numba checks only the file that defines a function, so it would miss an edit to one that is called
from another file. Here the cache folder is named after every source file that the function can
reach: by the layers of imports, its problem's folder, the package's top level and `native`.
"""

import functools
import hashlib
import inspect
import sys
from pathlib import Path
from typing import cast

import numba

from gridwright.native.kernels import NUMBA_OPTIONS, Function
from gridwright.native.workers import cache_folder


def entry(function: Function) -> Function:
    """A kernel that Python calls. It is cached on disk and releases the interpreter's lock."""
    problem = Path(inspect.getfile(function)).parents[function.__module__.count(".") - 2]
    chosen_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder() / _fingerprint(problem))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **NUMBA_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = chosen_folder


@functools.cache
def _fingerprint(problem: Path) -> str:
    package = problem.parent
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for source in sorted(
        [*package.glob("*.py"), *package.glob("native/*.py"), *problem.rglob("*.py")]
    ):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
