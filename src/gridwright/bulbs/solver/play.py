"""The solver's main loop.

After an opening that proves masks, each round puts promising lamps under test, makes one experiment
on them, and keeps the hypotheses that fit its reply. A lamp on which all of those agree is proven,
and solves a line. When a whole side is solved, its lamps are the answer: it is never a guess.

It reports its thoughts as it plays: one for each experiment, and then what that proved.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import islice
from random import Random
from typing import NamedTuple, Union

from gridwright.bulbs.solver.choice import best_lamps, is_worthwhile
from gridwright.bulbs.solver.design import design_experiment, likely_sample
from gridwright.bulbs.solver.effort import Clock, Effort
from gridwright.bulbs.solver.grid import Ask, Lamp, Line, Side, lines_of
from gridwright.bulbs.solver.hypotheses import WORD_BITS, Half, Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.opening import BandTest, Group, Opening
from gridwright.bulbs.solver.race import Race
from gridwright.bulbs.solver.tally import Experiment

# Tuned on generated rooms.
RACE_SAMPLE = 300  # hypotheses from which need and prospect are estimated
FIRST_LAMPS = 3  # tested in one row, when nothing can be hidden yet
MOST_SHARED = 3  # lines; each may double the lists
CORELESS_LINES = 5  # with so few left, showing a line of the core is worth more than its masks


class Round(NamedTuple):
    """An experiment on the lamps under test, and how its reply thinned the hypotheses."""

    under_test: list[Lamp]
    experiment: Experiment
    core: frozenset[Line]
    before: int
    after: int


class Proven(NamedTuple):
    lamps: dict[Lamp, Side]


Thought = Union[BandTest, Group, Round, Proven]  # noqa: UP007 (Python 3.9)
Report = Callable[[Thought], None]


class Solver:
    def __init__(self, size: int, ask: Ask, rng: Random, report: Report) -> None:
        self.size, self.ask, self.rng, self.report = size, ask, rng, report
        self.race = Race({side: rng.sample(lines_of(side, size), size) for side in Side})
        self.masks, self.hypotheses = Masks(), Hypotheses()
        self.waiting: list[Group] = []  # for room among the hypotheses

    def play(self, clock: Clock) -> list[Lamp]:
        """`size` lamps that are proven to light the room. Raises ImpossibleRepliesError."""
        self.open(clock.effort(self.size))
        while self.race.lines_left:
            effort = clock.effort(self.race.lines_left)
            self.refill(effort)
            self.experiment(effort, clock)
        return self.race.answer()

    def open(self, effort: Effort) -> None:
        """Prove masks, and learn what the riders and any failed line have shown."""
        self.masks, riders, swept = Opening(self.race.order, self.ask, self.report, effort).play()
        proven: dict[Lamp, Side] = {}
        for group in swept:
            side, lamps, across = group
            if group.is_proven:
                proven |= dict.fromkeys(lamps, side.other if across else side)
            elif group.ways <= effort.longest_list:
                self.waiting.insert(0, group)
            else:
                self.race.leans.record_counts(lamps[0][side], len(lamps) - across, across)
        self.waiting = self.waiting or list(riders)  # a line's gift is worth more than the riders
        self._add_groups(effort)
        self.learn(proven | self.hypotheses.take_proven(), effort)

    def refill(self, effort: Effort) -> None:
        """Give up idle lamps, and put new ones under test while they fit and are worthwhile."""
        race, hypotheses = self.race, self.hypotheses
        sample = likely_sample(hypotheses, race, min(RACE_SAMPLE, effort.sample), self.rng)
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
        if self.waiting:
            self._add_groups(effort)
            return
        while 2 * hypotheses.count <= goal and self._add_lamps(goal, effort):
            pass
        if not hypotheses.under_test:  # the only useful lamps are inside the core
            self._give_up_core()
            self.refill(effort)

    def experiment(self, effort: Effort, clock: Clock) -> None:
        """Make one experiment and learn all that its reply proves."""
        hypotheses, before = self.hypotheses, self.hypotheses.count
        experiment = design_experiment(hypotheses, self.race, self.masks, effort, clock, self.rng)
        dark = self.ask(experiment.on | self.masks.lamps_to_hide(experiment.hidden))
        hypotheses.keep(experiment, experiment.tallies_leaving(dark, self.size))
        lamps = list(hypotheses.under_test)
        self.report(Round(lamps, experiment, self.masks.core, before, hypotheses.count))
        self.learn(hypotheses.take_proven(), effort)

    def learn(self, proven: dict[Lamp, Side], effort: Effort) -> None:
        for lamp, side in proven.items():
            self.race.record(lamp, side, may_vote=effort.votes)
            self.masks.add_by_lamp(lamp[side], lamp)
        self.report(Proven(proven))

    def _add_groups(self, effort: Effort) -> None:
        hypotheses = self.hypotheses
        while self.waiting:
            half = min(Half, key=hypotheses.length)
            side, lamps, across = group = self.waiting[0]
            if hypotheses.length(half) > max(1, effort.longest_list // group.ways):
                return
            self.waiting.pop(0)
            self.race.tried.update(lamps)
            horizontal = len(lamps) - across if side is Side.ROWS else across
            hypotheses.add_counted(lamps, horizontal, half)

    def _add_lamps(self, goal: int, effort: Effort) -> bool:
        """Rank the lines, and put the best lamps under test. False if there was none to add."""
        race, hypotheses, masks = self.race, self.hypotheses, self.masks
        if not (roomy := self._roomy_halves(effort)):
            return False
        crowd = Counter(line for lamp in hypotheses.under_test for line in lamp)
        open_to = self._halves_open_to(roomy)
        closed = {line for line, halves in open_to.items() if not halves}
        before = len(hypotheses.under_test)
        lamps = best_lamps(race, crowd, closed, masks, effort.lamp_tries, self.rng)
        for lamp in islice(lamps, effort.lamps_a_ranking):
            halves = [
                half
                for half in self._roomy_halves(effort)
                if all(half in open_to.get(line, roomy) for line in lamp)
            ]
            halves = [half for half in halves if hypotheses.width(half) < WORD_BITS] or halves
            is_wanted = not hypotheses.under_test or is_worthwhile(race, lamp, masks)
            if not (halves and is_wanted and 2 * hypotheses.count <= goal):
                break
            # With no core, a small set stays flat, so its few masked lines are open to all lamps.
            small = hypotheses.count <= effort.stay_flat_to and not masks.core
            self._start_testing(lamp, halves[0] if small else min(halves, key=hypotheses.length))
        return len(hypotheses.under_test) > before

    def _roomy_halves(self, effort: Effort) -> list[Half]:
        return [half for half in Half if 2 * self.hypotheses.length(half) <= effort.longest_list]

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
