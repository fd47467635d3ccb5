import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.dish import BudgetError, Fate, grow, new_dish, survey
from gridwright.dish.lab.programs import Space, effects
from gridwright.dish.rules import clamp_density
from gridwright.errors import InputError


def plain_fate(last, cycle):
    if not cycle:
        return Fate.UNREPEATED
    if cycle.period > 1:
        return Fate.CYCLES
    return Fate.DIES if last.max() == 0 else Fate.FILLS if last.min() == 3 else Fate.FREEZES


def plain_bits(dish):
    places = product(range(1, len(dish)), range(1, len(dish[0])))
    triples = [(dish[y - 1, x], dish[y, x - 1], dish[y, x]) for y, x in places]
    seen, contexts = Counter(triples), Counter(triple[:2] for triple in triples)
    return sum(math.log2(contexts[each[:2]] / seen[each]) / len(triples) for each in triples)


@settings(max_examples=40)
@given(st.integers(1, 9), st.integers(1, 9), st.integers(1, 40), st.integers(0, 999))
def test_findings_follow_the_plain_rules(plain_history, width, height, days, seed):
    cells = new_dish(width, height, seed=seed)
    for finding in survey(cells, days, 5, seed=seed):
        history, cycle = plain_history(cells, finding.dna, days)
        assert finding.fate == plain_fate(history[-1], cycle)
        assert finding.period == (cycle and cycle.period)
        assert finding.mean_density == pytest.approx(history[-1].mean())
        assert finding.activity == pytest.approx((history[-1] != history[-2]).mean())
        assert finding.growth == pytest.approx((history[-1] > 0).mean() - (cells > 0).mean())
        assert finding.compressed_bits == pytest.approx(plain_bits(history[-1]), abs=1e-9)


def test_the_contest_size_agrees_with_the_other_stepper():
    cells = new_dish(20, 20)
    for finding in survey(cells, 300, 100):
        last, cycle = grow(cells, finding.dna, 300)
        assert (finding.fate, finding.period) == (plain_fate(last, cycle), cycle and cycle.period)
        assert finding.mean_density == pytest.approx(last.mean())


def test_each_fate_has_its_example():
    cells = new_dish(20, 20)
    fates = {(-3,) * 16: Fate.DIES, (3,) * 16: Fate.FILLS, (0,) * 16: Fate.FREEZES}
    for dna, fate in fates.items():
        assert [each.fate for each in survey(cells, 5, 1, dna=dna, vary=[])] == [fate]


def test_effects_are_just_the_changes_that_act_differently():
    for total in range(16):
        densities = [density for density in range(4) if 0 <= total - density <= 12]
        acts = {d: tuple(clamp_density(each + d) for each in densities) for d in range(-3, 4)}
        assert sorted(acts[change] for change in effects(total)) == sorted(set(acts.values()))
    assert Space().size == 4_067_643_585_600


@pytest.mark.parametrize("free", [[0], [1, 7], [0, 2, 9, 15]])
def test_a_shuffle_names_each_program_once(free):
    space = Space(free=free)
    programs = space.programs(space.shuffled(np.arange(space.size, dtype=np.uint64), seed=3))
    assert sorted(map(tuple, programs[:, free])) == list(product(*map(effects, free)))


def test_a_seed_fixes_the_findings_whatever_the_threads():
    cells = new_dish(6, 6)
    alone, together, other = (
        list(survey(cells, 20, 5000, seed=seed, threads=threads))
        for seed, threads in [(1, 1), (1, 2), (2, 2)]
    )
    assert alone == together != other
    assert len({finding.dna for finding in alone}) == 5000


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"cells": np.zeros((1, 257), int)}, InputError),
        ({"cells": [[7]]}, InputError),
        ({"days": 0}, InputError),
        ({"days": 10**6}, InputError),
        ({"count": 0}, InputError),
        ({"vary": [1]}, InputError),
        ({"dna": [9] * 16, "vary": [1]}, InputError),
        ({"dna": [0] * 16, "vary": [16]}, InputError),
        ({"mutants": True}, InputError),
        ({"sort": "beauty"}, InputError),
        ({"sort": "growth", "top": 0}, InputError),
        ({"only": ["lives"]}, InputError),
        ({"count": 10**12, "days": 1000}, BudgetError),
    ],
)
def test_bad_arguments_are_refused_at_once(options, error):
    with pytest.raises(error):
        survey(**{"cells": [[1]], "days": 5, "count": 5} | options)


def test_findings_that_differ_in_any_measure_are_unequal():
    [finding] = survey(new_dish(9, 9), 5, 1)
    assert finding._replace(compressed_bits=-1) != finding
    assert "compressed_bits" in repr(finding)


@pytest.mark.parametrize("lowest", [False, True])
@pytest.mark.parametrize(
    "measure", ["period", "mean_density", "activity", "growth", "compressed_bits"]
)
def test_sorting_keeps_what_a_sort_of_everything_would(measure, lowest):
    arguments, only = (new_dish(5, 5), 30, 5000), ["cycles", "unrepeated"]
    kept = [each for each in survey(*arguments) if each.fate in only]
    kept = [each for each in kept if getattr(each, measure) is not None]
    kept.sort(key=lambda each: getattr(each, measure), reverse=not lowest)
    assert list(survey(*arguments, only=only, sort=measure, lowest=lowest, top=300)) == kept[:300]


def test_mutants_are_every_other_effect_of_one_entry():
    def acts(dna):
        pairs = product(range(4), range(13))
        return tuple(clamp_density(density + dna[density + around]) for density, around in pairs)

    dna = (-3, 3, -3, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, 3, -3, 2)
    changed = [(*dna[:at], change, *dna[at + 1 :]) for at in range(16) for change in range(-3, 4)]
    found = [each.dna for each in survey([[1]], 1, 999, dna=dna, mutants=True)]
    assert sorted(map(acts, found)) == sorted(set(map(acts, changed)) - {acts(dna)})
    assert set(found) <= set(changed)
    few = {each.dna for each in survey([[1]], 1, 5, dna=dna, mutants=True, vary=[7])}
    assert [mutant[7] != dna[7] for mutant in few] == [True] * 5
