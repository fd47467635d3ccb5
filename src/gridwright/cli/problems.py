"""The commands that every problem has: `solve`, `gen` and `judge`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gridwright.cli import terminal
from gridwright.cli.options import examples, parse_seeds, with_options_of
from gridwright.cli.terminal import Status
from gridwright.errors import InputError
from gridwright.files import STDIN, size_in_words, source_name, write_text
from gridwright.problem import Case, Problem, Result


def build_group(problem: Problem[Any]) -> typer.Typer:
    name, limits = problem.name, problem.limits
    group = typer.Typer(
        no_args_is_help=True,
        help=f"{problem.title} ({limits.seconds:g} s, {limits.memory_mb:g} MB).",
        epilog=examples(
            f"{name} gen --seed 7 > case.txt",
            f"{name} solve case.txt > {_output_name(problem)}",
            f"{name} judge case.txt {_output_name(problem)}",
        ),
    )
    for add_command in (_add_solve, _add_gen, _add_judge):
        add_command(group, problem)
    return group


def _add_solve(group: typer.Typer, problem: Problem[Any]) -> None:
    details = (
        "Without CASE, speak the contest's protocol on stdin and stdout. "
        "With CASE, play that case and print the exchange."
        if problem.interaction
        else "Without CASE, read the case from stdin."
    )

    @group.command(
        help=f"Run our solver, as a contest submission.\n\n{details}",
        epilog=examples(
            f"{problem.name} solve case.txt > {_output_name(problem)}",
            f"{problem.name} gen | gridwright {problem.name} solve -",
        ),
    )
    @with_options_of(problem.solve)
    def solve(
        case: Annotated[
            str | None, typer.Argument(metavar="CASE", help=_case_help(problem))
        ] = None,
        **options: Any,
    ) -> None:
        if case is None and problem.interaction:
            with terminal.writing_stdout():
                problem.interaction.converse(**options)
        else:
            path = STDIN if case is None else case
            terminal.emit(problem.solve(_read_case(problem, path), **options))


def _add_gen(group: typer.Typer, problem: Problem[Any]) -> None:
    @group.command(
        epilog=examples(
            f"{problem.name} gen --seed 7 > case.txt", f"{problem.name} gen --seeds 0-99 --out in"
        )
    )
    @with_options_of(problem.generate)
    def gen(
        seed: Annotated[
            int | None, typer.Option(min=0, metavar="N", help="The seed of one case; 0 if absent.")
        ] = None,
        seeds: Annotated[
            str | None, typer.Option(metavar="A-B", help="A range of seeds, both ends included.")
        ] = None,
        out: Annotated[
            Path | None, typer.Option(metavar="DIR", help="Write DIR/0000.txt and so on.")
        ] = None,
        **options: Any,
    ) -> None:
        """Generate cases.

        A seed names the same case in every release.
        """
        if seeds is not None and seed is not None:
            raise InputError("expected --seed or --seeds, found both")
        if seeds is not None and out is None:
            raise InputError("expected --out DIR with --seeds")
        for each in [seed or 0] if seeds is None else parse_seeds(seeds):
            text = problem.format_case(problem.generate(each, **options))
            if out is None:
                terminal.emit(text)
            else:
                write_text(out / f"{each:04}.txt", text)


def _add_judge(group: typer.Typer, problem: Problem[Any]) -> None:
    output_help = _file_help(
        "The saved exchange" if problem.interaction else "The saved output",
        problem.most_output_bytes,
    )

    @group.command(
        epilog=examples(
            f"{problem.name} judge case.txt {_output_name(problem)}",
            f"{problem.name} judge case.txt - --json < {_output_name(problem)}",
        )
    )
    def judge(
        case: Annotated[str, typer.Argument(metavar="CASE", help=_case_help(problem))],
        output: Annotated[str, typer.Argument(metavar="OUTPUT", help=output_help)],
        as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    ) -> None:
        """Judge a saved output.

        Prints the verdict with its reason, then `Score = N`. Exits with 1 unless it is AC.
        """
        if case == output == STDIN:
            raise InputError("expected '-' for CASE or for OUTPUT, found it for both")
        _report(problem.judge_file(_read_case(problem, case), output), as_json)


def _read_case(problem: Problem[Case], path: str) -> Case:
    if path == STDIN and sys.stdin.isatty():
        terminal.note("Reading the case from stdin; end it with Ctrl-D.")
    case = problem.read_case(path)
    terminal.warn(f"{source_name(path)}: {doubt}" for doubt in problem.case_warnings(case))
    return case


def _report(result: Result, as_json: bool) -> None:
    terminal.warn(result.warnings)
    if as_json:
        terminal.say(json.dumps(result.to_json()))
    else:
        terminal.say(f"{result.verdict}: {result.message}")
        terminal.say(f"Score = {result.score}")
    if not result.accepted:
        raise typer.Exit(Status.NOT_ACCEPTED)


def _output_name(problem: Problem[Any]) -> str:
    return "case.interaction" if problem.interaction else "output.txt"


def _case_help(problem: Problem[Any]) -> str:
    return _file_help("The case", problem.most_case_bytes)


def _file_help(subject: str, most_bytes: int) -> str:
    return f"{subject}: a file of at most {size_in_words(most_bytes)}, or - for stdin."
