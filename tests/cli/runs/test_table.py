"""Stored runs as an experiment table."""

import csv
import io
import json
from pathlib import Path

import pytest

from gridwright.arena.store import Store
from gridwright.farm import PROBLEM as FARM
from gridwright.problem import Result, Verdict
from gridwright.registry import PROBLEMS

FARM_DATA = Path(__file__).parents[2] / "farm" / "data"


def stored(problem, name, marks, first=0, data=(), **details):
    """A run with these scores, or times for the dish. None is a failure."""
    known, seeds = PROBLEMS[problem], range(first, first + len(marks))
    options = {"size": 9} if problem == "bulbs" else {}
    cases = [(f"{seed:04}", known.format_case(known.generate(seed, **options))) for seed in seeds]
    with Store(".gridwright") as store:
        run = store.create_run(
            problem=known,
            name=name,
            command=["a"],
            folder=".",
            limits=known.limits,
            cases=cases,
            **details,
        )
        for position, mark in enumerate(marks):
            score, seconds = (1, mark) if problem == "dish" else (mark, 0.1)
            result = (
                Result(Verdict.AC, score, "", (), seconds) if mark else Result(Verdict.WA, 0, "")
            )
            store.record(run, position, result, b"", b"", data[position] if data else None)


def as_json(run, *words):
    return json.loads(run("runs", *words, "--json").out)


@pytest.mark.parametrize(
    ("problem", "best_first"),
    [
        ("farm", [[1, 30], [15, 15], [None, 99], [None, None]]),
        ("bulbs", [[30, 40], [39, 40], [5, 41], [None, 1]]),
        ("dish", [[0.5, 0.5], [0.1, 0.6], [None, 0.1]]),
    ],
)
def test_failures_rank_first_and_then_the_problems_order(run, problem, best_first):
    names = [f"place {number}" for number in range(len(best_first))]
    for name, marks in reversed(list(zip(names, best_first))):
        stored(problem, name, marks)
    assert [row["name"] for row in as_json(run, "rank")["runs"]] == names


def test_a_ranking_uses_only_shared_cases_and_counts_the_rest(run):
    stored("dish", "other", [0.1])
    stored("farm", "wide", [10, 20, 30, 900])
    stored("farm", "narrow", [11, 22, 33])
    stored("farm", "apart", [5], first=50)
    stored("farm", "smoke test", [99])
    stored("farm", None, [99], tuning="a search")
    ranking = as_json(run, "rank")
    narrow, wide = ranking["runs"]
    assert (ranking["shared_cases"], ranking["runs_left_out"]) == (3, [4, 5])
    assert (narrow["mean_score"], narrow["cases_left_out"], wide["cases_left_out"]) == (22, 0, 1)
    pair = as_json(run, "compare", "narrow", "wide")["comparisons"][0]
    assert wide["interval_low"] == pair["interval_low"] == pytest.approx(-4.484, abs=1e-3)
    assert "Runs left out, with too few of these cases: 2 (4, 5)" in run("runs", "rank").out
    for others, complaint in [("apart", "no finished case"), ("other", "one problem")]:
        status, _, err = run("runs", "rank", "wide", others)
        assert (status, complaint in err) == (2, True)


def test_a_ranking_is_on_the_cases_of_the_newest_run(run):
    stored("farm", "first", [1, 2, 3])
    stored("farm", "tuned-best", [9] * 10, first=3)
    stored("farm", "second", [2, 3, 4])
    assert [row["name"] for row in as_json(run, "rank")["runs"]] == ["second", "first"]


def test_an_interval_of_milliseconds_has_a_width(run):
    stored("dish", "slow", [0.013, 0.014, 0.015])
    stored("dish", "fast", [0.010, 0.010, 0.010])
    assert "+0.0015 to +0.0065" in run("runs", "rank").out


def test_last_is_never_deleted_by_that_word(run):
    stored("dish", "kept", [0.1])
    assert run("runs", "delete", "last").status == 2
    assert len(as_json(run, "list")["runs"]) == 1


def test_a_suggested_command_names_another_store(run):
    stored("dish", "failing", [None] * 20)
    Path(".gridwright").rename("other")
    stored("dish", "failing", [0.1])
    assert "runs show 1 --store other --failed`" in run("runs", "show", "1", "--store", "other").out


