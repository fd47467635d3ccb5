import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from echo import ECHO

from gridwright.arena.store.database import StoreError
from gridwright.arena.store.reading import FILE_NAME
from gridwright.arena.store.records import Printed, ProgramFile, Tally
from gridwright.arena.store.schema import FORMAT_VERSION
from gridwright.arena.store.writing import Store
from gridwright.errors import InputError
from gridwright.problem import Better, Limits, Result, Verdict

PASSED = Result(Verdict.AC, 7, "fine", ("a doubt",), 0.25, 12.5)
FAILED = Result(Verdict.WA, 0, "wrong")
CASES = [("a", "one\n"), ("b", "two\n"), ("c", "three\n")]


def plan(store, cases=CASES, name=None, **details):
    return store.create_run(
        problem=ECHO,
        name=name,
        command=["cat"],
        folder=".",
        limits=Limits(1, 64),
        cases=cases,
        **details,
    )


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def test_a_finished_case_comes_back_whole_and_is_no_longer_pending(store):
    run = plan(store)
    store.record(run, 1, PASSED, b"\xff\0", b"said")
    (trial,) = store.trials(run)
    assert (trial.label, trial.result, store.case_text(run, trial)) == ("b", PASSED, "two\n")
    assert store.printed(run, trial) == Printed(b"\xff\0", b"said")
    assert [case.text for case in store.pending(run)] == ["one\n", "three\n"]


def test_the_first_result_stands(store):
    run = plan(store)
    assert store.record(run, 0, PASSED, b"", b"")
    assert not store.record(run, 0, FAILED, b"", b"")
    assert store.tally(run) == Tally(finished=1, accepted=1)


def test_a_plan_that_fails_stores_nothing(store):
    def cases():
        yield CASES[0]
        raise InputError("a bad case")

    with pytest.raises(InputError):
        plan(store, cases())
    assert store.runs() == []
    assert plan(store).planned == 3


def test_a_file_name_need_not_be_unicode(store):
    assert next(store.pending(plan(store, [("\udcff", "x")]))).label == "\\udcff"


def test_a_name_means_its_newest_run_and_is_never_a_number(store):
    old, new = plan(store, name="try"), plan(store, name="try")
    assert (store.find("try"), store.find("1")) == (new, old)
    with pytest.raises(StoreError, match="give an id"):
        store.find("try", only=True)
    with pytest.raises(InputError, match="run's id"):
        plan(store, name="12")


def test_the_best_score_goes_by_content_and_ignores_failures(store):
    for index, result in enumerate([PASSED, Result(Verdict.AC, 9, ""), FAILED]):
        run = plan(store, [(f"name {index}", "same")])
        store.record(run, 0, result, b"", b"")
    (trial,) = store.trials(run)
    problems = [replace(ECHO, better=better) for better in Better]
    assert [store.facts(problem, "", trial.case).best for problem in problems] == [9, 7]


def test_deleting_spares_shared_cases_and_retires_the_id(store):
    kept, gone = plan(store), plan(store)
    store.record(gone, 0, PASSED, b"", b"")
    store.delete(gone)
    assert len(list(store.pending(kept))) == 3
    assert plan(store).id == 3
    with pytest.raises(StoreError, match="deleted"):
        store.record(gone, 1, PASSED, b"", b"")


def test_many_benches_create_and_share_one_store(tmp_path):
    def bench(_):
        with Store(tmp_path) as store:
            run = plan(store, [(str(n), str(n)) for n in range(15)])
            for case in store.pending(run):
                store.record(run, case.position, PASSED, b"", b"")
            return run.id, store.tally(run).accepted

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(bench, range(6))) == [(id, 15) for id in range(1, 7)]


def test_a_kill_loses_no_finished_case(tmp_path):
    with Store(tmp_path) as store:
        run = plan(store)
    script = (
        "import os; from gridwright.arena.store import Store; store = Store('.');"
        "from gridwright.problem import Result, Verdict;"
        "store.record(store.find('1'), 0, Result(Verdict.AC, 1, ''), b'', b'');"
        "os.kill(os.getpid(), 9)"
    )
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    with Store(tmp_path) as store:
        assert (ended.returncode, store.tally(run).finished) == (-signal.SIGKILL, 1)


def execute(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)

    return change


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}"), "newer"),
        (execute("PRAGMA application_id = 5"), "another database"),
        (lambda path: path.write_text("not a database " * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xee" * 4096), "damaged"),
    ],
)
def test_an_unusable_store_is_refused_and_left_untouched(tmp_path, harm, complaint):
    with Store(tmp_path) as store:
        plan(store)
    harm(tmp_path / FILE_NAME)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StoreError, match=complaint), Store(tmp_path) as store:
        plan(store)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_kept_files_are_shared_and_go_with_their_last_run(tmp_path):
    files = [ProgramFile("empty.h", "e", b""), ProgramFile("main\udcff.c", "m", b"int main;")]
    hashed = [ProgramFile("main.c", "m")]
    with Store(tmp_path) as store:
        first, second, third = (plan(store, files=each) for each in (files, files, hashed))
        store.delete(first)
        assert (store.files(second), store.files(third)) == (files, hashed)
        store.delete(second)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        assert connection.execute("SELECT count(*) FROM contents").fetchone() == (0,)
