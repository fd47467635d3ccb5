"""Machine code, on a toy package: it is never stale, and a poor cache costs only a compile."""

import importlib
import os
import subprocess
import sys

import numpy as np
import pytest

from gridwright.farm import generate
from gridwright.farm.solver.model.distances import update_distances
from gridwright.farm.solver.model.turn import new_farm
from gridwright.native.target import Target
from gridwright.native.workers import compile_entries

SOURCES = {
    "rules.py": """
import numpy as np
from gridwright.native.kernels import kernel
from gridwright.native.records import dtype_of
STEP, UNUSED, TABLE = 1, 0, np.array([0, 0])
class Pair:
    first: int
    second: int
PAIR = dtype_of(Pair)
@kernel
def advance(x): return x + STEP + TABLE[1]
""",
    "play.py": """
from typing import Annotated
import numpy as np
from gridwright.native.entries import entry
from rules import PAIR, advance
@entry
def play(pairs: Annotated[np.ndarray, PAIR]) -> int: return advance(pairs[0].first)
""",
}
PROGRAM = (
    "from play import *; import sys; print(play(np.array([(1, 10)], PAIR)), 'numba' in sys.modules)"
)
STALL_A_WORKER = """
import sys, time
if sys.flags.safe_path:
    print("stalled", file=sys.stderr, flush=True)
    time.sleep(120)
"""
ONLY_FOR_ARM = """
from gridwright.native.kernels import kernel, primitive
from gridwright.native.target import current_target
@primitive
def narrow(_context, number):
    from llvmlite import ir
    from numba import types
    def emit(_context, builder, _signature, numbers):
        assert current_target().triple.startswith("aarch64")
        kind = ir.FunctionType(ir.IntType(32), [ir.IntType(64)])
        return builder.call(ir.Function(builder.module, kind, NEON), numbers)
    return types.int32(types.int64), emit
NEON = "llvm.aarch64.neon.scalar.sqxtn.i32.i64"
@kernel
def saturate(number: int) -> int: return narrow(number)
"""


@pytest.fixture
def run(tmp_path):
    """What the toy prints, and whether it had to be compiled."""
    for name, text in SOURCES.items():
        (tmp_path / name).write_text(text)

    def run(cache=tmp_path / "cache"):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        command = [sys.executable, "-B", "-c", PROGRAM]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        run.said = done.stderr
        answer, loaded_numba = done.stdout.split()
        assert loaded_numba == "False"
        return int(answer), "Compiling" in done.stderr

    return run


@pytest.mark.slow
def test_only_an_edit_that_an_entry_can_reach_compiles_it_again(run, tmp_path):
    def edit(old, new):
        rules = tmp_path / "rules.py"
        rules.write_text(rules.read_text().replace(old, new))
        return run()

    assert [run(), run()] == [(2, True), (2, False)]
    # The workers heed -B too. Python's bytecode would hide an edit within the same second.
    assert not (tmp_path / "__pycache__").exists()
    assert edit("1, 0, np", "1, 7, np") == (2, False)
    assert edit("x + STEP", "x - STEP") == (0, True)
    assert edit("= 1, 7", "= 3, 7") == (-2, True)
    assert edit("[0, 0]", "[0, 100]") == (98, True)
    assert edit("first: int\n    second", "second: int\n    first") == (107, True)


def test_a_damaged_cache_is_compiled_again(run, tmp_path):
    run()
    [code] = (tmp_path / "cache").iterdir()
    code.write_bytes(code.read_bytes()[:-9])
    assert run() == (2, True)
    assert "is damaged; compiling again" in run.said
    assert run() == (2, False)


def test_of_old_files_only_our_own_unchanged_code_is_dropped(run, tmp_path):
    run()
    [ours] = (tmp_path / "cache").iterdir()
    theirs = [ours.with_name(name) for name in ("play-2025.csv", f"play-{'0' * 16}.code")]
    for file in theirs:
        file.write_bytes(ours.read_bytes())
    for file in [ours, *theirs]:
        os.utime(file, (0, 0))
    (tmp_path / "rules.py").write_text(SOURCES["rules.py"].replace("x + STEP", "x - STEP"))
    assert run() == (0, True)
    assert [file.exists() for file in [ours, *theirs]] == [False, True, True]


def test_the_users_settings_for_numba_do_not_reach_the_compiler(run, monkeypatch):
    for setting in ("DISABLE_JIT", "BOUNDSCHECK", "DUMP_IR"):
        monkeypatch.setenv(f"NUMBA_{setting}", "1")
    assert run() == (2, True)


def test_workers_end_when_their_parent_is_killed(run, tmp_path):
    with (tmp_path / "play.py").open("a") as play:
        play.write(STALL_A_WORKER)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-B", "-c", PROGRAM]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as parent:
        assert b"stalled\n" in parent.stderr
        parent.kill()
        parent.communicate(timeout=60)  # the worker holds the pipe open while it lives


def test_an_entry_is_compiled_for_a_processor_that_this_machine_is_not(tmp_path, monkeypatch):
    (tmp_path / "arm.py").write_text(ONLY_FOR_ARM)
    monkeypatch.syspath_prepend(tmp_path)
    target = Target("aarch64-unknown-linux-gnu", "generic")
    [code] = compile_entries([importlib.import_module("arm").saturate], target).values()
    assert (code[:4], code[18]) == (b"\x7fELF", 183)  # ELF's number for AArch64


def test_a_cache_that_cannot_be_written_costs_a_compile(run, tmp_path):
    assert run(cache=tmp_path / "rules.py" / "cache") == (2, True)
    assert "rules.py/cache cannot be written" in run.said


def test_an_array_of_another_shape_is_refused():
    farms = np.repeat(new_farm(generate(0).rows), 4)
    for wrong in farms[::2], farms.reshape(2, 2), np.zeros(4):
        with pytest.raises(TypeError, match="update_distances: expected 1 dense axes"):
            update_distances(wrong)


def test_code_is_not_kept_under_the_fingerprint_of_a_patched_constant(run, tmp_path):
    command = [sys.executable, "-B", "-c", f"import rules; rules.STEP = 5; {PROGRAM}"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "no longer those in their files" in done.stderr
    assert not list(tmp_path.rglob("*.code"))
