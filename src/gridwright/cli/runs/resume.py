"""`gridwright runs resume`: the rest of an interrupted run."""

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import (
    ClusterOption,
    JobsOption,
    JsonOption,
    RunArgument,
    examples,
)
from gridwright.cli.shared.progress import showing_bench
from gridwright.cli.shared.runs import StoreOption, open_store, say_run
from gridwright.cli.shared.terminal import Status
from gridwright.registry import playable_problem_of
from gridwright.workflows.defaults import DEFAULT_STORE


def add_resume(group: typer.Typer) -> None:
    @group.command(epilog=examples("runs resume 3", "runs resume mine --jobs 4"))
    def resume(
        reference: RunArgument,
        jobs: JobsOption = None,
        cluster: ClusterOption = None,
        as_json: JsonOption = False,
        store_folder: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Complete an interrupted run.

        The cases, the command, its folder and the limits are those that the run began with.
        """
        from gridwright.workflows import benching

        with open_store(store_folder) as store:
            run = store.find(reference)
            problem = playable_problem_of(run)
            with showing_bench() as watch:
                benching.resume(store, run, problem, jobs, cluster, watch, terminal.warn_of)
            if not say_run(store, run, problem, as_json):
                raise typer.Exit(Status.NOT_ACCEPTED)
