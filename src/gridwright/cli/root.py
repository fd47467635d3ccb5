"""The tree of commands: `demo`, a group for each problem, and `runs`."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any

import typer

from gridwright import __version__
from gridwright.cli.demo import add_demo
from gridwright.cli.dish.play import add_play
from gridwright.cli.dish.run import add_run
from gridwright.cli.dish.survey import add_survey
from gridwright.cli.improve import add_improve
from gridwright.cli.init import add_init
from gridwright.cli.runs.group import build_runs_group
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples
from gridwright.cli.verbs.group import build_problem_group
from gridwright.problem import Problem

# Besides the verbs that every problem has.
_OWN_COMMANDS = {"dish": [add_run, add_play, add_survey], "farm": [add_improve]}


def build_app(known: Collection[Problem[Any]]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,  # plain help starts at once, and reads no markup in users' text
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=examples("demo", *(f"{problem.name} --help" for problem in known)),
    )
    app.callback()(_gridwright)
    add_demo(app, known)
    add_init(app)
    for problem in known:
        group = build_problem_group(problem)
        for add_command in _OWN_COMMANDS.get(problem.name, []):
            add_command(group)
        app.add_typer(group, name=problem.name)
    app.add_typer(build_runs_group(), name="runs")
    return app


def with_flags(message: str, app: typer.Typer) -> str:
    """A library's message, with each argument that is an option, such as `step`, as its flag."""
    if "`" not in message:  # building the commands again takes time
        return message
    for flag in set(_flags(typer.main.get_command(app))):
        message = message.replace(f"`{flag.removeprefix('--').replace('-', '_')}`", flag)
    return message


def _flags(command: Any) -> Iterator[str]:
    yield from (flag for each in command.params for flag in each.opts if flag.startswith("--"))
    for subcommand in getattr(command, "commands", {}).values():
        yield from _flags(subcommand)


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
