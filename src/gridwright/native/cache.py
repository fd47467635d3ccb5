"""Machine code on disk, under its fingerprint, so that it cannot go stale."""

import functools
import hashlib
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import llvmlite

from gridwright.native.compiler import compile_entry, parameters_of
from gridwright.native.kernels import NUMBA_OPTIONS, Kernel, reach_of
from gridwright.native.target import Target
from gridwright.native.workers import cache_folder, carried_code, compile_entries

KEPT_SECONDS = 30 * 24 * 3600  # other versions may be in use beside this one
SEAL_BYTES = 32
COMPILE_NOTICE = "Compiling the solver. This happens once, and takes up to half a minute."


def cache_file(entry: Kernel, target: Target) -> Path:
    tools = sys.version, llvmlite.__version__, target, NUMBA_OPTIONS
    reach = [*reach_of(entry, set()), *reach_of(compile_entry, set())]
    fingerprint = hashlib.sha256(repr([tools, parameters_of(entry.function), reach]).encode())
    return cache_folder() / f"{entry.function.__name__}-{fingerprint.hexdigest()[:16]}.code"


def machine_code(entries: Sequence[Kernel], target: Target) -> tuple[list[bytes], float]:
    """Each entry's, and the seconds spent compiling those that were not to be found."""
    carried = carried_code(target)
    codes = {
        entry: carried.get(entry.function.__name__) or read_cached(cache_file(entry, target))
        for entry in entries
    }
    started = time.monotonic()
    if missing := [entry for entry in entries if not codes[entry]]:
        print(COMPILE_NOTICE, file=sys.stderr, flush=True)
        for entry, code in compile_entries(missing, target).items():
            codes[entry] = code
            keep_cached(cache_file(entry, target), code)
        _drop_old_code()
    return [codes[entry] for entry in entries], time.monotonic() - started


def read_cached(file: Path) -> bytes:
    """Empty if it is missing or damaged."""
    with suppress(OSError):
        if code := _code_in(file):
            return code
        _warn_once(f"the cache in {file.parent} is damaged; compiling again")
    return b""


def keep_cached(file: Path, code: bytes) -> None:
    """A cache that cannot be written costs only time."""
    draft = file.with_suffix(f".{os.getpid()}.code")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_seal(file, code) + code)
        draft.replace(file)
    except OSError as error:
        _warn_once(
            f"the cache in {file.parent} cannot be written ({error.strerror}),"
            " so every run compiles again"
        )
        with suppress(OSError):
            draft.unlink()


def _seal(file: Path, code: bytes) -> bytes:
    """Opens a file, and shows that we wrote it under this name and that it is unchanged."""
    return hashlib.sha256(os.fsencode(file.name) + code).digest()


def _code_in(file: Path) -> bytes:
    content = file.read_bytes()
    seal, code = content[:SEAL_BYTES], content[SEAL_BYTES:]
    return code if seal == _seal(file, code) else b""


def _drop_old_code() -> None:
    """The folder may hold the user's files too, under any name."""
    for file in cache_folder().glob("*.code"):
        with suppress(OSError):
            if file.is_file() and is_old(file) and _code_in(file):
                file.unlink()


def is_old(path: Path) -> bool:
    return path.stat().st_mtime < time.time() - KEPT_SECONDS


@functools.cache
def _warn_once(doubt: str) -> None:
    with suppress(OSError):
        print(f"warning: {doubt}", file=sys.stderr, flush=True)
