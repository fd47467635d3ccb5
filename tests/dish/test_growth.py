"""`grow` and `daily_counts` against the plain rules, and what they refuse."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.dish import BudgetError, Cycle, daily_counts, grow, new_dish, simulate, survey
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.kernel import SWEEP_DAYS
from gridwright.dish.engine.stepper import Stepper
from gridwright.errors import InputError

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
dnas = st.lists(st.integers(-3, 3), min_size=16, max_size=16)
dishes = st.builds(new_dish, st.integers(1, 4), st.integers(1, 4), seed=st.integers(0, 999))


@given(dishes, dnas, st.integers(0, 80))
def test_a_short_run_finds_just_the_cycle_that_the_plain_rules_show(
    plain_history, cells, dna, days
):
    history, cycle = plain_history(cells, dna, days)
    growth = grow(cells, dna, days)
    assert growth.cycle == cycle
    assert np.array_equal(growth.cells, history[-1])
    if cycle:
        far = grow(cells, dna, 10**18 + days)
        assert far.cycle == cycle
        assert np.array_equal(far.cells, history[cycle.first_day_like(10**18 + days)])


def test_a_cycle_is_exact_across_threads():
    cells = new_dish(1024, 1024, "center")
    spreading = (0,) + (3,) * 15  # a cell a day, so the far corner is the last to fill
    growth = grow(cells, spreading, 10**18, threads=2)
    assert growth.cycle == Cycle(begins=1024, period=1)
    assert growth.cells.min() == 3


def test_a_long_odd_period_is_found_within_a_lap_of_sweeps():
    cells = new_dish(4, 4)
    findings = survey(cells, 1000, 2000)
    dna, _, period, *_ = max(
        findings, key=lambda each: each.period % 2 * each.period if each.period else 0
    )
    assert period > 100
    assert grow(cells, dna, 10**18).cycle.period == period
    laps = [each.lap for each in passes(Stepper(cells, dna), 10**18) if each.lap]
    assert laps == [SWEEP_DAYS * period]


@given(st.integers(1, 140), st.integers(1, 5), dnas, st.integers(0, 5))
def test_daily_counts_follow_the_plain_rules(plain_history, width, height, dna, days):
    cells = new_dish(width, height)
    history, _ = plain_history(cells, dna, days)
    plain = [tuple(np.bincount(day.ravel(), minlength=4)) for day in history]
    assert list(daily_counts(cells, dna, days)) == plain


def test_counts_that_could_not_end_are_refused_at_once():
    with pytest.raises(InputError, match="days to count"):
        daily_counts([[1]], CHAOTIC_DNA, 10**18)
    with pytest.raises(BudgetError, match="`work_limit`"):
        daily_counts([[1]], CHAOTIC_DNA, 100, work_limit=99)


@pytest.mark.parametrize("entry", [simulate, grow, daily_counts])
@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (np.broadcast_to(np.uint8(0), (10**7, 10**7)), "fits in memory"),
        ([[4]], "density"),
        ([[0.5]], "integers"),
        ([0], "2-D"),
    ],
)
def test_every_entry_checks_its_cells(entry, cells, message):
    with pytest.raises(InputError, match=message):
        entry(cells, CHAOTIC_DNA, 1)


def test_counting_a_hopeless_colony_is_refused_by_its_growing_area(monkeypatch):
    monkeypatch.setattr("gridwright.dish.engine.budget.SEARCH_WORK", 1e8)
    days = []
    counts = daily_counts(new_dish(2048, 2048, "center"), CHAOTIC_DNA, 10**7)
    with pytest.raises(BudgetError, match="past the work limit"):
        days.extend(islice(counts, 20_000))
    assert days


def test_a_short_period_shows_in_a_dish_too_large_to_play_again():
    cells = new_dish(3000, 3000, "center")
    fading = (0, 0, 0, -1, *[0] * 12)  # the 3 falls to 2, and stays
    assert grow(cells, fading, 100).cycle == Cycle(begins=1, period=1)
