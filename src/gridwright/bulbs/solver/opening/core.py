"""Proving that a core can mask nearly every line.

Switch on the lamps where all rows but one cross the band of columns. If just one row stays dark,
the band masks every other row. A second experiment does the same for the columns. A proof that
fails is tried again with a wider band. If no band could be wide enough, the core serves the other
side only. If that fails too, or some line defies a wide band, `stubborn` takes over.
"""

from __future__ import annotations

from itertools import product
from math import log
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.grid import Ask, ImpossibleRepliesError, LineOrder, Side, block
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.opening.riders import Riders, choose_riders, most_failures
from gridwright.bulbs.solver.opening.stubborn import Failure

USUAL_WIDTH = 15  # in a random room, a band this wide fails one time in 300
MOST_WRONG_WAY = 0.99  # below 1, for `width_for` divides by its logarithm

# Tuned on generated rooms.
LEAST_SIZE_FOR_CORE = 30  # in a smaller room, a failed proof costs more than a core saves
NARROW_WIDTH = 7  # enough where nearly all lamps shine the right way
LEAST_WIDENING = 3  # lines added to a band that has failed
CORE_WIDENING, CORE_MARGIN = 10, 10  # lines added to a core that has failed, and left beside it
WIDEST_BAND = 40
WIDEST_LAST_HOPE = 55  # once the other side has failed
WIDEST_SHARE = 0.7  # of a side, whatever the size of the room
SIFTING_SHARES = 0.85, 0.55  # of a side: bands that only the most stubborn lines defy
SWEEP_SHARE = 0.55  # of a side: a line that defies such a band is worth a sweep
LOPSIDED = 0.85  # a chance of shining the wrong way above which the other side is easy
HOPELESS = 0.9  # and above which even the last hope gets no more than WIDEST_BAND
SIDE_RISK = 0.015  # the accepted chance that a widened band fails some line of a side
CORE_RISK = 0.15  # and that it fails some line of the core
SIDE_ATTEMPTS, CORE_ATTEMPTS = 3, 4


class Opening(NamedTuple):
    masks: Masks
    riders: list[Riders]
    went_smoothly: bool  # no proof failed


def prove_masks(order: LineOrder, ask: Ask, most_riders: int, rng: Random) -> Opening | Failure:
    """Spend a few experiments on a core; return its masks, or the failure of the widest band."""
    if len(order[Side.ROWS]) < LEAST_SIZE_FOR_CORE:
        return Opening(Masks(), [], went_smoothly=False)
    return CoreSearch(order, ask, most_riders, rng).run()


def width_for(lines: int, wrong_way: float, risk: float) -> int:
    """The width at which a band fails one of so many lines with about this risk."""
    return int(log(risk / lines) / log(wrong_way))


