"""A run is said to be stored only if it is."""

import json
import shlex
import sys
from pathlib import Path

import pytest

BENCH = "dish", "bench", "--seeds=0-1", "--jobs=1", "--time-limit=300"
GRIDWRIGHT = f"{shlex.quote(sys.executable)} -m gridwright"


def test_removing_the_store_in_a_bench_is_an_error(run):
    ending = run(*BENCH, "--", "rm", "-rf", ".gridwright")
    assert (ending.status, ending.out) == (2, "")
    assert ending.err.endswith("the store was removed or replaced while in use\n")
    assert "kept" not in ending.err


def test_a_run_deleted_while_it_runs_is_not_said_to_be_kept(run):
    ending = run(*BENCH, "--", "sh", "-c", f"{GRIDWRIGHT} runs delete 1")
    assert ending == (2, "", "error: .gridwright: run 1 has been deleted\n")


def test_a_running_run_cannot_be_resumed(run):
    once = f"echo >> ran; test -e said || {GRIDWRIGHT} runs resume 1 2> said; true"
    assert run(*BENCH, "--", "sh", "-c", once).status == 1
    assert Path("said").read_text() == "error: .gridwright: run 1 is already running\n"
    assert Path("ran").read_text() == "\n\n"
    assert {path.name for path in Path(".gridwright").iterdir()} == {".gitignore", "runs.sqlite"}


def test_a_script_that_cannot_start_leaves_no_run(run):
    Path("script").write_text("#!/no/such/interpreter\n")
    Path("script").chmod(0o755)
    ending = run(*BENCH, "--", "./script")
    assert ending.status == 2
    assert "kept" not in ending.err
    assert json.loads(run("runs", "list", "--json").out) == {"runs": []}


@pytest.mark.parametrize("files", ["runs.sqlite", "runs.sqlite runs.sqlite-wal", "runs.*"])
def test_a_store_on_a_read_only_disk_is_read(run, shell, files):
    """The last two are copies of a store in use, whose run is still in the log."""
    Path("copy").mkdir()
    copy = f"cd .gridwright; cp {files} ../copy"
    run(*BENCH, "--name=mine", "--", "sh", "-c", copy)
    if files == "runs.sqlite":
        shell(copy)
    script = "mount --bind -o ro copy copy; gridwright runs list --json --store copy"
    ending = shell(script, mounting=True)
    assert ending.err == ""
    assert [each["name"] for each in json.loads(ending.out)["runs"]] == ["mine"]
