"""`judge CASE -- COMMAND...`. Saved outputs are judged in test_group.py."""

import json
import re
import signal
from pathlib import Path

import psutil
import pytest

from gridwright.registry import PROBLEMS

PATIENCE = 60
JUDGE_DISH = ("dish", "judge", "dish.txt", "--time-limit", "30")


@pytest.fixture(autouse=True)
def _dish(_in_an_empty_folder):
    dish = PROBLEMS["dish"]
    Path("dish.txt").write_text(dish.format_case(dish.generate(0)))


def test_a_program_scores_as_its_saved_output_does(run, sample):
    lines = sample.output.splitlines(keepends=True)
    if PROBLEMS[sample.name].interaction:
        lines = [line[1:] for line in lines if line.startswith(">")]
    Path("said.txt").write_text("".join(lines))
    judge, case = (sample.name, "judge", "-"), sample.case.encode()
    ran = run(*judge, "--save", "saved", "--time-limit", "30", "--", "cat", "said.txt", stdin=case)
    verdict, usage, score = ran.out.splitlines()
    assert ran.status == 0
    assert re.fullmatch(r"CPU [\d.]+ s of 30, memory [\d.]+ MB of \d+", usage)
    assert Path("saved").read_text() == sample.output
    assert run(*judge, "saved", stdin=case).out.splitlines() == [verdict, score]


def test_json_has_the_usage_and_the_program_keeps_its_own_options(run):
    status, out, _ = run(*JUDGE_DISH, "--json", "--save", "out", "--", "echo", "--json", "--")
    result = json.loads(out)
    assert (status, result["verdict"], result["score"]) == (1, "WA", 0)
    assert "row 1, column 1" in result["message"]
    assert {"cpu_seconds", "peak_mb"} <= result.keys()
    assert Path("out").read_text() == "--json --\n"


def test_the_memory_limit_applies(run):
    assert run(*JUDGE_DISH, "--memory-limit", "0.001", "--", "sleep", "600").out.startswith("MLE")


@pytest.mark.parametrize(
    ("flags", "shown"),
    [([], "stderr: a\nstderr: \\x1b[2J\n"), (["--show-stderr"], "a\n\\x1b[2J\n")],
)
def test_stderr_stays_text(run, flags, shown):
    _, out, err = run(*JUDGE_DISH, *flags, "--", "sh", "-c", r"printf 'a\n\033[2J' >&2; exit 1")
    assert out.startswith("RE: exited with status 1")
    assert "\x1b" not in out
    assert err == shown


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--", "expected OUTPUT or -- COMMAND"),
        ("dish.txt -- cat", "found both"),
        ("dish.txt --save out", "expected -- COMMAND"),
        ("--time-limit 0 -- cat", "--time-limit"),
        ("--memory-limit nan -- cat", "--memory-limit"),
        ("-- ./absent", "not found"),
        ("-- ./dish.txt", "not executable"),
    ],
)
def test_bad_usage_is_one_error(run, words, complaint):
    status, out, err = run("dish", "judge", "dish.txt", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]
)
def test_nothing_survives_a_signal(start, number, status):
    program = ("sh", "-c", "trap '' INT TERM; sleep 600 & echo $$ $! >&2; wait")
    # A test run in the background ignores SIGINT, and so would its children.
    judge = start(
        *(*JUDGE_DISH, "--show-stderr", "--save", "out", "--", *program),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    pids = set(map(int, judge.stderr.readline().split()))
    judge.send_signal(number)
    assert (len(pids), judge.wait(PATIENCE)) == (2, status)
    states = [each.info["status"] for each in psutil.process_iter(["status"]) if each.pid in pids]
    assert set(states) <= {psutil.STATUS_ZOMBIE}
    assert not Path("out").exists()
