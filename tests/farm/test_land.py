"""The quick routines against naive ones."""

import random

import pytest

from gridwright.farm.land import AREA, BARE, GATE, ROAD, ROCK, SIZE, cell_at, distances, grow


def random_cells(seed):
    chance = random.Random(seed)
    weights = [chance.randint(1, 20), 1, 1, 1, chance.randint(0, 9), chance.randint(0, 9)]
    cells = bytearray(chance.choices([BARE, 1, 42, 99, ROCK, ROAD], weights, k=AREA))
    for cell in chance.sample(range(AREA), chance.randint(1, 5)):
        cells[cell] = GATE
    return cells


def around(cell):
    y, x = divmod(cell, SIZE)
    steps = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return [v * SIZE + u for u, v in steps if 0 <= u < SIZE and 0 <= v < SIZE]


def test_cells_are_numbered_row_by_row():
    assert [cell_at(1, 1), cell_at(3, 2), cell_at(50, 50)] == [0, 52, AREA - 1]


@pytest.mark.parametrize("seed", range(12))
def test_growth_is_the_statements(seed):
    before = random_cells(seed)
    fields = {cell for cell, held in enumerate(before) if 1 <= held <= 99}
    seeded = {other for cell in fields for other in around(cell) if before[other] == BARE}
    after = before.copy()
    grow(after)
    assert list(after) == [
        held + (cell in fields or cell in seeded) for cell, held in enumerate(before)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_each_distance_is_one_toll_past_the_nearest_neighbour(seed):
    cells = random_cells(seed)
    found = distances(cells)
    for cell, held in enumerate(cells):
        toll = {ROAD: 1, ROCK: 50}.get(held, 10)
        nearest = min(found[other] for other in around(cell))
        assert found[cell] == (0 if held == GATE else nearest + toll)
