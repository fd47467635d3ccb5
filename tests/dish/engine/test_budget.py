import math

import pytest

from gridwright.dish.engine.budget import SEARCH_WORK, WORK_LIMIT, Budget, BudgetError
from gridwright.dish.engine.cycles import Progress

DAILY_WORK = int(SEARCH_WORK) // 10
MOST_DAYS = int(WORK_LIMIT) // DAILY_WORK


def chaotic_run(days):
    return (Progress(day, days - day) for day in range(1, days + 1))


@pytest.mark.parametrize(("limit", "days"), [(WORK_LIMIT, MOST_DAYS), (math.inf, 2 * MOST_DAYS)])
def test_a_run_within_the_limit_finishes(limit, days):
    assert len(list(Budget(limit).meter(chaotic_run(days), lambda: DAILY_WORK))) == days


def test_a_run_past_the_limit_is_refused_after_a_short_search():
    with pytest.raises(BudgetError, match="no repeat was found in 10 days"):
        list(Budget().meter(chaotic_run(MOST_DAYS + 1), lambda: DAILY_WORK))
