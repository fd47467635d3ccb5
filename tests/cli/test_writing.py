"""What every command may write, and how."""

import os
import shutil
import signal
import stat
from pathlib import Path

import pytest

from gridwright import registry
from gridwright.arena.store import Store
from gridwright.dish import PROBLEM

DNA = "--dna=0,1,1,1,2,1,0,-1,-1,-1,-2,-2,-3,-3,-3,-3"
EXPORT = "dish", "export", "--out"


@pytest.fixture
def case(run):
    Path("case.txt").write_text(text := run("dish", "gen").out)
    return text


@pytest.fixture
def no_growing(monkeypatch):
    monkeypatch.setattr(
        "gridwright.workflows.growing.checked_run", lambda *_: pytest.fail("it ran")
    )


@pytest.mark.parametrize(
    ("save", "command"),
    [
        ("mine.py", "python3 mine.py"),
        ("a.out", "./a.out"),
        ("main.cpp", "./a.out"),
        ("link", "./a.out"),
        ("weights", "./a.out weights"),
    ],
)
def test_an_output_is_not_saved_over_the_program(run, case, save, command):
    shutil.copy(shutil.which("true"), "a.out")
    for name in "mine.py", "main.cpp", "weights":
        Path(name).write_text("# mine\n")
    Path("link").symlink_to("mine.py")
    before = Path(save).read_bytes()
    ending = run("dish", "judge", "case.txt", "--save", save, "--", *command.split())
    assert (ending.status, ending.out) == (2, "")
    assert f"{save}: is {'named twice' if save == 'weights' else 'a program'}" in ending.err
    assert Path(save).read_bytes() == before


@pytest.mark.parametrize(
    "command", ["judge - --save case.txt -- true < case.txt", "run case.txt --out twin.txt"]
)
def test_a_case_is_spared_under_any_name(shell, case, command):
    os.link("case.txt", "twin.txt")
    assert "is named twice" in shell(f"gridwright dish {command}").err
    assert Path("case.txt").read_text() == case


def test_gen_keeps_each_different_file(run):
    gen = "bulbs", "gen", "--seeds", "0-1", "--size", "3", "--out", "."
    assert run(*gen).err == ""
    room = Path("0001.txt").read_text()
    for mine in "first", "second":
        Path("0001.txt").write_text(mine)
        assert run(*gen) == (
            0,
            "",
            "warning: 0001.txt held something else, which is kept as 0001.txt~\n",
        )
    assert {path.name: path.read_text() for path in Path().glob("0001*")} == {
        "0001.txt": room,
        "0001.txt~": "second",
        "0001.txt.~1~": "first",
    }
    assert not Path("0000.txt~").exists()


def test_a_files_mode_is_kept(run):
    Path("Main.py").touch(0o600)
    assert run(*EXPORT, "Main.py").status == 0
    assert stat.S_IMODE(Path("Main.py").stat().st_mode) == 0o600


def test_a_read_only_file_is_refused(run):
    Path("Main.py").touch(0o444)
    assert run(*EXPORT, "Main.py") == (
        2,
        "",
        "error: Main.py: cannot be written (it is read-only)\n",
    )
    assert Path("Main.py").read_text() == ""


@pytest.mark.parametrize("command", [EXPORT, ("dish", "run", DNA, "--days=1", "--out")])
def test_the_users_source_is_refused(run, command):
    Path("Main.py").write_text("print('mine')\n")
    ending = run(*command, "Main.py")
    assert ending.status == 2
    assert "Main.py: is a program or a source file that would be lost" in ending.err
    assert Path("Main.py").read_text() == "print('mine')\n"


def test_an_export_spares_a_source_under_any_name(run):
    Path("solution.txt").write_text("int main() {}\n")
    assert run(*EXPORT, "solution.txt").status == 2
    assert Path("solution.txt").read_text() == "int main() {}\n"


def test_no_output_replaces_a_store(run, case):
    with Store(".gridwright") as store:
        cases, limits = [("a", case)], PROBLEM.limits
        store.create_run(
            problem=PROBLEM, name="mine", command=None, folder=".", limits=limits, cases=cases
        )
    ending = run("dish", "judge", "case.txt", "--save", ".gridwright/runs.sqlite", "--", "true")
    assert (ending.status, "is a database" in ending.err) == (2, True)
    assert "mine" in run("runs", "list").out


