"""Whatever the opening claims to have proven must be true of the room."""

from random import Random

import pytest

from gridwright.bulbs import Kind, generate
from gridwright.bulbs.solver.grid import Side, lines_of
from gridwright.bulbs.solver.opening.core import LEAST_SIZE_FOR_CORE, Opening, prove_masks
from gridwright.bulbs.solver.opening.stubborn import find_stubborn_line, sweep


def asking(room):
    return lambda lamps: room.size**2 - room.ask((r.number, c.number) for r, c in lamps)


def way_of(room, lamp):
    return Side.ROWS if room.rows[lamp.row.number][lamp.column.number] == "H" else Side.COLUMNS


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", Kind)
def test_the_opening_proves_only_what_is_true(kind, seed):
    rng = Random(seed)
    size = rng.randint(LEAST_SIZE_FOR_CORE, 100)
    bias = rng.random() if kind in (Kind.RANDOM, Kind.V_ROW, Kind.H_COLUMN) else None
    room = generate(seed, size=size, kind=kind, bias=bias)
    order = {side: rng.sample(lines_of(side, size), size) for side in Side}
    outcome = prove_masks(order, asking(room), 18, rng)
    if isinstance(outcome, Opening):
        masks = outcome.masks
        for riders in outcome.riders:
            ways = [way_of(room, lamp) for lamp in riders.lamps]
            assert riders.across == ways.count(riders.side.other)
            for lamp, way in list(zip(riders.lamps, ways))[::2]:
                masks.add_by_lamp(lamp[way], lamp)
        for line in [*masks.core, *masks.optional_lines()]:
            lit = {lamp[way_of(room, lamp)] for lamp in masks.lamps_to_hide([line])}
            assert {line} <= lit <= masks.core | {line}
    else:
        line = find_stubborn_line(outcome, size, asking(room))
        proven = sweep(line, outcome.band, size, asking(room))
        assert proven == {lamp: way_of(room, lamp) for lamp in proven}


@pytest.mark.parametrize("seed", range(5))
def test_a_sweep_closes_in_on_a_few_odd_lamps(seed):
    room = generate(seed, bias=0.02)
    for line in lines_of(Side.ROWS, 100)[:10]:
        proven = sweep(line, lines_of(Side.COLUMNS, 15), 100, asking(room))
        assert len(proven) >= 50
        assert proven == {lamp: way_of(room, lamp) for lamp in proven}
