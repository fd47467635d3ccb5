"""How an exported file reports bad input, where there is no command line to do it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gridwright.errors import GridwrightError

BAD_INPUT_STATUS = 2


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    """Turn a GridwrightError into one line on stderr and the command line's status for it."""
    try:
        yield
    except GridwrightError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT_STATUS)
