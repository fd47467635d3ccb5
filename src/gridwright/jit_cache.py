"""Where compiled code is kept, so that it cannot go stale. An export leaves this module out.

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
from typing import Any

import numba
import platformdirs

_COMPILER_OPTIONS = Path(__file__).with_name("jit.py")


@contextmanager
def cache_folder_for(function: Callable[..., Any]) -> Iterator[None]:
    """Within the block, Numba gives the folder of `function` to whatever it is asked to cache."""
    chosen_folder = numba.config.CACHE_DIR
    root = Path(chosen_folder or platformdirs.user_cache_dir("gridwright"))
    numba.config.CACHE_DIR = str(root / _fingerprint(Path(inspect.getfile(function)).parent))
    try:
        yield
    finally:
        numba.config.CACHE_DIR = chosen_folder


@functools.cache
def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for source in [_COMPILER_OPTIONS, *sorted(folder.glob("*.py"))]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