class CoreSearch:
    def __init__(self, order: LineOrder, ask: Ask, most_riders: int, rng: Random) -> None:
        self.order = {side: list(lines) for side, lines in order.items()}
        self.size = len(order[Side.ROWS])
        self.ask, self.rng = ask, rng
        self.width = dict.fromkeys(Side, USUAL_WIDTH)
        self.wrong_way = 0.5
        self.failures: list[Failure] = []
        self.riding = {side: choose_riders(order, side, most_riders) for side in Side}
        self.counted: dict[Side, Riders] = {}  # by the latest proof of each side

    def run(self) -> Opening | Failure:
        if self.prove_side(Side.ROWS):
            if self.prove_side(Side.COLUMNS):
                return self.opening_with(Side.ROWS, Side.COLUMNS)
            if not self.stubborn and self.fit_core_to(Side.COLUMNS) and self.prove_core(Side.ROWS):
                return self.opening_with(Side.ROWS)
        elif not self.stubborn:
            if self.wrong_way > LOPSIDED:
                self.width[Side.ROWS] = NARROW_WIDTH
            if (
                self.fit_core_to(Side.ROWS)
                and self.prove_side(Side.COLUMNS, last_hope=True)
                and self.prove_core(Side.COLUMNS)
            ):
                return self.opening_with(Side.COLUMNS)
        return self.sift()

    def sift(self) -> Failure:
        """Widen the worst failure: the more lamps a line defies, the fewer are left to sweep."""
        worst = max(self.failures, key=lambda failure: (len(failure.band), failure.most_dark_lines))
        suspect = worst.lines[0].side
        for share, side in product(SIFTING_SHARES, [suspect, suspect.other]):
            if int(share * self.size) > len(worst.band) and self.defies(side, share):
                return self.failures[-1]
        return worst

    def defies(self, side: Side, share: float) -> bool:
        """Whether some line of a side defies a band of this share of the other."""
        self.width[side.other] = int(share * self.size)
        return self.count_failures(side) > 0

    @property
    def stubborn(self) -> bool:
        """Whether some line has defied a widened band."""
        return any(len(failure.band) > USUAL_WIDTH for failure in self.failures)

    def prove_side(self, side: Side, last_hope: bool = False) -> bool:
        """Try to prove that the other side's band masks this side, widening it as needed."""
        for attempt in range(SIDE_ATTEMPTS):
            failed = self.count_failures(side, with_riders=True)
            if not failed:
                return True
            width = self.width[side.other]
            self.wrong_way = min(MOST_WRONG_WAY, failed / self.size) ** (1 / width)
            needed = max(width + LEAST_WIDENING, width_for(self.size, self.wrong_way, SIDE_RISK))
            if attempt and not last_hope:  # bad luck twice, or a stubborn line? Make sure.
                needed = min(width + USUAL_WIDTH, WIDEST_LAST_HOPE)
            elif needed > (
                WIDEST_LAST_HOPE if last_hope and self.wrong_way < HOPELESS else WIDEST_BAND
            ):
                return False
            self.width[side.other] = min(needed, int(WIDEST_SHARE * self.size))
        return False

    def fit_core_to(self, failed: Side) -> bool:
        """Size the core to light its own lines of a failed side; false if that will not pay."""
        if self.defies(failed, SWEEP_SHARE):
            return False  # a sweep is cheaper than a race around a core that serves one side
        width = width_for(self.width[failed], self.wrong_way, CORE_RISK) + 1
        self.width[failed.other] = width
        return width <= WIDEST_SHARE * self.size

    def prove_core(self, proven: Side) -> bool:
        """Try to prove that the core lights its own lines, with only one side proven so far."""
        for attempt in range(CORE_ATTEMPTS):
            if attempt:
                # A line of the core may be hopeless, so draw others; that voids the side's proof.
                # The new one has no riders, for they were chosen by the old order.
                self.rng.shuffle(self.order[proven.other])
                self.width[proven] = min(
                    self.width[proven] + CORE_WIDENING, self.size - CORE_MARGIN
                )
                if self.count_failures(proven):
                    continue
            rows, columns = self.width[Side.ROWS], self.width[Side.COLUMNS]
            if self.ask_block(Side.ROWS, rows) == (self.size - rows) * (self.size - columns):
                return True
        return False

    def count_failures(self, side: Side, with_riders: bool = False) -> int:
        """How many lines the band fails to light, at most; 0 is a proof for all but the last.

        The last line is left off: with no dark cell, a reply would not say which side is lit.
        """
        lines, band = self.order[side][:-1], self.order[side.other][: self.width[side.other]]
        riders, beside_band = self.riding[side], self.size - len(band)
        self.counted.pop(side, None)
        # With less room, riders would reach into the band, and could mimic a failed line.
        if with_riders and 2 * len(riders) < beside_band:
            dark = self.ask([*block(lines, band), *riders])
            failed = most_failures(dark, self.size, len(band), len(riders))
            # If the core is proven in the end, then it has lit the whole band here.
            self.counted[side] = Riders(side, riders, across=beside_band - dark)
        else:
            failed = self.ask_block(side, len(lines)) // beside_band - 1
        if failed:
            self.failures.append(Failure(lines, band, failed))
        return failed

    def ask_block(self, side: Side, length: int) -> int:
        """The dark cells left by the first lines of a side crossed with the other side's band."""
        size, width = self.size, self.width[side.other]
        lines, band = self.order[side][:length], self.order[side.other][:width]
        dark = self.ask(block(lines, band))
        # A full block lights all its rows or all its columns.
        possible = {(size - length) * (size - lit) for lit in range(width + 1)}
        possible |= {(size - lit) * (size - width) for lit in range(length + 1)}
        if dark not in possible:
            raise ImpossibleRepliesError
        return dark

    def opening_with(self, *proven: Side) -> Opening:
        masks = Masks(line for side in Side for line in self.order[side][: self.width[side]])
        counted = [self.counted[side] for side in proven if side in self.counted]
        helpers = {lamp[riders.side]: lamp for riders in counted for lamp in riders.lamps}
        for side in proven:
            for line in self.order[side][:-1]:
                masks.add_by_core(line, helped_by=helpers.get(line))
        return Opening(masks, counted, went_smoothly=not self.failures)
