import json
import os
import pty
import select
import signal
from pathlib import Path

import psutil
import pytest

from gridwright.arena.store import Store


def test_a_command_is_judged_on_each_seed(run, gate):
    status, out, err = run(*gate.bench("--jobs=3", "--name=mine", "--store=kept", cases=7))
    cases = json.loads(out)["cases"]
    assert (status, err) == (0, "")
    assert [case["label"] for case in cases] == [f"{seed:04}" for seed in range(1, 8)]
    assert all(case.keys() >= {"score", "cpu_seconds", "peak_mb"} for case in cases)
    assert run("runs", "show", "mine", "--json", "--store=kept").out == out


@pytest.mark.parametrize("arguments", [["dish"], ["bulbs", "--size=5"]])
def test_our_solver_runs_whatever_lies_in_the_folder(run, arguments):
    Path("random.py").write_text("raise SystemExit(3)")
    problem, *options = arguments
    status, out, _ = run(problem, "bench", "--seed=3", "--time-limit=60", *options)
    assert status == 0
    assert "1 of 1 accepted" in out


def test_a_folder_of_cases_with_a_failure(run):
    run("dish", "gen", "--seeds=0-1", "--out=in/deep")
    status, out, _ = run("dish", "bench", "--cases=in", "--time-limit=60", "--", "true")
    assert status == 1
    assert "deep/0001.txt  WA" in out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--", "./absent"], "absent"),
        (["--cases=absent"], "absent: expected a readable folder"),
        (["--cases=.", "--seeds=1"], "found both"),
        (["--cases=.", "--width=3"], "expected --width with --seeds"),
        (["--seeds=0-99999999999999999999"], "at most 1,000,000 seeds"),
        (["--width=0"], "the width"),
    ],
)
def test_bad_input_is_one_error_and_leaves_no_run(run, arguments, reason):
    status, out, err = run("dish", "bench", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err
    with Store(".gridwright", create=False) as store:
        assert store.runs() == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_finished_cases_and_leaves_no_child(start, gate, stored, ending):
    bench = start(*gate.bench("--jobs=2", cases=8, free=3))
    gate.wait_until_holding(2)
    bench.send_signal(ending)
    _, err = bench.communicate()
    assert (bench.returncode, gate.survivors(), len(stored())) == (128 + ending, [], 3)
    assert "gridwright runs resume 1" in err


def test_a_killed_bench_is_resumed_from_anywhere(start, run, gate, stored, monkeypatch):
    bench = start(*gate.bench("--jobs=2", cases=8, free=3))
    gate.wait_until_holding(2)
    bench.kill()
    bench.wait()
    kept = stored()
    gate.open()
    Path("elsewhere").mkdir()
    with monkeypatch.context() as patch:
        patch.chdir("elsewhere")
        assert run("runs", "resume", "1", "--store=../.gridwright").status == 0
    assert (len(kept), len(stored()), len(gate.pids("started"))) == (3, 8, 8 + 2)
    assert all(trial in stored() for trial in kept)


def test_two_benches_share_a_store(start, gate):
    benches = [start(*gate.bench("--jobs=1", cases=6, free=0)) for _ in range(2)]
    gate.wait_until_holding(2)
    gate.open()
    reports = [json.loads(bench.communicate()[0]) for bench in benches]
    assert [bench.returncode for bench in benches] == [0, 0]
    assert [len(report["cases"]) for report in reports] == [6, 6]


def test_nothing_listens_on_a_port(start, gate):
    bench = start(*gate.bench("--jobs=2", cases=2, free=0))
    gate.wait_until_holding(2)
    assert psutil.Process(bench.pid).net_connections("inet") == []


def test_a_terminal_is_shown_the_mean_and_the_failures_so_far(start, gate):
    screen, terminal = pty.openpty()
    bench = start(*gate.bench("--jobs=1", cases=3, free=2), stderr=terminal)
    os.close(terminal)
    shown = b""
    while b"2 of 3 cases, mean 1.00, 0 failed" not in shown:
        assert select.select([screen], [], [], 90)[0], shown
        shown += os.read(screen, 4096)
    gate.open()
    assert len(json.loads(bench.communicate()[0])["cases"]) == 3
    os.close(screen)


@pytest.mark.parametrize("command", ["dish bench", "farm bench", "bulbs bench", "runs resume"])
def test_help_has_an_example(run, command):
    assert f"gridwright {command}" in run(*command.split(), "--help").out.partition("Examples:")[2]
