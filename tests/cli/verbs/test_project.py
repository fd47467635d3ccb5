"""A contest's [program]: the user's own build command, and sources that are kept."""

import json
import subprocess
from pathlib import Path

import pytest

import gridwright
from gridwright import contests
from gridwright.errors import GridwrightError

CONTEST = """
name = "echo"
better = "more"
time_limit = 30
[tools]
gen = "echo {seed}"
score = "sed 's/^/Score = /' {output}"
[program]
"""
COMPILED = 'build = "sh build.sh"\nrun = "./solver"\nsources = ["src", "*.sh"]'
SCRIPT = 'run = "sh src/main.sh"\nsources = ["src/*.sh"]'


def write_program(score):
    Path("src/main.c").write_text(f'int puts(const char *);\nint main() {{ puts("{score}"); }}')
    Path("src/main.sh").write_text(f"echo {score}")


def rebuild(score):
    write_program(score)
    subprocess.run(["sh", "build.sh"], check=True)


@pytest.fixture(autouse=True)
def _contest(_in_an_empty_folder):
    Path("src").mkdir()
    Path("build.sh").write_text("echo built >> builds.log; gcc src/main.c -o solver")
    Path("gridwright.toml").write_text(CONTEST + COMPILED)
    write_program(7)


def bench(after_one_case):
    def watch(progress):
        if progress.finished == 1:
            after_one_case()

    return gridwright.bench(contests.load(), seeds=range(3), jobs=1, watch=watch)


def scores(run):
    return [
        case["score"] for case in json.loads(run("runs", "show", "last", "--json").out)["cases"]
    ]


def test_it_is_built_once_and_its_sources_can_be_had_back(run):
    assert run("bench", "--seeds=0-2").status == 0
    assert (scores(run), Path("builds.log").read_text()) == ([7] * 3, "built\n")
    first = Path("src/main.c").read_text()
    write_program(8)
    assert run("judge", "build.sh").out.endswith("Score = 8\n")
    run("runs", "show", "last", "--out=again")
    assert Path("again/src/main.c").read_text() == first


def test_a_rebuild_during_a_bench_does_not_reach_it(run):
    with pytest.warns(UserWarning, match="has changed.*used the copy"):
        bench(lambda: rebuild(8))
    assert scores(run) == [7] * 3


def test_resume_builds_the_kept_sources_again(run):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), pytest.warns(UserWarning, match="Stopped"):
        bench(interrupt)
    rebuild(8)
    assert (run("runs", "resume", "last").status, scores(run)) == (0, [7] * 3)
    assert subprocess.run(["./solver"], capture_output=True).stdout == b"8\n"


def test_an_edited_script_stops_the_bench_and_resume_uses_the_copy(run):
    Path("gridwright.toml").write_text(CONTEST + SCRIPT)
    with pytest.raises(GridwrightError, match="sh has changed"), pytest.warns(match="Stopped"):
        bench(lambda: write_program(8))
    assert (run("runs", "resume", "last").status, scores(run)) == (0, [7] * 3)


def test_the_library_builds_it_in_the_contests_folder(monkeypatch):
    monkeypatch.chdir("src")
    assert gridwright.bench(contests.load(".."), seeds=[0]).trials[0].result.score == 7


@pytest.mark.parametrize(
    ("program", "options", "complaint"),
    [
        ('build = "sh -c \'echo why; false\'"\nrun = "./solver"', [], "why\nerror: program.build"),
        ('build = "true"\nrun = "./solver"', [], "./solver: command not found"),
        ('run = "true"\nsources = ["*.rs"]', [], "expected program.sources, found no *.rs"),
        (COMPILED, ["--flags=-g"], "expected a source file with --flags"),
    ],
)
def test_a_bad_program_stores_no_run(run, program, options, complaint):
    Path("gridwright.toml").write_text(CONTEST + program)
    status, _, err = run("bench", *options)
    assert (status, complaint in err, run("runs", "list").out) == (2, True, "")
