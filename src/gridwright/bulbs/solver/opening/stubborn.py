"""Making use of a stubborn line.

Most of its lamps will shine across it, and each of those solves a line of the other side. So find
one by bisection, and sweep it: a reply counts the lamps of a segment that shine across, and a
segment in which all do, or none, is proven at a stroke.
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

# Tuned on generated rooms.
MOST_SPLITS = 12
LEAST_PROMISE = 2  # below this, the race solves lines faster


class Failure(NamedTuple):
    """A band that seems to leave some of these lines dark."""

    lines: list[Line]
    band: list[Line]
    most_dark_lines: int


class Segment(NamedTuple):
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
    """Split the most promising segment while that pays; return the lamps proven, with their ways.

    The first split sets apart the band that the line defied, and the others halve.
    """

    def measured(lamps: list[Lamp]) -> Segment:
        dark_if = {(size - 1) * (size - across): across for across in range(len(lamps))}
        dark_if[size * (size - len(lamps))] = len(lamps)  # distinct, given two lamps or more
        dark = ask(lamps)
        if dark not in dark_if:
            raise ImpossibleRepliesError
        return Segment(lamps, dark_if[dark])

    band_first = sorted(lines_of(line.side.other, size), key=lambda other: other not in band)
    segments = [measured(block([line], band_first))]
    for split in range(MOST_SPLITS):
        segment = max(segments, key=lambda segment: segment.promise)
        if segment.is_proven or (split and segment.promise < LEAST_PROMISE):
            break
        cut = len(segment.lamps) // 2 if split else len(band)
        first = measured(segment.lamps[:cut])
        second = Segment(segment.lamps[cut:], segment.across - first.across)
        if not 0 <= second.across <= len(second.lamps):
            raise ImpossibleRepliesError
        segments.remove(segment)
        segments += [first, second]
    return {
        lamp: line.side.other if segment.across else line.side
        for segment in segments
        if segment.is_proven
        for lamp in segment.lamps
    }
