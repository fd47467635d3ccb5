"""A bench in one call: from a user's arguments to an entrant, its cases and a crew."""

import inspect
import os
import shlex
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from gridwright import __version__
from gridwright.arena.bench import Watcher, complete_run, plan_run, run_pending
from gridwright.arena.crew import ClusterError, Crew, cluster_crew, local_crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.parameters import checked_params
from gridwright.arena.running.building import BuildError, split_flags
from gridwright.arena.sources import MOST_SEEDS, folder_cases, seeded_cases
from gridwright.arena.store import Run, Store, StoreError, Trial
from gridwright.arena.store.writing import BusyRunError
from gridwright.arena.values import Value
from gridwright.errors import GridwrightError, InputError, checked_integer, excerpt
from gridwright.files import FilePath, Warn
from gridwright.problem import Problem
from gridwright.registry import PROBLEMS
from gridwright.toolchains import SUFFIXES
from gridwright.workflows.defaults import DEFAULT_SEEDS, DEFAULT_STORE, runs_command


@dataclass(frozen=True)
class FinishedRun(Run):
    """A run with its trials, in order, so that it can be read once the store is closed."""

    trials: list[Trial] = field(repr=False, hash=False)


def bench(
    problem: Problem[Any] | str,
    command: Sequence[FilePath] | FilePath | None = None,
    *,
    seeds: Iterable[int] | None = None,
    cases: FilePath | None = None,
    suite: str | None = None,
    name: str | None = None,
    params: Mapping[str, Value] | None = None,
    flags: Sequence[str] | str = (),
    note: str | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    store: FilePath = DEFAULT_STORE,
    watch: Watcher = lambda progress: None,
    warn: Warn = warnings.warn,
    with_trials: bool = True,
    **options: Any,
) -> FinishedRun:
    """Run a command, or else our solver, on many cases, and store the run.

    The cases are the files in the folder `cases`, or a `suite` of the problem's, or else those of
    `seeds`, 0 to 9 by default, shaped by the generator's `options`. A string as `command` is split
    as a shell would split it. `params` are set in its environment, and `flags` are
    given to a source file's compiler.
    Without `with_trials` no trial is read back, and memory does not grow with the run.
    A failed case is a verdict. Bad input raises GridwrightError, and stores no run.
    """
    entrant = chosen_entrant(problem, command, params or {}, time_limit, memory_limit, flags)
    chosen = chosen_cases(entrant.problem, listed_seeds(seeds), cases, suite, options, warn)
    with chosen_crew(cluster, jobs, warn) as crew, Store(store) as stored:
        entrant = entrant.pinned()
        run = plan_run(stored, entrant, chosen, crew, name, note=note)
        with _saying_how_to_resume(stored, run, warn):
            try:
                run_pending(stored, run, entrant, crew, watch, warn=warn)
            except (ClusterError, StoreError):  # no fault of the program's, so worth resuming
                raise
            except GridwrightError:
                if not stored.tally(run).finished:
                    stored.delete(run)
                raise
        return FinishedRun(**vars(run), trials=list(stored.trials(run)) if with_trials else [])


def bench_programs(
    problem: Problem[Any] | str,
    folder: FilePath,
    *,
    seeds: Iterable[int] | None = None,
    warn: Warn = warnings.warn,
    **arguments: Any,
) -> Iterator[tuple[str, Run | BuildError]]:
    """`bench` each source file in a folder. Yield its name, with its run or why it has none."""
    try:
        files = sorted(path for path in Path(folder).iterdir() if not path.name.startswith("."))
    except OSError as error:
        reason = f"expected a readable folder ({error.strerror})"
        raise InputError(reason, source=os.fspath(folder)) from error
    if not (sources := [path for path in files if path.suffix in SUFFIXES and path.is_file()]):
        reason = f"expected source files ({' '.join(SUFFIXES)}), found none"
        raise InputError(reason, source=os.fspath(folder))
    for path in sorted({*files} - {*sources}):
        warn(f"{path} is left out, as it is no source file ({' '.join(SUFFIXES)})")
    stems, seeds = Counter(path.stem for path in sources), listed_seeds(seeds)
    for path in sources:
        # A name of digits alone would be taken for a run's id.
        name = path.name if stems[path.stem] > 1 or path.stem.isdecimal() else path.stem
        command = [f"{path.parent}/{path.name}"]
        try:
            yield name, bench(problem, command, seeds=seeds, name=name, warn=warn, **arguments)
        except BuildError as error:
            yield name, error


