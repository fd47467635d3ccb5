import pytest

from gridwright.arena.values import typed


@pytest.mark.parametrize(
    ("text", "number"),
    [("12", 12), ("-0", 0), ("+3", 3), ("1e-3", 0.001), (".5", 0.5), ("2.", 2.0)],
)
def test_a_number_is_a_number(text, number):
    assert (typed(text), type(typed(text))) == (number, type(number))


@pytest.mark.parametrize(
    "text", ["", "007", "nan", "inf", "1e999", "1_0", "9" * 19, "1.2.3", "\u0663"]
)
def test_what_would_change_as_a_number_stays_text(text):
    assert typed(text) == text
