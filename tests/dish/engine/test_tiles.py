"""Skipping quiet land changes nothing. Tiles face slices of NumPy, which face the plain rules."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.dish import BudgetError, daily_counts, grow, next_day, simulate
from gridwright.dish.engine import budget, tiles
from gridwright.dish.engine.stepper import vector_stepper
from gridwright.dish.engine.tiles import TiledDish
from gridwright.dish.engine.tiling import Tiling

CHAOTIC = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
REGULAR = (0, 1, 1, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, -3, -3, -3)
FLOODING = (0,) + (3,) * 15  # a cell a day, the fastest that anything can move
BLINKING = (3,) + (-3,) * 15  # empty land comes alive, and dies again
DNAS = [CHAOTIC, REGULAR, FLOODING, BLINKING, (1, *REGULAR[1:]), (0,) * 16]


def by_slices(cells, dna, days):
    changes, padded = np.array(dna, np.int8), np.pad(cells.astype(np.int8), 1)
    dish = padded[1:-1, 1:-1]
    for _ in range(days):
        totals = dish + padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        np.clip(dish + changes.take(totals), 0, 3, out=dish)
    return dish.astype(np.uint8)


@pytest.mark.parametrize("dna", DNAS)
def test_slices_follow_the_plain_rules(dna):
    cells = np.random.default_rng(0).integers(0, 4, (7, 9), np.uint8)
    assert by_slices(cells, dna, 1).tobytes() == b"".join(next_day(tuple(map(bytes, cells)), dna))


@given(st.integers(0, 10**6), st.sampled_from([*DNAS, None]))
def test_colonies_on_the_edges_of_tiles_grow_and_meet_exactly(seed, dna):
    rng = np.random.default_rng(seed)
    dna = dna or tuple(rng.integers(-3, 4, 16).tolist())
    days, span = [(6, 1), (4, 2), (12, 1), (24, 4)][rng.integers(4)]
    height, width = int(rng.integers(1, 7 * days)), int(rng.integers(1, 220 * span))
    tiling = Tiling(height, width, days, span, int(rng.integers(1, max(1, height // days) + 1)))
    cells = np.zeros((height, width), np.uint8)
    for _ in range(3):
        y = rng.choice(tiling.row_cuts) + rng.choice([-days - 1, -days, -1, 0, days])
        x = 2 * span * rng.choice(tiling.byte_cuts) + rng.choice([-days - 1, -days, -1, 0, days])
        cells[y % height, x % width] = rng.integers(1, 4)
    with ThreadPoolExecutor() as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(tiles, "_LEAST_THREAD_WORK", 1)
        dish = TiledDish(tiling, dna, 3, pool)
        dish.load(cells)
        dish.mark()
        marked, saved = cells, (cells, dish.save())
        for length in rng.choice([days, days, days, days, days, 1, days - 1], 12).tolist():
            dish.advance(length)
            cells = by_slices(cells, dna, length)
            if (event := rng.integers(12)) == 0:
                dish.mark()
                marked = cells
            elif event == 1:
                dish.restore(saved[1])
                cells = saved[0]
            elif event == 2:
                saved = cells, dish.save()
            assert np.array_equal(dish.cells(), cells)
            assert dish.is_at_mark() == np.array_equal(cells, marked)
            assert dish.count_living() == tuple(np.bincount(cells.ravel(), minlength=4)[1:])


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("shape", [(3, 9000), (9000, 3), (515, 2050), (30, 6100)])
def test_a_busy_dish_of_any_shape(shape, threads):
    cells, dna = np.random.default_rng(0).integers(0, 4, shape), (2, *CHAOTIC[1:])
    assert np.array_equal(simulate(cells, dna, 99, threads=threads), by_slices(cells, dna, 99))


def lone_cell(height, width):
    cells = np.zeros((height, width), np.uint8)
    cells[height // 2, width // 2] = 3
    return cells


def test_a_dish_is_repacked_when_it_turns_busy_or_quiet():
    soup = np.random.default_rng(0).integers(0, 4, (60, 4000))
    for cells, dna in (lone_cell(60, 4000), (1, *CHAOTIC[1:])), (soup, FLOODING):
        with vector_stepper(cells, dna, 1) as vectors:
            was_fine = vectors._is_fine
            if was_fine:
                vectors._dish.load(cells := soup)  # as if the colony had spread
            for _ in range(3):
                vectors.advance(24)
                vectors.mark()
            assert vectors._is_fine != was_fine
            assert np.array_equal(vectors.cells(), by_slices(cells, dna, 72))


def test_a_cycle_is_found_exactly_among_tiles():
    grown = grow(lone_cell(30, 4000), FLOODING, 10**18)
    assert (grown.cycle, grown.cells.min()) == ((15 + 2000, 1), 3)


def test_daily_counts_of_a_colony():
    cells = lone_cell(40, 4000)
    for counts in daily_counts(cells, REGULAR, 100):
        assert counts == tuple(np.bincount(cells.ravel(), minlength=4))
        cells = by_slices(cells, REGULAR, 1)


def test_the_work_limit_counts_only_the_land_that_changes(monkeypatch):
    cells, limit = lone_cell(4096, 4096), 4096**2 * 100 // 10
    assert simulate(cells, CHAOTIC, 100, work_limit=limit).any()
    assert len(list(daily_counts(cells, CHAOTIC, 100, work_limit=limit))) == 101
    monkeypatch.setattr(budget, "SEARCH_WORK", 10**8)
    with pytest.raises(BudgetError, match="no repeat was found"):
        simulate(cells, CHAOTIC, 10**18)
