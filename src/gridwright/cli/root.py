"""The tree of commands: the verbs of the folder's contest, a group for each problem, and `runs`."""

from collections.abc import Collection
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
from gridwright.cli.verbs.bench import add_bench
from gridwright.cli.verbs.export import add_export
from gridwright.cli.verbs.gen import add_gen
from gridwright.cli.verbs.judge import add_judge
from gridwright.cli.verbs.solve import add_solve
from gridwright.cli.verbs.stress import add_stress
from gridwright.cli.verbs.subject import Subject
from gridwright.cli.verbs.tune import add_tune
from gridwright.cli.verbs.view import add_view
from gridwright.problem import Problem

_VERBS = (add_gen, add_judge, add_bench, add_tune, add_view)
_OWN_COMMANDS = {"dish": [add_run, add_play, add_survey], "farm": [add_improve]}


def build_app(known: Collection[Problem[Any]]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,  # plain help starts at once, and reads no markup in users' text
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=examples(
            "init --better less --time-limit 2",
            "bench --seeds 0-99 -- main.cpp",
            "demo",
            *(f"{problem.name} --help" for problem in known),
        ),
    )
    app.callback()(_gridwright)
    for add_verb in _VERBS:
        add_verb(app, Subject())
    add_demo(app, known)
    add_init(app)
    for problem in known:
        app.add_typer(_group_of(problem), name=problem.name)
    app.add_typer(build_runs_group(), name="runs")
    return app


def _group_of(problem: Problem[Any]) -> typer.Typer:
    subject, limits = Subject(problem), problem.limits
    group = typer.Typer(
        no_args_is_help=True,
        help=f"{problem.title} ({limits.seconds:g} s, {limits.memory_mb:g} MB).",
        epilog=subject.examples(
            "gen --seed 7 > case.txt",
            f"solve case.txt > {subject.output_file}",
            f"judge case.txt {subject.output_file}",
        ),
    )
    add_solve(group, problem)
    for add_verb in _VERBS:
        add_verb(group, subject)
    add_stress(group, problem)
    add_export(group, problem)
    for add_command in _OWN_COMMANDS.get(problem.name, []):
        add_command(group)
    return group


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
    """Judge, race and tune programs for grid contest problems.

    A verb alone, such as `bench`, works on the contest that ./gridwright.toml describes.
    Exit status: 0 done or accepted; 1 a verdict other than AC; 2 bad usage or a bad file.
    """
