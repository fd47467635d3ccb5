"""The solver's main loop.

After an opening that proves masks, each round puts promising lamps under test, makes one experiment
on them, and keeps the hypotheses that fit its reply. A lamp on which all of those agree is proven,
and solves a line. When a whole side is solved, its lamps are the answer: it is never a guess.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from random import Random

from gridwright.bulbs.solver.choice import best_lamp, is_worthwhile
from gridwright.bulbs.solver.design import design_experiment, likely_sample
from gridwright.bulbs.solver.effort import Clock, Effort
from gridwright.bulbs.solver.grid import Ask, Lamp, Line, Purpose, Side, lines_of
from gridwright.bulbs.solver.hypotheses import WORD_BITS, Half, Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.opening import Segment, prove_masks
from gridwright.bulbs.solver.race import Race

# Tuned on generated rooms.
RACE_SAMPLE = 300  # hypotheses from which need and prospect are estimated
FIRST_LAMPS = 3  # tested in one row, when nothing can be hidden yet
MOST_SHARED = 3  # lines; each may double the lists
CORELESS_LINES = 5  # with so few left, showing a line of the core is worth more than its masks


def find_lamps(size: int, ask: Ask, seed: int, time_limit: float) -> list[Lamp]:
    """`size` lamps that are proven to light the room. Raises ImpossibleRepliesError.

    A seed repeats its exchange for as long as the clock leaves the effort the same.
    """
    return Solver(size, ask, Random(seed)).play(Clock(time_limit).effort)


class Solver:
    def __init__(self, size: int, ask: Ask, rng: Random) -> None:
        self.size, self.ask, self.rng = size, ask, rng
        self.race = Race({side: rng.sample(lines_of(side, size), size) for side in Side})
        self.masks, self.hypotheses = Masks(), Hypotheses()
        self.segments: list[Segment] = []  # that wait for room among the hypotheses

    def play(self, effort_now: Callable[[], Effort]) -> list[Lamp]:
        self.open(effort_now())
        while self.race.lines_left:
            effort = effort_now()
            self.refill(effort)
            self.experiment(effort)
        return self.race.answer()

    def open(self, effort: Effort) -> None:
        """Prove masks, and learn what the riders and any stubborn line have shown."""
        self.masks, all_riders, swept = prove_masks(self.race.order, self.ask, effort)
        for segment in swept:
            line, lamps, across = segment
            if segment.is_proven:
                self.learn(dict.fromkeys(lamps, line.side.other if across else line.side))
            elif segment.ways <= effort.longest_list:
                self.segments.append(segment)
            else:
                self.race.leans.record_counts(line, len(lamps) - across, across)
        for riders, half in zip(all_riders, Half):
            for lamp in riders.lamps:
                self._start_testing(lamp, half)
            self.hypotheses.keep(riders.experiment, [riders.tally])
        self.learn(self.hypotheses.take_proven())

    def refill(self, effort: Effort) -> None:
        """Give up idle lamps, and put new ones under test while they fit and are worthwhile."""
        race, hypotheses = self.race, self.hypotheses
        sample = likely_sample(hypotheses, race, RACE_SAMPLE, self.rng)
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
        if self.segments:
            self._add_segments(effort)
            return
        while 2 * hypotheses.count <= goal and self._add_lamp(effort):
            pass
        if not hypotheses.under_test:  # the only useful lamps are inside the core
            self._give_up_core()
            self.refill(effort)

    def experiment(self, effort: Effort) -> None:
        """Make one experiment and learn all that its reply proves."""
        experiment = design_experiment(self.hypotheses, self.race, self.masks, effort, self.rng)
        dark = self.ask(experiment.on | self.masks.lamps_to_hide(experiment.hidden), Purpose.RACE)
        self.hypotheses.keep(experiment, experiment.tallies_leaving(dark, self.size))
        self.learn(self.hypotheses.take_proven())

    def learn(self, proven: dict[Lamp, Side]) -> None:
        for lamp, side in proven.items():
            self.race.record(lamp, side)
            self.masks.add_by_lamp(lamp[side], lamp)

    def _add_segments(self, effort: Effort) -> None:
        hypotheses = self.hypotheses
        while self.segments:
            half = min(Half, key=hypotheses.length)
            line, lamps, across = segment = self.segments[-1]
            if hypotheses.length(half) > max(1, effort.longest_list // segment.ways):
                return
            self.segments.pop()
            self.race.tried.update(lamps)
            horizontal = len(lamps) - across if line.side is Side.ROWS else across
            hypotheses.add_counted(lamps, horizontal, half)

    def _add_lamp(self, effort: Effort) -> bool:
        race, hypotheses = self.race, self.hypotheses
        roomy = [half for half in Half if 2 * hypotheses.length(half) <= effort.longest_list]
        crowd = Counter(line for lamp in hypotheses.under_test for line in lamp)
        open_to = self._halves_open_to(roomy)
        closed = {line for line, halves in open_to.items() if not halves}
        lamp = best_lamp(race, crowd, closed, self.masks, self.rng) if roomy else None
        if lamp is None or (hypotheses.under_test and not is_worthwhile(race, lamp, self.masks)):
            return False
        halves = [half for half in roomy if all(half in open_to.get(line, Half) for line in lamp)]
        halves = [half for half in halves if hypotheses.width(half) < WORD_BITS] or halves
        if not halves:
            return False
        # With no core, a small set stays flat, which leaves its few masked lines open to all lamps.
        small = hypotheses.count <= effort.stay_flat_to and not self.masks.core
        self._start_testing(lamp, halves[0] if small else min(halves, key=hypotheses.length))
        return True

    def _halves_open_to(self, roomy: list[Half]) -> dict[Line, list[Half]]:
        """A line keeps to the half that it is in, unless it is hard and that half is full."""
        halves_on = self.hypotheses.halves_by_line()
        may_share = sum([len(halves) > 1 for halves in halves_on.values()]) < MOST_SHARED
        return {
            line: [half for half in roomy if half in halves]
            or (roomy if may_share and self.race.is_hard(line) else [])
            for line, halves in halves_on.items()
        }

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
