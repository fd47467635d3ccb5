"""Each instruction set's machine code, linked into a program and run, against the plain rules.

AVX-512 is what every other test runs on a machine that has it.
"""

import ctypes
import io
import platform
import shutil
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features

from gridwright.dish import SparseDish, new_dish, read_start, simulate, survey, write_dish
from gridwright.dish.engine import batch, hashlife, kernel
from gridwright.dish.engine.stepper import ArrayStepper
from gridwright.dish.engine.vectors import instruction_set
from gridwright.native.cache import machine_code
from gridwright.native.entries import ENTRIES
from gridwright.native.target import LINUX_AVX2, Target

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="it needs Linux on x86-64"
)

FERTILE_DNA = (2, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
TARGETS = {
    "NEON": Target("aarch64-unknown-linux-gnu", "generic", "+neon"),
    "AVX2": LINUX_AVX2,
    "SSSE3": Target(LINUX_AVX2.triple, "x86-64", "+ssse3"),
    "generic": Target(LINUX_AVX2.triple, "x86-64"),
}


def call_in(command, number, entry, called, *words):
    """In place of an entry's machine code in this process."""
    lengths = [8, 8]  # of the memory behind each word
    for _, dtype, axes in entry.parameters:
        size = words[len(lengths) + 2] * dtype.itemsize if axes else 0
        lengths += [0, 0, 0, 0, size, *[0] * 2 * axes] if axes else [0]
    request = struct.pack("2q", number, len(words)) + b"".join(
        struct.pack("2q", word, length) + (ctypes.string_at(word, length) if length else b"")
        for word, length in zip(words, lengths, strict=True)
    )
    reply = io.BytesIO(subprocess.check_output(command, input=request))
    for word, length in zip(words, lengths):
        if length:
            ctypes.memmove(word, reply.read(length), length)
    called.add(entry)
    return int.from_bytes(reply.read(), "little")


@pytest.fixture
def run_on(monkeypatch, tmp_path):
    """Send some entries to an instruction set. Returns a set that gathers those that are called."""

    def run_on(name, entries):
        tools = ["aarch64-linux-gnu-gcc", "qemu-aarch64"] if name == "NEON" else ["gcc"]
        if not all(map(shutil.which, tools)):
            pytest.skip(f"it needs {' and '.join(tools)}")
        if name in ("AVX2", "SSSE3") and not get_host_cpu_features()[name.lower()]:
            pytest.skip(f"this processor has no {name}")
        assert instruction_set(TARGETS[name]) == name
        names = [entry.function.__name__ for entry in entries]
        for each, code in zip(names, machine_code(entries, TARGETS[name])[0]):
            (tmp_path / f"{each}.o").write_bytes(code)
        table = f"unsigned {'(), '.join(names)}(), (*entries[])() = {{{', '.join(names)}}};"
        (tmp_path / "entries.c").write_text(table)
        sources = [Path(__file__).with_name("call_entry.c"), *tmp_path.glob("*.[co]")]
        subprocess.check_call([tools[0], "-std=c17", "-static", *sources, "-o", tmp_path / "call"])
        command, called = [*tools[1:], tmp_path / "call"], set()
        for number, entry in enumerate(entries):
            monkeypatch.setattr(entry, "compiled", partial(call_in, command, number, entry, called))
        return called

    return run_on


def check_arrays(grown_by_slices):
    """So wide that it is cut into tiles."""
    for cells in new_dish(3137, 7), new_dish(3200, 2):
        array = ArrayStepper(cells, FERTILE_DNA, threads=1, stride=32)
        array.advance(35)
        right = grown_by_slices(cells, FERTILE_DNA, 35)
        assert np.array_equal(array.dish(), right)
        assert array.count_living() == np.bincount(right.ravel())[1:].tolist()


@pytest.mark.parametrize("name", ["NEON", "AVX2"])
def test_the_whole_engine(run_on, name, monkeypatch, tmp_path, plain_history, grown_by_slices):
    monkeypatch.setattr(hashlife, "CACHE_BYTES", 1 << 20)
    modules = batch.__package__, "gridwright.dish.lab"
    entries = [each for each in ENTRIES if each.function.__module__.startswith(modules)]
    called = run_on(name, entries)
    check_arrays(grown_by_slices)
    for cells in new_dish(1, 1), new_dish(65, 7), new_dish(20, 20):
        history, _ = plain_history(cells, FERTILE_DNA, 19)
        assert np.array_equal(simulate(cells, FERTILE_DNA, 19), history[-1])
    for cells in new_dish(9, 10), new_dish(20, 20):
        for finding in survey(cells, 6, count=4):
            history, _ = plain_history(cells, finding.dna, 6)
            assert finding.mean_density == pytest.approx(history[-1].mean())
    colony = SparseDish.of(new_dish(70, 50), size=(301, 290))
    tree = hashlife.TreeStepper(colony, FERTILE_DNA)
    assert tree.advance(64) + tree.advance(37) == 101
    write_dish(tmp_path / "a.rle", tree.dish(), FERTILE_DNA)
    right = grown_by_slices(colony, FERTILE_DNA, 101)
    assert np.array_equal(read_start(tmp_path / "a.rle").cells, right)
    assert called == {*entries}


@pytest.mark.parametrize("name", ["SSSE3", "generic"])
def test_the_lookup_of_an_older_processor(run_on, name, grown_by_slices):
    called = run_on(name, [kernel.grow_part])
    check_arrays(grown_by_slices)
    assert called
