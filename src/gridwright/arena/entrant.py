"""The program that a bench puts to the test.

An entrant may travel to another machine, so whatever depends on the machine is worked out late.
"""

import inspect
import math
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gridwright.arena.origin import Origin, read_origin
from gridwright.arena.running import Attempt, check_command, run_case
from gridwright.arena.running.building import built, built_source
from gridwright.arena.running.launching import check_posix
from gridwright.errors import InputError
from gridwright.problem import Limits, Problem

__all__ = ["Entrant"]


@dataclass(frozen=True)
class Entrant:
    problem: Problem[Any]
    command: tuple[str, ...] | None  # None for our own solver
    folder: Path  # where the command runs
    limits: Limits
    params: Mapping[str, str] = field(default_factory=dict, hash=False)  # set in its environment
    origin: Origin | None = None  # None for whatever the command's files hold when it runs

    def pinned(self) -> "Entrant":
        """With an origin: its own, or else its files as they are now. Raises GridwrightError."""
        if self.origin or not self.command:
            return self
        check_posix()
        return replace(self, origin=read_origin(self.command, self.folder))

    @contextmanager
    def ready(self) -> Iterator["Entrant"]:
        """The entrant as it runs on this machine, with any source built for the block."""
        if self.command and self.origin and self.origin.source:
            name = self.command[0]
            self._check_folder()
            with (
                self.origin.copy_of_source(self.folder / name) as copy,
                built_source(copy, name, self.folder, self.limits) as words,
            ):
                yield replace(self, command=words)
            return
        self.prepare()
        with built(self.command or (), self.folder, self.limits) as words:
            yield replace(self, command=words or None)

    def prepare(self) -> None:
        """Compile our solver, or make sure that the command can start. Raises GridwrightError."""
        check_posix()
        if self.command is None:
            self.problem.prepare()
        else:
            self._check_folder()
            check_command(self.command, cwd=self.folder)

    def attempt(
        self, case_text: str, cancel: threading.Event, env: Mapping[str, str] | None = None
    ) -> Attempt:
        """Run and judge one case. Raises CancelledRunError once `cancel` is set."""
        return run_case(
            self.problem,
            self.problem.parse_case(case_text),
            self.command or self._our_solver(),
            self.limits,
            cwd=self.folder if self.command else None,
            env={**(os.environ if env is None else env), **self.params} if self.params else env,
            cancel=cancel,
        )

    def _check_folder(self) -> None:
        if not self.folder.is_dir():
            reason = "expected the folder that the command runs in"
            raise InputError(reason, source=str(self.folder))

    def _our_solver(self) -> tuple[str, ...]:
        # -P keeps a user's own random.py or numpy.py from being imported in place of the real one.
        command = (sys.executable, "-P", "-m", "gridwright", self.problem.name, "solve")
        is_changed = self.limits.seconds not in (self.problem.limits.seconds, math.inf)
        if is_changed and "time_limit" in inspect.signature(self.problem.solve).parameters:
            return (*command, f"--time-limit={self.limits.seconds}")
        return command
