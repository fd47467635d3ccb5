"""The group of commands that every problem has, with its `solve` and `gen`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gridwright.cli import terminal
from gridwright.cli.bench import add_bench
from gridwright.cli.export import add_export
from gridwright.cli.inputs import case_help, output_name, read_case
from gridwright.cli.judge import add_judge
from gridwright.cli.options import examples, parse_seeds, with_options_of
from gridwright.cli.view import add_view
from gridwright.errors import InputError
from gridwright.files import STDIN, write_text
from gridwright.problem import Problem


def build_group(problem: Problem[Any]) -> typer.Typer:
    name, limits = problem.name, problem.limits
    group = typer.Typer(
        no_args_is_help=True,
        help=f"{problem.title} ({limits.seconds:g} s, {limits.memory_mb:g} MB).",
        epilog=examples(
            f"{name} gen --seed 7 > case.txt",
            f"{name} solve case.txt > {output_name(problem)}",
            f"{name} judge case.txt {output_name(problem)}",
        ),
    )
    for add_command in (_add_solve, _add_gen, add_judge, add_bench, add_view, add_export):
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
            f"{problem.name} solve case.txt > {output_name(problem)}",
            f"{problem.name} gen | gridwright {problem.name} solve -",
        ),
    )
    @with_options_of(problem.solve)
    def solve(
        case: Annotated[str | None, typer.Argument(metavar="CASE", help=case_help(problem))] = None,
        **options: Any,
    ) -> None:
        if case is None and problem.interaction:
            with terminal.writing_stdout():
                problem.interaction.converse(**options)
        else:
            path = STDIN if case is None else case
            terminal.emit(problem.solve(read_case(problem, path), **options))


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
