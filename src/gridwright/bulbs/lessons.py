"""What our solver knew after each reply, found by playing its exchange again.

lesson  one experiment from the inside: what it was for, and what was known once it was answered

The solver itself records nothing. Its play is fixed by its seed and by the moments at which the
clock lowered its effort, and those are found as the moments at which a second play strays.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import log2
from random import Random
from typing import NamedTuple

from gridwright.bulbs.rules import Cell, Pattern, Room
from gridwright.bulbs.solver import effort as efforts
from gridwright.bulbs.solver.effort import Effort
from gridwright.bulbs.solver.grid import Lamp, Purpose, Side, lines_of
from gridwright.bulbs.solver.play import Solver

SEEDS = range(10)  # of the solver, whose exchanges are recognised

_OPENING_AIMS = {
    Purpose.PROOF: "Prove that a band of lamps lights nearly every line of a side,"
    " so that later experiments can hide any of them.",
    Purpose.SEARCH: "The band left a line dark: narrow down which, for its lamps are a gift.",
    Purpose.SWEEP: "Count the lamps of that stubborn line which shine across it.",
}


class Lesson(NamedTuple):
    aim: str
    lines: tuple[str, str]  # a letter for each row, and each column: Solved, Masked or "."
    proven: list[Cell]
    under_test: list[Cell]
    hypotheses: int
    bits: float | None  # None in the opening, which keeps no hypotheses


class _StrayedError(Exception):
    """The second play has asked something that the first did not."""


def lessons_of(room: Room, experiments: Sequence[Pattern]) -> list[Lesson]:
    """One for each experiment, or none if these are not all of our solver's."""
    for seed, highest in product(SEEDS, [efforts.CPYTHON_EFFORT, efforts.PYPY_EFFORT]):
        ladder = [highest, efforts.REDUCED_EFFORT, efforts.LEAST_EFFORT]
        guesses: list[list[int]] = [[]]  # of the rounds in which the effort was lowered
        while guesses:
            pupil, lowered_at = _Pupil(room, experiments, seed), guesses.pop()
            try:
                return pupil.repeat(ladder, lowered_at)
            except _StrayedError:
                # Two efforts may choose one experiment alike, and so stray a round late.
                rounds = [each for each in (pupil.rounds - 1, pupil.rounds) if each >= 0]
                has_come_on = pupil.rounds > max(lowered_at, default=-1)
                if len(lowered_at) + 1 < len(ladder) and (has_come_on or not pupil.rounds):
                    guesses += [[*lowered_at, each] for each in rounds]
    return []


class _Pupil(Solver):
    def __init__(self, room: Room, experiments: Sequence[Pattern], seed: int) -> None:
        super().__init__(room.size, self._ask_again, Random(seed))
        self.room, self.experiments, self.rounds = room, experiments, 0
        self.lessons: list[Lesson] = []
        self.proven: list[Lamp] = []

    def repeat(self, ladder: list[Effort], lowered_at: list[int]) -> list[Lesson]:
        self.play(lambda: ladder[sum(self.rounds >= each for each in lowered_at)])
        if len(self.lessons) < len(self.experiments):
            raise _StrayedError
        return self.lessons

    def open(self, effort: Effort) -> None:
        super().open(effort)
        if self.lessons:
            self.lessons[-1] = self._lesson(self.lessons[-1].aim, None)
        self.rounds += 1

    def experiment(self, effort: Effort) -> None:
        before, lamps = self.hypotheses.count, self.hypotheses.under_test
        side = self.race.favourite.name.lower()
        aim = (
            f"Split the {before:,} hypotheses about {len(lamps)} lamps as evenly as a reply can,"
            f" with {len(self.race.unsolved())} of the {side} still to solve."
        )
        super().experiment(effort)
        self.lessons.append(self._lesson(aim, log2(before / self.hypotheses.count)))
        self.rounds += 1

    def learn(self, proven: dict[Lamp, Side]) -> None:
        super().learn(proven)
        self.proven += proven

    def _ask_again(self, lamps: Iterable[Lamp], purpose: Purpose) -> int:
        pattern = self.room.pattern(_cells(lamps))
        if [pattern] != [list(each) for each in self.experiments[len(self.lessons) :][:1]]:
            raise _StrayedError
        if purpose in _OPENING_AIMS:
            self.lessons.append(self._lesson(_OPENING_AIMS[purpose], None))
        return self.size**2 - self.room.count_lit(pattern)

    def _lesson(self, aim: str, bits: float | None) -> Lesson:
        rows, columns = (
            "".join(
                "S" if self.race.is_solved(line) else "M" if self.masks.can_hide(line) else "."
                for line in lines_of(side, self.size)
            )
            for side in Side
        )
        under_test, count = _cells(self.hypotheses.under_test), self.hypotheses.count
        return Lesson(aim, (rows, columns), _cells(self.proven), under_test, count, bits)


def _cells(lamps: Iterable[Lamp]) -> list[Cell]:
    return [(row.number, column.number) for row, column in lamps]
