"""The program that a bench puts to the test, and its build on the machine where cases run.

An entrant may travel to another machine, so whatever depends on the machine is worked out late.
"""

import inspect
import math
import os
import sys
import threading
from collections.abc import Hashable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gridwright.arena.running.attempt import Attempt, run_built
from gridwright.arena.running.building import Build, judge_environment
from gridwright.arena.running.process import check_posix
from gridwright.arena.snapshot import Guard, Snapshot, take_snapshot
from gridwright.errors import InputError
from gridwright.problem import Limits, Problem, Project

__all__ = ["Entrant"]


@dataclass(frozen=True)
class Entrant:
    problem: Problem[Any]
    command: tuple[str, ...] | None  # None for the problem's project, or else our own solver
    folder: Path  # where the command runs
    limits: Limits
    params: Mapping[str, str] = field(default_factory=dict, hash=False)  # set in its environment
    flags: tuple[str, ...] = ()  # for the compiler of a source file
    snapshot: Snapshot | None = None  # None for whatever the command's files hold when it runs
    unset: tuple[str, ...] = ()  # variables that it does not inherit

    def pinned(self) -> "Entrant":
        """With a snapshot: its own, or else one of its files as they are now.

        A project is built first. Our solver needs no snapshot. Raises GridwrightError.
        """
        check_posix()
        project = (
            Project(self.command, folder=self.folder) if self.command else self.problem.project
        )
        if self.snapshot or not project:
            return self
        _check_folder(project.folder)
        snapshot = take_snapshot(project, self.problem.toolchain, self.flags)
        return replace(self, command=project.run, folder=project.folder, snapshot=snapshot)


class Builds:
    """The entrants that one machine has built. Other parameters do not need another build."""

    def __init__(self, env: Mapping[str, str] = os.environ) -> None:
        self._env = judge_environment(env)
        self._builds: dict[Hashable, tuple[Build, Guard]] = {}
        self._folders, self._building = ExitStack(), threading.Lock()

    def prepare(self, entrant: Entrant) -> tuple[Build, Guard]:
        """Build the entrant unless that is done. Raises GridwrightError."""
        key = (
            entrant.problem.name,
            entrant.command,
            entrant.folder,
            entrant.limits,
            entrant.snapshot,
        )
        with self._building:
            if key not in self._builds:
                self._builds[key] = self._folders.enter_context(_built(entrant.pinned()))
            return self._builds[key]

    def attempt(self, entrant: Entrant, case_text: str, cancel: threading.Event) -> Attempt:
        """Run and judge one case. Raises CancelledRunError once `cancel` is set.

        Raises ChangedProgramError in place of a result that may be another program's.
        """
        build, guard = self.prepare(entrant)
        inherited = {name: value for name, value in self._env.items() if name not in entrant.unset}
        case, env = entrant.problem.parse_case(case_text), {**inherited, **entrant.params}
        try:
            return run_built(entrant.problem, case, build, env, cancel=cancel)
        finally:
            guard.check()

    def close(self) -> None:
        with self._building:
            self._folders.close()


@contextmanager
def _built(entrant: Entrant) -> Iterator[tuple[Build, Guard]]:
    if entrant.snapshot:
        _check_folder(entrant.folder)
        toolchain = entrant.problem.toolchain
        with entrant.snapshot.built(entrant.folder, toolchain, entrant.limits) as built:
            yield built
    else:
        yield Build(_our_solver(entrant), Path(), entrant.limits), Guard({})


def _our_solver(entrant: Entrant) -> tuple[str, ...]:
    """Its command. Whatever it has to compile is compiled now."""
    problem, seconds = entrant.problem, entrant.limits.seconds
    if entrant.flags:
        raise InputError("expected a source file with `flags`, found no command")
    if not problem.solve:
        raise InputError(f"expected a command to run, as {problem.name} has no program of its own")
    problem.prepare()
    # -P keeps a user's own random.py or numpy.py from being imported in place of the real one.
    command = (sys.executable, "-P", "-m", "gridwright", problem.name, "solve")
    is_changed = seconds not in (problem.limits.seconds, math.inf)
    if is_changed and "time_limit" in inspect.signature(problem.solve).parameters:
        return (*command, f"--time-limit={seconds}")
    return command


def _check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError("expected the folder that the command runs in", source=str(folder))
