import json
import sys
from pathlib import Path

import pytest

from gridwright.arena.store import Store
from gridwright.arena.store.records import Mark
from gridwright.arena.tuning.ranges import parse_ranges
from gridwright.arena.tuning.search import cannot_lead
from gridwright.registry import PROBLEMS

# On a room of V lamps, it wastes |K - 2| experiments and then answers. It fails if K is 0.
PROGRAM = """
echo $K >> log
if [ "$(wc -l < log)" = "$(cat kill-at)" ]; then
    until [ -s pid ]; do sleep 0.01; done
    kill -9 "$(cat pid)"
fi
read n
grid() {
    echo "$1"; printf '%.0s1' $(seq $n); echo
    for i in $(seq 2 $n); do printf "%0${n}d\\n" 0; done
}
for i in $(seq $((K > 2 ? K - 2 : 2 - K))); do grid '?'; read lit; done
[ $K != 0 ] && grid '!'
"""
TUNE = ("bulbs", "tune", "--cases=in", "--jobs=1", "--time-limit=30", "--json")
COMMAND = ("--", "sh", "main.sh")


@pytest.fixture(autouse=True)
def _files(_in_an_empty_folder):
    Path("main.sh").write_text(PROGRAM)
    Path("kill-at").write_text("")
    Path("in").mkdir()
    for size in range(3, 15):
        Path(f"in/{size:02}.txt").write_text(f"{size}\n" + ("V" * size + "\n") * size)


def runs():
    with Store(".gridwright", create=False) as store:
        return [(run.params["K"], run.name, store.tally(run).finished) for run in store.runs()]


def test_it_finds_the_best_and_confirms_it_on_cases_that_were_held_out(run):
    status, out, err = run(*TUNE, "--param=K=0..8", "--param=M=fixed", *COMMAND)
    found = json.loads(out)
    assert (status, found["best"], found["confirmed"]) == (0, {"K": 2, "M": "fixed"}, True)
    assert (found["trials"], found["confirmation"]["mean_difference"]) == (9, -2)
    assert "K=0 M=fixed: 4 failed, pruned after 4 cases" in err
    assert runs()[-2:] == [("4", "tuned-middle", 6), ("2", "tuned-best", 6)]
    assert len(json.loads(run("runs", "list", "--json").out)["runs"]) == 2
    assert "no finished case in common" in run("runs", "compare", "1", "tuned-best").err


def test_it_goes_on_after_a_kill_as_if_there_had_been_none(run, start):
    arguments = (*TUNE, "--param=K=0..8", "--trials=5", *COMMAND)
    unbroken, stored = run(*arguments).out, runs()
    cases = len(Path("log").read_text().split())
    Path(".gridwright").rename("elsewhere")
    Path("log").unlink()
    Path("kill-at").write_text("15")
    process = start(*arguments)
    Path("pid").write_text(str(process.pid))
    assert process.wait() == -9
    assert (run(*arguments).out, runs()) == (unbroken, stored)
    assert run(*arguments).out == unbroken
    assert len(Path("log").read_text().split()) == cases + 1


def test_another_held_out_case_is_confirmed_again(run):
    first = json.loads(run(*TUNE, "--param=K=1..5", *COMMAND).out)
    Path("in/04.txt").write_text("20\n" + ("V" * 20 + "\n") * 20)
    again = json.loads(run(*TUNE, "--param=K=1..5", *COMMAND).out)
    assert again["confirmation"]["baseline"] == first["confirmation"]["baseline"] + 2


def test_an_edited_program_starts_afresh(run):
    for _ in range(2):
        run(*TUNE, "--param=K=1,2,3", "--trials=1", *COMMAND)
        Path("main.sh").write_text(PROGRAM + "# edited\n")
    assert runs() == [("2", None, 6)] * 2


def test_a_log_that_the_command_names_does_not_start_it_afresh(run):
    Path("log").touch()
    for _ in range(2):
        _, _, err = run(*TUNE, "--param=K=1,2,3", "--trials=1", *COMMAND, "log")
    assert (runs(), "has changed" in err) == ([("2", None, 6)], False)


def test_with_too_few_distinct_cases_it_says_so_and_gives_its_best(run):
    same = ("bulbs", "tune", "--size=4", "--bias=0", "--param=K=2,3,4")
    status, out, _ = run(*same, *COMMAND)
    assert (status, "--param K=2\n" in out, "too few distinct cases" in out) == (0, True, True)


def test_a_program_that_always_fails_is_no_success(run):
    status, out, _ = run(*TUNE, "--param=K=1,2", "--", "false")
    assert (status, json.loads(out)["score"], "No trial passed" in out) == (1, None, True)


@pytest.mark.parametrize(
    "text",
    [
        "5..1",
        "a..b",
        "1..",
        "1...3",
        "0..5:log",
        "1..5:exp",
        "nan..1",
        "1..1e99",
        "a,,b",
        "a,a",
        "0-40",
        "1,2:log",
        "1/2..3",
        "3",
    ],
)
def test_a_bad_range_is_refused_before_anything_runs(run, text):
    status, _, err = run(*TUNE, f"--param=K={text}", *COMMAND)
    assert (status, err.count("\n"), "expected" in err) == (2, 1, True)
    assert not Path("log").exists()


@pytest.mark.parametrize(
    ("text", "middle"),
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
def test_the_middle(text, middle):
    assert parse_ranges({"K": text})["K"].middle == middle


def test_without_optuna_one_line_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    status, _, err = run(*TUNE, "--param=K=0..8", *COMMAND)
    assert (status, err.count("\n"), "pip install" in err) == (2, 1, True)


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
    def marks(scores):
        return dict(enumerate(Mark(score is not None, score or 0, 0) for score in scores))

    assert cannot_lead(PROBLEMS[problem], marks(scores), marks(leader)) is is_pruned


def test_a_third_of_a_suite_is_held_out(run):
    run("bulbs", "tune", "--suite=contest", "--trials=1", "--param=K=1..2", "--", "true")
    with Store(".gridwright", create=False) as store:
        assert [each.planned for each in store.runs()] == [64]
