"""The group of commands on stored runs."""

import typer

from gridwright.cli.runs.compare import add_compare
from gridwright.cli.runs.listing import add_delete, add_list
from gridwright.cli.runs.rank import add_best, add_rank
from gridwright.cli.runs.resume import add_resume
from gridwright.cli.runs.show import add_show
from gridwright.cli.runs.view import add_view
from gridwright.cli.shared.options import examples


def build_runs_group() -> typer.Typer:
    group = typer.Typer(
        no_args_is_help=True,
        help="The runs that `bench` has stored.",
        epilog=examples("runs list", "runs show 3", "runs compare before after"),
    )
    add_list(group)
    add_rank(group)
    add_best(group)
    add_show(group)
    add_view(group)
    add_compare(group)
    add_resume(group)
    add_delete(group)
    return group
