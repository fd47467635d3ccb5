"""Every released format opens whole. The fixtures stand for users' stores: never remake one."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from echo import ECHO

from gridwright.arena.store import ProgramFile, Store
from gridwright.arena.store.reading import FILE_NAME
from gridwright.arena.store.records import Printed
from gridwright.arena.store.schema import FORMAT_VERSION
from gridwright.errors import GridwrightError
from gridwright.problem import Better, Limits, Result, Scoring, Verdict
from gridwright.registry import problem_of

PASSED = Result(Verdict.AC, 7, "fine", ("a doubt",), 0.25, 12.5)
FAILED = Result(Verdict.WA, 0, "wrong")
FILES = [ProgramFile("a.out", "hashed"), ProgramFile("main.c", "kept", b"int main;")]


def copy_fixture(version, folder):
    fixture = Path(__file__).parent / "data" / f"format-{version}.sqlite"
    return Path(shutil.copy(fixture, folder / FILE_NAME))


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], set(connection.iterdump())


def plan(store, **details):
    cases, limits = [("a", "one\n")], Limits(1, 64)
    return store.create_run(
        problem=ECHO, name=None, command=None, folder=".", limits=limits, cases=cases, **details
    )


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_an_interrupted_run_of_each_format_is_read_as_it_is_and_then_completed(tmp_path, version):
    path = copy_fixture(version, tmp_path)
    before = path.read_bytes()
    with Store(tmp_path) as store:
        run = store.find("first")
        assert (run.command, run.folder, run.limits) == (("cat",), Path("/"), Limits(1, 64))
        passed, failed = store.trials(run)
        assert (passed.result, failed.result) == (PASSED, FAILED)
        assert store.printed(run, passed) == Printed(b"out\n", b"err\n")
        (last,) = store.pending(run)
    assert (last.text, path.read_bytes()) == ("three\n", before)
    with Store(tmp_path) as store:
        assert store.record(run, last.position, PASSED, b"", b"", {"turns": 3})
        assert [trial.data for trial in store.trials(run)][1:] == [{}, {"turns": 3}]
        again = plan(store)
        store.record(again, 0, FAILED, b"", b"")
        assert store.first_trial(again, passed.digest).result == FAILED


def test_format_2_keeps_what_a_run_ran(tmp_path):
    copy_fixture(2, tmp_path)
    with Store(tmp_path) as store:
        run = store.find("first")
        assert (run.params, run.note, run.commit) == ({"K": "3"}, "a note", "c0ffee")
        assert (run.source, store.files(run)) == ("main.c", FILES)
        assert next(store.trials(run)).data == {"turns": 3, "heat": 0.5, "way": "left"}


def test_format_3_keeps_the_problem_and_how_the_program_was_built(tmp_path):
    copy_fixture(3, tmp_path)
    with Store(tmp_path) as store:
        run = store.find("first")
        assert [trial.is_crowded for trial in store.trials(run)] == [True, False]
    assert (run.flags, run.build, run.is_dirty) == (("-g",), ("make", "all"), True)
    kept = problem_of(run)
    assert (kept.name, kept.title, kept.order) == (ECHO.name, ECHO.title, ECHO.order)
    assert (kept.better, kept.scoring) == (Better.FEWER, Scoring.RELATIVE)
    assert (kept.version, kept.definition) == ("v1", 'name = "echo"')
    with pytest.raises(GridwrightError, match="not its judge"):
        kept.judge("one", "one")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_an_upgrade_keeps_every_row_and_gives_the_tables_of_a_new_store(tmp_path, version):
    path = copy_fixture(version, tmp_path)
    _, before = contents(path)
    with Store(tmp_path) as store:
        store.record(store.find("first"), 0, FAILED, b"", b"")  # it has a result, which stands
    Store(tmp_path / "new").close()
    assert contents(path) == (FORMAT_VERSION, before | contents(tmp_path / "new" / FILE_NAME)[1])


def test_a_reader_sees_what_another_process_writes_after_upgrading(tmp_path):
    copy_fixture(1, tmp_path)
    with Store(tmp_path) as reader, Store(tmp_path) as writer:
        old = reader.find("first")
        assert (old.params, reader.files(old)) == ({}, [])
        new = plan(writer, params={"K": "3"}, files=FILES)
        assert (reader.files(new), reader.runs()) == (FILES, [old, new])


KILLED_UPGRADE = """
import os, sys
from gridwright.arena.store import Store
store = Store(".")
connection = store._database._connection
connection.execute("PRAGMA cache_size = 0")  # so that unfinished work reaches the disk
connection.set_trace_callback(lambda text: text.startswith(sys.argv[1]) and os.kill(os.getpid(), 9))
store.delete(store.runs()[0])
"""


@pytest.mark.parametrize("moment", ["CREATE TABLE contents", "PRAGMA user_version =", "COMMIT"])
def test_a_kill_during_the_upgrade_leaves_format_1_whole(tmp_path, moment):
    path = copy_fixture(1, tmp_path)
    before = contents(path)
    ended = subprocess.run([sys.executable, "-c", KILLED_UPGRADE, moment], cwd=tmp_path)
    assert (ended.returncode, contents(path)) == (-signal.SIGKILL, before)
    with Store(tmp_path) as store:
        assert plan(store, note="after").note == "after"
