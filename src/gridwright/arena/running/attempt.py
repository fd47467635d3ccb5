"""Supervise a program from its start to its first fault or its exit."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridwright.arena.running.building import Build, built, judge_environment
from gridwright.arena.running.conversation import Batch, Conversation, Exchange, FaultError
from gridwright.arena.running.process import (
    Process,
    open_pipe,
    pausing_on_ctrl_z,
    readable,
)
from gridwright.arena.running.stderr import Stderr, describe_crash
from gridwright.arena.running.tester import TesterExchange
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
    flags: Sequence[str] = (),
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    on_stderr: Callable[[bytes], None] | None = None,
    cancel: threading.Event | None = None,
) -> Attempt:
    """Run a command on a case. However this ends, the program and its children have ended.

    A source file is built first, at each call, as the problem's judge would and with `flags`.
    `env` replaces our own environment. `on_stderr` is given the program's stderr as it comes.
    Raises GridwrightError if the program cannot start, and CancelledRunError once `cancel` is set.
    """
    env = judge_environment(os.environ) if env is None else env
    with built(command, cwd or Path(), problem.toolchain, flags, limits) as build:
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

        conversation = _conversation(problem, case, check_cancelled, closing)
        pipes = _Pipes(conversation, on_stderr, closing)
        streams = conversation.stdin, conversation.stdout, pipes.program_stderr
        program = closing.enter_context(
            _start(build.command, streams, build.folder, env, build.limits)
        )
        supervisor = _Supervisor(
            program, conversation, pipes, build.limits, problem.charges_wall_time
        )
        fault = supervisor.first_fault(check_cancelled)
        conversation.finish(fault)
    result = conversation.conclude(fault)
    output, usage, stderr = bytes(conversation.output), program.usage, pipes.stderr
    hint = fault and problem.fault_hint and problem.fault_hint(case, result.verdict, decode(output))
    result = replace(
        result,
        message=f"{result.message}; {hint}" if hint else result.message,
        warnings=result.warnings + stderr.warnings,
        cpu_seconds=round(usage.cpu_seconds, 3),
        peak_mb=round(usage.peak_mb, 1),
    )
    return Attempt(result, output, stderr.text, stderr.data, usage.is_crowded)


def _conversation(
    problem: Problem[Case], case: Case, check_cancelled: Callable[[], None], closing: ExitStack
) -> Conversation:
    most_bytes = problem.most_output_bytes
    if problem.tester:
        text = problem.format_case(case)
        return TesterExchange(problem.tester, text, most_bytes, check_cancelled, closing)
    if problem.interaction:
        return Exchange(problem.interaction.interactor(case), most_bytes, closing)
    return Batch(problem, case, closing)


def _start(
    command: Sequence[str],
    streams: tuple[int, int, int],
    cwd: Path | None,
    env: Mapping[str, str] | None,
    limits: Limits,
) -> Process:
    try:
        return Process(command, streams, cwd, env, limits)
    except OSError as error:
        # The command itself was found, so what is missing is what it runs on.
        is_missing = isinstance(error, FileNotFoundError)
        hint = "; check the interpreter on its #! line, and for CRLF" if is_missing else ""
        cause = error.strerror or "the process that starts it has ended"
        raise GridwrightError(f"{command[0]}: cannot be started ({cause}){hint}") from error


class _Pipes:
    """The program's stdout and stderr, read without ever blocking on it."""

    def __init__(
        self,
        conversation: Conversation,
        on_stderr: Callable[[bytes], None] | None,
        closing: ExitStack,
    ) -> None:
        self.stderr, self._on_stderr = Stderr(), on_stderr
        self.has_spoken = False  # since this was last cleared
        self._stderr_pipe, self.program_stderr = open_pipe(closing)
        self._listeners = {self._stderr_pipe: self._hear_stderr}
        if conversation.listening is not None:
            self._listeners[conversation.listening] = conversation.hear

    def serve(self, exit_notice: int, seconds: float) -> bool:
        """Pass on what comes within `seconds`, and say whether the program still runs."""
        ready = readable([*self._listeners, exit_notice], seconds)
        for pipe in ready:
            if pipe != exit_notice:
                self._pass_on(pipe)
        return exit_notice not in ready

    def drain(self, *, with_stdout: bool) -> None:
        """Take all that an ended program left behind."""
        for pipe in self._listeners if with_stdout else [self._stderr_pipe]:
            for _ in range(_MOST_CHUNKS_HELD):
                if not readable([pipe], 0):
                    break
                self._pass_on(pipe)
        self.stderr.end()

    def _pass_on(self, pipe: int) -> None:
        self.has_spoken = True
        self._listeners[pipe](os.read(pipe, _CHUNK_BYTES))

    def _hear_stderr(self, chunk: bytes) -> None:
        self.stderr.hear(chunk)
        if self._on_stderr:
            self._on_stderr(chunk)


@dataclass
class _Supervisor:
    program: Process
    conversation: Conversation
    pipes: _Pipes
    limits: Limits
    charges_wall_time: bool

    def first_fault(self, check_cancelled: Callable[[], None]) -> FaultError | None:
        """Serve the program until it has ended. None if it exited cleanly within the limits."""
        program, pipes, usage = self.program, self.pipes, self.program.usage
        try:
            self.conversation.attend()
            while pipes.serve(program.exit_notice, usage.seconds_to_next_look()):
                check_cancelled()
                if not usage.seconds_to_next_look():
                    usage.look(lambda: pipes.has_spoken or self.conversation.is_thinking())
                    pipes.has_spoken = False
                    self._check_limits()
                self.conversation.attend()
            program.end()
            pipes.drain(with_stdout=True)  # what it said before it died comes before how it died
            self._check_limits()
        except FaultError as fault:
            program.end()
            pipes.drain(with_stdout=False)
            return fault
        if program.status:
            return FaultError(Verdict.RE, describe_crash(program.status, pipes.stderr.text))
        return None

    def _check_limits(self) -> None:
        usage, limits = self.program.usage, self.limits
        if usage.peak_mb > limits.memory_mb:
            reason = f"used more than {limits.memory_mb:g} MB of memory"
            if "java" in usage.names and "-Xmx" not in " ".join(self.program.command):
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
                reason += f"; {self.conversation.stall_hint()}"
            raise FaultError(Verdict.TLE, reason, is_blocked=usage.state is State.BLOCKED)
