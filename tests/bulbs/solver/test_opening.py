"""Whatever the opening claims to have proven must be true of the room."""

from random import Random

import pytest

from gridwright.bulbs import Kind, generate
from gridwright.bulbs.solver.effort import REDUCED_EFFORT
from gridwright.bulbs.solver.grid import Side, lines_of
from gridwright.bulbs.solver.opening import LEAST_SIZE_FOR_CORE, Opening


def asking(room):
    return lambda lamps: room.size**2 - room.ask((r.number, c.number) for r, c in lamps)


def way_of(room, lamp):
    return Side.ROWS if room.rows[lamp.row.number][lamp.column.number] == "H" else Side.COLUMNS


def checked_opening(room, rng):
    order = {side: rng.sample(lines_of(side, room.size), room.size) for side in Side}
    masks, riders, swept = opening = Opening(order, asking(room), [].append, REDUCED_EFFORT).play()
    for side, lamps, across in [*riders, *swept]:
        assert across == [way_of(room, lamp) for lamp in lamps].count(side.other)
    known = [lamp for group in swept if group.is_proven for lamp in group.lamps]
    for lamp in known + [lamp for group in riders for lamp in group.lamps[::2]]:
        masks.add_by_lamp(lamp[way_of(room, lamp)], lamp)
    for line in [*masks.core, *masks.optional_lines()]:
        lit = {lamp[way_of(room, lamp)] for lamp in masks.lamps_to_hide([line])}
        assert {line} <= lit <= masks.core | {line}
    return opening


@pytest.mark.parametrize("kind", Kind)
def test_the_opening_proves_only_what_is_true(kind):
    for seed in range(12):
        rng = Random(seed)
        bias = rng.random() if kind in (Kind.RANDOM, Kind.V_ROW, Kind.H_COLUMN) else None
        size = rng.randint(LEAST_SIZE_FOR_CORE, 100)
        checked_opening(generate(seed, size=size, kind=kind, bias=bias), rng)


def test_so_it_does_however_many_lines_fail():
    for seed in range(120):
        rng = Random(seed)
        size, lines, bias = rng.randint(31, 100), rng.randint(1, 12), rng.uniform(0.85, 1)
        checked_opening(
            generate(seed, size=size, kind=Kind.HARD_LINES, lines=lines, bias=bias), rng
        )


def test_the_search_for_a_failed_line_counts_riders():
    openings = [checked_opening(generate(seed, kind=Kind.V_ROW), Random(seed)) for seed in range(9)]
    assert sorted(len(each.riders) for each in openings)[4] >= 5


def test_a_failed_proof_keeps_its_good_part():
    openings = [checked_opening(generate(seed, kind=Kind.V_ROW), Random(seed)) for seed in range(9)]
    assert sorted(len(each.masks.optional_lines()) for each in openings)[4] >= 80
