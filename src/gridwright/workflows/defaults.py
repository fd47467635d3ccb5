"""What a workflow does unless told otherwise. It stands apart so that `--help` loads no arena."""

from pathlib import Path

from gridwright.errors import shell_line

DEFAULT_SEEDS = range(10)
DEFAULT_STORE = Path(".gridwright")
DEFAULT_STRESS_SECONDS = 60.0
DEFAULT_TRIALS = 50


def runs_command(store: Path, verb: str, *run_ids: int) -> str:
    """A command to suggest. It names any store but the default, whose ids are other runs'."""
    place = [] if store == DEFAULT_STORE else ["--store", str(store)]
    return shell_line(["gridwright", "runs", verb, *map(str, run_ids), *place])
