"""The first experiments, which prove that a core can mask most lines.

Switch on the lamps where all rows but one cross a band of columns. If just one row stays dark, the
band masks every other row. A second experiment does the same for the columns, and the core is where
the two bands cross. Such a reply is simply the number of dark lines on the other side, so it can
count some more lamps too.

band      a few lines of one side, often 15
failed    said of a line whose lamps in the band all shine across it, so that it stays dark
cleared   said of a line that is proven not to have failed
group     lamps of which a known number shine across the lines of one side
rider     a lamp that is counted along with a test of a band. In a proof, its line is *helped*: it
          is proven to be lit only with the rider on, until the rider is known

A failed line is a gift, for its lamps in the band solve the whole band, and most of its others will
shine the same way. Bisection finds it. That learns a bit a reply, so it too carries riders.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from math import comb
from typing import NamedTuple

from gridwright.bulbs.solver.effort import Effort
from gridwright.bulbs.solver.grid import (
    Ask,
    ImpossibleRepliesError,
    Lamp,
    Line,
    LineOrder,
    Side,
    block,
    crossing,
    lines_of,
)
from gridwright.bulbs.solver.masks import Masks

WIDTH = 15  # fails in one random room of 160, and each further line slows every experiment
SECOND_WIDTH = 18  # mostly mends one line's bad luck; wider bands cost more than a search
LEAST_SIZE_FOR_CORE = 2 * WIDTH + 1  # so that two dark lines hold more cells than one can

# Tuned on generated rooms. Each is a share of a side.
RIDERS_SHARE = 0.2  # at most; they lie at its end, and the core grows from its start
WIDE_BAND = 0.85  # only a line that is worth a search fails it
LEAST_CLEARED = 0.15  # fewer masks are not worth a core
LEAST_LEAN = 0.91  # the lamps of a line that shine across, for it to beat the race

SEARCH_RIDERS = 10  # so that two such groups fit one of the longest lists


class Purpose(Enum):
    PROOF = auto()  # of masks
    SIFT = auto()  # for a line that even a wide band fails
    SEARCH = auto()  # among lines of which some have failed


class Group(NamedTuple):
    side: Side
    lamps: list[Lamp]
    across: int

    @property
    def is_proven(self) -> bool:
        return self.across in (0, len(self.lamps))

    @property
    def ways(self) -> int:
        """In which its lamps could give that count."""
        return comb(len(self.lamps), self.across)


class BandTest(NamedTuple):
    """An experiment with the lamps on where some lines cross a band, and what its reply showed."""

    purpose: Purpose
    lines: list[Line]
    band: list[Line]
    failures: int  # at most, and 0 only if there is none
    riders: Sequence[Lamp] = ()
    counted: Group | None = None  # the riders, if the reply tells their count
    masked: Sequence[Line] = ()  # cleared lines that were on too, for the riders

    @property
    def helped(self) -> dict[Line, Lamp]:
        return {lamp[self.band[0].side.other]: lamp for lamp in self.riders}


class Opened(NamedTuple):
    masks: Masks
    riders: Sequence[Group] = ()
    swept: Sequence[Group] = ()  # the lamps of a failed line, if one was found


class Opening:
    def __init__(
        self,
        order: LineOrder,
        ask: Ask,
        report: Callable[[BandTest | Group], None],
        effort: Effort,
    ) -> None:
        self.order, self.ask, self.report, self.effort = order, ask, report, effort
        self.size = len(order[Side.ROWS])
        self.proofs: list[BandTest] = []  # that have succeeded
        self.tests: list[BandTest] = []

    def play(self) -> Opened:
        if self.size < LEAST_SIZE_FOR_CORE:
            return Opened(Masks())
        for side in Side:
            proof = self.try_proof(side, WIDTH)
            if proof.failures == 1 and self.size > 2 * SECOND_WIDTH:
                proof = self.try_proof(side, SECOND_WIDTH)
            if proof.failures > 1 and (swept := self.sift(proof.lines)):
                return Opened(Masks(), swept=swept)
            if proof.failures:
                return self.salvage(proof)
            self.proofs.append(proof)
        return Opened(masks_from(self.proofs), counted(self.proofs))

    def try_proof(self, side: Side, width: int) -> BandTest:
        """The last line is left off: with no dark cell, a reply would not say which side is lit."""
        size, lines, band = self.size, self.order[side][:-1], self.order[side.other][:width]
        most = min(self.effort.riders, (size - 2 * width - 1) // 2, int(RIDERS_SHARE * size))
        riders = list(map(crossing, lines[::-1][:most], self.order[side.other][-2::-1][most:]))
        dark, beside = self.ask([*block(lines, band), *riders]), size - width
        # A failed line lights the whole band. Of the lines beside the band, the riders light some.
        readings = [
            (dark // (beside - across) - 1, across)
            for across in range(len(riders) + 1)
            if dark % (beside - across) == 0 and 1 < dark // (beside - across) <= size
        ]
        if beside - len(riders) <= dark <= size:
            readings = [(0, beside - dark)]  # the count holds once the band is proven to be lit
        if not readings:
            raise ImpossibleRepliesError
        failures, across = max(readings)
        group = Group(side, riders, across) if riders and len(readings) == 1 else None
        return self._note(BandTest(Purpose.PROOF, lines, band, failures, riders, group))

    def sift(self, lines: list[Line]) -> list[Group]:
        """The lamps of a line that even a wide band fails. Where many fail, one often does."""
        band = self.order[lines[0].side.other][: int(WIDE_BAND * self.size)]
        dark_lines, remainder = divmod(self.ask(block(lines, band)), self.size - len(band))
        self._note(BandTest(Purpose.SIFT, lines, band, 0 if remainder else dark_lines - 1))
        if remainder or dark_lines == 1:
            return []
        while lines:  # that reply may be a coincidence, so the search must see a failure for itself
            test, _ = self.count_failures(lines, band, len(lines), [], [])
            if test.failures:
                return self.sweep(self.search(test)[0], band)
            lines = lines[len(test.lines) :]
        return []

    def salvage(self, failed: BandTest) -> Opened:
        """Keep the good part of a failed proof. Its band is hidden by a failed line's own lamps."""
        line, cleared = self.search(failed)
        proofs = [proof for proof in self.proofs if set(proof.band) <= set(cleared)]
        searches = [test for test in self.tests if test.purpose is Purpose.SEARCH]
        riders = counted([*proofs, failed, *searches])
        if proofs or len(cleared) >= LEAST_CLEARED * self.size:
            proofs.append(failed._replace(lines=cleared))
        return Opened(masks_from(proofs), riders, self.sweep(line, failed.band))

    def search(self, failed: BandTest) -> tuple[Line, list[Line]]:
        """A line that the band fails, and the lines that are cleared on the way to it."""
        suspects, most, helped = failed.lines, failed.failures, set(failed.helped)
        cleared: list[Line] = []
        lighting: list[Line] = []  # cleared lines that light the whole band, as riders need
        while len(suspects) > 1:
            some = suspects[: max(1, len(suspects) // (most + 1))]
            riders = self._search_riders(failed, cleared) if lighting else []
            most_here = most + len(helped.intersection(some))
            test, is_band_lit = self.count_failures(some, failed.band, most_here, lighting, riders)
            part, rest = test.lines, suspects[len(test.lines) :]
            if not test.failures:
                cleared, suspects = cleared + part, rest
                lighting = lighting or (part if is_band_lit else [])
                continue
            if test.failures == most and helped.isdisjoint(part):
                cleared += rest
            suspects = part[:1] if test.failures == len(part) else part
            most, helped = test.failures, set()
        return suspects[0], cleared

    def count_failures(
        self,
        lines: list[Line],
        band: list[Line],
        most: int,
        lighting: list[Line],
        riders: list[Lamp],
    ) -> tuple[BandTest, bool]:
        """Test some of the first lines, and count exactly how many the band fails, up to `most`.

        Riders and then lines are left out until each reply has one meaning, as it has for one line.
        Also returns whether the whole band was lit.
        """
        side, size, width = lines[0].side, self.size, len(band)
        while True:
            masked = list(dict.fromkeys([*lighting, *(lamp[side] for lamp in riders)]))
            outcomes = [
                (failures, lit)
                for failures in range(min(most, len(lines)) + 1)
                for lit in range(width if failures or masked else 0, width + len(riders) + 1)
            ]
            off = size - len(lines) - len(masked)
            outcome_of = {(off + fails) * (size - lit): (fails, lit) for fails, lit in outcomes}
            if len(outcome_of) == len(outcomes):
                break
            lines, riders = (lines, riders[:-1]) if riders else (lines[:-1], riders)
        if (dark := self.ask([*block([*lines, *masked], band), *riders])) not in outcome_of:
            raise ImpossibleRepliesError
        failures, lit = outcome_of[dark]
        group = Group(side, riders, lit - width) if riders else None
        test = BandTest(Purpose.SEARCH, lines, band, failures, riders, group, masked)
        return self._note(test), lit >= width

    def sweep(self, line: Line, band: list[Line]) -> list[Group]:
        """Count a failed line's lamps that shine across, and halve until each part fits a list.

        If the line turns out to lean too little, it is left whole.
        """
        beside = [other for other in lines_of(line.side.other, self.size) if other not in band]
        rest = self._count_across(line.side, block([line], beside))
        groups = [Group(line.side, block([line], band), len(band)), rest]
        if len(band) + rest.across < LEAST_LEAN * self.size:
            return groups
        while (whole := max(groups, key=lambda each: each.ways)).ways > self.effort.longest_list:
            first = self._count_across(line.side, whole.lamps[: len(whole.lamps) // 2])
            second = Group(line.side, whole.lamps[len(first.lamps) :], whole.across - first.across)
            if not 0 <= second.across <= len(second.lamps):
                raise ImpossibleRepliesError
            groups.remove(whole)
            groups += [first, second]
        return groups

    def _count_across(self, side: Side, lamps: list[Lamp]) -> Group:
        """For lamps of one line."""
        size = self.size
        across_if = {(size - 1) * (size - across): across for across in range(len(lamps))}
        across_if[size * (size - len(lamps))] = len(lamps)  # distinct, given two lamps or more
        if (dark := self.ask(lamps)) not in across_if:
            raise ImpossibleRepliesError
        group = Group(side, lamps, across_if[dark])
        self.report(group)
        return group

    def _search_riders(self, failed: BandTest, cleared: list[Line]) -> list[Lamp]:
        """Lamps on cleared lines. They share no line with a band or with any other rider."""
        if failed.purpose is not Purpose.PROOF:
            return []
        taken = {line for test in self.tests for lamp in test.riders for line in lamp}
        taken.update(*(proof.band for proof in [*self.proofs, failed]))
        lines, others = (
            [line for line in each if line not in taken]
            for each in (cleared, self.order[failed.band[0].side])
        )
        return list(map(crossing, lines[:SEARCH_RIDERS], others))

    def _note(self, test: BandTest) -> BandTest:
        self.tests.append(test)
        self.report(test)
        return test


def counted(tests: Iterable[BandTest]) -> list[Group]:
    return [test.counted for test in tests if test.counted]


def masks_from(proofs: Sequence[BandTest]) -> Masks:
    masks = Masks(line for proof in proofs for line in proof.band)
    for proof in proofs:
        helped = proof.helped
        for line in proof.lines:
            masks.add_by_core(line, helped_by=helped.get(line))
    return masks
