import random
from dataclasses import replace

import pytest

from gridwright.arena.comparison.standing import CaseScore
from gridwright.arena.tuning.ranges import middle, parse_ranges, size
from gridwright.arena.tuning.sampling import importance
from gridwright.arena.tuning.search import cannot_lead
from gridwright.errors import InputError
from gridwright.problem import Scoring
from gridwright.registry import PROBLEMS

BAD_ENDS = ["5..1", "a..b", "1..", "1...3", "0..5:log", "nan..1", "1..1e99", "1/2..3"]
BAD_STEPS = ["1..5:exp", "1..5:0", "1..5:-1", "1..5:9", "1..5:"]
MISTYPED = ["0-40", "0:40", "1:9:2", "0~40", "1 to 9", "[1,9]", "range(1,9)", "1,2:log", "1,5-9"]


@pytest.mark.parametrize("text", [*BAD_ENDS, *BAD_STEPS, *MISTYPED, "a,,b", "a,a"])
def test_a_bad_range_is_refused_beside_a_good_one(text):
    with pytest.raises(InputError, match="parameter K: expected"):
        parse_ranges({"K": text, "J": "0..1"})


@pytest.mark.parametrize("text", ["3", "-3", "1e-3", "../model", "two-opt", "a b"])
def test_a_fixed_value_stays_as_it_is(text):
    fixed = parse_ranges({"K": text, "J": "0..1"})["K"]
    assert (size(fixed), middle(fixed)) == (1, text)


@pytest.mark.parametrize(
    ("text", "values"),
    [("16..70:16", "16 32 48 64"), ("0..0.3:0.1", "0.0 0.1 0.2 0.3"), ("-1..1", "-1 0 1")],
)
def test_steps_are_exact(text, values):
    steps = parse_ranges({"K": text})["K"]
    assert [steps.text(number) for number in range(size(steps))] == values.split()
    assert list(map(steps.number, values.split())) == list(range(size(steps)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0..40", "20"),
        ("-3..0", "-2"),
        ("1..100:log", "10"),
        ("0.1..50:log", "2.236"),
        ("0..1.0", "0.5"),
        ("1e-9..1e-7:log", "1e-08"),
        ("a, b, c", "b"),
    ],
)
def test_the_middle(text, expected):
    assert middle(parse_ranges({"K": text})["K"]) == expected


def card(scores):
    return dict(enumerate(CaseScore(score, 0, (score or 0) / 99, None) for score in scores))


@pytest.mark.parametrize(
    ("problem", "scores", "leader", "is_pruned"),
    [
        ("farm", [9, 8, 9, 8], [20, 21, 20, 21, 1], True),
        ("farm", [9, 30, 9, 8], [20, 21, 20, 21, 1], False),
        ("farm", [9, 8, 9, 8], [20, 21, 20, 21, None], False),
        ("farm", [99, 99, None, 99], [20, 21, 20, 21, 1], True),
        ("bulbs", [39, 39, 39, 39], [5, 6, 5, 6, 40], False),
        ("bulbs", [1, 1, 41, 1], [5, 6, 5, 6, 40], True),
    ],
)
def test_pruning_follows_the_problems_order(problem, scores, leader, is_pruned):
    assert cannot_lead(PROBLEMS[problem], card(scores), card(leader)) is is_pruned


def test_by_the_relative_score_one_failure_does_not_prune_a_better_candidate():
    problem = replace(PROBLEMS["farm"], scoring=Scoring.RELATIVE)
    assert not cannot_lead(problem, card([99, 99, None, 99]), card([20, 21, 20, 21, 1]))


def test_only_the_parameters_that_matter_are_named():
    ranges, dice = parse_ranges({"A": "0..40", "B": "0..40", "M": "x,y,z"}), random.Random(0)
    points = [(dice.randrange(41), dice.randrange(41), dice.randrange(3)) for _ in range(60)]
    places = [abs(a - 15) + 6 * (m == 1) + dice.gauss(0, 2) for a, _, m in points]
    assert list(importance(ranges, points, places)) == ["A", "M"]
    assert importance(ranges, points, [dice.random() for _ in points]) == {}
