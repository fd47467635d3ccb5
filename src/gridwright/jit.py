"""Entries that Numba itself calls, for the dish, whose arguments are of many shapes.

Numba's own cache crashes on a damaged file or a read-only folder, and misses an edit to a function
that is called from another file. Ours is in a folder named after every source file that an entry
can reach: by the layers of imports, its problem's folder, the package's top level and `native`.
"""

import functools
import hashlib
import inspect
import pickle
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import caching, compiler, serialize

from gridwright.native.cache import is_old, keep_cached, read_cached
from gridwright.native.kernels import NUMBA_OPTIONS, Function
from gridwright.native.workers import cache_folder

_DIGITS = 16
_CACHE_SUFFIXES = (".code", ".nbi", ".nbc")  # ours and Numba's


def entry(function: Function) -> Function:
    """A kernel that Python calls. It is cached on disk and releases the interpreter's lock."""
    problem = Path(inspect.getfile(function)).parents[function.__module__.count(".") - 2]
    dispatcher = numba.njit(nogil=True, **NUMBA_OPTIONS)(function)
    name = f"{function.__module__}.{function.__name__}"
    dispatcher._cache = _Cache(cache_folder() / _fingerprint(problem), name)
    return cast(Function, dispatcher)


class _Cache(caching.NullCache):  # type: ignore[misc]
    """A file for each signature and processor."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if content := read_cached(self._file(signature, context.codegen())):
            return compiler.CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        keep_cached(self._file(signature, compiled.codegen), serialize.dumps(compiled._reduce()))
        _prune(self._folder)

    def _file(self, signature: Any, codegen: Any) -> Path:
        digest = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode())
        return self._folder / f"{self._name}-{digest.hexdigest()[:_DIGITS]}.code"


def _prune(current: Path) -> None:
    """Drop the folders of old sources. The user may keep other things beside them."""
    with suppress(OSError):
        for folder in current.parent.glob("[0-9a-f]" * _DIGITS):
            files = (path for path in folder.rglob("*") if not path.is_dir())
            is_stale = folder != current and is_old(folder)
            if is_stale and all(file.suffix in _CACHE_SUFFIXES for file in files):
                shutil.rmtree(folder, ignore_errors=True)


@functools.cache
def _fingerprint(problem: Path) -> str:
    package = problem.parent
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for source in sorted(
        [*package.glob("*.py"), *package.glob("native/*.py"), *problem.rglob("*.py")]
    ):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:_DIGITS]
