"""The solver's main loop.

After an opening that proves masks, each round puts promising lamps under test, makes one experiment
on them, and keeps the hypotheses that fit its reply. A lamp on which all of those agree is proven,
and solves a line. When a whole side is solved, its lamps are the answer: it is never a guess.
"""

from __future__ import annotations

from random import Random

from gridwright.bulbs.solver.effort import Clock, Effort
from gridwright.bulbs.solver.experiments.design import design_experiment, likely_sample
from gridwright.bulbs.solver.grid import Ask, Lamp, Side, lines_of
from gridwright.bulbs.solver.hypotheses.bits import WORD_BITS
from gridwright.bulbs.solver.hypotheses.exact import Half, Hypotheses
from gridwright.bulbs.solver.lamps.choice import best_lamp, is_worthwhile
from gridwright.bulbs.solver.lamps.hard_lines import HardLines
from gridwright.bulbs.solver.lamps.race import Race
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.opening.core import Opening, prove_masks
from gridwright.bulbs.solver.opening.stubborn import find_stubborn_line, sweep

# Tuned on generated rooms.
RACE_SAMPLE = 300  # hypotheses from which need and prospect are estimated
FIRST_LAMPS = 3  # tested in one row, when nothing can be hidden yet
PATCHY_IF_SMOOTH, PATCHY_OTHERWISE = 0.02, 20.0  # odds, by how the opening went
FLAT_LINES = 7  # with more lines left, lamps fill both halves, to leave room for their spares
CORELESS_LINES = 2  # with so few left, showing a line of the core is worth more than its masks


def find_lamps(size: int, ask: Ask, seed: int, time_limit: float) -> list[Lamp]:
    """`size` lamps that are proven to light the room. Raises ImpossibleRepliesError.

    A seed repeats its exchange for as long as the clock leaves the effort the same.
    """
    clock = Clock(time_limit)
    solver = Solver(size, ask, clock.effort(), Random(seed))
    while solver.race.lines_left:
        effort = clock.effort()
        solver.refill(effort)
        solver.experiment(effort)
    return solver.race.answer()


class Solver:
    def __init__(self, size: int, ask: Ask, effort: Effort, rng: Random) -> None:
        """Play the opening: prove masks, or else make the most of a line that defied them."""
        self.size, self.ask, self.rng = size, ask, rng
        order = {side: rng.sample(lines_of(side, size), size) for side in Side}
        opening = prove_masks(order, ask, effort.riders, rng)
        self.masks = opening.masks if isinstance(opening, Opening) else Masks()
        went_smoothly = isinstance(opening, Opening) and opening.went_smoothly
        self.race = Race(order, HardLines(PATCHY_IF_SMOOTH if went_smoothly else PATCHY_OTHERWISE))
        self.hypotheses = Hypotheses()
        if isinstance(opening, Opening):
            for riders, half in zip(opening.riders, Half):
                for lamp in riders.lamps:
                    self._start_testing(lamp, half)
                self.hypotheses.keep(riders.experiment, [riders.tally])
            self._learn(self.hypotheses.take_proven())
        else:
            line = find_stubborn_line(opening, size, ask)
            self._learn(sweep(line, opening.band, size, ask))

    def refill(self, effort: Effort) -> None:
        """Give up idle lamps, and put new ones under test while they fit and are worthwhile."""
        race, hypotheses = self.race, self.hypotheses
        sample = likely_sample(hypotheses, race, effort, RACE_SAMPLE, self.rng)
        race.assess(hypotheses.under_test, sample)
        if not self.masks.core and race.lines_left == self.size:
            self._break_symmetry()
            return
        if race.lines_left <= CORELESS_LINES and not self.masks.core.isdisjoint(race.unsolved()):
            self._give_up_core()
        idle = list(filter(race.is_idle, hypotheses.under_test))
        race.withdraw(idle)
        hypotheses.forget(idle)
        goal = effort.top_up_to
        if hypotheses.count <= effort.flatten_at or not hypotheses.under_test:
            hypotheses.flatten()
            goal = effort.fill_to
        while 2 * hypotheses.count <= goal and self._add_lamp(effort):
            pass
        if not hypotheses.under_test:  # the only useful lamps are inside the core
            self._give_up_core()
            self.refill(effort)

    def experiment(self, effort: Effort) -> None:
        """Make one experiment and learn all that its reply proves."""
        experiment = design_experiment(self.hypotheses, self.race, self.masks, effort, self.rng)
        dark = self.ask(experiment.on | self.masks.lamps_to_hide(experiment.hidden))
        self.hypotheses.keep(experiment, experiment.tallies_leaving(dark, self.size))
        self._learn(self.hypotheses.take_proven())

    def _learn(self, proven: dict[Lamp, Side]) -> None:
        for lamp, side in proven.items():
            self.race.record(lamp, side)
            self.masks.add_by_lamp(lamp[side], lamp)

    def _add_lamp(self, effort: Effort) -> bool:
        race, hypotheses = self.race, self.hypotheses
        roomy = [half for half in Half if 2 * hypotheses.length(half) <= effort.longest_list]
        half_of = {line: half for lamp, half in hypotheses.under_test.items() for line in lamp}
        closed = {line for line, half in half_of.items() if half not in roomy}
        lamp = best_lamp(race, set(half_of), closed, self.masks, self.rng)
        if lamp is None or (hypotheses.under_test and not is_worthwhile(race, lamp, self.masks)):
            return False
        halves = [half for half in hypotheses.halves_open_to(lamp) if half in roomy]
        halves = [half for half in halves if hypotheses.width(half) < WORD_BITS] or halves
        if not halves:
            return False
        # A set that is still small stays flat, which leaves every line open to later lamps.
        small = hypotheses.count <= effort.stay_flat_to and (
            race.lines_left <= FLAT_LINES or not self.masks.core
        )
        self._start_testing(lamp, halves[0] if small else min(halves, key=hypotheses.length))
        return True

    def _start_testing(self, lamp: Lamp, half: Half) -> None:
        self.hypotheses.add(lamp, half)
        self.race.enter(lamp)

    def _break_symmetry(self) -> None:
        """With nothing to hide, start in one row; scattered lamps reply just as their opposites."""
        if not self.hypotheses.under_test:
            row = self.race.order[Side.ROWS][0]
            for column in self.race.order[Side.COLUMNS][:FIRST_LAMPS]:
                self._start_testing(Lamp(row, column), Half.LEFT)

    def _give_up_core(self) -> None:
        self.masks = Masks()
        for solved in self.race.solved.values():
            for line, lamp in solved.items():
                self.masks.add_by_lamp(line, lamp)
