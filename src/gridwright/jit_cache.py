"""Where compiled code is kept, so that it cannot go stale. An export leaves this module out.

Numba checks only the file that defines a function, so it would miss an edit to a function that is
called from another file. Here the cache folder is named after every source file that the
function can reach: by the layers of imports, its problem's folder and the package's top level.
It lies in the user's cache, because the install folder may be read-only.
"""

import functools
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numba
import platformdirs


@contextmanager
def cache_folder_for(function: Callable[..., Any]) -> Iterator[None]:
    """Within the block, Numba gives the folder of `function` to whatever it is asked to cache."""
    chosen_folder = numba.config.CACHE_DIR
    root = Path(chosen_folder or platformdirs.user_cache_dir("gridwright"))
    problem = Path(inspect.getfile(function)).parents[function.__module__.count(".") - 2]
    numba.config.CACHE_DIR = str(root / _fingerprint(problem))
    try:
        yield
    finally:
        numba.config.CACHE_DIR = chosen_folder


@functools.cache
def _fingerprint(problem: Path) -> str:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for source in sorted([*problem.parent.glob("*.py"), *problem.rglob("*.py")]):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
