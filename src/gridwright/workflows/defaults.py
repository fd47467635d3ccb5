"""What a bench does unless told otherwise. It stands apart so that `--help` loads no arena."""

from pathlib import Path

DEFAULT_SEEDS = range(10)
DEFAULT_STORE = Path(".gridwright")
DEFAULT_STRESS_SECONDS = 60.0
DEFAULT_TRIALS = 50
