import numba
import numpy as np
import pytest

from gridwright.native import primitives
from gridwright.native.primitives import lowest_one, sum_products, unequal_bits
from gridwright.native.target import Target


@pytest.mark.parametrize("portable", [False, True])
def test_the_sum_of_products_is_the_dot_product(monkeypatch, portable):
    if portable:
        monkeypatch.setattr(primitives, "current_target", lambda: Target("any", "generic"))
    dots = numba.njit(lambda left, right: sum_products(left, (right, left), 5, 2565))
    pairs = np.random.default_rng(0).integers(128, size=(20, 2, 2600), dtype=np.uint8)
    pairs[0] = 127
    for left, right in pairs:
        wide = left[5:2565].astype(int)
        assert dots(left, right) == (wide @ right[5:2565], wide @ wide)


def test_the_lowest_unequal_bit_is_the_first_difference():
    first = numba.njit(lambda left, right: lowest_one(unequal_bits(left, right, 3)))
    for place in range(64):
        left, right = np.zeros((2, 70), np.uint8)
        right[:3] = right[3 + place :] = 200
        assert first(left, right) == place
