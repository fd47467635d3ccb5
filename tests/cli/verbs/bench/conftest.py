"""A real program that the tests can hold still, so that none of them depends on timing."""

import time
from pathlib import Path

import psutil
import pytest

from gridwright.arena.store import Store

# It solves a dish of one cell and no days. The first `free` cases pass; the rest wait for `open`.
GATED_PROGRAM = """
while read -r line; do density=$line; done
echo $$ >> started
if [ "$(grep -nx $$ started | tail -n 1 | cut -d: -f1)" -gt "$1" ]; then
    echo $$ >> held
    while [ -e held ] && [ ! -e open ]; do sleep 0.05; done
fi
case $density in 0) echo . ;; 1) echo ! ;; 2) echo X ;; 3) echo '#' ;; esac
"""
PATIENCE_SECONDS = 90


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Gate:
    def __init__(self, folder):
        self.folder = folder
        (folder / "gated.sh").write_text(GATED_PROGRAM)

    def bench(self, *options, cases, free=1000):
        trivial = ["--width=1", "--height=1", "--days=0", f"--seeds=1-{cases}", "--time-limit=300"]
        return ["dish", "bench", *trivial, "--json", *options, "--", "sh", "gated.sh", str(free)]

    def pids(self, kind):
        path = self.folder / kind
        return [int(pid) for pid in path.read_text().split()] if path.exists() else []

    def wait_until_holding(self, count):
        wait_until(lambda: len(self.pids("held")) >= count)
        return self.pids("held")

    def wait_until_none_is_alive(self):
        wait_until(lambda: not self.survivors())

    def survivors(self):
        return list(filter(is_alive, self.pids("held")))

    def open(self):
        (self.folder / "open").touch()


@pytest.fixture
def gate(tmp_path):
    gate = Gate(tmp_path)
    yield gate
    gate.open()


@pytest.fixture
def stored():
    """The finished cases of the first run."""

    def stored():
        with Store(Path(".gridwright"), create=False) as store:
            return list(store.trials(store.find("1")))

    return stored


@pytest.fixture(name="wait_until", scope="session")
def _wait_until():
    return wait_until
