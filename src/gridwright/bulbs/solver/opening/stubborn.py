"""Making a gift of a line that a band fails.

Its lamps in the band all shine across it, so finding it solves the whole band. Most of its other
lamps will do the same, and each then solves a line of the other side for well under a bit.
"""

from __future__ import annotations

from collections.abc import Set
from math import comb
from typing import NamedTuple

from gridwright.bulbs.solver.grid import (
    Ask,
    ImpossibleRepliesError,
    Lamp,
    Line,
    Purpose,
    block,
    lines_of,
)

SIFTING_SHARE = 0.85  # of a side: a band that only the most stubborn lines defy
LEAST_LEAN = 0.91  # the share of its lamps that shine across, for a line to beat the race


class Segment(NamedTuple):
    line: Line
    lamps: list[Lamp]
    across: int

    @property
    def is_proven(self) -> bool:
        return self.across in (0, len(self.lamps))

    @property
    def ways(self) -> int:
        """In which its lamps could give that count."""
        return comb(len(self.lamps), self.across)


def sift(lines: list[Line], others: list[Line], ask: Ask) -> tuple[Line, list[Line]] | None:
    """A line that even a very wide band fails, with that band. Where many fail, one often does."""
    size, band = len(others), others[: int(SIFTING_SHARE * len(others))]
    dark_lines, remainder = divmod(ask(block(lines, band), Purpose.SEARCH), size - len(band))
    if remainder or dark_lines == 1:
        return None
    while lines:  # that reply may be a coincidence, so the search must see a failure for itself
        part, failures = count_failures(lines, len(lines), band, size, ask)
        if failures:
            return find_stubborn_line(part, band, failures, set(), size, ask)[0], band
        lines = lines[len(part) :]
    return None


def find_stubborn_line(
    lines: list[Line], band: list[Line], most: int, helped: Set[Line], size: int, ask: Ask
) -> tuple[Line, list[Line]]:
    """A line that the band fails, and the lines that the search for it has cleared.

    From 1 to `most` of the lines failed, with riders on those that are `helped`.
    """
    cleared: list[Line] = []
    while len(lines) > 1:
        part, failures = count_failures(lines, max(1, len(lines) // (most + 1)), band, size, ask)
        rest = lines[len(part) :]
        if not failures:
            cleared, lines = cleared + part, rest
            continue
        if failures == most and helped.isdisjoint(part):
            cleared += rest
        lines, most, helped = part[:1] if failures == len(part) else part, failures, set()
    return lines[0], cleared


def count_failures(
    lines: list[Line], most_lines: int, band: list[Line], size: int, ask: Ask
) -> tuple[list[Line], int]:
    """Some of the first lines, and exactly how many of them the band fails.

    They are so few that no reply could mean both none and some, which holds for a single line.
    """
    for length in range(most_lines, 0, -1):
        none = {(size - length) * (size - lit): 0 for lit in range(len(band) + 1)}
        some = {(size - length + n) * (size - len(band)): n for n in range(1, length + 1)}
        if none.keys().isdisjoint(some):
            break
    failures = (none | some).get(ask(block(lines[:length], band), Purpose.SEARCH))
    if failures is None:
        raise ImpossibleRepliesError
    return lines[:length], failures


def sweep(line: Line, band: list[Line], size: int, most_ways: int, ask: Ask) -> list[Segment]:
    """Count the lamps of a stubborn line that shine across, and halve until each part fits a list.

    If the line turns out to lean too little, it is left whole.
    """

    def measured(lamps: list[Lamp]) -> Segment:
        dark_if = {(size - 1) * (size - across): across for across in range(len(lamps))}
        dark_if[size * (size - len(lamps))] = len(lamps)  # distinct, given two lamps or more
        dark = ask(lamps, Purpose.SWEEP)
        if dark not in dark_if:
            raise ImpossibleRepliesError
        return Segment(line, lamps, dark_if[dark])

    beside = [other for other in lines_of(line.side.other, size) if other not in band]
    segments = [Segment(line, block([line], band), len(band)), measured(block([line], beside))]
    is_gift = len(band) + segments[1].across >= LEAST_LEAN * size
    while is_gift and (segment := max(segments, key=lambda each: each.ways)).ways > most_ways:
        first = measured(segment.lamps[: len(segment.lamps) // 2])
        second = Segment(line, segment.lamps[len(first.lamps) :], segment.across - first.across)
        if not 0 <= second.across <= len(second.lamps):
            raise ImpossibleRepliesError
        segments.remove(segment)
        segments += [first, second]
    return segments
