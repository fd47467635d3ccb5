"""Machine code on disk, under its fingerprint, so that it cannot go stale."""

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
    """None if it is missing or damaged; zlib's checksum tells."""
    try:
        return zlib.decompress(cache_file(entry).read_bytes())
    except (OSError, zlib.error):
        return None


def keep_code(entry: Kernel, code: bytes) -> None:
    """Also drops the entry's old versions. A cache that cannot be written costs only time."""
    file = cache_file(entry)
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(zlib.compress(code))
        draft.replace(file)
        for other in file.parent.glob(f"{entry.function.__name__}-*"):
            if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                other.unlink()
