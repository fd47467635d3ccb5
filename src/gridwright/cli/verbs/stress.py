"""`gridwright P stress`: the smallest case on which a program fails."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.echo import MARK
from gridwright.cli.shared.options import FlagsOption, JobsOption, MemoryLimit, TimeLimit, examples
from gridwright.cli.shared.progress import status_line
from gridwright.cli.shared.terminal import Status
from gridwright.cli.verbs.subject import Subject
from gridwright.errors import shell_line
from gridwright.files import check_outputs, decode, together, write_bytes, write_text
from gridwright.problem import Problem, Verdict
from gridwright.workflows.defaults import DEFAULT_STRESS_SECONDS

if TYPE_CHECKING:
    from gridwright.workflows.stressing import Failure, StressReport

_MOST_LINES, _MOST_COLUMNS = 50, 120
_MOST_INLINE = 2000  # characters of a case that the repeating command may hold


def add_stress(group: typer.Typer, problem: Problem[Any]) -> None:
    if problem.stress is None:
        return
    describe, dialects = problem.stress.describe, problem.stress.dialects
    output_word = Subject(problem).output_word
    dialect_help = f"Only {' or '.join(dialects)} cases; by default, each that the program reads."

    @group.command(
        epilog=examples(
            f"{problem.name} stress -- main.cpp",
            f"{problem.name} stress --budget 300 --out case.txt -- python3 solution.py",
        )
    )
    def stress(
        command: Annotated[
            list[str], typer.Argument(metavar="-- COMMAND...", help="The program to run.")
        ],
        out: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help="Write the failing case here, and not to stdout."),
        ] = None,
        save: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help=f"Write its whole {output_word} here."),
        ] = None,
        budget: Annotated[
            float, typer.Option(metavar="SECONDS", help="Time to search; shrinking has its own.")
        ] = DEFAULT_STRESS_SECONDS,
        jobs: JobsOption = None,
        dialect: Annotated[
            str | None, typer.Option(metavar="NAME", help=dialect_help, hidden=len(dialects) < 2)
        ] = None,
        flags: FlagsOption = "",
        time_limit: TimeLimit = None,
        memory_limit: MemoryLimit = None,
    ) -> None:
        """Find the smallest case on which a program fails.

        Exits with 1 and gives the case, or with 0 if none is found.
        """
        from gridwright.workflows import stressing

        check_outputs([out, save], command=command)
        options = {"--flags": flags, "--time-limit": time_limit, "--memory-limit": memory_limit}
        given = [f"{option}={value}" for option, value in options.items() if value]
        latest, start = stressing.StressReport(), time.monotonic()

        def watch(report: "StressReport") -> None:
            nonlocal latest
            latest = report
            seconds = f"{time.monotonic() - start:.0f}"
            show(
                f"{seconds} s, {_played(report)}; shrinking {describe(report.failure.case)}"
                if report.failure
                else f"{seconds} of {budget:g} s, {_played(report)}; no failure"
            )

        try:
            with status_line(is_logged=True) as show:
                stressing.stress(
                    problem,
                    command,
                    budget=budget,
                    dialect=dialect,
                    jobs=jobs,
                    flags=flags,
                    time_limit=time_limit,
                    memory_limit=memory_limit,
                    watch=watch,
                )
        finally:  # even after Ctrl-C
            for name in latest.left_out:
                terminal.note(
                    f"Left out the {name} dialect, whose simplest case the program fails; "
                    f"--dialect {name} shows how."
                )
            if failure := latest.failure:
                _keep(problem, failure, out, save)
                say = terminal.say if out else terminal.note
                say(f"Smallest failure in {_played(latest)}: {describe(failure.case)}")
                for line in _account(problem, failure, out, [*given, "--", *command]):
                    say(line)
                terminal.warn(_doubts(latest))
        if latest.failure:
            raise typer.Exit(Status.NOT_ACCEPTED)
        if not latest.played:
            terminal.warn(["no case ended within --budget, so nothing was tested"])
        terminal.note(f"No failure in {_played(latest)}.")


@together()
def _keep(problem: Problem[Any], failure: "Failure", out: Path | None, save: Path | None) -> None:
    text = problem.format_case(failure.case)
    if out:
        write_text(out, text)
    else:
        terminal.emit(text)
    if save:
        write_bytes(save, failure.attempt.output)


def _account(
    problem: Problem[Any], failure: "Failure", out: Path | None, judged: list[str]
) -> Iterator[str]:
    """`judged` is what follows CASE in the `judge` command that repeats the failure."""
    from gridwright.arena.running.stderr import crash_lines

    text, attempt = problem.format_case(failure.case), failure.attempt
    if out:
        yield from _abridged(f"The case, in {out}", text)
    yield from _abridged(f"The {Subject(problem).output_word}", decode(attempt.output))
    if attempt.result.verdict is Verdict.RE:
        yield from (MARK + _cut(line) for line in crash_lines(attempt.stderr))
    yield f"{attempt.result.verdict}: {attempt.result.message}"

    def judging(case: str) -> str:
        return shell_line(["gridwright", problem.name, "judge", case, *judged])

    if out:
        yield "To repeat it:"
        yield "  " + judging(f"./{out}" if str(out).startswith("-") else str(out))
    elif len(text) <= _MOST_INLINE:
        yield "To repeat it:"
        yield "  " + shell_line(["printf", r"%s\n", *text.splitlines()]) + " | " + judging("-")
    else:
        yield "To repeat it, with the case saved as case.txt:"
        yield "  " + judging("case.txt")


def _abridged(title: str, text: str) -> Iterator[str]:
    lines, half = text.splitlines(), _MOST_LINES // 2
    if len(lines) > _MOST_LINES:
        lines[half : 1 - half] = [f"... {len(lines) - _MOST_LINES + 1:,} more lines ..."]
    yield f"{title}:" if lines else f"{title} is empty."
    yield from (f"  {_cut(line)}" for line in lines)


def _cut(line: str) -> str:
    return line[:_MOST_COLUMNS].expandtabs() + "..." * (len(line) > _MOST_COLUMNS)


def _doubts(report: "StressReport") -> Iterator[str]:
    if not report.is_shrunk:
        yield "shrinking was cut short, so a smaller case may fail too"
    if passes := report.repeats.count(Verdict.AC):
        yield (
            f"the program fails only sometimes: it passed this case in {passes} of "
            f"{len(report.repeats)} repeats"
        )


def _played(report: "StressReport") -> str:
    return f"{report.played:,} case{'s' * (report.played != 1)}"
