import tracemalloc

import numpy as np
import pytest

from gridwright.dish import BudgetError, simulate
from gridwright.errors import InputError

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
BLINKING_DNA = (3,) + (-3,) * 15  # an empty dish is full on odd days


def random_cells(height, width):
    return np.random.default_rng(0).integers(0, 4, (height, width), dtype=np.uint8)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda cells: cells.astype(">i8"),
        lambda cells: cells.repeat(2, axis=1)[:, ::2],
        lambda cells: np.broadcast_to(cells, cells.shape),
    ],
    ids=["lists", "by columns", "big-endian", "strided", "read-only"],
)
def test_any_integer_array_will_do(convert):
    cells = random_cells(9, 70)
    grown = simulate(convert(cells), np.array(CHAOTIC_DNA), np.int64(5))
    assert grown.dtype == np.uint8
    assert np.array_equal(grown, simulate(cells, CHAOTIC_DNA, 5))


@pytest.mark.parametrize("days", [0, 3])
def test_the_input_is_left_alone(days):
    cells = random_cells(5, 5)
    assert not np.shares_memory(simulate(cells, CHAOTIC_DNA, days), cells)
    assert np.array_equal(cells, random_cells(5, 5))


def test_threads_do_not_change_the_result():
    cells = random_cells(1100, 1500)
    alone, together = (simulate(cells, CHAOTIC_DNA, 75, threads=count) for count in (1, 3))
    assert np.array_equal(alone, together)


def test_a_large_dish_takes_under_three_bytes_a_cell():
    cells = random_cells(2048, 2048)
    simulate([[0]], BLINKING_DNA, 10**9)  # loads the kernels
    tracemalloc.start()
    try:
        simulate(cells, CHAOTIC_DNA, 70, threads=2)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * cells.size


@pytest.mark.parametrize("shape", [(1, 1), (20, 20), (1100, 1001)])
def test_a_far_day_of_a_repeating_dish(shape):
    grown = simulate(np.zeros(shape, int), BLINKING_DNA, 10**18 + 1, threads=2)
    assert np.array_equal(grown, np.full(shape, 3))


def test_a_far_day_of_a_chaotic_dish_is_refused():
    with pytest.raises(BudgetError, match="work_limit"):
        simulate(random_cells(64, 64), CHAOTIC_DNA, 10**18, work_limit=1e8)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cells": [0, 1]}, "2-D"),
        ({"cells": [[]]}, "not empty"),
        ({"cells": [[0, 1], [2]]}, "rows of one length"),
        ({"cells": [[0.5]]}, "integers, found float64"),
        ({"cells": [[0, 256]]}, "from 0 to 3, found 256"),
        ({"cells": [[0, -1]]}, "from 0 to 3, found -1"),
        ({"dna": [0] * 15}, "16 integers"),
        ({"dna": [0] * 17}, "16 integers"),
        ({"dna": None}, "16 integers"),
        ({"dna": [0] * 15 + [4]}, r"dna\[15\] .* from -3 to 3, found 4"),
        ({"dna": [0.5] * 16}, r"dna\[0\]"),
        ({"days": -1}, "days"),
        ({"days": 2.0}, "days"),
        ({"threads": 0}, "threads"),
        ({"work_limit": 0}, "work_limit"),
    ],
)
def test_bad_arguments_are_refused(change, reason):
    with pytest.raises(InputError, match=reason):
        simulate(**{"cells": [[0]], "dna": CHAOTIC_DNA, "days": 1} | change)
