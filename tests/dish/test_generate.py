import hashlib

import pytest

from gridwright.dish.formats import format_case
from gridwright.dish.generate import generate
from gridwright.errors import InputError


def test_a_seed_names_the_same_case_for_ever():
    text = "".join(format_case(generate(seed)) for seed in range(10))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "fb9455d61025b711"


def test_the_default_is_one_contest_dish():
    case = generate(0)
    [culture] = case.cultures
    assert (case.counted, culture.width, culture.height) == (False, 20, 20)


def test_choosing_the_days_changes_nothing_else():
    [drawn], [chosen] = generate(5).cultures, generate(5, days=0).cultures
    assert (chosen.days, chosen.dna, chosen.dish) == (0, drawn.dna, drawn.dish)


@pytest.mark.parametrize(
    "options",
    [
        {"width": 0},
        {"height": 16385},
        {"width": 5000, "height": 5000},
        {"days": -1},
        {"days": 10**100},
        {"dishes": 0},
        {"dishes": 2, "width": 5},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="expected"):
        generate(0, **options)
