import numpy as np
import pytest


@pytest.fixture(scope="session")
def grown_by_slices():
    """The rules in NumPy, for dishes too large for the plain ones, against which it is tested."""

    def grown_by_slices(cells, dna, days):
        changes, walled = np.array(dna, np.int8), np.pad(np.asarray(cells, np.int8), 1)
        dish = walled[1:-1, 1:-1]
        for _ in range(days):
            around = walled[:-2, 1:-1] + walled[2:, 1:-1] + walled[1:-1, :-2] + walled[1:-1, 2:]
            np.clip(dish + changes.take(dish + around), 0, 3, out=dish)
        return dish.astype(np.uint8)

    return grown_by_slices
