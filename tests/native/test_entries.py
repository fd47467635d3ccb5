"""Machine code, on a toy package: it is never stale, and a poor cache costs only a compile."""

import os
import subprocess
import sys

import numpy as np
import pytest

from gridwright.farm import generate
from gridwright.farm.solver.model.distances import update_distances
from gridwright.farm.solver.model.playthrough import new_farm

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
    assert edit("1, 0, np", "1, 7, np") == (2, False)
    assert edit("x + STEP", "x - STEP") == (0, True)
    assert edit("= 1, 7", "= 3, 7") == (-2, True)
    assert edit("[0, 0]", "[0, 100]") == (98, True)
    assert edit("first: int\n    second", "second: int\n    first") == (107, True)


def test_a_damaged_cache_is_compiled_again_and_old_code_is_dropped(run, tmp_path):
    run()
    [code] = (tmp_path / "cache").iterdir()
    code.write_bytes(code.read_bytes()[:-9])
    old = code.with_name("play-0.code")
    old.touch()
    os.utime(old, (0, 0))
    assert run() == (2, True)
    assert "is damaged; compiling again" in run.said
    assert run() == (2, False)
    assert list(code.parent.iterdir()) == [code]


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
