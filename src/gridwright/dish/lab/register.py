"""The record of a survey: its CSV table, a tally of fates, and a few samples of each.

The table is built a batch at a time from arrays of bytes, for a line at a time would take half as
long again as growing the dishes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from gridwright.dish.lab.survey import Batch, Fate, Finding
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, MOST_DENSITY

_CHANGES = np.array([f"{change} " for change in range(-MOST_CHANGE, MOST_CHANGE + 1)], "S")
_FATES = np.array([f"],{fate}," for fate in Fate], "S")
_MEANS = np.array([f",{mean / 1000:.3f}\n" for mean in range(1000 * MOST_DENSITY + 1)], "S")


class Register:
    def __init__(self, wanted: Iterable[Fate], most_samples: int) -> None:
        self.tally: Counter[Fate] = Counter()
        self.samples: list[Finding] = []  # the first few of each wanted fate
        self._wanted = np.isin(list(Fate), list(wanted))
        self._most_samples = most_samples

    def csv(self, batches: Iterable[Batch], watch: Callable[[int], None]) -> Iterator[str]:
        """The table of the wanted findings. `watch` hears how many programs have been tried."""
        yield "dna,class,period,mean_density\n"
        for batch in batches:
            for place, fate in enumerate(Fate):
                rows = np.flatnonzero(batch.fates == place)
                if self._wanted[place] and (room := self._most_samples - self.tally[fate]) > 0:
                    self.samples += batch.select(rows[:room]).findings()
                self.tally[fate] += len(rows)
            watch(self.tally.total())
            yield _lines(batch.select(self._wanted[batch.fates]))


def _lines(batch: Batch) -> str:
    """DNA is in brackets, so that a spreadsheet takes no leading minus for a formula."""
    fields = [
        np.full(len(batch.fates), b"["),
        *(_CHANGES[batch.programs[:, total] + MOST_CHANGE] for total in range(DNA_LENGTH)),
        _FATES[batch.fates],
        np.where(batch.periods, batch.periods.astype("S6"), b""),
        _MEANS[np.rint(1000 * batch.mean_densities).astype(int)],
    ]
    padded = np.hstack([field[:, None].view(np.uint8) for field in fields]).tobytes()
    return padded.replace(b"\0", b"").replace(b" ]", b"]").decode()
