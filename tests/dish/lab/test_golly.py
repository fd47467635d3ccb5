import re
import shutil
import subprocess

import numpy as np
import pytest

from gridwright.dish import new_dish, simulate
from gridwright.dish.lab.saving import dish_file

CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
SPREADING_DNA = (-1, 1, 1, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, -3, -3, -3)


def living_cells(rle):
    """A pattern's densities, cropped to those above 0 as Golly crops them."""
    body = "".join(line for line in rle.splitlines() if line[:1] not in "#x")
    rows = re.sub(r"(\d+)(\D)", lambda run: run[2] * int(run[1]), body).rstrip("!").split("$")
    width = max(map(len, rows))
    cells = np.array([[".ABC".index(state) for state in row.ljust(width, ".")] for row in rows])
    return cropped(cells)


def cropped(cells):
    ys, xs = np.nonzero(cells)
    return cells[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("dna", [CHAOTIC_DNA, SPREADING_DNA])
@pytest.mark.parametrize(
    "start", [new_dish(131, 40), new_dish(20, 33, seed=1), new_dish(41, 30, "center")]
)
def test_golly_grows_our_pattern_as_we_do(tmp_path, start, dna):
    with dish_file(tmp_path / "in.rle", dna) as save:
        save(start)
    command = "bgolly -a RuleLoader -s ./ -m 50 -q -q -o out.rle in.rle"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True, timeout=60)
    theirs = living_cells((tmp_path / "out.rle").read_text())
    assert np.array_equal(theirs, cropped(simulate(start, dna, 50)))
    assert max(map(len, (tmp_path / "in.rle").read_text().splitlines())) <= 70
