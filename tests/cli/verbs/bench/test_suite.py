import json
from dataclasses import replace
from pathlib import Path

import pytest

import gridwright
from gridwright import bulbs
from gridwright.bulbs.suite import contest_rooms

STAIRCASE = Path(__file__).parents[4] / "examples" / "bulbs_staircase.py"


def test_a_suite_plays_all_its_rooms_and_tests_every_group(run):
    status, out, _ = run("bulbs", "bench", "--suite=contest", "--jobs=1", "--json", "--", "true")
    report = json.loads(out)
    assert status == 1
    assert [case["label"] for case in report["cases"]] == list(dict(contest_rooms()))
    groups = [(group["cases"], group["points"]) for group in report["summary"]["groups"]]
    assert groups == [(17, 0), (58, 0), (96, 0)]


@pytest.mark.parametrize("verb", [["bench"], ["tune", "--param=K=1..2"]], ids=["bench", "tune"])
@pytest.mark.parametrize(
    ("problem", "flags", "cause"),
    [
        ("bulbs", ["--suite=final"], "to be contest, found"),
        ("bulbs", ["--suite=contest", "--seeds=1"], "found both"),
        ("bulbs", ["--suite=contest", "--cases=."], "found both"),
        ("bulbs", ["--suite=contest", "--size=5"], "not with"),
        ("farm", ["--suite=contest"], "farm has none"),
    ],
)
def test_a_bad_choice_is_refused_before_anything_is_stored(run, verb, problem, flags, cause):
    status, _, err = run(problem, *verb, *flags, "--", "true")
    assert (status, cause in err, Path(".gridwright").exists()) == (2, True, False)


def test_only_a_problem_with_a_suite_offers_one(run):
    assert "--suite" in run("bulbs", "bench", "--help").out
    assert "--suite" not in run("farm", "bench", "--help").out


def test_the_library_plays_any_suite_of_a_problem():
    problem = replace(bulbs.PROBLEM, suites={"one": lambda: [("a", bulbs.generate(0, size=4))]})
    [trial] = gridwright.bench(problem, STAIRCASE, suite="one", jobs=1).trials
    assert (trial.label, trial.result.accepted) == ("a", True)
