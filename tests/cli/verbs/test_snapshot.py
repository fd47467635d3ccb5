"""A run knows what it ran, and never mixes two programs."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

import gridwright
from gridwright.arena.store import Store
from gridwright.errors import GridwrightError

pytestmark = pytest.mark.filterwarnings("ignore:.*the dish is 1 wide")

CASES = {f"in/{days}.txt": f"{days}\n{'0 ' * 16}\n0\n" for days in range(3)}  # the answer is "."
BENCH = ("dish", "bench", "--cases=in", "--time-limit=30")
# The file to name, and what it includes.
SOURCES = {
    "c": {
        "src/my main.c": '#include <stdio.h>\n#include "../lib/a b.h"\nint main() { puts(A); }',
        "lib/a b.h": '#define A "."\n',
    },
    "py": {"main.py": "from lib.a import A\nprint(A)", "lib/a.py": 'A = "."'},
    "py with a path": {
        "src/main.py": "import sys\nsys.path.append(sys.path[0] + '/../lib')\nimport a",
        "lib/a.py": 'print(".")',
    },
    "rs": {
        "main.rs": 'mod a;\nfn main() { println!("{}", a::A); }',
        "a.rs": 'pub const A: &str = ".";',
    },
    "java": {
        "Main.java": "class Main { public static void main(String[] a) { B.say(); } }",
        "B.java": 'class B { static void say() { System.out.println("."); } }',
    },
}


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


@pytest.fixture(autouse=True)
def _cases(_in_an_empty_folder):
    write(CASES)


def bench(command, after_one_case, **options):
    def watch(progress):
        if progress.finished == 1:
            after_one_case()

    return gridwright.bench(
        "dish", command, cases="in", time_limit=30, jobs=1, watch=watch, **options
    )


def interrupted(command, **options):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bench(command, interrupt, **options)


def shown(run):
    return json.loads(run("runs", "show", "last", "--json").out)


@pytest.mark.parametrize("language", SOURCES)
def test_resume_uses_the_kept_source_and_gives_it_back(run, language):
    files = SOURCES[language]
    write(files)
    main, included = files
    interrupted([main])
    write({included: files[included].replace('"."', '"!"')})
    Path(main).unlink()
    status, _, err = run("runs", "resume", "last")
    assert (status, f"{included} has changed" in err) == (0, True)
    run("runs", "show", "last", "--out=again")
    assert {name: Path("again", name).read_text() for name in files} == files


@pytest.mark.parametrize("variable", ["CPATH", "C_INCLUDE_PATH"])
def test_an_edit_to_a_header_on_an_include_path_is_not_missed(run, monkeypatch, variable):
    monkeypatch.setenv(variable, "lib")
    main = "#include <stdio.h>\n#include <a.h>\nint main() { puts(A); }"
    write({"src/main.c": main, "lib/a.h": '#define A "."'})
    interrupted(["src/main.c"])
    write({"lib/a.h": '#define A "!"'})
    status, _, err = run("runs", "resume", "last")
    assert (status, "lib/a.h has changed" in err) == (2, True)


def test_an_edit_during_a_bench_does_not_reach_a_script_but_its_data_does():
    script = "import pathlib\nprint(pathlib.Path(__file__).with_name('answer').read_text())"
    write({"main.py": script, "answer": "."})
    with pytest.warns(UserWarning, match="main.py has changed.*used the copy"):
        done = bench(["main.py"], lambda: write({"main.py": "print('!')"}))
    assert [trial.result.accepted for trial in done.trials] == [True] * 3


def test_a_rebuilt_program_stops_the_bench_until_it_is_restored(run):
    write({"main.sh": "echo ."})
    with pytest.raises(GridwrightError, match=r"main\.sh has changed"):
        bench("sh -c 'sh main.sh'", lambda: write({"main.sh": "echo !"}))
    for change in Path("main.sh").touch, Path("main.sh").unlink:
        change()
        status, _, err = run("runs", "resume", "last")
        assert (status, "main.sh has changed" in err, shown(run)["finished"]) == (2, True, 1)
    write({"main.sh": "echo ."})
    assert run("runs", "resume", "last").status == 0
    assert shown(run)["files"]["main.sh"] == hashlib.sha256(b"echo .").hexdigest()


def test_a_file_that_the_program_writes_is_only_a_warning(run):
    write({"notes": ""})
    status, _, err = run(*BENCH, "--", "sh", "-c", "echo .; echo . >> $0", "notes")
    assert (status, "warning: notes has changed" in err) == (0, True)


def test_parameters_reach_resumed_cases_and_no_other_variable_is_stored(run, monkeypatch):
    monkeypatch.setenv("TOKEN", "a-secret")
    monkeypatch.setenv("K", "from outside")
    command = ["sh", "-c", 'echo .; echo "[DATA] k = $K" >&2']
    interrupted(command, params={"K": 3, "M": "a b"}, note="why")
    run("runs", "resume", "last")
    found = shown(run)
    assert (found["params"], found["note"]) == ({"K": 3, "M": "a b"}, "why")
    assert [case["data"] for case in found["cases"]] == [{"k": 3}] * 3
    assert not any(b"a-secret" in path.read_bytes() for path in Path(".gridwright").iterdir())


def test_the_git_commit_is_kept_with_whether_it_had_edits(run):
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for words in ["init"], ["commit", "--allow-empty", "--message=first"], ["rev-parse", "HEAD"]:
        commit = subprocess.run([*git, *words], capture_output=True, check=True, text=True).stdout
    run(*BENCH, "--", "echo", ".")
    write({"added": ""})
    subprocess.run([*git, "add", "added"], check=True)
    run(*BENCH, "--", "echo", ".")
    with Store(".gridwright") as store:
        states = [(each.commit, each.is_dirty) for each in store.runs()]
    assert states == [(commit.strip(), False), (commit.strip(), True)]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--param=K"], "NAME=VALUE"),
        (["--param==3"], "letters, digits"),
        (["--param=2K=3"], "letters, digits"),
        (["--param=K=1", "--param=K=2"], "twice"),
        (["--param=K=" + "9" * 5000], "4,096"),
        (["--note=" + "x" * 5000], "--note"),
    ],
)
def test_bad_parameters_are_refused_before_anything_runs(run, options, complaint):
    status, _, err = run(*BENCH, *options, "--", "touch", "ran")
    assert (status, complaint in err, Path("ran").exists()) == (2, True, False)
    assert run("runs", "list").out == ""
