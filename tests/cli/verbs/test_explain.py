"""`judge --explain`."""

import json
from pathlib import Path

import pytest

from gridwright.farm import CEILING

DATA = Path(__file__).parents[2] / "farm" / "data"
EXPLAIN = ("farm", "judge", str(DATA / "strong.in"), "--explain")
PLAN = DATA / "strong.plan"


def test_the_table_lies_between_the_verdict_and_the_score(run):
    status, out, _ = run(*EXPLAIN, "-", stdin=PLAN.read_bytes())
    verdict, *table, score = out.splitlines()
    ceiling, *losses, lost = (int(line.split()[-1].replace(",", "")) for line in table)
    assert (status, verdict[:2], score, len(losses)) == (0, "AC", "Score = 2305525", 9)
    assert sum(losses) == lost == ceiling - 2_305_525


@pytest.mark.parametrize(
    ("script", "verdict"), [('cat "$0"', "AC"), ('head "$0"', "WA"), ('cat "$0"; exit 3', "RE")]
)
def test_a_programs_json_adds_up_whatever_the_verdict(run, script, verdict):
    program = "sh", "-c", script, str(PLAN)
    result = json.loads(run(*EXPLAIN, "--json", "--time-limit=300", "--", *program).out)
    assert result["verdict"] == verdict
    assert ("forfeit" in result["losses"]) == (verdict != "AC")
    assert sum(result["losses"].values()) + result["score"] == result["ceiling"] == CEILING


def test_a_problem_without_an_explanation_says_so(run):
    status, _, err = run("dish", "judge", "case.txt", "output.txt", "--explain")
    assert (status, err) == (2, "error: expected no --explain, for a dish score has no breakdown\n")
    assert "--explain" not in run("dish", "judge", "--help").out
