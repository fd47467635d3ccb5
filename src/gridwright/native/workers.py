"""Compiling in a few other processes. An export has `carried` in its place."""

import gc
import importlib
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gridwright.container import within_cpu_quota
from gridwright.errors import GridwrightError
from gridwright.native.compiler import compile_entry
from gridwright.native.kernels import Kernel, reach_of

MOST_WORKERS = 3  # each one starts Numba, and compiles the shared kernels again


def cache_folder() -> Path:
    """In the user's cache, because the install folder may be read-only."""
    import platformdirs

    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gridwright"))


def carried_code() -> dict[str, bytes]:
    """The package comes with none."""
    return {}


def compile_entries(entries: list[Kernel]) -> dict[Kernel, bytes]:
    def size(share: list[Kernel]) -> int:
        seen: set[object] = set()
        return sum(len(part) for entry in share for part in reach_of(entry, seen))

    workers = within_cpu_quota(min(os.cpu_count() or 1, MOST_WORKERS))
    shares: list[list[Kernel]] = [[] for _ in entries[:workers]]
    for entry in sorted(entries, key=lambda entry: -size([entry])):
        min(shares, key=lambda share: size([*share, entry])).append(entry)
    with ThreadPoolExecutor() as threads:
        return dict(pair for pairs in threads.map(_compile_share, shares) for pair in pairs)


def _compile_share(share: list[Kernel]) -> list[tuple[Kernel, bytes]]:
    names = [(entry.function.__module__, entry.function.__name__) for entry in share]
    worker = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        input=pickle.dumps(names),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    )
    if worker.returncode:  # as when it is killed for want of memory
        raise GridwrightError(f"compiling the solver failed with status {worker.returncode}")
    reaches, codes = zip(*pickle.loads(worker.stdout))
    if list(reaches) != [list(reach_of(entry, set())) for entry in share]:
        raise RuntimeError("the kernels in memory are no longer those in their files")
    return list(zip(share, codes))


def serve() -> None:
    """A worker: the names of entries on stdin to their reach and machine code on stdout."""
    gc.disable()  # Numba makes many objects and little garbage
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the parent answers Ctrl-C
    names = pickle.load(sys.stdin.buffer)
    entries = [getattr(importlib.import_module(module), name) for module, name in names]
    pickle.dump([(list(reach_of(e, set())), compile_entry(e)) for e in entries], sys.stdout.buffer)
    gc.freeze()  # collecting them would delay the exit