def test_the_demo_keeps_the_users_page_once_and_replaces_its_own(run, monkeypatch):
    monkeypatch.setattr(registry, "PROBLEMS", {})
    Path("index.html").write_text("mine")
    assert "kept as index.html~" in run("demo", "--out", ".").err
    assert run("demo", "--out", ".", "--seed", "1").err == ""
    assert "seed 1" in Path("index.html").read_text(encoding="utf-8")
    assert {path.name: path.read_text() for path in Path().glob("*~")} == {"index.html~": "mine"}


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "# mine\n" + text,
        lambda text: text + "print(1)\n",
        lambda text: text[:-1] + " and my note\n",
    ],
)
def test_an_export_is_replaced_until_it_is_edited(run, edit):
    Path("Main.py").write_text(run("bulbs", "export").out)
    assert run(*EXPORT, "Main.py") == (0, "", "")
    assert Path("Main.py").read_text() == run("dish", "export").out
    Path("Main.py").write_text(edited := edit(Path("Main.py").read_text()))
    assert run(*EXPORT, "Main.py").status == 2
    assert Path("Main.py").read_text() == edited


@pytest.mark.parametrize(
    "command",
    [
        "gen --seeds 0-9 --width 60 --height 60 --out .",
        f"run {DNA} --days=3 --size=200 --out=a.png --out=0000.txt --out=new/c.gif",
    ],
)
def test_a_full_disk_changes_no_output(shell, command):
    script = f"""mkdir small; mount -t tmpfs -o size=32k none small; cd small
        echo old > 0000.txt; echo old > a.png; ln a.png twin
        gridwright dish {command} || true; ls -A; cat *"""
    ending = shell(script, mounting=True)
    assert "cannot be written (No space left on device)" in ending.err
    assert ending.out.split() == ["0000.txt", "a.png", "twin", "old", "old", "old"]


@pytest.mark.parametrize("redirected", ["/dev/stdout >>", "/dev/fd/5 5>>"])
def test_an_open_file_is_appended_to(run, shell, redirected):
    Path("log").write_text("before\n")
    assert shell(f"gridwright dish export --out {redirected} log").status == 0
    assert Path("log").read_text() == "before\n" + run("dish", "export").out


def test_a_killed_command_leaves_nothing(start):
    process = start("dish", "survey", "--count=1e9", "--work-limit=inf", "--out=new/rules.csv")
    assert any(" of " in line for line in process.stderr)  # progress: the work is under way
    assert any(path.is_file() for path in Path().rglob("*"))
    process.terminate()
    assert process.wait() == 128 + signal.SIGTERM
    assert list(Path().iterdir()) == []


def test_a_full_disk_is_blamed_on_the_right_file(run):
    Path("full.npy").symlink_to("/dev/full")
    ending = run("dish", "run", DNA, "--days=1", "--size=200", "--out=full.npy", "--out=fine.txt")
    assert ending.err.endswith("error: full.npy: cannot be written (No space left on device)\n")
    assert not Path("fine.txt").exists()


def test_a_full_temporary_folder_is_named(shell):
    script = """gridwright dish gen --width 200 --height 200 > case.txt
        mkdir small; mount -t tmpfs -o size=4k none small
        TMPDIR=small gridwright dish judge case.txt -- true"""
    ending = shell(script, mounting=True)
    assert ending.err.endswith("/small: cannot be written (No space left on device)\n")


def test_text_under_another_suffix_gets_a_warning(run):
    ending = run("dish", "run", DNA, "--days=1", "--out=m.jpg", "--out=m.txt")
    assert ending.status == 0
    assert ending.err.startswith("warning: m.jpg will hold text")
    assert "m.txt" not in ending.err


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--days=5 --out=m.png --step=6", "--step to be an integer from 0 to 5"),
        ("--days=5 --out=m.png --size=200 --scale=50", "--scale to be an integer from 1 to 20"),
        ("--days=900 --out=m.gif --scale=99 --stride=1", "expected --stride"),
        ("--days=5 --out=/dev/null/m.html", "cannot be written"),
    ],
)
def test_every_option_is_checked_before_a_dish_grows(run, no_growing, options, reason):
    ending = run("dish", "run", DNA, *options.split())
    assert ending.status == 2
    assert reason in ending.err


def test_a_place_to_save_is_checked_before_the_program_runs(run, case):
    ending = run("dish", "judge", "case.txt", "--save", "case.txt/out", "--", "touch", "ran")
    assert "cannot be written" in ending.err
    assert not Path("ran").exists()
