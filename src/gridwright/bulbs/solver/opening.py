"""Proving that a core can mask nearly every line.

Switch on the lamps where all rows but one cross the band of columns. If just one row stays dark,
the band masks every other row. A second experiment does the same for the columns. If a proof fails,
`stubborn` finds a line to blame, and what it clears on the way keeps its masks.

Riders: lamps under test that travel with the proof of a mask, so that it teaches something too.

A proof that succeeds leaves one dark line, so its reply is simply the number of dark lines on the
other side. A rider that shines across takes one away, and the reply counts them. The price is
small: a rider's own line is proven to be lit only with its help, until the rider itself is known.

Making a gift of a line that a band fails.

Its lamps in the band all shine across it, so finding it solves the whole band. Most of its other
lamps will do the same, and each then solves a line of the other side for well under a bit.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from math import comb
from typing import NamedTuple

from gridwright.bulbs.solver.effort import Effort
from gridwright.bulbs.solver.grid import (
    Ask,
    ImpossibleRepliesError,
    Lamp,
    Line,
    LineOrder,
    Purpose,
    Side,
    block,
    crossing,
    lines_of,
)
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.tally import TALLY_UNIT, Experiment

WIDTH = 15  # fails in one random room of 160, and each further line slows every experiment
SECOND_WIDTH = 18  # mostly mends one line's bad luck; wider bands cost more than a search
LEAST_SIZE_FOR_CORE = 2 * WIDTH + 1  # so that two dark lines hold more cells than one can
LEAST_CLEARED = 0.15  # of a side: fewer masks are not worth a core


class Opening(NamedTuple):
    masks: Masks
    riders: list[Riders]
    swept: list[Segment]  # of a stubborn line, if a proof failed


class Proof(NamedTuple):
    lines: list[Line]
    band: list[Line]
    most_failures: int
    riders: Riders  # their count holds only if both proofs do


def prove_masks(order: LineOrder, ask: Ask, effort: Effort) -> Opening:
    size = len(order[Side.ROWS])
    if size < LEAST_SIZE_FOR_CORE:
        return Opening(Masks(), [], [])
    proofs: list[Proof] = []
    for side in Side:
        proof = try_proof(order, side, WIDTH, effort.riders, ask)
        if proof.most_failures == 1 and size > 2 * SECOND_WIDTH:
            proof = try_proof(order, side, SECOND_WIDTH, effort.riders, ask)
        if proof.most_failures > 1 and (sifted := sift(proof.lines, order[side.other], ask)):
            return Opening(Masks(), [], sweep(*sifted, size, effort.longest_list, ask))
        if proof.most_failures:
            return salvage(proofs, proof, size, effort.longest_list, ask)
        proofs.append(proof)
    return Opening(masks_from(proofs), [proof.riders for proof in proofs], [])


def try_proof(order: LineOrder, side: Side, width: int, most_riders: int, ask: Ask) -> Proof:
    """The last line is left off: with no dark cell, a reply would not say which side is lit."""
    size, lines, band = len(order[side]), order[side][:-1], order[side.other][:width]
    riders = choose_riders(order, side, min(most_riders, (size - 2 * width - 1) // 2))
    dark = ask([*block(lines, band), *riders], Purpose.PROOF)
    failures = most_failures(dark, size, width, len(riders))
    return Proof(lines, band, failures, Riders(side, riders, across=size - width - dark))


def salvage(earlier: list[Proof], failed: Proof, size: int, longest_list: int, ask: Ask) -> Opening:
    """Keep the good part of a failed proof. Its band is hidden by the stubborn line's own lamps."""
    helped = {lamp[failed.riders.side] for lamp in failed.riders.lamps}
    line, cleared = find_stubborn_line(
        failed.lines, failed.band, failed.most_failures, helped, size, ask
    )
    # An earlier proof holds if its band can be hidden.
    proofs = [proof for proof in earlier if set(proof.band) <= set(cleared)]
    if proofs or len(cleared) >= LEAST_CLEARED * size:
        proofs.append(failed._replace(lines=cleared))
    return Opening(masks_from(proofs), [], sweep(line, failed.band, size, longest_list, ask))


def masks_from(proofs: Sequence[Proof]) -> Masks:
    masks = Masks(line for proof in proofs for line in proof.band)
    for proof in proofs:
        helpers = {lamp[proof.riders.side]: lamp for lamp in proof.riders.lamps}
        for line in proof.lines:
            masks.add_by_core(line, helped_by=helpers.get(line))
    return masks


# Tuned on generated rooms.
RIDERS_SHARE = 0.2  # of a side, at most; they lie at its end, and the core grows from its start


class Riders(NamedTuple):
    """The lamps that rode with the proof of a side, and how many of them shine across it."""

    side: Side
    lamps: list[Lamp]
    across: int

    @property
    def experiment(self) -> Experiment:
        return Experiment(frozenset(self.lamps), frozenset(lamp[self.side] for lamp in self.lamps))

    @property
    def tally(self) -> int:
        return self.across * TALLY_UNIT[self.side.other]


def choose_riders(order: LineOrder, side: Side, most: int) -> list[Lamp]:
    """Lamps that share no line with each other, and seldom one with the other side's riders."""
    count = min(most, int(RIDERS_SHARE * len(order[side])))
    lines, others = order[side][-2::-1], order[side.other][-2::-1]  # no proof has the last line
    return list(map(crossing, lines[:count], others[count:]))


def most_failures(dark: int, size: int, width: int, riders: int) -> int:
    """The most failed lines that would explain a reply. It is 0 only if none has failed.

    A failed line lights the whole band; of the lines beside the band, riders light some.
    """
    fewest = size - width - riders
    if fewest <= dark <= size:
        return 0
    dark_lines = [dark // count for count in range(fewest, size - width + 1) if dark % count == 0]
    if not (possible := [count for count in dark_lines if 1 < count <= size]):
        raise ImpossibleRepliesError
    return max(possible) - 1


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
