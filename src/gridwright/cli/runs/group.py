"""The group of commands on stored runs."""

from collections.abc import Collection
from typing import Any

import typer

from gridwright.cli.runs.compare import add_compare
from gridwright.cli.runs.delete import add_delete
from gridwright.cli.runs.listing import add_list
from gridwright.cli.runs.rank import add_rank
from gridwright.cli.runs.resume import add_resume
from gridwright.cli.runs.show import add_show
from gridwright.cli.runs.view import add_view
from gridwright.cli.shared.options import examples
from gridwright.problem import Problem


def build_runs_group(known: Collection[Problem[Any]]) -> typer.Typer:
    group = typer.Typer(
        no_args_is_help=True,
        help="The runs that `bench` has stored.",
        epilog=examples("runs list", "runs show 3", "runs compare before after"),
    )
    add_list(group, known)
    add_rank(group, known)
    add_show(group, known)
    add_view(group, known)
    add_compare(group, known)
    add_resume(group, known)
    add_delete(group)
    return group
