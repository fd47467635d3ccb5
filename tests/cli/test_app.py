"""What only a real process shows: imports, pipes and signals."""

import os
import signal
from pathlib import Path

import pytest

from gridwright.registry import PROBLEMS

PATIENCE = 600  # seconds; only a hang comes near it


def test_the_demo_solves_every_problem(start):
    demo = start("demo")
    out, _ = demo.communicate(timeout=PATIENCE)
    assert demo.returncode == 0
    table, places = out.split("\n\n")
    assert [row.split()[:2] for row in table.splitlines()[1:]] == [
        [name, "AC"] for name in PROBLEMS
    ]
    for name in [*PROBLEMS, "index"]:
        assert f"gridwright-demo/{name}.html" in places
        assert Path(f"gridwright-demo/{name}.html").is_file()


@pytest.mark.parametrize("command", ["dish solve", "farm gen", "bulbs gen", "--help", "--version"])
def test_light_commands_import_nothing_heavy(start, run, command):
    process = start(*command.split(), python_flags=["-X", "importtime"])
    _, log = process.communicate(run("dish", "gen").out, timeout=PATIENCE)
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert process.returncode == 0
    assert "gridwright.registry" in imported
    assert not imported & {"numpy", "numba", "rich", "PIL", "psutil", "sqlite3"}


def test_bulbs_solve_speaks_the_protocol(start):
    bulbs = PROBLEMS["bulbs"]
    judge = bulbs.interaction.interactor(bulbs.generate(2, size=12))
    solver = start("bulbs", "solve")
    print(judge.greet(), file=solver.stdin, flush=True)
    for line in solver.stdout:
        if (reply := judge.hear(line.removesuffix("\n"))) is not None:
            print(reply, file=solver.stdin, flush=True)
    assert judge.conclude().accepted
    assert solver.wait(PATIENCE) == 0


def test_a_judge_that_hangs_up_is_one_error(start):
    solver = start("bulbs", "solve")
    _, err = solver.communicate("5\n", timeout=PATIENCE)
    assert solver.returncode == 2
    assert err.startswith("error: ")
    assert err.count("\n") == 1


def test_ctrl_c_ends_quietly(start):
    # A test run in the background ignores SIGINT, and so would its children.
    solver = start(
        "bulbs", "solve", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    print(5, file=solver.stdin, flush=True)
    assert solver.stdout.readline()
    solver.send_signal(signal.SIGINT)
    assert (solver.wait(PATIENCE), solver.stderr.read().strip()) == (130, "")


def test_a_closed_pipe_ends_quietly(start):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("farm", "gen", stdout=writer)
    os.close(writer)
    assert (process.wait(PATIENCE), process.stderr.read()) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_error(start):
    with Path("/dev/full").open("w") as full:
        process = start("farm", "gen", stdout=full)
    assert process.wait(PATIENCE) == 2
    assert process.stderr.read() == "error: stdout: cannot be written (No space left on device)\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_help_on_a_full_disk_is_one_error(start):
    with Path("/dev/full").open("w") as full:
        process = start("--help", stdout=full)
    assert process.wait(PATIENCE) == 2
    assert process.stderr.read() == "error: [Errno 28] No space left on device\n"


def test_a_closed_stdin_is_an_empty_file(start):
    process = start("farm", "solve", stdin=None, preexec_fn=lambda: os.close(0))
    assert process.wait(PATIENCE) == 2
    assert process.stderr.read() == "error: stdin, line 1: expected 50 rows, found 0\n"
