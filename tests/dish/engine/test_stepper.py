"""The vector stepper against the plain rules. Run as a script, it checks one instruction set."""

import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llvmlite.binding import get_host_cpu_features

from gridwright.dish import simulate, survey
from gridwright.dish.engine.stepper import VectorStepper
from gridwright.dish.engine.vectors import instruction_set
from gridwright.dish.generate import generate
from gridwright.dish.rules import grow_plainly

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
FERTILE_DNA = (2, *CHAOTIC_DNA[1:])  # empty cells come alive, so any leak in the wall shows
ODD_SHAPES = [
    (1, 1),
    (1, 70),
    (70, 1),
    (20, 20),
    (5, 63),
    (4, 64),
    (7, 65),
    (9, 128),
    (6, 257),
    (2, 6100),
]


def as_array(dish):
    return np.array([list(row) for row in dish])


def random_culture(seed, height, width, days):
    return generate(seed, height=height, width=width, days=days).cultures[0]


def simulated(culture):
    return simulate(as_array(culture.dish), culture.dna, culture.days)


def check_odd_shapes():
    for height, width in ODD_SHAPES:
        drawn = random_culture(width, height, width, days=19)
        for culture in drawn, replace(drawn, dna=FERTILE_DNA):
            grown = simulate(as_array(culture.dish), culture.dna, culture.days)
            assert np.array_equal(grown, as_array(grow_plainly(culture))), (height, width)
    start = random_culture(0, 9, 10, days=6)
    for finding in survey(as_array(start.dish), start.days, 4):
        grown = as_array(grow_plainly(replace(start, dna=finding.dna)))
        assert finding.mean_density == pytest.approx(grown.mean())


@pytest.mark.parametrize(
    ("name", "features"), [("AVX2", "+avx2"), ("SSSE3", "+ssse3"), ("generic", "")]
)
def test_each_instruction_set_agrees_with_the_plain_rules(name, features):
    if platform.machine() != "x86_64" or (features and not get_host_cpu_features()[features[1:]]):
        pytest.skip(f"this processor cannot run the {name} path of x86")
    target = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": features}
    checked = subprocess.check_output([sys.executable, __file__], env=os.environ | target)
    assert checked.decode().strip() == name


@given(st.integers(0, 10**6), st.integers(1, 11), st.integers(1, 200), st.integers(0, 36))
def test_random_cultures_agree_with_the_plain_rules(seed, height, width, days):
    culture = random_culture(seed, height, width, days)
    assert np.array_equal(simulated(culture), as_array(grow_plainly(culture)))


def test_a_very_wide_dish_agrees_with_the_plain_rules():
    culture = replace(random_culture(0, height=1, width=8193, days=35), dna=FERTILE_DNA)
    assert np.array_equal(simulated(culture), as_array(grow_plainly(culture)))


@pytest.mark.parametrize(("density", "is_at_mark"), [(3, True), (2, False)])
def test_the_mark_sees_the_dish_but_not_the_junk_past_the_wall(density, is_at_mark):
    dna = (1, 1, 1) + (0,) * 13  # the empty junk grows, and so does a lone 2
    with ThreadPoolExecutor() as pool:
        stepper = VectorStepper(np.array([[density]]), dna, 1, pool)
        stepper.mark()
        stepper.advance(1)
    assert stepper.is_at_mark() == is_at_mark


if __name__ == "__main__":
    check_odd_shapes()
    print(instruction_set())
