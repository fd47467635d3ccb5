"""A crew made of the workers of a Dask scheduler.

Only the bench writes to the store, so a case that had to run twice still counts once.
"""

import asyncio
import dataclasses
import importlib.metadata
import logging
import multiprocessing
import os
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from gridwright import __version__
from gridwright.arena.crew.local import Crew
from gridwright.arena.entrant import Builds, Entrant
from gridwright.arena.running import Attempt, CancelledRunError
from gridwright.arena.snapshot import ChangedProgramError, Snapshot
from gridwright.errors import GridwrightError, InputError, checked_integer
from gridwright.files import is_program
from gridwright.interrupts import unwinding_on_signals

CONNECT_SECONDS = 5.0
_CASES_PER_THREAD = 2  # one running and one waiting, so that no worker waits for the network
_DIFFERS = "on a worker, {} is missing, or is not the one that the run began with; copy it there"
_NANNY_HASH_SEED = "6640"
_DASK_VARIABLES = ("DASK_INTERNAL_INHERIT_CONFIG", "__DASK_PARENT_PID")


class ClusterError(GridwrightError):
    """The scheduler or a worker could not do its part."""


@contextmanager
def cluster_crew(
    address: str, jobs: int | None = None, warn: Callable[[str], None] = lambda doubt: None
) -> Iterator[Crew]:
    """The workers at `address`, with at most `jobs` cases at once. Raises ClusterError.

    Leaving the block ends the bench's programs on every worker.
    """
    if jobs is not None:
        checked_integer("the jobs", jobs, 1)
    if not address.strip():
        raise InputError("expected a scheduler's address, such as tcp://HOST:8786")
    try:
        import distributed
    except ImportError as error:
        advice = "pip install 'gridwright[cluster]'"
        raise ClusterError(f"a cluster needs Dask, which is not installed: {advice}") from error
    # Dask logs a traceback for each failure that is raised here as one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    with _explaining(f"{address}: no Dask scheduler can be reached"):
        asking = _scheduler_version(distributed, address)
        theirs = asyncio.run(asyncio.wait_for(asking, CONNECT_SECONDS))
    ours, failure = importlib.metadata.version("distributed"), f"{address}: the cluster failed"
    if theirs != ours:
        failure += f"; it has distributed {theirs} and this machine {ours}, so install the same"
    with _explaining(failure):
        client_type: Any = distributed.Client  # its methods are not annotated
        client = client_type(address, timeout=CONNECT_SECONDS, set_as_default=False)
    with unwinding_on_signals(), client, closing(_ClusterCrew(client, failure, jobs, warn)) as crew:
        yield crew


async def _scheduler_version(distributed: Any, address: str) -> str:
    """Dask's own time-out omits the handshake: it would wait for ever on a port that is silent."""
    security = distributed.Security().get_connection_args("client")
    connection = await distributed.comm.connect(address, **security)
    await connection.write({"op": "versions", "reply": True})
    versions = await connection.read()
    await connection.close()
    return str(versions["packages"]["distributed"])


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    """Dask's failures share no base class: sockets, time-outs, pickles, dead workers."""
    try:
        yield
    except GridwrightError:
        raise
    except (Exception, asyncio.CancelledError) as error:  # a lost scheduler cancels its tasks
        unsaid = "no answer in time" if isinstance(error, TimeoutError) else type(error).__name__
        reason = " ".join(str(error).split()) or unsaid
        raise ClusterError(f"{failure} ({reason})") from error


