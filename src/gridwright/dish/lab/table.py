"""The CSV table of a survey.

It is built a batch at a time from arrays of bytes, for a line at a time would take half as long
again as growing the dishes.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from gridwright.dish.lab.findings import Batch, Fate, Measure
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, MOST_DENSITY

_CHANGES = np.array([f"{change} " for change in range(-MOST_CHANGE, MOST_CHANGE + 1)], "S")
_FATES = np.array([f"],{fate}," for fate in Fate], "S")
_THOUSANDTHS = range(-1000, 1000 * MOST_DENSITY + 1)  # every measure but the period lies here
_DECIMALS = np.array([f",{each / 1000:.3f}" for each in _THOUSANDTHS], "S")


def table_lines(batches: Iterable[Batch]) -> Iterator[str]:
    yield ",".join(["dna", "class", *Measure]) + "\n"
    yield from map(_lines, batches)


def _lines(batch: Batch) -> str:
    """DNA is in brackets, so that a spreadsheet takes no leading minus for a formula."""
    programs, fates, periods, *measures = batch
    fields = [
        np.full(len(fates), b"["),
        *(_CHANGES[programs[:, total] + MOST_CHANGE] for total in range(DNA_LENGTH)),
        _FATES[fates],
        np.where(periods, periods.astype("S6"), b""),
        *(_DECIMALS[np.rint(1000 * each).astype(int) - _THOUSANDTHS.start] for each in measures),
        np.full(len(fates), b"\n"),
    ]
    padded = np.hstack([field[:, None].view(np.uint8) for field in fields]).tobytes()
    return padded.replace(b"\0", b"").replace(b" ]", b"]").decode()
