"""Compiling in a few other processes. An export has `carried` in its place."""

import gc
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gridwright.container import within_cpu_quota
from gridwright.errors import GridwrightError
from gridwright.native.compiler import compile_entry
from gridwright.native.kernels import Kernel, reach_of
from gridwright.native.target import Target

MOST_WORKERS = 3  # each one starts Numba, and compiles the shared kernels again


def cache_folder() -> Path:
    """In the user's cache, because the install folder may be read-only."""
    import platformdirs

    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gridwright"))


def carried_code(target: Target) -> dict[str, bytes]:
    """The package comes with none."""
    return {}


def compile_entries(entries: list[Kernel], target: Target) -> dict[Kernel, bytes]:
    def size(share: list[Kernel]) -> int:
        seen: set[object] = set()
        return sum(len(part) for entry in share for part in reach_of(entry, seen))

    workers = within_cpu_quota(min(os.cpu_count() or 1, MOST_WORKERS))
    shares: list[list[Kernel]] = [[] for _ in entries[:workers]]
    for entry in sorted(entries, key=lambda entry: -size([entry])):
        min(shares, key=lambda share: size([*share, entry])).append(entry)
    with ThreadPoolExecutor() as threads:
        compiled = threads.map(lambda share: _compile_share(share, target), shares)
        return dict(pair for pairs in compiled for pair in pairs)


def _compile_share(share: list[Kernel], target: Target) -> list[tuple[Kernel, bytes]]:
    names = [(entry.function.__module__, entry.function.__name__) for entry in share]
    flags = ["-P", "-B"] if sys.dont_write_bytecode else ["-P"]
    with subprocess.Popen(
        [sys.executable, *flags, "-c", f"from {__name__} import serve; serve()"],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    ) as worker:
        assert worker.stdin
        assert worker.stdout
        pickle.dump((names, target), worker.stdin)
        answer = worker.stdout.read()
        worker.wait()
    if worker.returncode:  # as when it is killed for want of memory
        raise GridwrightError(f"compiling the solver failed with status {worker.returncode}")
    reaches, codes = zip(*pickle.loads(answer))
    if list(reaches) != [list(reach_of(entry, set())) for entry in share]:
        raise RuntimeError("the kernels in memory are no longer those in their files")
    return list(zip(share, codes))


def serve() -> None:
    """A worker: the names of entries on stdin to their reach and machine code on stdout."""
    gc.disable()  # Numba makes many objects and little garbage
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the parent answers Ctrl-C
    names, target = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    entries = [getattr(importlib.import_module(module), name) for module, name in names]
    answer = [(list(reach_of(entry, set())), compile_entry(entry, target)) for entry in entries]
    pickle.dump(answer, sys.stdout.buffer)
    gc.freeze()  # collecting them would delay the exit


def _end_with_parent() -> None:
    """The parent holds stdin open for as long as it lives, however it comes to die."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
