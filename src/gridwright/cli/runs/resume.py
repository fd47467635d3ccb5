"""`gridwright runs resume`: the rest of an interrupted run."""

import typer

from gridwright import __version__
from gridwright.cli.shared.benching import ClusterOption, JobsOption, complete_and_say, warn
from gridwright.cli.shared.options import JsonOption, RunArgument, examples
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.registry import problem_of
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
        from gridwright.workflows.benching import chosen_crew

        with open_store(store_folder) as store:
            run = store.find(reference)
            problem = problem_of(run)
            if run.release != __version__:
                warn(f"{run.title} began under Gridwright {run.release}; this is {__version__}")
            with chosen_crew(cluster, jobs, warn) as crew:
                complete_and_say(store, run, problem, crew, as_json)
