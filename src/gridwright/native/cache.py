"""Machine code on disk, under its fingerprint, so that it cannot go stale."""

import functools
import hashlib
import os
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

import llvmlite

from gridwright.native.compiler import compile_entry, parameters_of
from gridwright.native.kernels import NUMBA_OPTIONS, Kernel, reach_of
from gridwright.native.target import target_name
from gridwright.native.workers import cache_folder

KEPT_SECONDS = 30 * 24 * 3600  # other versions may be in use beside this one


def cache_file(entry: Kernel) -> Path:
    tools = sys.version, llvmlite.__version__, target_name(), NUMBA_OPTIONS
    reach = [*reach_of(entry, set()), *reach_of(compile_entry, set())]
    fingerprint = hashlib.sha256(repr([tools, parameters_of(entry.function), reach]).encode())
    return cache_folder() / f"{entry.function.__name__}-{fingerprint.hexdigest()[:16]}.code"


def read_code(entry: Kernel) -> bytes | None:
    return read_cached(cache_file(entry))


def keep_code(entry: Kernel, code: bytes) -> None:
    """Also drops the entry's old versions."""
    file = cache_file(entry)
    keep_cached(file, code)
    with suppress(OSError):
        for other in filter(is_old, file.parent.glob(f"{entry.function.__name__}-*")):
            other.unlink()


def read_cached(file: Path) -> bytes | None:
    """None if it is missing or damaged; zlib's checksum tells."""
    try:
        return zlib.decompress(file.read_bytes())
    except OSError:
        return None
    except zlib.error:
        _warn_once(f"the cache in {file.parent} is damaged; compiling again")
        return None


def keep_cached(file: Path, content: bytes) -> None:
    """A cache that cannot be written costs only time."""
    draft = file.with_suffix(f".{os.getpid()}.code")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(zlib.compress(content))
        draft.replace(file)
    except OSError as error:
        _warn_once(
            f"the cache in {file.parent} cannot be written ({error.strerror}),"
            " so every run compiles again"
        )
        with suppress(OSError):
            draft.unlink()


def is_old(path: Path) -> bool:
    return path.stat().st_mtime < time.time() - KEPT_SECONDS


@functools.cache
def _warn_once(doubt: str) -> None:
    with suppress(OSError):
        print(f"warning: {doubt}", file=sys.stderr, flush=True)
