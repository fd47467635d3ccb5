import csv
import io
import json
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from gridwright.arena.store import Store
from gridwright.arena.tables import case_table
from gridwright.cli.shared.runs import say_run
from gridwright.cli.shared.table import say_table
from gridwright.problem import Result, Verdict
from gridwright.registry import PROBLEMS

FAIL = None


def room(size, number=0):
    lamps = f"{number:0{size * size}b}".translate(str.maketrans("01", "HV"))
    return "\n".join([str(size), *(lamps[at : at + size] for at in range(0, size**2, size)), ""])


def bench(problem, scores, *, name=None, cases=None, message="fine"):
    """Store a run. Any cases beyond the scores stay unfinished."""
    cases = cases or [(f"case{n}", room(20, n)) for n in range(len(scores))]
    limits = PROBLEMS[problem].limits
    with Store(".gridwright") as store:
        run = store.create_run(
            problem=PROBLEMS[problem],
            name=name,
            command=None,
            folder=".",
            limits=limits,
            cases=cases,
        )
        for position, score in enumerate(scores):
            verdict = Verdict.WA if score is FAIL else Verdict.AC
            result = Result(verdict, score or 0, message, (), position / 10, 5.0)
            store.record(run, position, result, b"out\xff", b"err")


def summary(run, reference="1"):
    return json.loads(run("runs", "show", reference, "--json").out)["summary"]


@pytest.mark.parametrize("verb", ["", "list", "show", "view", "compare", "resume", "delete"])
def test_every_help_has_an_example(run, verb):
    assert "gridwright runs" in run("runs", *verb.split(), "-h").out.partition("Examples:")[2]


def test_looking_makes_no_store(run):
    assert run("runs", "list", "--json") == (0, '{"runs": []}\n', "")
    assert run("runs", "show", "1").status == 2
    assert not Path(".gridwright").exists()


def test_list_and_delete(run):
    bench("farm", [5, FAIL], name="first")
    bench("dish", [1])
    assert run("runs", "list").out.splitlines()[1].split()[:3] == ["1", "farm", "first"]
    assert run("runs", "delete", "first").out == "Deleted run 1 (first).\n"
    assert [row["id"] for row in csv.DictReader(run("runs", "list", "--csv").out.split("\n"))] == [
        "2"
    ]


def test_an_unfinished_run_says_so(run):
    bench("farm", [5], cases=[("a", "1"), ("b", "2")])
    status, out, _ = run("runs", "show", "1")
    assert (status, "runs resume 1" in out) == (1, True)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_run_with_nothing_finished_has_a_summary(run, problem):
    bench(problem, [], cases=[("a", room(3))])
    assert json.loads(run("runs", "show", "1", "--json").out)["cases"] == []


def test_users_text_stays_text_and_chooses_no_path(run):
    bench("farm", [1], cases=[("../[b]\x1b[2J", "board")], message="=1+1")
    assert "../[b]\\x1b[2J" in run("runs", "show", "1", "--out", "again").out
    (row,) = csv.DictReader(io.StringIO(run("runs", "show", "1", "--csv").out))
    assert (row["label"], row["message"]) == ("../[b]\\x1b[2J", "'=1+1")
    assert {str(path): path.read_bytes() for path in Path().rglob("*.txt")} == {
        "again/in/0000.txt": b"board",
        "again/out/0000.txt": b"out\xff",
        "again/err/0000.txt": b"err",
    }


def test_a_reports_memory_does_not_grow_with_the_run():
    def peak(store, reference):
        run = store.find(reference)
        with Path("report").open("w") as file, redirect_stdout(file):
            tracemalloc.start()
            columns, rows = case_table(store, run, PROBLEMS["farm"])
            say_table(columns, rows)
            say_run(store, run, PROBLEMS["farm"], as_json=True)
            _, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return most

    for count in (20, 200):
        bench("farm", [1] * count, message="long " * 1000)
    with Store(".gridwright") as store:
        peak(store, "2")  # pays for the imports, and for the bounded cache of widths in Rich
        assert peak(store, "2") < 3 * peak(store, "1")