def test_the_list_tells_runs_apart_and_hides_a_tuners_trials(run):
    stored("bulbs", "a", [30, None, 40], params={"K": "3", "M": "x y"}, note="=1+1\x1b[2J")
    stored("bulbs", None, [1], tuning="a search")
    (row,) = as_json(run, "list")["runs"]
    assert (row["score"], row["failed"], row["params"]) == (40, 1, {"K": 3, "M": "x y"})
    text, table = run("runs", "list").out, run("runs", "list", "--csv").out
    assert ("K=3 M='x y'" in text, "\x1b" in text + table) == (True, False)
    assert next(csv.DictReader(io.StringIO(table)))["note"].startswith("'=1+1")
    assert (len(as_json(run, "list", "--all")["runs"]), as_json(run, "show", "last")["id"]) == (
        2,
        1,
    )


def test_cases_sort_by_any_column(run):
    data = [{"n": "text"}, {}, {"n": 10, "score": 1, "=x": "@y"}, {"n": 9.5}]
    stored("farm", "a", [4, 3, 2, 1], data=data)

    def order(*options):
        return [case["position"] for case in as_json(run, "show", "a", *options)["cases"]]

    assert (order("--sort=n"), order("--sort=n", "--reverse")) == ([3, 2, 0, 1], [0, 2, 3, 1])
    assert (order("--sort=score"), order("--sort=data.score")) == ([3, 2, 1, 0], [2, 0, 1, 3])
    header, *rows = csv.reader(io.StringIO(run("runs", "show", "a", "--csv").out))
    assert (header[-3:], rows[2][-3:]) == (["n", "data.score", "'=x"], ["10", "1", "'@y"])
    status, _, err = run("runs", "show", "a", "--sort=m")
    assert (status, "--sort among position" in err) == (2, True)


@pytest.mark.parametrize(
    ("problem", "marks"), [("farm", [5, 2, 9]), ("bulbs", [5, 9, 2]), ("bulbs", [9, None, 2])]
)
def test_worst_names_a_case(run, problem, marks):
    stored(problem, "a", marks)
    run("runs", "view", "last", "--case=worst", "--out=a.html")
    assert "case 0001" in Path("a.html").read_text()


def test_a_run_named_last_is_that_run(run):
    stored("farm", "last", [1])
    stored("farm", "later", [1])
    assert as_json(run, "show", "last")["id"] == 1


def test_seeds_may_be_a_list(run):
    run("dish", "gen", "--seeds=0, 3,7-9,8", "--out=in")
    assert sorted(int(path.stem) for path in Path("in").iterdir()) == [0, 3, 7, 8, 9]
    for seeds in "1,", "1,5-2", "1,0-99999999999999999999":
        assert run("dish", "gen", f"--seeds={seeds}", "--out=in").status == 2


def test_losses_are_averaged_and_compared(run):
    board, plan = (FARM_DATA / "random.in").read_text(), (FARM_DATA / "random.plan").read_text()
    idle = "work\n" * 1000
    with Store(".gridwright") as store:
        for plans in [idle, "nonsense"], [plan, idle]:
            cases = [("a", board), ("b", FARM.format_case(FARM.generate(1)))]
            made = store.create_run(
                problem=FARM, name=None, command=None, folder=".", limits=FARM.limits, cases=cases
            )
            for position, ((_, text), output) in enumerate(zip(cases, plans)):
                result = FARM.judge(FARM.parse_case(text), output)
                store.record(made, position, result, output.encode(), b"")
    for reference in "12":
        shown = as_json(run, "show", reference, "--explain")
        assert sum(shown["losses"].values()) + shown["summary"]["mean"] == 2499 * 999
    (moved,) = as_json(run, "compare", "1", "2", "--explain")["comparisons"]
    changes = [row["mean_difference"] for row in moved["moved_losses"]]
    assert sum(changes) == -moved["mean_difference"] != 0
    assert changes == sorted(changes, key=abs, reverse=True)
    assert "petrified" not in run("runs", "compare", "1", "2").out
    assert "petrified" in run("runs", "compare", "1", "2", "--explain").out
    stored("dish", None, [0.1])
    assert "no loss budget" in run("runs", "show", "last", "--explain").err


def test_the_relative_score_leaves_out_cases_with_no_rival(run):
    stored("farm", "wide", [10, 1, 1, 1])
    assert "Relative" not in run("runs", "show", "wide").out
    stored("farm", "narrow", [20])
    assert "Relative score: 50.00%, on the 1 of 4 cases" in run("runs", "show", "wide").out
    assert as_json(run, "show", "wide")["relative"] == 0.5
