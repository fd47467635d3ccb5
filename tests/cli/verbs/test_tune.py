import json
import sys
import time
from pathlib import Path

import pytest

from gridwright.arena.store import Store

# On a room of V lamps, it wastes |K - 2| experiments and then answers. It fails if K is 0.
PROGRAM = """
K=${K:-$(cat default)}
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
    Path("default").write_text("4")
    Path("in").mkdir()
    for size in range(3, 15):
        Path(f"in/{size:02}.txt").write_text(f"{size}\n" + ("V" * size + "\n") * size)


def runs():
    with Store(".gridwright", create=False) as store:
        return [(run.params.get("K"), run.name, store.tally(run).finished) for run in store.runs()]


def test_it_finds_the_best_and_confirms_it_on_cases_that_were_held_out(run):
    status, out, err = run(*TUNE, "--param=K=0..8", "--param=M=fixed", *COMMAND)
    found = json.loads(out)
    assert (status, found["best"], found["confirmed"]) == (0, {"K": 2, "M": "fixed"}, True)
    assert (found["trials"], found["confirmation"]["mean_difference"]) == (9, -2)
    assert "K=0 M=fixed: 4 failed, pruned after 4 cases" in err
    assert runs()[-2:] == [(None, "tuned-start", 6), ("2", "tuned-best", 6)]
    assert len(json.loads(run("runs", "list", "--json").out)["runs"]) == 2
    assert "no finished case in common" in run("runs", "compare", "1", "tuned-best").err
    assert (found["start"], list(found["importance"])) == ({"M": "fixed"}, ["K"])


def test_no_gain_is_confirmed_over_a_program_that_is_best_as_it_is(run, monkeypatch):
    Path("default").write_text("2")
    monkeypatch.setenv("K", "9")  # left in the shell by an earlier try
    found = json.loads(run(*TUNE, "--param=K=3..9:3", *COMMAND).out)
    assert (found["best"], found["confirmed"], found["trials"]) == ({}, False, 3)
    assert "No trial beat the program as it is" in found["sentence"]
    assert set(Path("log").read_text().split()) == {"2", "3", "6", "9"}


def test_the_gain_is_measured_from_a_start_that_is_given(run):
    found = json.loads(run(*TUNE, "--param=K=2,3", "--start=K=7", *COMMAND).out)
    assert (found["start"], found["confirmation"]["mean_difference"]) == ({"K": 7}, -5)
    assert "expected --start for a parameter" in run(*TUNE, "--param=K=2,3", "--start=J=7").err


def test_the_middle_stands_in_for_a_program_that_needs_its_variables(run):
    Path("default").write_text("0")
    found = json.loads(run(*TUNE, "--param=K=2,5,6", *COMMAND).out)
    assert (found["start"], found["confirmation"]["mean_difference"]) == ({"K": 5}, -3)
    assert "the middle of the ranges, K=5, as the program fails without K" in found["sentence"]


def test_it_goes_on_after_a_kill_as_if_there_had_been_none(run, start):
    arguments = (*TUNE, "--param=K=0..8", "--trials=5", "--reuse", *COMMAND)
    unbroken, stored = run(*arguments).out, runs()
    cases = len(Path("log").read_text().split())
    Path(".gridwright").rename("elsewhere")
    Path("log").unlink()
    Path("kill-at").write_text("15")
    process = start(*arguments)
    Path("pid").write_text(str(process.pid))
    assert process.wait() == -9
    for _ in range(2):
        again = json.loads(run(*arguments).out)
        assert (again | {"reused": 0}, runs()) == (json.loads(unbroken), stored)
    assert len(Path("log").read_text().split()) == cases + 1


def test_another_held_out_case_is_confirmed_again(run):
    first = json.loads(run(*TUNE, "--param=K=1..5", *COMMAND).out)
    Path("in/04.txt").write_text("20\n" + ("V" * 20 + "\n") * 20)
    again = json.loads(run(*TUNE, "--param=K=1..5", *COMMAND).out)
    assert again["confirmation"]["baseline"] == first["confirmation"]["baseline"] + 2


def reused(run, *arguments):
    return json.loads(run(*TUNE, "--param=K=1,2,3", "--trials=2", *arguments).out)["reused"]


def test_trials_are_reused_until_the_program_is_edited_or_the_user_says_not_to(run):
    assert [reused(run, *COMMAND), reused(run, *COMMAND)] == [0, 2]
    assert [reused(run, "--afresh", *COMMAND), reused(run, *COMMAND)] == [0, 2]
    Path("main.sh").write_text(PROGRAM + "# edited\n")
    assert reused(run, *COMMAND) == 0


def test_a_change_that_no_known_file_shows_is_found_by_playing_again(run):
    Path("main.sh").write_text(PROGRAM.replace("cat default", "cat def*"))
    reused(run, *COMMAND)
    Path("default").write_text("7")
    assert [reused(run, "--reuse", *COMMAND), reused(run, *COMMAND)] == [2, 0]


def test_an_edited_module_that_the_program_imports_starts_afresh(run):
    Path("main.py").write_text("import helper\n")
    counts = []
    for text in "x = 1", "x = 1", "x = 22":
        Path("helper.py").write_text(text)
        counts.append(reused(run, "--", sys.executable, "main.py"))
    assert counts == [0, 2, 0]


def test_the_same_search_cannot_run_twice_at_once(run, start):
    Path("kill-at").write_text("1")  # where it waits for a pid
    arguments = (*TUNE, "--param=K=1,2", *COMMAND)
    process = start(*arguments)
    while not Path("log").exists():
        assert process.poll() is None
        time.sleep(0.01)
    status, _, err = run(*arguments)
    Path("pid").write_text(str(process.pid))
    assert (status, "this search is already running" in err, len(runs())) == (2, True, 1)


def test_with_too_few_distinct_cases_it_says_so_and_gives_its_best(run):
    same = ("bulbs", "tune", "--size=4", "--bias=0", "--param=K=2,3,4")
    status, out, _ = run(*same, *COMMAND)
    assert (status, "--param K=2\n" in out, "too few distinct cases" in out) == (0, True, True)


def test_a_program_that_always_fails_is_no_success(run):
    status, out, _ = run(*TUNE, "--param=K=1,2", "--", "false")
    assert (status, json.loads(out)["score"], "No trial passed" in out) == (1, None, True)


def test_a_bad_range_is_refused_before_anything_runs(run):
    status, _, err = run(*TUNE, "--param=K=0-40", "--param=J=0..3", *COMMAND)
    assert (status, err.count("\n"), "expected two dots" in err) == (2, 1, True)
    assert not Path("log").exists()


def test_without_optuna_one_line_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    status, _, err = run(*TUNE, "--param=K=0..8", *COMMAND)
    assert (status, err.count("\n"), "pip install" in err) == (2, 1, True)


def test_a_third_of_a_suite_is_held_out(run):
    run("bulbs", "tune", "--suite=contest", "--trials=1", "--param=K=1..2", "--", "true")
    with Store(".gridwright", create=False) as store:
        assert {each.planned for each in store.runs()} == {64}
