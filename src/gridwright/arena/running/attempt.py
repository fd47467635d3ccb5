"""Supervise a program from its start to its first fault or its exit."""

import os
import shutil
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from gridwright.arena.running.conversation import Conversation, FaultError, conversation_for
from gridwright.arena.running.interrupts import deferred_signals
from gridwright.arena.running.pipes import Pipes
from gridwright.arena.running.process import Program
from gridwright.errors import GridwrightError, excerpt
from gridwright.problem import Case, Limits, Problem, Result, Verdict

# Time is CPU time. The wall clock only catches a program that waits, so it leaves a busy
# machine this much room.
WALL_FACTOR, WALL_GRACE_SECONDS = 2, 1

_LAST_WORDS_WIDTH = 200


class CancelledRunError(GridwrightError):
    """The program was ended on request, and so has no verdict."""


@dataclass(frozen=True)
class Attempt:
    result: Result
    output: bytes  # what the program printed; for an interactive problem, the .interaction file
    stderr: str  # only its end


def check_command(command: Sequence[str], cwd: Path | None = None) -> None:
    """Raise GridwrightError if the program is missing or not executable."""
    if not command or not command[0]:
        raise GridwrightError("expected a command to run")
    name = command[0]
    path = Path(cwd or "", name)
    if os.sep not in name:
        if shutil.which(name) is None:
            hint = f"; for the file in this folder, write ./{name}" if os.path.lexists(path) else ""
            raise GridwrightError(f"{name}: command not found{hint}")
    elif not os.access(path, os.F_OK):
        raise GridwrightError(f"{name}: command not found")
    elif path.is_dir():
        raise GridwrightError(f"{name}: expected a command, found a folder")
    elif not os.access(path, os.X_OK):
        raise GridwrightError(f"{name}: not executable; use chmod +x, or name its interpreter")


def run_case(
    problem: Problem[Case],
    case: Case,
    command: Sequence[str],
    limits: Limits,
    *,
    cwd: Path | None = None,
    on_stderr: Callable[[bytes], None] | None = None,
    cancel: threading.Event | None = None,
) -> Attempt:
    """Run a command on a case. However this ends, the program and its children have ended.

    `on_stderr` is given the program's stderr as it comes. Raises GridwrightError if the program
    cannot start, and CancelledRunError once `cancel` is set.
    """
    check_command(command, cwd)
    with (
        deferred_signals() as signals,
        closing(conversation_for(problem, case)) as conversation,
        Program(command, conversation.stdin, cwd, limits.seconds) as program,
        closing(Pipes(program, conversation, on_stderr)) as pipes,
    ):

        def is_cancelled() -> bool:
            return bool(signals) or (cancel is not None and cancel.is_set())

        try:
            _supervise(program, pipes, conversation, limits, is_cancelled)
            fault = None
        except FaultError as error:
            fault = Result(error.verdict, 0, error.reason)
            program.end()
            pipes.drain_stderr()
    result = replace(
        fault or conversation.conclude(),
        cpu_seconds=round(program.usage.cpu_seconds, 3),
        peak_mb=round(program.usage.peak_mb, 1),
    )
    return Attempt(result, conversation.output, pipes.stderr)


def _supervise(
    program: Program,
    pipes: Pipes,
    conversation: Conversation,
    limits: Limits,
    is_cancelled: Callable[[], bool],
) -> None:
    """Serve a program until it exits cleanly. Raises FaultError at its first fault."""
    wall_seconds = WALL_FACTOR * limits.seconds + WALL_GRACE_SECONDS
    deadline = time.monotonic() + wall_seconds
    while True:
        if is_cancelled():
            raise CancelledRunError("the run was cancelled")
        if program.has_exited():
            break
        pause = program.measure()
        _check_usage(program, limits)
        if time.monotonic() > deadline:
            reason = f"still running after {wall_seconds:g} s by the wall clock"
            raise FaultError(Verdict.TLE, f"{reason}; {conversation.stall_hint}")
        pipes.serve(pause)
    program.end()
    pipes.drain()  # what it said before it died comes before how it died
    _check_usage(program, limits)
    if program.status:
        raise FaultError(Verdict.RE, _describe_crash(program.status, pipes.stderr))


def _check_usage(program: Program, limits: Limits) -> None:
    if program.usage.peak_mb > limits.memory_mb:
        raise FaultError(Verdict.MLE, f"used more than {limits.memory_mb:g} MB of memory")
    if program.usage.cpu_seconds > limits.seconds:
        raise FaultError(Verdict.TLE, f"used more than {limits.seconds:g} s of CPU time")


def _describe_crash(status: int, stderr: str) -> str:
    names = {number.value: number.name for number in signal.Signals}
    if status > 0:
        ending = f"exited with status {status}"
    else:
        ending = f"killed by {names.get(-status, f'signal {-status}')}"
    if last_line := stderr.rstrip().rpartition("\n")[2].strip():
        return f"{ending}; stderr ends with {excerpt(last_line, _LAST_WORDS_WIDTH)}"
    return ending
