import numpy as np
import pytest

from gridwright.dish import Cycle, next_day


@pytest.fixture(scope="session")
def plain_history():
    """Each day's dish by the plain rules, and the cycle if a day equals an earlier one."""

    def plain_history(cells, dna, days):
        dish, history, first_seen, cycle = (
            tuple(map(bytes, np.asarray(cells).tolist())),
            [],
            {},
            None,
        )
        for day in range(days + 1):
            history.append(np.array([list(row) for row in dish]))
            if (earlier := first_seen.setdefault(dish, day)) < day and not cycle:
                cycle = Cycle(earlier, day - earlier)
            dish = next_day(dish, dna)
        return history, cycle

    return plain_history
