"""The bulbs solver as a contest submission. It runs on Python 3.9 with nothing installed."""

from __future__ import annotations

import sys

from gridwright.bulbs.solver.protocol import submit
from gridwright.errors import InputError, excerpt, exit_on_bad_input

LONGEST_SEED = 100  # digits


def submit_with_arguments() -> None:
    """Play on stdin and stdout. An optional argument is the solver's seed."""
    with exit_on_bad_input():
        if arguments := sys.argv[1:]:
            submit(_parse_seed(" ".join(arguments)))
        else:
            submit()


def _parse_seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= LONGEST_SEED):
        raise InputError(f"expected a seed of 0 or more as the argument, found {excerpt(text)}")
    return int(text)