def resume(
    store: Store,
    run: Run,
    problem: Problem[Any],
    jobs: int | None = None,
    cluster: str | None = None,
    watch: Watcher = lambda progress: None,
    warn: Warn = warnings.warn,
) -> None:
    """Run the cases of a stored run that have no result yet."""
    if run.release != __version__:
        warn(f"{run.title} began under Gridwright {run.release}; this is {__version__}")
    with chosen_crew(cluster, jobs, warn) as crew, _saying_how_to_resume(store, run, warn):
        complete_run(store, run, problem, crew, watch, warn=warn)


@contextmanager
def _saying_how_to_resume(store: Store, run: Run, warn: Warn) -> Iterator[None]:
    try:
        yield
    except BusyRunError:
        raise
    except (KeyboardInterrupt, SystemExit, GridwrightError):
        if store.holds(run):
            command = runs_command(store.folder, "resume", run.id)
            warn(f"Stopped. Finished cases are kept; to go on: {command}")
        raise


def chosen_entrant(
    problem: Problem[Any] | str,
    command: Sequence[FilePath] | FilePath | None,
    params: Mapping[str, Value],
    time_limit: float | None,
    memory_limit: float | None,
    flags: Sequence[str] | str = (),
) -> Entrant:
    problem = _problem_named(problem) if isinstance(problem, str) else problem
    words = None if command is None else _words(command)
    limits = problem.limits_for(time_limit, memory_limit)
    return Entrant(problem, words, Path.cwd(), limits, checked_params(params), split_flags(flags))


def chosen_cases(
    problem: Problem[Any],
    seeds: Sequence[int] | None,
    folder: FilePath | None,
    suite: str | None,
    options: Mapping[str, Any],
    warn: Warn,
) -> Iterable[tuple[str, str]]:
    declared = dict(inspect.signature(problem.generate).parameters) if problem.generate else {}
    for name in options:
        if name not in declared or declared[name].kind is not inspect.Parameter.KEYWORD_ONLY:
            raise InputError(f"expected an option of a bench or of its generator, found `{name}`")
    sources = {"seeds": seeds, "cases": folder, "suite": suite}
    given = [name for name, source in sources.items() if source is not None]
    if len(given) > 1:
        raise InputError(f"expected `{given[0]}` or `{given[1]}`, found both")
    if folder is not None:
        fixed = folder_cases(problem, folder, warn)
    elif suite is not None:
        fixed = _suite_cases(problem, suite)
    else:
        return seeded_cases(problem, DEFAULT_SEEDS if seeds is None else seeds, **options)
    for name, value in options.items():
        if value != declared[name].default:
            raise InputError(f"expected `{name}` with `seeds`, not with `{given[0]}`")
    return fixed


def chosen_crew(cluster: str | None, jobs: int | None, warn: Warn) -> AbstractContextManager[Crew]:
    return local_crew(jobs) if cluster is None else cluster_crew(cluster, jobs, warn)


def _suite_cases(problem: Problem[Any], name: str) -> Iterator[tuple[str, str]]:
    if not problem.suites:
        raise InputError(f"expected no `suite`, as {problem.name} has none")
    if not isinstance(name, str) or name not in problem.suites:
        known = " or ".join(problem.suites)
        raise InputError(f"expected `suite` to be {known}, found {excerpt(str(name))}")
    return ((label, problem.format_case(case)) for label, case in problem.suites[name]())


def _problem_named(name: str) -> Problem[Any]:
    if name not in PROBLEMS:
        known = ", ".join(PROBLEMS)
        raise InputError(f"expected `problem` to be one of {known}, found {excerpt(name)}")
    return PROBLEMS[name]


def _words(command: Sequence[FilePath] | FilePath) -> tuple[str, ...]:
    if isinstance(command, os.PathLike):
        return (str(Path(command).absolute()),)  # Path("./a.out") has lost its "./"
    try:
        words = tuple(shlex.split(command) if isinstance(command, str) else map(str, command))
    except ValueError as error:
        raise InputError(f"expected a `command` that a shell could split ({error})") from error
    if not words:
        raise InputError("expected a command to run")
    return words


def listed_seeds(seeds: Iterable[int] | None) -> Sequence[int] | None:
    if seeds is None or (isinstance(seeds, range) and seeds and min(seeds[0], seeds[-1]) >= 0):
        return seeds
    if isinstance(seeds, Iterable) and not isinstance(seeds, str):
        # One too many is enough for `seeded_cases` to refuse an endless supply.
        first = islice(seeds, MOST_SEEDS + 1)
        if listed := [checked_integer("each of `seeds`", seed, 0) for seed in first]:
            return listed
    raise InputError(f"expected `seeds` such as range(10) or [0, 3], found {seeds!r}")
