"""The tree of commands: `demo`, a group for each problem, and `runs`."""

from collections.abc import Collection
from typing import Annotated, Any

import typer

from gridwright import __version__
from gridwright.cli import demo, dish_run, dish_survey, problems, runs, terminal
from gridwright.cli.options import examples
from gridwright.problem import Problem

# Besides the verbs that every problem has.
_OWN_COMMANDS = {"dish": [dish_run.add_run, dish_survey.add_survey]}


def build_app(known: Collection[Problem[Any]]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,  # plain help starts at once, and reads no markup in users' text
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=examples("demo", *(f"{problem.name} --help" for problem in known)),
    )
    app.callback()(_gridwright)
    demo.add_demo(app, known)
    for problem in known:
        group = problems.build_group(problem)
        for add_command in _OWN_COMMANDS.get(problem.name, []):
            add_command(group)
        app.add_typer(group, name=problem.name)
    app.add_typer(runs.build_group(known), name="runs")
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"gridwright {__version__}")
        raise typer.Exit


def _gridwright(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Solve, generate and judge grid contest problems.

    Exit status: 0 done or accepted; 1 a verdict other than AC; 2 bad usage or a bad file.
    """
