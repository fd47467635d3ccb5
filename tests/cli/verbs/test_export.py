"""Each exported file, run away from the package and through the judge."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gridwright import bulbs, farm
from gridwright.arena.running import run_case
from gridwright.dish.formats import format_case
from gridwright.dish.generate import generate
from gridwright.problem import Limits

NO_HURRY = ("--time-limit", "300", "--memory-limit", "2048")


@pytest.fixture(params=[sys.executable, "pypy3"], ids=["cpython", "pypy"])
def bare_python(request):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    return request.param, "-I", "-S"


@pytest.fixture
def judge_export(run):
    def judge_export(name, case, python):
        return run(name, "judge", "-", *NO_HURRY, "--", *python, "Main.py", stdin=case.encode())

    return judge_export


def test_the_file_goes_to_stdout_without_out(run):
    assert run("dish", "export", "--out", "Main.py") == (0, "", "")
    assert run("dish", "export").out == Path("Main.py").read_text()


def test_bulbs_runs_with_nothing_installed(run, judge_export, bare_python):
    run("bulbs", "export", "--out", "Main.py")
    room = bulbs.format_room(bulbs.generate(0, size=60))
    assert judge_export("bulbs", room, bare_python).out.startswith("AC")


@pytest.mark.parametrize("counted", [False, True], ids=["single", "counted"])
def test_dish_runs_with_nothing_installed(run, judge_export, bare_python, counted):
    run("dish", "export", "--out", "Main.py")
    case = generate(0)
    if counted:
        case = replace(case, cultures=case.cultures + generate(1).cultures, counted=True)
    assert judge_export("dish", format_case(case), bare_python).out.startswith("AC")


def test_bulbs_takes_the_solver_seed(run):
    run("bulbs", "export", "--out", "Main.py")
    room = bulbs.generate(0, size=8)

    def exchange(*seed):
        command = [sys.executable, "-I", "-S", "Main.py", *seed]
        return run_case(bulbs.PROBLEM, room, command, Limits(300, 2048)).output

    assert exchange() == exchange("1") != exchange("2")


@pytest.mark.parametrize(
    ("name", "arguments", "stdin"),
    [
        ("dish", [], b""),
        ("dish", [], b"soon\n0 1 2\n"),
        ("dish", [], b"\xff\xfe\x00"),
        ("bulbs", [], b""),
        ("bulbs", [], b"101\n"),
        ("bulbs", [], b"3\nmany\n"),
        ("bulbs", ["lucky"], b"3\n"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, bare_python, name, arguments, stdin):
    run(name, "export", "--out", "Main.py")
    command = [*bare_python, "Main.py", *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    assert done.returncode == 2
    assert re.fullmatch(rb"error: .*expected .*\n", done.stderr)


def test_farm_compiles_once_and_then_plays(run, judge_export, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    for absent in ("gridwright", "platformdirs"):
        Path(f"{absent}.py").write_text("raise ImportError('not on the judge')")
    run("farm", "export", "--out", "Main.py")

    def cached():
        return {path: path.stat().st_mtime_ns for path in Path("__pycache__").glob("Main.*.nb?")}

    compile_step = [sys.executable, "Main.py", "ONLINE_JUDGE"]
    assert subprocess.check_output(compile_step, stdin=subprocess.DEVNULL) == b""
    compiled = cached()
    status, out, err = judge_export(
        "farm", farm.format_board(farm.generate(1000)), [sys.executable]
    )
    assert (status, err) == (0, "")
    assert out.startswith("AC")  # the score follows the clock, so it is not checked here
    assert cached() == compiled != {}
