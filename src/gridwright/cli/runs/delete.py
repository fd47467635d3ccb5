"""`gridwright runs delete`: a run removed, with its outputs."""

import json
from typing import Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, examples
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.workflows.defaults import DEFAULT_STORE


def add_delete(group: typer.Typer) -> None:
    @group.command(epilog=examples("runs delete 3"))
    def delete(
        reference: Annotated[
            str, typer.Argument(metavar="RUN", help="An id, or a name that only one run has.")
        ],
        as_json: JsonOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Delete a run with its outputs."""
        with open_store(store) as stored:
            run = stored.find(reference, only=True)
            stored.delete(run)
        terminal.say(json.dumps({"deleted": run.id}) if as_json else f"Deleted {run.title}.")
