"""A source file in the place of a command."""

import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest

import gridwright
from gridwright.arena.bench import complete_run, plan_run
from gridwright.arena.crew import local_crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.running import building
from gridwright.arena.store import Store
from gridwright.dish import PROBLEM as DISH
from gridwright.problem import Limits

CASE = "0\n" + "0 " * 16 + "\n0\n"  # the answer is "."
JUDGE = ("dish", "judge", "in/a.txt", "--time-limit=30", "--")
BENCH = ("dish", "bench", "--cases=in", "--time-limit=30")


@pytest.fixture(autouse=True)
def _files(_in_an_empty_folder, monkeypatch):
    for folder in "in", "temporary":
        Path(folder).mkdir()
    for name in "ab":
        Path(f"in/{name}.txt").write_text(CASE)
    Path("mine.py").write_text("print('.')\n")
    monkeypatch.setattr(tempfile, "tempdir", str(Path("temporary").absolute()))
    yield
    assert not list(Path("temporary").iterdir())


@pytest.fixture
def source():
    Path("answer.h").write_text('#define ANSWER "."\n')
    Path("my {a}.cpp").write_text(
        '#include <stdio.h>\n#include "answer.h"\nint main() { puts(ANSWER); }\n'
    )
    return "my {a}.cpp"


@pytest.mark.parametrize("mode", [0o644, 0o777])  # the second as on a Windows disk
def test_it_is_run(run, mode):
    Path("mine.py").chmod(mode)
    assert run(*JUDGE, "mine.py").status == 0


def test_an_executable_script_runs_as_it_is(run):
    Path("mine.py").write_text("#!/bin/sh\necho .\n")
    Path("mine.py").chmod(0o755)
    assert run(*JUDGE, "./mine.py").status == 0


def test_each_run_is_built_once_and_sees_an_edited_header(source, monkeypatch):
    monkeypatch.setattr(building, "run_build", compiler := Mock(wraps=building.run_build))
    entrant = Entrant(DISH, (source,), Path.cwd(), Limits(30, 256))
    with local_crew(1) as crew, Store("store") as store:
        for accepted in 2, 0:
            planned = plan_run(store, entrant, [("a", CASE), ("b", f"1{CASE}")], crew)
            complete_run(store, planned, DISH, crew)
            assert store.tally(planned).accepted == accepted
            Path("answer.h").write_text('#define ANSWER "!"\n')
    assert compiler.call_count == 4  # each time, once to list the headers and once to build


@pytest.mark.filterwarnings("ignore:.*the dish is 1 wide")
def test_resume_builds_it_with_its_flags(run):
    Path("main.c").write_text("int puts(const char *);\nint main() { puts(ANSWER); }")
    with pytest.raises(KeyboardInterrupt):
        gridwright.bench(
            "dish",
            "main.c",
            flags="""-DANSWER='"."'""",
            cases="in",
            time_limit=30,
            watch=Mock(side_effect=KeyboardInterrupt),
        )
    assert run("runs", "resume", "1").status == 0


@pytest.mark.parametrize("words", [JUDGE, (*BENCH, "--")])
def test_a_compile_error_is_shown_once_and_stores_no_run(run, words):
    Path("mine.py").write_text("print(\n")
    status, out, err = run(*words, "mine.py")
    assert (status, out, err.count("\nSyntaxError")) == (2, "", 1)
    assert err.endswith("\nerror: mine.py: does not compile\n")
    assert "mine.py" not in run("runs", "list").out


def test_a_missing_compiler_is_named(run, monkeypatch):
    monkeypatch.setenv("PATH", "nowhere")
    assert "mine.py: needs python3" in run(*JUDGE, "mine.py").err
