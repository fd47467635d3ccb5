"""The opening: proving that a core can mask nearly every line.

band       the first few lines of a side, in a shuffled order; the two bands cross in the core
width      the number of lines in a band
wrong way  the estimated chance that a lamp does not shine along the side being proven

Switch on the lamps where all rows but one cross the band of columns. If just one row stays dark,
the band masks every other row. A second experiment does the same for the columns. A proof that
fails is tried again with a wider band; after that, the side does without masks from the core.
"""

from __future__ import annotations

from math import log
from random import Random

from gridwright.bulbs.solver.grid import Ask, ImpossibleRepliesError, LineOrder, Side, crossing
from gridwright.bulbs.solver.masks import Masks

LEAST_SIZE_FOR_CORE = 60  # in a smaller room, the proofs cost more than they save
USUAL_WIDTH = 15  # in a random room, a band this wide fails one time in 300
NARROW_WIDTH = 7  # enough where nearly all lamps shine the right way
WIDEST_BAND = 40
WIDEST_LAST_HOPE = 55
LOPSIDED = 0.85  # a chance of shining the wrong way above which the other side is easy
HOPELESS = 0.9
SIDE_RISK = 0.015  # the accepted chance that a widened band fails some line of a side
CORE_RISK = 0.15  # and that it fails some line of the core
CORE_ATTEMPTS = 3


def prove_masks(order: LineOrder, ask: Ask, rng: Random) -> Masks:
    """Spend a few experiments on a core, and return the masks that they prove, if any."""
    if len(order[Side.ROWS]) < LEAST_SIZE_FOR_CORE:
        return Masks()
    return CoreSearch(order, ask, rng).run()


def width_for(lines: int, wrong_way: float, risk: float) -> int:
    """The width at which a band fails one of so many lines with about this risk."""
    return int(log(risk / lines) / log(wrong_way))


class CoreSearch:
    def __init__(self, order: LineOrder, ask: Ask, rng: Random) -> None:
        self.order = {side: list(lines) for side, lines in order.items()}
        self.size = len(order[Side.ROWS])
        self.ask, self.rng = ask, rng
        self.width = dict.fromkeys(Side, USUAL_WIDTH)
        self.wrong_way = 0.5

    def run(self) -> Masks:
        if self.prove_side(Side.ROWS):
            if self.prove_side(Side.COLUMNS):
                return self.masks_of(Side.ROWS, Side.COLUMNS)
            if self.fit_core_to(Side.COLUMNS) and self.prove_core(Side.ROWS):
                return self.masks_of(Side.ROWS)
            return Masks()
        if self.wrong_way > LOPSIDED:
            self.width[Side.ROWS] = NARROW_WIDTH
        if (
            self.fit_core_to(Side.ROWS)
            and self.prove_side(Side.COLUMNS, last_hope=True)
            and self.prove_core(Side.COLUMNS)
        ):
            return self.masks_of(Side.COLUMNS)
        return Masks()

    def prove_side(self, side: Side, last_hope: bool = False) -> bool:
        """Try to prove that the other side's band masks this side, widening it as needed."""
        for _ in range(3 if last_hope else 2):
            failures = self.count_failures(side)
            if not failures:
                return True
            width = self.width[side.other]
            self.wrong_way = min(0.99, failures / self.size) ** (1 / width)
            width = max(width + 3, width_for(self.size, self.wrong_way, SIDE_RISK))
            if width > (
                WIDEST_LAST_HOPE if last_hope and self.wrong_way < HOPELESS else WIDEST_BAND
            ):
                return False
            self.width[side.other] = width
        return False

    def fit_core_to(self, failed: Side) -> bool:
        """Size the core to light its own lines of a failed side; false if it would be too wide."""
        width = width_for(self.width[failed], self.wrong_way, CORE_RISK) + 1
        self.width[failed.other] = width
        return width <= 0.7 * self.size

    def prove_core(self, proven: Side) -> bool:
        """Try to prove that the core lights its own lines, with only one side proven so far."""
        for attempt in range(CORE_ATTEMPTS):
            if attempt:
                # A line of the core may be hopeless, so draw others; that voids the side's proof.
                self.rng.shuffle(self.order[proven.other])
                self.width[proven] = min(self.width[proven] + 10, self.size - 10)
                if self.count_failures(proven):
                    continue
            rows, columns = self.width[Side.ROWS], self.width[Side.COLUMNS]
            if self.ask_block(Side.ROWS, rows) == (self.size - rows) * (self.size - columns):
                return True
        return False

    def count_failures(self, side: Side) -> float:
        """At most how many lines the band fails to light; 0 is a proof for all but the last.

        The last line is left off: with no dark cell, a reply would not say which side is lit.
        """
        dark_lines = self.ask_block(side, self.size - 1) / (self.size - self.width[side.other])
        return 0 if dark_lines < 2 else dark_lines - 1

    def ask_block(self, side: Side, length: int) -> int:
        """The dark cells left by the first lines of a side crossed with the other side's band."""
        size, width = self.size, self.width[side.other]
        lines, band = self.order[side][:length], self.order[side.other][:width]
        dark = self.ask(crossing(line, across) for line in lines for across in band)
        # A full block lights all its rows or all its columns.
        possible = {(size - length) * (size - lit) for lit in range(width + 1)}
        possible |= {(size - lit) * (size - width) for lit in range(length + 1)}
        if dark not in possible:
            raise ImpossibleRepliesError
        return dark

    def masks_of(self, *proven: Side) -> Masks:
        masks = Masks(line for side in Side for line in self.order[side][: self.width[side]])
        for side in proven:
            for line in self.order[side][:-1]:
                masks.add_by_core(line)
        return masks
