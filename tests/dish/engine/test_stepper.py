"""The array, the tree and the choice between them, against the plain rules."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.dish import Cycle, SparseDish, daily_counts, grow, new_dish, simulate
from gridwright.dish.engine import hashlife, stepper
from gridwright.dish.engine.hashlife import TreeStepper
from gridwright.dish.engine.stepper import ArrayStepper, Stepper

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
FERTILE_DNA = (2, *CHAOTIC_DNA[1:])  # empty cells come alive, so any leak in the wall shows
REGULAR_DNA = (0, 1, 1, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, -3, -3, -3)
ODD_SHAPES = [(1, 1), (1, 70), (70, 1), (5, 63), (4, 64), (7, 65), (9, 128), (6, 257), (2, 8193)]

dnas = st.sampled_from([CHAOTIC_DNA, FERTILE_DNA, REGULAR_DNA]) | st.tuples(
    *[st.integers(-3, 3)] * 16
)


@st.composite
def colonies(draw, most_side):
    """A few patches of noise, anywhere in an empty dish."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    cells = np.zeros(rng.integers(1, most_side, 2), np.uint8)
    for _ in range(rng.integers(4)):
        (y, x), side = rng.integers(cells.shape), rng.choice([1, 5, 40, most_side])
        patch = cells[y : y + side, x : x + side]
        patch[:] = rng.integers(0, 4, patch.shape)
    return cells


def grown_as_tree(cells, dna, days):
    tree = TreeStepper(cells, dna)
    while days:
        days -= tree.advance(min(days, tree.days_per_pass))
    return np.asarray(tree.dish())


@given(st.integers(1, 11), st.integers(1, 200), dnas, st.integers(0, 36))
def test_small_dishes_follow_the_plain_rules(
    plain_history, grown_by_slices, height, width, dna, days
):
    cells = new_dish(width, height, seed=days)
    history, _ = plain_history(cells, dna, days)
    for grown in simulate, grown_as_tree, grown_by_slices:
        assert np.array_equal(grown(cells, dna, days), history[-1])


@pytest.mark.parametrize("shape", [*ODD_SHAPES, (700, 3200), (4200, 300)])
def test_an_array_of_any_shape_keeps_its_walls(grown_by_slices, shape):
    cells = new_dish(*shape[::-1])
    array = ArrayStepper(cells, FERTILE_DNA, threads=2, stride=32)
    assert array.advance(35) == 35
    assert np.array_equal(array.dish(), grown_by_slices(cells, FERTILE_DNA, 35))


@given(colonies(420), dnas, st.integers(0, 330))
def test_colonies_follow_the_rules(grown_by_slices, cells, dna, days):
    right = grown_by_slices(cells, dna, days)
    assert np.array_equal(grown_as_tree(cells, dna, days), right)
    assert np.array_equal(simulate(cells, dna, days), right)


@settings(max_examples=12)
@given(colonies(1500), dnas, st.integers(300, 1500))
def test_long_passes_over_a_tree_agree_with_the_array(cells, dna, days):
    array, left = ArrayStepper(cells, dna, threads=1, stride=32), days
    while left:
        left -= array.advance(min(left, array.days_per_pass))
    assert np.array_equal(grown_as_tree(cells, dna, days), array.dish())


@pytest.mark.parametrize("dna", [CHAOTIC_DNA, FERTILE_DNA])
@pytest.mark.parametrize(("limit", "value"), [("CACHE_BYTES", 0), ("PASS_WORK", 10**6)])
def test_reaching_a_bound_does_not_change_the_result(
    monkeypatch, grown_by_slices, dna, limit, value
):
    halts, recover = [], TreeStepper._recover
    monkeypatch.setattr(hashlife, limit, value)
    monkeypatch.setattr(
        TreeStepper, "_recover", lambda *each, **named: halts.append(recover(*each, **named))
    )
    cells = new_dish(500, 450, "center")
    assert np.array_equal(grown_as_tree(cells, dna, 600), grown_by_slices(cells, dna, 600))
    assert halts


def forms_of(cells, dna, days):
    """The names of the forms that the stepper takes, in turn."""
    growing, forms = Stepper(cells, dna), []
    while days:
        days -= growing.advance(min(days, growing.days_per_pass))
        forms += {type(growing._form)} - {*forms[-1:]}
    return forms


def test_the_engine_chooses_its_form_by_the_land(monkeypatch):
    colony = new_dish(600, 600, "center")
    assert forms_of(colony, CHAOTIC_DNA, 2000) == [TreeStepper, ArrayStepper]
    assert forms_of(new_dish(600, 600), (-3,) * 16, 500)[-1] is TreeStepper
    as_array = simulate(colony, CHAOTIC_DNA, 2000)
    monkeypatch.setattr(stepper, "fits_in_memory", lambda _: False)
    assert forms_of(colony, CHAOTIC_DNA, 2000) == [TreeStepper]
    assert np.array_equal(simulate(colony, CHAOTIC_DNA, 2000), as_array)


def test_a_vast_dish_grows_as_a_small_one_until_it_meets_the_walls(grown_by_slices):
    vast = SparseDish.of([[3]], size=(10**9, 10**9 - 1))
    right = grown_by_slices(new_dish(401, 401, "center"), REGULAR_DNA, 200)
    y, x = (side // 2 for side in vast.shape)
    grown = grow(vast, REGULAR_DNA, 200).cells
    assert np.array_equal(grown[y - 200 : y + 201, x - 200 : x + 201], right)
    *_, counts = daily_counts(vast, REGULAR_DNA, 200)
    assert counts == grown.counts()
    assert (sum(counts), *counts[1:]) == (vast.size, *np.bincount(right.ravel(), minlength=4)[1:])


def test_a_vast_dish_fills_on_the_day_that_its_far_corner_is_reached():
    vast = SparseDish.of([[3]], size=(10**9, 10**9 - 2))
    last, cycle = grow(vast, (0,) + (3,) * 15, 10**18)
    assert (last.counts(), cycle) == ((0, 0, 0, vast.size), Cycle(begins=10**9 - 1, period=1))


@given(colonies(200), st.slices(200), st.slices(200))
def test_a_sparse_dish_answers_as_its_array_does(cells, rows, columns):
    dish, part = SparseDish.of(cells), np.s_[rows.start : rows.stop, columns.start : columns.stop]
    assert np.array_equal(dish[part], cells[part])
    assert dish.counts() == tuple(np.bincount(cells.ravel(), minlength=4))
    ys, xs = cells.nonzero()
    assert dish.bounds() == ((ys.min(), xs.min(), ys.max() + 1, xs.max() + 1) if len(ys) else None)
