from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.farm import PROBLEM, Verb, generate, judge
from gridwright.problem import Verdict

DATA = Path(__file__).parent / "data"
BOARD = generate(0)


def judge_sample(name):
    return PROBLEM.judge_file(PROBLEM.read_case(DATA / f"{name}.in"), DATA / f"{name}.plan")


def test_a_strong_plan_is_accepted():
    result = judge_sample("strong")
    assert (result.verdict, result.score, result.warnings) == (Verdict.AC, 2_305_525, ())


def test_a_disputed_corner_follows_the_statement_with_a_warning():
    result = judge_sample("corner")
    assert (result.verdict, result.score) == (Verdict.AC, 24_112)
    [warning] = result.warnings
    assert warning.startswith("turn 123: a road on a field of 99")


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("sow 1 1", "found 'sow'"),
        ("WORK", "expected one of plant, harvest"),
        ("", "found a blank line"),
        ("work 1", "expected 'work', found 'work 1'"),
        ("harvest 1 1 2", "expected 'harvest X1 Y1 X2 Y2'"),
        ("plant 0 1", "coordinates from 1 to 50"),
        ("destroy 1 1 50 51", "coordinates from 1 to 50"),
        ("harvest 2 1 1 1", "X1 <= X2 and Y1 <= Y2"),
        ("road 1 2 1 1", "X1 <= X2 and Y1 <= Y2"),
        ("road 1 1 2 2", "a straight road"),
        ("growup -1", "A >= 0"),
        ("growup 1.0", "a whole number"),
        ("growup 1_0", "a whole number"),
        pytest.param("growup " + "9" * 5000, "at most 20 digits", id="endless number"),
    ],
)
def test_a_wrong_answer_names_the_turn_and_the_fault(line, fault):
    result = judge(BOARD, "work\n" * 6 + f"{line}\n" + "work\n" * 993)
    assert (result.verdict, result.score) == (Verdict.WA, 0)
    assert result.message.startswith("turn 7: expected ")
    assert fault in result.message


@pytest.mark.parametrize(("lines", "turn"), [(0, 1), (999, 1000), (1001, 1001)])
def test_a_plan_has_exactly_a_thousand_lines(lines, turn):
    result = judge(BOARD, "work\n" * lines)
    assert result.verdict is Verdict.WA
    assert result.message == f"turn {turn}: expected 1000 lines of actions, found {lines}"


@given(st.lists(st.sampled_from([*Verb, "1", "50", "-1", "\n"]) | st.text(max_size=5)))
def test_any_short_text_gets_a_verdict_fit_to_print(words):
    result = judge(BOARD, " ".join(words))
    assert result.verdict is Verdict.WA
    assert result.message.isprintable()
