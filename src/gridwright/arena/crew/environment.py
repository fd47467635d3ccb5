"""The environment that a Dask worker was started in.

Dask's nanny sets variables for its own sake, such as OMP_NUM_THREADS=1, and then starts the
worker. A program that inherited them would not run as it does without a cluster.
"""

import multiprocessing
import os
from contextlib import suppress

import psutil

_NANNY_HASH_SEED = "6640"
_INTERNAL = ("DASK_INTERNAL_INHERIT_CONFIG", "__DASK_PARENT_PID")


def worker_environment() -> dict[str, str]:
    import dask.config

    environment = {name: value for name, value in os.environ.items() if name not in _INTERNAL}
    if nanny := multiprocessing.parent_process():
        original: dict[str, str] = {}
        with suppress(psutil.Error, OSError):
            original = psutil.Process(nanny.pid).environ()  # as it was when the nanny started
        configured = dask.config.get("distributed.nanny.pre-spawn-environ", {})
        for name, value in ({"PYTHONHASHSEED": _NANNY_HASH_SEED} | configured).items():
            if environment.get(name) == str(value):
                del environment[name]
                if name in original:
                    environment[name] = original[name]
    return environment
