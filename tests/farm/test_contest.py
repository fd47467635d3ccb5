import math

import pytest

from gridwright.errors import InputError
from gridwright.farm import generate, solve


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("time_limit", 0),
        ("time_limit", math.nan),
        ("time_limit", math.inf),
        ("seed", -1),
        ("seed", 2**32),
        ("effort", 0),
    ],
)
def test_solve_refuses_a_bad_option(option, value):
    with pytest.raises(InputError, match=option):
        solve(generate(0), **{option: value})
