"""The group of commands that every problem has."""

from typing import Any

import typer

from gridwright.cli.shared.inputs import output_name
from gridwright.cli.shared.options import examples
from gridwright.cli.verbs.bench import add_bench
from gridwright.cli.verbs.export import add_export
from gridwright.cli.verbs.gen import add_gen
from gridwright.cli.verbs.judge import add_judge
from gridwright.cli.verbs.solve import add_solve
from gridwright.cli.verbs.stress import add_stress
from gridwright.cli.verbs.tune import add_tune
from gridwright.cli.verbs.view import add_view
from gridwright.problem import Problem


def build_problem_group(problem: Problem[Any]) -> typer.Typer:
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
    verbs = (add_solve, add_gen, add_judge, add_stress, add_bench, add_tune, add_view, add_export)
    for add_command in verbs:
        add_command(group, problem)
    return group
