from hypothesis import given
from hypothesis import strategies as st

from gridwright.dish.engine.big_integer import BigIntegerStepper
from gridwright.dish.engine.cycles import passes
from gridwright.dish.generate import generate
from gridwright.dish.rules import grow_plainly


@given(st.integers(0, 10**6), st.integers(1, 9), st.integers(1, 9), st.integers(0, 120))
def test_agrees_with_the_plain_rules(seed, width, height, days):
    [culture] = generate(seed, width=width, height=height, days=days).cultures
    stepper = BigIntegerStepper(culture.dish, culture.dna)
    list(passes(stepper, days))
    assert stepper.dish() == grow_plainly(culture)