class TestSummaries:
    def test_farm(self, run):
        bench("farm", [100, 200, 300])
        bench("farm", [50, 200, FAIL])
        assert summary(run)["contest_score"] == 600
        assert summary(run, "2") == pytest.approx(
            {"total": 250, "mean": 250 / 3, "least": 0, "contest_score": 0}
        )
        assert "The contest would score 0" in run("runs", "show", "2").out

    def test_dish(self, run):
        bench("dish", [1, FAIL, 1])
        assert summary(run) == {"passed": 2, "slowest": {"label": "case2", "cpu_seconds": 0.2}}

    @pytest.mark.parametrize(
        ("most", "points"),
        [(85, 78), (86, 77), (200, 58), (201, 57), (1000, 32), (2000, 0), (FAIL, 0)],
    )
    def test_bulbs_follows_the_official_formula(self, run, most, points):
        bench("bulbs", [3, 9, most], cases=[(str(size), room(size)) for size in (3, 10, 100)])
        assert [group["points"] for group in summary(run)["groups"]] == [11, 11, points]

    def test_bulbs_counts_neither_failures_nor_untested_groups(self, run):
        bench("bulbs", [60, FAIL, 70])
        out = run("runs", "show", "1").out
        assert "most 70, mean 65.0" in out
        assert "Group 1 (N = 3): not tested" in out

    @pytest.mark.parametrize(
        ("sizes", "points"),
        [
            ((3, 3), [11, None, None]),
            ((4,), [None, 11, None]),
            ((3, 11, 99), [11, None, None]),
            ((3, 100), [11, None, 78]),
            ((10, 100), [None, 11, 78]),
        ],
    )
    def test_bulbs_counts_a_group_only_if_it_met_its_hardest_rooms(self, run, sizes, points):
        cases = [(str(number), room(size, number)) for number, size in enumerate(sizes)]
        bench("bulbs", [5] * len(sizes), cases=cases)
        assert [group["points"] for group in summary(run)["groups"]] == points
        assert summary(run)["points"] == sum(filter(None, points))

    def test_bulbs_says_what_a_group_lacks_and_holds_small_failures_against_it(self, run):
        bench("bulbs", [FAIL, 5], cases=[("a", room(3)), ("b", room(10))])
        out = run("runs", "show", "1").out
        assert "Group 2 (N <= 10): 0 of 11 points, 1 of 2 passed" in out
        assert "Group 3 (all): not tested, as no room had N = 100" in out
        assert "Points: 0 of 100 (78 not tested)" in out


class TestCompare:
    @pytest.mark.parametrize(
        ("problem", "after", "tally", "finding"),
        [
            ("farm", [60, 61, 62] * 3, (9, 0, 0), "better"),
            ("bulbs", [60, 61, 62] * 3, (0, 0, 9), "worse"),
            ("bulbs", [40, 41, 42] * 3, (9, 0, 0), "better"),
            ("bulbs", [FAIL] * 9, (0, 0, 9), "worse"),
            ("bulbs", [40, 41] * 4 + [FAIL], (8, 0, 1), "mixed"),
            ("farm", [45, 50, 56] * 3, (3, 3, 3), "noise"),
            ("farm", [50] * 9, (0, 9, 0), "same"),
        ],
    )
    def test_findings(self, run, problem, after, tally, finding):
        bench(problem, [50] * 9)
        bench(problem, after)
        (found,) = json.loads(run("runs", "compare", "1", "2", "--json").out)["comparisons"]
        assert (found["wins"], found["ties"], found["losses"], found["finding"]) == (
            *tally,
            finding,
        )
        assert found["sentence"] in run("runs", "compare", "1", "2").out
        assert finding in run("runs", "compare", "1", "2", "--csv").out

    def test_cases_pair_once_and_by_content(self, run):
        bench("farm", [10, 20, 10, 7], cases=[("a", "A"), ("b", "B"), ("c", "A"), ("d", "D")])
        bench("farm", [25, 11], cases=[("a", "B"), ("b", "A")])
        out = run("runs", "compare", "1", "2").out
        assert "Cases in common 2: wins 2" in out
        assert "Moved most:\n  b  20 -> 25 (+5)\n  a  10 -> 11 (+1)\n" in out

    def test_runs_that_cannot_be_compared(self, run):
        bench("farm", [1])
        bench("dish", [1])
        bench("farm", [1], cases=[("case0", "another")])
        assert "one problem" in run("runs", "compare", "1", "2").err
        assert "no finished case in common" in run("runs", "compare", "1", "3").err
