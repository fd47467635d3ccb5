"""Supervise a program from its start to its first fault or its exit."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from gridwright.arena.running.building import built, judge_environment
from gridwright.arena.running.causes import describe_crash, describe_excess
from gridwright.arena.running.conversation import Conversation, FaultError, conversation_for
from gridwright.arena.running.pauses import pausing_on_ctrl_z, pausing_while_blocked
from gridwright.arena.running.pipes import Pipes
from gridwright.arena.running.process import Program
from gridwright.arena.values import Value
from gridwright.errors import GridwrightError
from gridwright.files import decode
from gridwright.interrupts import deferred_signals
from gridwright.problem import Case, Limits, Problem, Result, Verdict

# Where only CPU time is charged, the wall clock just catches a program that waits, so it leaves
# a busy machine this much room.
WALL_FACTOR, WALL_GRACE_SECONDS = 2, 1
_IDLE_SHARE = 0.5  # a program that computed for less of its time was mostly waiting


class CancelledRunError(GridwrightError):
    """The program was ended on request, and so has no verdict."""


@dataclass(frozen=True)
class Attempt:
    result: Result
    output: bytes  # what the program printed; for an interactive problem, the .interaction file
    stderr: str  # only its end, under a line that says so if it was cut
    data: Mapping[str, Value] = field(default_factory=dict, hash=False)  # its `[DATA]` lines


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
    with (
        built(command, cwd or Path(), problem.toolchain, flags, limits) as build,
        deferred_signals() as signals,
        pausing_on_ctrl_z(),
        closing(conversation_for(problem, case)) as conversation,
        Program(build.command, conversation.stdin, build.folder, env, build.limits) as program,
        pausing_while_blocked(on_stderr, program.stopwatch) as listener,
        closing(Pipes(program, conversation, listener)) as pipes,
    ):

        def is_cancelled() -> bool:
            return bool(signals) or (cancel is not None and cancel.is_set())

        try:
            _supervise(
                program, pipes, conversation, build.limits, problem.charges_wall_time, is_cancelled
            )
            fault = None
        except FaultError as error:
            fault = Result(error.verdict, 0, error.reason)
            program.end()
            pipes.drain_stderr()
    if fault and problem.fault_hint:
        hint = problem.fault_hint(case, fault.verdict, decode(conversation.output))
        fault = replace(fault, message=f"{fault.message}; {hint}") if hint else fault
    judged = fault or conversation.conclude()
    result = replace(
        judged,
        warnings=judged.warnings + pipes.data_lines.warnings,
        cpu_seconds=round(program.usage.cpu_seconds, 3),
        peak_mb=round(program.usage.peak_mb, 1),
    )
    return Attempt(result, conversation.output, pipes.stderr, pipes.data_lines.data)


def _supervise(
    program: Program,
    pipes: Pipes,
    conversation: Conversation,
    limits: Limits,
    charges_wall_time: bool,
    is_cancelled: Callable[[], bool],
) -> None:
    """Serve a program until it exits cleanly. Raises FaultError at its first fault."""
    most_wall_seconds = (
        limits.seconds if charges_wall_time else WALL_FACTOR * limits.seconds + WALL_GRACE_SECONDS
    )

    def check_limits() -> None:
        _check_usage(program, limits)
        if program.wall_seconds > most_wall_seconds:
            reason = f"still running after {most_wall_seconds:g} s by the wall clock"
            if program.usage.cpu_seconds < _IDLE_SHARE * most_wall_seconds:
                reason += f"; {conversation.stall_hint()}"
            raise FaultError(Verdict.TLE, reason)

    while True:
        if is_cancelled():
            raise CancelledRunError("the run was cancelled")
        if not pipes.serve(program.measure()):
            break
        check_limits()
    program.end()
    pipes.drain()  # what it said before it died comes before how it died
    check_limits()
    if program.status:
        raise FaultError(Verdict.RE, describe_crash(program.status, pipes.stderr))


def _check_usage(program: Program, limits: Limits) -> None:
    if program.usage.peak_mb > limits.memory_mb:
        reason = describe_excess(limits.memory_mb, program.names, program.command)
        raise FaultError(Verdict.MLE, reason)
    if program.usage.cpu_seconds > limits.seconds:
        raise FaultError(Verdict.TLE, f"used more than {limits.seconds:g} s of CPU time")
