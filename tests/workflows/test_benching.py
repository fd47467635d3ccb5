import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest

import gridwright
from gridwright import bulbs, farm
from gridwright.arena.comparison import compare
from gridwright.arena.store import Store
from gridwright.errors import GridwrightError
from gridwright.problem import Limits

LAZY_FARMER = "#!/bin/sh\nyes work | head -n 1000\n"


@pytest.fixture(autouse=True)
def _beside_a_program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.out").write_text(LAZY_FARMER)
    Path("a.out").chmod(0o755)


@pytest.mark.parametrize(
    "command", [["./a.out"], "sh 'a.out'", Path("a.out"), ("sh", Path("a.out"))]
)
def test_a_command_is_benched_and_stored(command):
    run = gridwright.bench("farm", command, seeds=[7, 3], name="mine", time_limit=300)
    assert [(each.label, each.result.verdict) for each in run.trials] == [
        ("0007", "AC"),
        ("0003", "AC"),
    ]
    assert run.limits == Limits(300, farm.PROBLEM.limits.memory_mb)
    with Store(".gridwright", create=False) as store:
        assert list(store.trials(store.find("mine"))) == run.trials
        assert compare(store, run, run, farm.PROBLEM.better).ties == 2


def test_our_solver_takes_the_generators_options():
    seen = []
    run = gridwright.bench(
        bulbs.PROBLEM, seeds=range(1), size=4, time_limit=300, store="kept", watch=seen.append
    )
    assert (run.command, seen[-1].accepted) == (None, 1)
    with Store("kept", create=False) as store:
        assert store.case_text(run, run.trials[0]) == bulbs.format_room(bulbs.generate(0, size=4))


def test_a_failed_case_of_a_folder_is_a_verdict():
    Path("in").mkdir()
    Path("in/a.txt").write_text(farm.format_board(farm.generate(0)))
    [trial] = gridwright.bench("farm", ["false"], cases="in", time_limit=300).trials
    assert (trial.label, trial.result.verdict) == ("a.txt", "RE")


def test_the_command_line_has_the_same_defaults():
    run = gridwright.bench("farm", ["./a.out"], time_limit=300)
    command = "-m gridwright farm bench --json --time-limit=300 -- ./a.out"
    shown = json.loads(subprocess.check_output([sys.executable, *command.split()]))
    assert shown["id"] == run.id + 1
    assert [case["digest"] for case in shown["cases"]] == [each.digest for each in run.trials]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"problem": "chess"}, "one of dish, farm, bulbs, found 'chess'"),
        ({"command": ["./absent"]}, "not found"),
        ({"command": []}, "expected a command"),
        ({"command": "sh 'a.out"}, "a shell could split"),
        ({"seeds": 3}, "`seeds` such as"),
        ({"seeds": "0-9"}, "`seeds` such as"),
        ({"seeds": []}, "`seeds` such as"),
        ({"seeds": [0, -1]}, "each of `seeds`"),
        ({"seeds": itertools.count()}, "at most 1,000,000 seeds"),
        ({"seeds": [0], "cases": "."}, "`seeds` or `cases`, found both"),
        ({"cases": ".", "size": 5}, "`size` with `seeds`"),
        ({"seed": 5}, "found `seed`"),
        ({"time_limit": 0}, "`time_limit`"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_input_names_the_argument_and_stores_no_run(arguments, complaint):
    with pytest.raises(GridwrightError, match=complaint):
        gridwright.bench(**{"problem": "bulbs", "command": ["true"]} | arguments)
    with Store(".gridwright", create=False) as store:
        assert store.runs() == []
