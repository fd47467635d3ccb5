"""Commands to suggest to the user."""

import shlex
from pathlib import Path

from gridwright.workflows.defaults import DEFAULT_STORE


def runs_command(store: Path, verb: str, *run_ids: int) -> str:
    """It names any store but the usual, where the same ids would be other runs."""
    place = [] if store == DEFAULT_STORE else ["--store", str(store)]
    return shlex.join(["gridwright", "runs", verb, *map(str, run_ids), *place])
