"""The plain rules, to which the solver's fast models are held, and random inputs for both."""

from random import Random

from hypothesis import strategies as st

from gridwright.bulbs.solver.grid import (
    Lamp,
    Side,
    lines_of,
)
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.sample import Sample
from gridwright.bulbs.solver.tally import TALLY_BASE, Experiment

SIZE = 12
ROWS, COLUMNS = lines_of(Side.ROWS, SIZE), lines_of(Side.COLUMNS, SIZE)
LAMPS = [Lamp(row, column) for row in ROWS for column in COLUMNS]
rngs = st.integers(0, 10**6).map(Random)


def horizontal_sets(sample, lamps):
    """Each hypothesis as the set of its H lamps."""
    return [
        frozenset(lamp for lamp in lamps if each >> sample.slots[lamp] & 1)
        for each in sample.hypotheses
    ]


def plain_tally(experiment, horizontal):
    lit = {lamp.row if lamp in horizontal else lamp.column for lamp in experiment.on}
    sides = [line.side for line in lit - experiment.hidden]
    return sides.count(Side.ROWS) * TALLY_BASE + sides.count(Side.COLUMNS)


def plain_dark(experiment, horizontal):
    lit = {lamp.row if lamp in horizontal else lamp.column for lamp in experiment.on}
    return sum((lit | experiment.hidden).isdisjoint(cell) for cell in LAMPS)


def random_sample(rng, lamps):
    slots = {lamp: slot for slot, lamp in enumerate(rng.sample(LAMPS, lamps))}
    return Sample([rng.getrandbits(lamps) for _ in range(rng.randint(1, 30))], slots)


def random_masks(rng):
    masks = Masks([ROWS[0], COLUMNS[0]])
    for line in rng.sample(ROWS + COLUMNS, 12):
        masks.add_by_core(line)
    return masks


def random_experiment(rng, lamps):
    on = frozenset(lamp for lamp in lamps if rng.random() < 0.7)
    return Experiment(on, frozenset(rng.sample(ROWS + COLUMNS, rng.randint(0, 8))))
