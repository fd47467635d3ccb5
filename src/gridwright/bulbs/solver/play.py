"""The solver's main loop.

After an opening that proves masks, each round puts promising lamps in flight, makes one experiment
on them, and keeps the hypotheses that fit its reply. A lamp on which all of those agree is proven,
and solves a line. When a whole side is solved, its lamps are the answer: it is never a guess.
"""

from __future__ import annotations

from random import Random

from gridwright.bulbs.solver.bits import WORD_BITS
from gridwright.bulbs.solver.choice import choose_experiment
from gridwright.bulbs.solver.core import prove_masks
from gridwright.bulbs.solver.effort import Effort, Pace
from gridwright.bulbs.solver.grid import Ask, Lamp, Side, lines_of
from gridwright.bulbs.solver.hypotheses import Half, Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.race import Race
from gridwright.bulbs.solver.stubborn import find_stubborn_line, sweep

RACE_SAMPLE = 300
OPENING_LAMPS = 3


def find_lamps(size: int, ask: Ask, seed: int, time_limit: float) -> list[Lamp]:
    """`size` lamps that are proven to light the room. Raises ImpossibleRepliesError."""
    pace = Pace(time_limit)
    solver = Solver(size, ask, Random(seed))
    solver.open()
    while solver.race.lines_left:
        effort = pace.effort()
        solver.refill(effort)
        solver.experiment(effort)
    return solver.race.answer()


class Solver:
    def __init__(self, size: int, ask: Ask, rng: Random) -> None:
        self.size, self.ask, self.rng = size, ask, rng
        order = {side: rng.sample(lines_of(side, size), size) for side in Side}
        self.race, self.masks, self.hypotheses = Race(order), Masks(), Hypotheses()

    def open(self) -> None:
        """Prove masks, or else make the most of a line that defied them."""
        outcome = prove_masks(self.race.order, self.ask, self.rng)
        if isinstance(outcome, Masks):
            self.masks = outcome
        else:
            line = find_stubborn_line(outcome, self.size, self.ask)
            self._learn(sweep(line, outcome.band, self.size, self.ask))

    def refill(self, effort: Effort) -> None:
        """Put new lamps in flight, as long as they fit and are worthwhile."""
        race, hypotheses = self.race, self.hypotheses
        race.assess(hypotheses.in_flight, hypotheses.sample(RACE_SAMPLE, self.rng))
        if not self.masks.core and race.lines_left == self.size:
            self._break_symmetry()
            return
        goal = effort.top_up_to
        if hypotheses.count <= effort.flatten_at:
            idle = set(filter(race.is_idle, hypotheses.in_flight))
            race.withdraw(idle)
            hypotheses.flatten(forget=idle)
            goal = effort.fill_to
        while 2 * hypotheses.count <= goal and self._add_lamp(effort):
            pass
        if not hypotheses.in_flight:  # the only useful lamps are inside the core
            self._give_up_core()
            self.refill(effort)

    def experiment(self, effort: Effort) -> None:
        """Make one experiment and learn all that its reply proves."""
        experiment = choose_experiment(self.hypotheses, self.race, self.masks, effort, self.rng)
        dark = self.ask(experiment.on | self.masks.lamps_to_hide(experiment.hidden))
        self.hypotheses.keep(experiment, experiment.tallies_leaving(dark, self.size))
        self._learn(self.hypotheses.take_proven())

    def _learn(self, proven: dict[Lamp, Side]) -> None:
        for lamp, side in proven.items():
            self.race.record(lamp, side)
            self.masks.add_by_lamp(lamp[side], lamp)

    def _add_lamp(self, effort: Effort) -> bool:
        race, hypotheses = self.race, self.hypotheses
        lamp = race.best_lamp(hypotheses.in_flight, self.masks, self.rng)
        if lamp is None or (hypotheses.in_flight and not race.is_worthwhile(lamp, self.masks)):
            return False
        halves = hypotheses.halves_open_to(lamp)
        halves = [half for half in halves if hypotheses.width(half) < WORD_BITS] or halves
        if not halves:
            return False
        # A set that is still small stays flat, which leaves every line open to later lamps.
        small = hypotheses.count <= effort.stay_flat_to
        half = halves[0] if small else min(halves, key=hypotheses.length)
        if 2 * hypotheses.length(half) > effort.longest_list:
            return False
        self._launch(lamp, half)
        return True

    def _launch(self, lamp: Lamp, half: Half) -> None:
        self.hypotheses.add(lamp, half)
        self.race.enter(lamp, self.masks)

    def _break_symmetry(self) -> None:
        """With nothing to hide, start in one row; scattered lamps reply just as their opposites."""
        if not self.hypotheses.in_flight:
            row = self.race.order[Side.ROWS][0]
            for column in self.race.order[Side.COLUMNS][:OPENING_LAMPS]:
                self._launch(Lamp(row, column), Half.LEFT)

    def _give_up_core(self) -> None:
        self.masks = Masks()
        for solved in self.race.solved.values():
            for line, lamp in solved.items():
                self.masks.add_by_lamp(line, lamp)