class _ClusterCrew:
    def __init__(
        self, client: Any, failure: str, jobs: int | None, warn: Callable[[str], None]
    ) -> None:
        self._client, self._failure, self._jobs, self._warn = client, failure, jobs, warn
        self._bench_id = uuid.uuid4().hex
        self._had_workers = True

    def width(self) -> int:
        with _explaining(self._failure):
            threads: int = sum(self._client.nthreads().values())
        if self._had_workers and not threads:
            address = self._client.scheduler.address
            self._warn(f"waiting for a worker; start one with `dask worker {address}`")
        self._had_workers = threads > 0
        width = max(1, _CASES_PER_THREAD * threads)
        return min(width, self._jobs or width)

    def prepare(self, entrant: Entrant) -> None:
        """One worker answers for all; the others prepare before their first case."""
        self.width()  # says so if there is nobody to wait for
        self._send(entrant, None).result()

    def submit(self, entrant: Entrant, case_text: str) -> Future[Attempt]:
        return self._send(entrant, case_text)

    def close(self) -> None:
        """Dask forgets a closed client's tasks, but cannot stop one that is running."""
        if self._client.status == "running":
            with suppress(ClusterError), _explaining(self._failure):
                self._client.run(_cancel_work, self._bench_id, on_error="ignore")

    def _send(self, entrant: Entrant, case_text: str | None) -> Future[Attempt]:
        outcome: Future[Attempt] = Future()

        def relay(remote: Any) -> None:
            try:
                with _explaining(self._failure):
                    attempt, theirs = remote.result()
                # A file that the program writes to on a shared disk has changed here too.
                if theirs and (names := set(theirs).difference(_changed_data(entrant))):
                    raise ClusterError(_DIFFERS.format(min(names)))
                outcome.set_result(attempt)
            except GridwrightError as error:
                outcome.set_exception(error)

        with _explaining(self._failure):
            # Not pure: two equal cases are two measurements.
            task = (_work, self._bench_id, __version__, entrant, case_text)
            remote = self._client.submit(*task, pure=False)
            remote.add_done_callback(relay)
        return outcome


def _changed_data(entrant: Entrant) -> list[str]:
    """The files in its arguments that are no programs, and so have no guard."""
    changes = entrant.snapshot.changes(entrant.folder) if entrant.snapshot else {}
    return [
        file.name
        for path, file in changes.items()
        if file.content is None and path.exists() and not is_program(path)
    ]


# The rest runs on the workers.


@dataclasses.dataclass
class _WorkerState:
    """What one worker process remembers of one bench."""

    cancel: threading.Event = dataclasses.field(default_factory=threading.Event)
    preparing: threading.Lock = dataclasses.field(default_factory=threading.Lock)
    builds: Builds = dataclasses.field(default_factory=lambda: Builds(_own_environment()))
    differences: dict[Snapshot | None, list[str]] = dataclasses.field(default_factory=dict)

    def clean_up(self) -> None:
        with self.preparing:
            self.builds.close()


# A state outlives its bench, so that a case which starts late finds itself cancelled.
_states: dict[str, _WorkerState] = {}


def _work(
    bench_id: str, release: str, entrant: Entrant, text: str | None
) -> tuple[Attempt | None, list[str]]:
    """Build the entrant, and run the case if it is given. Also names the data that differs."""
    if release != __version__:
        raise ClusterError(f"a worker has Gridwright {__version__}; expected {release}")
    state = _states.setdefault(bench_id, _WorkerState())
    if not entrant.folder.is_dir():
        entrant = dataclasses.replace(entrant, folder=Path.cwd())
    try:
        with state.preparing:
            if state.cancel.is_set():
                raise CancelledRunError("the run was cancelled")
            state.builds.prepare(entrant)
            if entrant.snapshot not in state.differences:
                state.differences[entrant.snapshot] = _changed_data(entrant)
        attempt = None if text is None else state.builds.attempt(entrant, text, state.cancel)
    except ChangedProgramError as error:
        raise ClusterError(_DIFFERS.format(error.file.name)) from error
    except GridwrightError as error:
        error.add_note(f"This was on a worker, in {entrant.folder}.")
        raise
    return attempt, state.differences[entrant.snapshot]


def _cancel_work(bench_id: str) -> None:
    state = _states.setdefault(bench_id, _WorkerState())
    state.cancel.set()
    threading.Thread(target=state.clean_up).start()  # this is the worker's event loop


def _own_environment() -> dict[str, str]:
    """That in which `dask worker` was started, before its nanny set OMP_NUM_THREADS=1 and more."""
    import dask.config

    environment = {name: value for name, value in os.environ.items() if name not in _DASK_VARIABLES}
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
