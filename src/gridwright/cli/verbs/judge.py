"""`gridwright P judge`: a verdict on a saved output, or on a program run under limits."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.echo import MARK, StderrEcho
from gridwright.cli.shared.options import (
    FlagsOption,
    JsonOption,
    MemoryLimit,
    TakingProgram,
    TimeLimit,
    read_case,
)
from gridwright.cli.shared.terminal import Status
from gridwright.cli.verbs.subject import Subject
from gridwright.errors import InputError
from gridwright.files import STDIN, check_outputs, decode, write_bytes
from gridwright.problem import Case, Limits, Problem, Result, Summary, Verdict


def add_judge(group: typer.Typer, subject: Subject) -> None:
    saved, explains = subject.output_file, bool(subject.known and subject.known.explain)
    save_help = f"Write the program's {subject.output_word} here, whatever the verdict."

    @group.command(
        cls=TakingProgram,
        epilog=subject.examples(
            "judge case.txt -- main.cpp",
            f"judge case.txt --save {saved} --show-stderr -- python3 solution.py",
            f"judge case.txt {saved}" + " --explain" * explains,
            f"judge case.txt - --json < {saved}",
        ),
    )
    def judge(
        context: typer.Context,
        case: Annotated[str, subject.case_argument()],
        output: Annotated[str | None, subject.output_argument("The")] = None,
        flags: FlagsOption = "",
        time_limit: TimeLimit = None,
        memory_limit: MemoryLimit = None,
        save: Annotated[Path | None, typer.Option(metavar="FILE", help=save_help)] = None,
        show_stderr: Annotated[
            bool, typer.Option("--show-stderr", help="Show the program's stderr as it comes.")
        ] = False,
        explain: Annotated[
            bool, typer.Option("--explain", help="Show where score was lost.", hidden=not explains)
        ] = False,
        as_json: JsonOption = False,
    ) -> None:
        """Judge a saved output, or run a program and judge it.

        Prints the verdict with its reason, then `Score = N`. Exits with 1 unless it is AC.
        The program is held to limits, but it is not sandboxed.
        """
        problem, command = subject.problem(), context.obj
        limits = problem.limits_for(time_limit, memory_limit)
        if explain and not problem.explain:
            raise InputError(f"expected no --explain, for a {problem.name} score has no breakdown")
        if output is None:
            if not (command or problem.project):
                raise InputError("expected OUTPUT or -- COMMAND after CASE")
            check_outputs([save], [case], command or ())
        elif command is not None:
            raise InputError("expected OUTPUT or -- COMMAND, found both")
        elif time_limit or memory_limit or flags or save or show_stderr:
            raise InputError("expected -- COMMAND with a limit, --flags, --save or --show-stderr")
        elif case == output == STDIN:
            raise InputError("expected '-' for CASE or for OUTPUT, found it for both")

        parsed = read_case(problem, case)
        text, result = (
            _judge_program(problem, parsed, command or [], flags, limits, save, show_stderr)
            if output is None
            else problem.read_and_judge(parsed, output)
        )
        reasons = problem.explain(parsed, text, result) if explain and problem.explain else None
        _report(result, reasons or Summary({}, []), limits, as_json)


def _judge_program(
    problem: Problem[Case],
    case: Case,
    command: Sequence[str],
    flags: str,
    limits: Limits,
    save: Path | None,
    show_stderr: bool,
) -> tuple[str, Result]:
    from gridwright.arena.running import run_case
    from gridwright.arena.running.stderr import crash_lines

    echo = StderrEcho()
    hear = echo.hear if show_stderr else None
    attempt = run_case(problem, case, command, limits, flags=flags, on_stderr=hear)
    if show_stderr:
        echo.close()
    elif attempt.result.verdict is Verdict.RE:
        for line in crash_lines(attempt.stderr):
            terminal.note(f"{MARK}{line.expandtabs()}")
    if attempt.is_crowded:
        terminal.warn(
            ["the machine was crowded, so a solver that watches the clock may score less"]
        )
    if save:
        write_bytes(save, attempt.output)
    return decode(attempt.output), attempt.result


def _report(result: Result, explanation: Summary, limits: Limits, as_json: bool) -> None:
    terminal.warn(result.warnings)
    if as_json:
        terminal.say(json.dumps(result.to_json() | explanation.figures))
    else:
        terminal.say(f"{result.verdict}: {result.message}")
        if result.cpu_seconds is not None:
            terminal.say(
                f"CPU {result.cpu_seconds:.3f} s of {limits.seconds:g}, "
                f"memory {result.peak_mb:.1f} MB of {limits.memory_mb:g}"
            )
        for line in explanation.lines:
            terminal.say(line)
        terminal.say(f"Score = {result.score}")
    if not result.accepted:
        raise typer.Exit(Status.NOT_ACCEPTED)
