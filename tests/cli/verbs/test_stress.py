import shlex
import signal
import sys
import time
from pathlib import Path

import pytest

from gridwright.dish.stress import STRESS

# It tests nothing and answers with the first column, so a V there may fail it.
GUESSER = 'read n; echo "!"; for row in $(seq $n); do printf "1%0$((n - 1))d\\n" 0; done'


def test_the_case_is_alone_on_stdout_and_the_printed_command_repeats_it(run, shell):
    status, out, err = run("bulbs", "stress", "--time-limit", "3", "--", "sh", "-c", GUESSER)
    assert (status, out.split()[0], out.count("V")) == (1, "3", 1)
    assert "  <3\n  >!\n  >100\n" in err
    assert "warning" not in err
    *_, verdict, _, command = err.splitlines()
    assert "--time-limit=3" in command
    again = shell(command)
    assert (again.status, again.out.splitlines()[0]) == (1, verdict)


def test_files_get_everything_and_the_terminal_an_abridgement(run):
    asker = "read n; for i in $(seq 30); do printf '?\\n000\\n000\\n000\\n'; read r; done; exit 3"
    files = ["--out", "a room", "--save", "talk"]
    status, out, _ = run("bulbs", "stress", *files, "--", "sh", "-c", asker)
    assert (status, Path("a room").read_text()) == (1, "3\nHHH\nHHH\nHHH\n")
    assert len(Path("talk").read_text().splitlines()) == 151
    assert "... 102 more lines ..." in out
    assert run(*shlex.split(out.splitlines()[-1])[1:]).out.startswith("RE")


def test_the_budget_ends_a_program_that_has_no_time_limit(run):
    limits = ["--budget", "0.2", "--time-limit", "inf"]
    status, out, err = run("bulbs", "stress", *limits, "--out", "room", "--", "sleep", "1000")
    assert (status, out, Path("room").exists()) == (0, "", False)
    assert "nothing was tested" in err


def test_a_source_file_is_run(run):
    Path("main.py").write_text("print('?')")
    status, out, _ = run("dish", "stress", "--dialect", "hdu", "--", "main.py")
    assert (status, out.split()) == (1, ["1", "1", *"0" * 416])


def test_a_failure_that_does_not_repeat_is_called_so(run, monkeypatch):
    once = f"test -e seen && exec {shlex.quote(sys.executable)} -S answer.py; touch seen"
    Path("answer.py").write_text(
        "for row in open(0).readlines()[2:]: print(''.join('.!X#'[int(d)] for d in row.split()))"
    )
    monkeypatch.setitem(vars(STRESS), "shrinkers", ())
    status, _, err = run("dish", "stress", "--dialect", "poj", "--", "sh", "-c", once)
    assert status == 1
    assert "passed this case in 5 of 5 repeats" in err


def test_ctrl_c_keeps_the_failure(start):
    script = "test -e failed && touch shrinking && sleep 1000; touch failed"
    process = start("dish", "stress", "--dialect=poj", "--time-limit=inf", "--", "sh", "-c", script)
    while process.poll() is None and not Path("shrinking").exists():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate()
    assert (process.returncode, len(out.splitlines())) == (130, 22)
    assert "cut short" in err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "."], "is a folder"),
        (["--budget", "0"], "--budget"),
        (["--budget", "nan"], "--budget"),
        (["--dialect", "uva"], "poj or hdu"),
    ],
)
def test_bad_options_are_refused_before_the_program_runs(run, options, cause):
    status, _, err = run("dish", "stress", *options, "--", "touch", "ran")
    assert (status, Path("ran").exists()) == (2, False)
    assert cause in err


def test_a_failure_in_one_dialect_is_not_lost_as_the_budget_ends_in_the_other(run, monkeypatch):
    monkeypatch.setitem(vars(STRESS), "shrinkers", ())
    script = "test $(wc -l) = 22 || sleep 0.7"
    assert run("dish", "stress", "--budget", "0.5", "--", "sh", "-c", script).status == 1
