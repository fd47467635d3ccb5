"""Supervise a program from its start to its first fault or its exit."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridwright.arena.running.building import (
    Build,
    build_project,
    built,
    judge_environment,
    split_flags,
)
from gridwright.arena.running.process import Process, open_pipe, pausing_on_ctrl_z, readable
from gridwright.arena.running.program_io import BatchIO, FaultError, InteractiveIO, ProgramIO
from gridwright.arena.running.stderr import Stderr, describe_crash
from gridwright.arena.running.tester import TesterIO
from gridwright.arena.running.usage import State
from gridwright.arena.values import Value
from gridwright.errors import GridwrightError
from gridwright.files import KIB, decode
from gridwright.interrupts import deferred_signals
from gridwright.problem import Case, Limits, Problem, Result, Verdict

# Where only CPU time is charged, the wall clock just catches a program that waits.
WALL_FACTOR, WALL_GRACE_SECONDS = 2, 1
_IDLE_SHARE = 0.5  # a program that computed for less of its time was mostly waiting
_HEAP_SHARE = 0.75  # the JVM needs the rest for itself
_CHUNK_BYTES = 64 * KIB
_FULL_PIPE_BYTES = 16 * KIB  # a program may have had to wait while its pipe held so much
# No pipe holds more chunks than this, so draining ends even if a runaway process still writes.
_MOST_CHUNKS_HELD = 16


class CancelledRunError(GridwrightError):
    """The program was ended on request, and so has no verdict."""


@dataclass(frozen=True)
class Attempt:
    result: Result
    output: bytes  # what the program printed; for an interactive problem, the .interaction file
    stderr: str  # only its end, under a line that says so if it was cut
    data: Mapping[str, Value] = field(default_factory=dict, hash=False)  # its `[DATA]` lines
    is_crowded: bool = False  # it spent much of its time waiting for a processor


def run_case(
    problem: Problem[Case],
    case: Case,
    command: Sequence[str],
    limits: Limits,
    *,
    flags: Sequence[str] | str = (),
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    on_stderr: Callable[[bytes], None] | None = None,
    cancel: threading.Event | None = None,
) -> Attempt:
    """Run a command on a case. However this ends, the program and its children have ended.

    A source file is built first, at each call, as the problem's judge would and with `flags`.
    An empty command stands for a contest's own [program].
    `env` replaces our own environment. `on_stderr` is given the program's stderr as it comes.
    Raises GridwrightError if the program cannot start, and CancelledRunError once `cancel` is set.
    """
    env = judge_environment(os.environ) if env is None else env
    if problem.project and not command:
        command, cwd = build_project(problem.project), problem.project.folder
    with built(command, cwd or Path(), problem.toolchain, split_flags(flags), limits) as build:
        return run_built(problem, case, build, env, on_stderr, cancel)


def run_built(
    problem: Problem[Case],
    case: Case,
    build: Build,
    env: Mapping[str, str],
    on_stderr: Callable[[bytes], None] | None = None,
    cancel: threading.Event | None = None,
) -> Attempt:
    """As `run_case`, for a program that is built and checked once for many cases."""
    with deferred_signals() as signals, pausing_on_ctrl_z(), ExitStack() as closing:

        def check_cancelled() -> None:
            if signals or (cancel is not None and cancel.is_set()):
                raise CancelledRunError("the run was cancelled")

        io: ProgramIO
        most_bytes = problem.most_output_bytes
        if problem.tester:
            io = TesterIO(
                problem.tester, problem.format_case(case), most_bytes, check_cancelled, closing
            )
        elif problem.interaction:
            io = InteractiveIO(problem.interaction.interactor(case), most_bytes, closing)
        else:
            io = BatchIO(problem, case, closing)
        supervisor = _Supervisor(build, env, io, problem.charges_wall_time, on_stderr, closing)
        fault = supervisor.first_fault(check_cancelled)
        io.finish(fault)
    result = io.conclude(fault)
    output, usage, stderr = bytes(io.output), supervisor.program.usage, supervisor.stderr
    hint = fault and problem.fault_hint and problem.fault_hint(case, result.verdict, decode(output))
    result = replace(
        result,
        message=f"{result.message}; {hint}" if hint else result.message,
        warnings=result.warnings + stderr.warnings,
        cpu_seconds=round(usage.cpu_seconds, 3),
        peak_mb=round(usage.peak_mb, 1),
    )
    return Attempt(result, output, stderr.text, stderr.data, usage.is_crowded)


class _Supervisor:
    """Starts the program, reads its stdout and stderr without blocking, and holds it to limits."""

    def __init__(
        self,
        build: Build,
        env: Mapping[str, str],
        io: ProgramIO,
        charges_wall_time: bool,
        on_stderr: Callable[[bytes], None] | None,
        closing: ExitStack,
    ) -> None:
        self.build, self.io, self.charges_wall_time = build, io, charges_wall_time
        self.stderr = Stderr(on_stderr)
        self.stderr_pipe, its_stderr = open_pipe(closing)
        self.pipes = [self.stderr_pipe] if io.pipe is None else [self.stderr_pipe, io.pipe]
        self.had_full_pipe = False  # since the last sample
        streams = io.stdin, io.stdout, its_stderr
        try:
            self.program = closing.enter_context(
                Process(build.command, streams, build.folder, env, build.limits)
            )
        except OSError as error:
            # The command itself was found, so what is missing is what it runs on.
            is_missing = isinstance(error, FileNotFoundError)
            hint = "; check the interpreter on its #! line" if is_missing else ""
            cause = error.strerror or "the process that starts it has ended"
            raise GridwrightError(
                f"{build.command[0]}: cannot be started ({cause}){hint}"
            ) from error

    def first_fault(self, check_cancelled: Callable[[], None]) -> FaultError | None:
        """Serve the program until it has ended. None if it exited cleanly within the limits."""
        program, usage = self.program, self.program.usage
        try:
            while True:
                self.io.poll()
                ready = readable([*self.pipes, program.exit_fd], usage.seconds_to_next_sample())
                if program.exit_fd in ready:
                    break
                for pipe in ready:
                    self._read(pipe)
                check_cancelled()
                if not usage.seconds_to_next_sample():
                    usage.sample(lambda: self.had_full_pipe or self.io.is_judges_turn())
                    self.had_full_pipe = False
                    self._check_limits()
            self._end(self.pipes)  # what it said before it died comes before how it died
            self._check_limits()
        except FaultError as fault:
            self._end([self.stderr_pipe])
            return fault
        if program.status:
            return FaultError(Verdict.RE, describe_crash(program.status, self.stderr.text))
        return None

    def _read(self, pipe: int) -> None:
        chunk = os.read(pipe, _CHUNK_BYTES)
        self.had_full_pipe |= len(chunk) >= _FULL_PIPE_BYTES
        if pipe == self.stderr_pipe:
            self.stderr.feed(chunk)
        else:
            self.io.feed(chunk)

    def _end(self, pipes: Sequence[int]) -> None:
        """End the program, and take all that it left in these pipes."""
        self.program.end()
        for pipe in pipes:
            for _ in range(_MOST_CHUNKS_HELD):
                if not readable([pipe], 0):
                    break
                self._read(pipe)
        self.stderr.end()

    def _check_limits(self) -> None:
        usage, limits = self.program.usage, self.build.limits
        if usage.peak_mb > limits.memory_mb:
            reason = f"used more than {limits.memory_mb:g} MB of memory"
            if "java" in usage.names and "-Xmx" not in " ".join(self.build.command):
                heap = f"-Xmx{max(1, int(_HEAP_SHARE * limits.memory_mb))}m"
                reason += f"; Java lets garbage fill its heap, so keep that smaller, as with {heap}"
            raise FaultError(Verdict.MLE, reason)
        if usage.cpu_seconds > limits.seconds:
            raise FaultError(Verdict.TLE, f"used more than {limits.seconds:g} s of CPU time")
        most_seconds = limits.seconds
        if not self.charges_wall_time:
            most_seconds = WALL_FACTOR * limits.seconds + WALL_GRACE_SECONDS
        if usage.wall_seconds > most_seconds:
            reason = f"still running after {most_seconds:g} s by the wall clock"
            if usage.cpu_seconds < _IDLE_SHARE * most_seconds:
                reason += f"; {self.io.stall_hint()}"
            raise FaultError(Verdict.TLE, reason, is_blocked=usage.state is State.BLOCKED)
