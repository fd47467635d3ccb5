"""The race of the rows against the columns: the first side to be fully solved is the answer.

A lamp in an unsolved row and an unsolved column solves a line whichever way it shines, so about 2N
lamps settle the race.

need       the chance that no lamp, proven or under test, solves a line: 0.5 with one new lamp on it
prospect   the estimated chance that a side is fully solved first; the likelier is the favourite
hard       said of a line whose next lamp will probably miss, by shining across it
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from math import exp, sqrt

from gridwright.bulbs.solver.grid import Lamp, Line, LineOrder, Side, by_line
from gridwright.bulbs.solver.learning import Leans, Votes
from gridwright.bulbs.solver.sample import Sample

# Tuned on generated rooms.
PROSPECT_STEEPNESS = 2.5  # how quickly a lead in need turns into prospect
IDLE_PROSPECT = 0.1  # a lamp that can help only a side with so poor a prospect is given up

# Untuned.
HARD_BELOW = 0.38  # the chance that the next lamp solves a line
HARDSHIP = 0.6  # a line that takes x times the usual lamps weighs x to this power in the race
SUREST = 0.97  # of any lamp


class Race:
    def __init__(self, order: LineOrder) -> None:
        self.order, self.leans = order, Leans()
        self.size = len(order[Side.ROWS])
        self.solved: dict[Side, dict[Line, Lamp]] = {side: {} for side in Side}
        self.prospect = dict.fromkeys(Side, 0.5)
        self.votes = Votes(self.size)
        self.need = {line: 1.0 for side in Side for line in order[side]}
        self.tried: set[Lamp] = set()
        self._withdrawn: set[Lamp] = set()

    @property
    def lines_left(self) -> int:
        """The unsolved lines of the side that has fewer."""
        return self.size - max(map(len, self.solved.values()))

    @property
    def favourite(self) -> Side:
        return max(Side, key=self.prospect.__getitem__)

    def answer(self) -> list[Lamp]:
        """A proven lamp for each line of a side, once no lines are left."""
        return sorted(max(self.solved.values(), key=len).values())

    def is_solved(self, line: Line) -> bool:
        return line in self.solved[line.side]

    def is_hard(self, line: Line) -> bool:
        return self.leans.chance(line) < HARD_BELOW

    def chance_of_h(self, lamp: Lamp) -> float:
        return min(SUREST, max(1 - SUREST, self.leans.chance_of_h(lamp) + self.votes.predict(lamp)))

    def unsolved(self) -> list[Line]:
        """The lines that the favourite still needs."""
        return [line for line in self.order[self.favourite] if not self.is_solved(line)]

    def record(self, lamp: Lamp, side: Side, *, may_vote: bool) -> None:
        """Note the proof that a lamp shines along this side."""
        self.tried.add(lamp)
        if may_vote:
            self.votes.record(lamp, (side is Side.ROWS) - self.leans.chance_of_h(lamp))
        self.leans.record(lamp, side)
        self.solved[side].setdefault(lamp[side], lamp)

    def assess(self, under_test: Iterable[Lamp], sample: Sample) -> None:
        """Estimate need and prospect afresh."""
        self.need = {line: float(not self.is_solved(line)) for s in Side for line in self.order[s]}
        for line, lamps in by_line(under_test).items():
            if self.need[line]:
                self.need[line] -= sample.share_lit(line, lamps)
        self.leans.refresh()
        rows, columns = (sum(map(self._burden, self.order[side])) for side in Side)
        prospect = 1 / (1 + exp(PROSPECT_STEEPNESS * (rows - columns) / sqrt(rows + columns + 1)))
        self.prospect = {Side.ROWS: prospect, Side.COLUMNS: 1 - prospect}

    def is_idle(self, lamp: Lamp) -> bool:
        """Whether a lamp under test is no longer likely to matter."""
        if lamp in self._withdrawn:  # giving up each lamp at most once makes sure of an end
            return False
        return (
            sum(self.prospect[line.side] for line in lamp if not self.is_solved(line))
            <= IDLE_PROSPECT
        )

    def enter(self, lamp: Lamp) -> None:
        """Note that a lamp is now under test."""
        self.tried.add(lamp)
        chance_of_h = self.chance_of_h(lamp)
        self.need[lamp.row] *= 1 - chance_of_h
        self.need[lamp.column] *= chance_of_h

    def withdraw(self, lamps: Collection[Lamp]) -> None:
        """Note that lamps were given up unproven, so that they may be tried again."""
        self._withdrawn.update(lamps)
        self.tried.difference_update(lamps)

    def _burden(self, line: Line) -> float:
        return self.need[line] * float((0.5 / self.leans.chance(line)) ** HARDSHIP)
