"""Each exported file, run away from the package and through the judge."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from llvmlite import binding as llvm

from gridwright import bulbs, farm
from gridwright.arena.running import run_case
from gridwright.dish.formats import format_case
from gridwright.dish.generate import generate
from gridwright.export import export
from gridwright.native import target
from gridwright.native.target import Target
from gridwright.problem import Limits

NO_HURRY = ("--time-limit", "300", "--memory-limit", "2048")
WITHOUT_AVX2 = """
from llvmlite import binding
binding.get_host_cpu_name, binding.get_host_cpu_features = lambda: "nehalem", binding.FeatureMap
"""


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


def play_farm_export(judge_export):
    board = farm.format_board(farm.generate(1000))
    status, out, err = judge_export("farm", board, [sys.executable])
    assert (status, err) == (0, "")
    assert out.startswith("AC")  # the score follows the clock, so it is not checked here


def prepare_farm_export():
    command = [sys.executable, "Main.py", "ONLINE_JUDGE"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    assert done.stdout == b""
    return b"Compiling" in done.stderr


def take_away(*modules):
    for module in modules:
        Path(f"{module}.py").write_text("raise ImportError('not on the judge')")


@pytest.mark.parametrize(
    "host",
    [Target("arm64-apple-darwin", "apple-m1"), Target("x86_64-unknown-linux-gnu", "nehalem")],
)
def test_the_farms_file_is_the_same_from_any_machine(monkeypatch, request, host):
    here = export(farm.PROBLEM.submission)
    monkeypatch.setattr(llvm, "get_process_triple", lambda: host.triple)
    monkeypatch.setattr(llvm, "get_host_cpu_name", lambda: host.processor)
    monkeypatch.setattr(llvm, "get_host_cpu_features", llvm.FeatureMap)
    target.host_target.cache_clear()
    request.addfinalizer(target.host_target.cache_clear)
    assert target.host_target() == host
    assert export(farm.PROBLEM.submission) == here


@pytest.mark.slow
def test_the_farm_is_exported_without_avx2_and_played_with_no_cache(judge_export, tmp_path):
    Path("old").mkdir()
    Path("old/sitecustomize.py").write_text(WITHOUT_AVX2)  # the workers read it too
    paths = os.pathsep.join(map(os.path.abspath, ["old", *sys.path]))
    environment = os.environ | {"PYTHONPATH": paths, "NUMBA_CACHE_DIR": str(tmp_path / "old")}
    command = [sys.executable, "-m", "gridwright", "farm", "export", "--out", "Main.py"]
    subprocess.run(command, env=environment, check=True)
    shutil.rmtree("old")
    take_away("gridwright", "platformdirs", "numba")
    play_farm_export(judge_export)
    assert not prepare_farm_export()
    assert not list(Path().rglob("*.code"))


@pytest.mark.slow
def test_the_farms_file_compiles_once_where_its_code_cannot_run(run):
    exported = run("farm", "export").out
    Path("Main.py").write_text(exported.replace("\nSTARTED =", f"\n{WITHOUT_AVX2}\nSTARTED =", 1))
    take_away("gridwright", "platformdirs")
    assert [prepare_farm_export(), prepare_farm_export()] == [True, False]
    board = farm.generate(1000)
    plan = subprocess.check_output(
        [sys.executable, "Main.py"], input=farm.format_board(board), text=True
    )
    assert farm.judge(board, plan).accepted
