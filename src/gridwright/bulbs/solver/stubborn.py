"""Making use of a failed mask.

stubborn  a line on which a whole band of lamps, picked at random, shines across it
run       neighbouring lamps on that line, with the number of them that shine across

Most other lamps of a stubborn line will shine across it too, and each solves a line of the other
side. So find one by bisection, and sweep it: a reply counts the lamps of a run that shine across,
and a run in which all do, or none, is proven at a stroke.
"""

from __future__ import annotations

from typing import NamedTuple

from gridwright.bulbs.solver.grid import (
    Ask,
    ImpossibleRepliesError,
    Lamp,
    Line,
    Side,
    block,
    lines_of,
)

MOST_SPLITS = 12
LEAST_PROMISE = 2  # below this, the race solves lines faster


class Failure(NamedTuple):
    """A band that seems to leave some of these lines dark."""

    lines: list[Line]
    band: list[Line]
    most_dark_lines: int


class Run(NamedTuple):
    lamps: list[Lamp]
    across: int

    @property
    def is_proven(self) -> bool:
        return self.across in (0, len(self.lamps))

    @property
    def promise(self) -> float:
        """The mean length of its stretches of lamps that shine across."""
        return 0 if self.is_proven else self.across / (len(self.lamps) - self.across + 1)


def find_stubborn_line(failure: Failure, size: int, ask: Ask) -> Line:
    """Bisect for a line that the band fails. A rare coincidence can mislead this, at no risk."""
    lines, band, dark_lines = failure
    while len(lines) > 1:
        half, rest = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        dark = ask(block(half, band))
        # A failed line lights the whole band, so the other factor of `dark` is known.
        unlit, remainder = divmod(dark, size - len(band))
        failed = unlit - (size - len(half))
        if not remainder and 0 < failed <= min(dark_lines, len(half)):
            lines, dark_lines = half, failed
        else:
            lines = rest
    return lines[0]


def sweep(line: Line, band: list[Line], size: int, ask: Ask) -> dict[Lamp, Side]:
    """Split the most promising run while that pays; return the lamps proven, with their ways.

    The first split sets apart the band that the line defied, and the others halve.
    """

    def measured(lamps: list[Lamp]) -> Run:
        dark_if = {(size - 1) * (size - across): across for across in range(len(lamps))}
        dark_if[size * (size - len(lamps))] = len(lamps)  # distinct, given two lamps or more
        dark = ask(lamps)
        if dark not in dark_if:
            raise ImpossibleRepliesError
        return Run(lamps, dark_if[dark])

    band_first = sorted(lines_of(line.side.other, size), key=lambda other: other not in band)
    runs = [measured(block([line], band_first))]
    for split in range(MOST_SPLITS):
        run = max(runs, key=lambda run: run.promise)
        if run.is_proven or (split and run.promise < LEAST_PROMISE):
            break
        cut = len(run.lamps) // 2 if split else len(band)
        first = measured(run.lamps[:cut])
        second = Run(run.lamps[cut:], run.across - first.across)
        if not 0 <= second.across <= len(second.lamps):
            raise ImpossibleRepliesError
        runs.remove(run)
        runs += [first, second]
    return {
        lamp: line.side.other if run.across else line.side
        for run in runs
        if run.is_proven
        for lamp in run.lamps
    }
