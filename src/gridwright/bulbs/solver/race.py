"""The race of the rows against the columns.

solved  a line with a lamp that is proven to shine along it; a fully solved side is the answer
need    the chance that no lamp, proven or in flight, solves a line
odds    the estimated chance that a side finishes first
worth   a lamp's need on each side, weighted by the odds

A lamp in an unsolved row and an unsolved column solves a line whichever way it shines, so about 2N
lamps settle the race. Need and odds only steer the search; the answer rests on proven lamps alone.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from math import exp, inf, sqrt
from random import Random

from gridwright.bulbs.solver.bias import Bias
from gridwright.bulbs.solver.grid import Lamp, Line, LineOrder, Side, by_line, crossing
from gridwright.bulbs.solver.lean import Leans
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.table import Table

ODDS_STEEPNESS = 2.5  # how quickly a lead in need turns into odds
IDLE_ODDS = 0.1  # a lamp that can help only a side with such odds is given up

# With such odds and so few lines left, a line gets spare lamps for as long as they have this worth.
SPARE_ODDS, SPARE_LINES, SPARE_WORTH = 0.85, 50, 0.3

# What makes a line more or less appealing for a new lamp, on top of its worth.
LEAST_WEIGHT = 0.02  # the trailing side still breaks ties
CROWDING = -0.2  # two lamps in flight on one line blur each other
CORE_DELAY = -0.01  # a lamp on a core line has one mode only, so these are mixed in slowly
CORE_TURN = 0.001
CORE_HASTE = 2.5  # yet faster than their share, or the race would end on core lines alone
UNMASKED = 0.0005  # solving such a line also gives it a mask
BORROWED_MASK = 0.6  # with no core, every other lamp goes on a solved line, which can be hidden
BORROW_UNTIL = 10  # lines left
OWN_MASK = 0.05  # a solved line can still be hidden if the core is given up for the last lines
LUCKY_LINES = 6  # the most appealing lines, along which every lamp's lean is weighed
BEATEN_ODDS, LAST_LINES = 0.05, 6


def least_worth(lines_left: int) -> float:
    return max(0.15, 0.85 - 2 / lines_left)


class Race:
    def __init__(self, order: LineOrder, bias: Bias) -> None:
        self.order, self.bias = order, bias
        self.size = len(order[Side.ROWS])
        self.solved: dict[Side, dict[Line, Lamp]] = {side: {} for side in Side}
        self.odds = dict.fromkeys(Side, 0.5)
        self.leans = Leans(self.size)
        self._need = {line: 1.0 for side in Side for line in order[side]}
        self._tried: set[Lamp] = set()
        self._withdrawn: set[Lamp] = set()

    @property
    def lines_left(self) -> int:
        """The unsolved lines of the side that has fewer."""
        return self.size - max(map(len, self.solved.values()))

    @property
    def favourite(self) -> Side:
        return max(Side, key=self.odds.__getitem__)

    def answer(self) -> list[Lamp]:
        """A proven lamp for each line of a side, once no lines are left."""
        return sorted(max(self.solved.values(), key=len).values())

    def is_solved(self, line: Line) -> bool:
        return line in self.solved[line.side]

    def unsolved(self) -> list[Line]:
        """The lines that the favourite still needs."""
        return [line for line in self.order[self.favourite] if not self.is_solved(line)]

    def record(self, lamp: Lamp, side: Side) -> None:
        """Note the proof that a lamp shines along this side."""
        self._tried.add(lamp)
        self.leans.record(lamp, side)
        for line in lamp:
            if not self.is_solved(line):
                self.bias.record(line, solves=line.side is side)
        self.solved[side].setdefault(lamp[side], lamp)

    def assess(self, in_flight: Iterable[Lamp], sample: Table) -> None:
        """Estimate need and odds afresh."""
        self._need = {line: float(not self.is_solved(line)) for s in Side for line in self.order[s]}
        for line, lamps in by_line(in_flight).items():
            if self._need[line]:
                self._need[line] -= sample.share_lit(line, lamps)
        rows, columns = (sum(self._need[line] for line in self.order[side]) for side in Side)
        odds = 1 / (1 + exp(ODDS_STEEPNESS * (rows - columns) / sqrt(rows + columns + 1)))
        self.odds = {Side.ROWS: odds, Side.COLUMNS: 1 - odds}

    def is_idle(self, lamp: Lamp) -> bool:
        """Whether a lamp in flight is no longer likely to matter."""
        if lamp in self._withdrawn:  # giving up each lamp at most once makes sure of an end
            return False
        return sum(self.odds[line.side] for line in lamp if not self.is_solved(line)) <= IDLE_ODDS

    def is_worthwhile(self, lamp: Lamp, masks: Masks) -> bool:
        """Whether to test a lamp now. Near the finish, more doubtful lamps are worth a try."""
        if not masks.core and any(self._need[line] == 1 for line in lamp):
            return True
        worth = sum(self.odds[line.side] * self._need[line] for line in lamp)
        decided = self.odds[self.favourite] > SPARE_ODDS and self.lines_left < SPARE_LINES
        if decided and masks.core:
            return worth >= min(SPARE_WORTH, least_worth(self.lines_left))
        return worth >= least_worth(self.lines_left)

    def enter(self, lamp: Lamp) -> None:
        """Note that a lamp has gone into flight."""
        self._tried.add(lamp)
        for line in lamp:
            self._need[line] *= 1 - self.bias.chance(line)

    def withdraw(self, lamps: Collection[Lamp]) -> None:
        """Note that lamps were given up unproven, so that they may be tried again."""
        self._withdrawn.update(lamps)
        self._tried.difference_update(lamps)

    def best_lamp(
        self, crowded: set[Line], closed: set[Line], masks: Masks, rng: Random
    ) -> Lamp | None:
        """The untried lamp, outside the core and the closed lines, whose two lines appeal most."""
        rows, columns = (self._ranked(side, crowded, closed, masks, rng) for side in Side)
        lines, others = (rows, columns) if self.favourite is Side.ROWS else (columns, rows)
        best, record = None, -inf
        for place, (line, line_appeal) in enumerate(lines):
            most_luck = self.leans.trust if place < LUCKY_LINES else 0
            for other, other_appeal in others:
                if line_appeal + other_appeal + most_luck <= record:
                    break
                lamp = crossing(line, other)
                appeal = line_appeal + other_appeal + self._luck(lamp)
                if appeal > record and lamp not in self._tried and not masks.core.issuperset(lamp):
                    best, record = lamp, appeal
        return best

    def _luck(self, lamp: Lamp) -> float:
        """What a lamp's lean adds to its worth."""
        row, column = lamp
        stake = self.odds[row.side] * self._need[row] - self.odds[column.side] * self._need[column]
        return stake * self.leans.of(lamp)

    def _ranked(
        self, side: Side, crowded: set[Line], closed: set[Line], masks: Masks, rng: Random
    ) -> list[tuple[Line, float]]:
        """The lines of a side that may take a new lamp, with their appeal, best first."""
        leading = self.odds[side] > 0.5
        core_turn = rng.random() < CORE_HASTE * self._core_share(side, masks)
        borrowing = not masks.core and len(self._tried) % 2 and self.lines_left > BORROW_UNTIL
        beaten = self.odds[side] < BEATEN_ODDS and self.lines_left <= LAST_LINES
        appeals = {}
        for line in self.order[side]:
            if line in closed or (leading and self.is_solved(line)):
                continue
            need = self._need[line]
            appeal = (self.odds[side] + LEAST_WEIGHT) * need + CROWDING * (line in crowded)
            if beaten and self.is_solved(line):
                appeal += OWN_MASK
            if line in masks.core:
                appeal += CORE_TURN if need and core_turn else CORE_DELAY
            elif not masks.can_hide(line):
                appeal += UNMASKED
            elif borrowing:
                appeal += BORROWED_MASK
            appeals[line] = appeal
        return sorted(appeals.items(), key=lambda entry: -entry[1])

    def _core_share(self, side: Side, masks: Masks) -> float:
        """The share of a side's need that lies on lines of the core."""
        in_core = sum([self._need[line] for line in self.order[side] if line in masks.core])
        return in_core and in_core / sum([self._need[line] for line in self.order[side]])
