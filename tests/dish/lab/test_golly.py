import re
import shutil
import subprocess

import numpy as np
import pytest

from gridwright.dish import new_dish, read_start, simulate, write_dish
from gridwright.dish.lab.golly import format_rule, rule_name

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")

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


@pytest.mark.parametrize("dna", [CHAOTIC_DNA, SPREADING_DNA])
@pytest.mark.parametrize(
    "start", [new_dish(131, 40), new_dish(20, 33, seed=1), new_dish(41, 30, "center")]
)
def test_golly_grows_our_pattern_as_we_do(tmp_path, start, dna):
    write_dish(tmp_path / "in.rle", start, dna)
    command = "bgolly -a RuleLoader -s ./ -m 50 -q -q -o out.rle in.rle"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True, timeout=60)
    theirs = living_cells((tmp_path / "out.rle").read_text())
    assert np.array_equal(theirs, cropped(simulate(start, dna, 50)))
    assert max(map(len, (tmp_path / "in.rle").read_text().splitlines())) <= 70


@pytest.mark.parametrize("position", ["", "#CXRLE Pos=-9,2\n"])
@pytest.mark.parametrize("plane", ["20,15", "21,16"])
def test_we_place_a_pattern_where_golly_does(tmp_path, position, plane):
    """The walls shape the colony, so another place would give another colony."""
    rule = rule_name(CHAOTIC_DNA)
    (tmp_path / f"{rule}.rule").write_text(format_rule(CHAOTIC_DNA))
    (tmp_path / "in.rle").write_text(f"{position}x = 4, y = 3, rule = {rule}:P{plane}\nC.BA2$3C!\n")
    command = "bgolly -a RuleLoader -s ./ -m 60 -q -q -o out.rle in.rle"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True, timeout=60)
    first, last = read_start(tmp_path / "in.rle"), read_start(tmp_path / "out.rle")
    assert (first.cells.shape, last.dna) == (last.cells.shape, CHAOTIC_DNA)
    assert np.array_equal(cropped(last.cells), cropped(simulate(first.cells, first.dna, 60)))
    assert len(first.warnings) == (not position)


def through_golly(folder, name, days, algorithm="RuleLoader"):
    command = f"bgolly -a {algorithm} -s ./ -m {days} -q -q -o out.mc {name}"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True, timeout=60)
    return read_start(folder / "out.mc")


@pytest.mark.parametrize("name", ["in.mc", "in.rle"])
@pytest.mark.parametrize("shape", [(90, 141), (77, 64), (2, 3)])
def test_a_colony_off_centre_comes_back_from_golly_in_its_place(tmp_path, name, shape):
    cells = np.zeros(shape, np.uint8)
    cells[shape[0] // 7, -2:] = 3, 1
    write_dish(tmp_path / name, cells, CHAOTIC_DNA, day=1000)
    last = through_golly(tmp_path, name, 1060)
    assert (last.dna, last.day) == (CHAOTIC_DNA, 1060)
    assert np.array_equal(last.cells, simulate(cells, CHAOTIC_DNA, 60))


@pytest.mark.parametrize(
    "text",
    [
        "x = 0, y = 0, rule = {}:P20\nAB$2.C!",
        "x = 1, y = 1, rule = {}:P20,9\n3A$2.C",
        "x = 30, y = 2, rule = {}:P20,9\n3A$2.C!",
        "#r {}:P7,8\nx=3,y=2\nobx$2bo!",
    ],
)
def test_a_loose_header_means_what_it_does_to_golly(tmp_path, text):
    write_dish(tmp_path / "in.rle", [[0]], CHAOTIC_DNA)
    (tmp_path / "in.rle").write_text(text.format(rule_name(CHAOTIC_DNA)))
    ours, theirs = read_start(tmp_path / "in.rle"), through_golly(tmp_path, "in.rle", 0)
    assert ours.cells.any()
    assert (ours.cells.tolist(), ours.dna) == (theirs.cells.tolist(), theirs.dna)


@pytest.mark.parametrize("algorithm", ["HashLife", "RuleLoader"])
def test_a_macrocell_without_a_plane_keeps_its_place(tmp_path, algorithm):
    (tmp_path / "in.rle").write_text("#CXRLE Pos=-40,3\nx = 3, y = 2, rule = B3/S23\n2o$b2o!")
    cells = through_golly(tmp_path, "in.rle", 0, algorithm).cells
    assert cells.shape == (9, 80)
    assert np.argwhere(cells).tolist() == [[7, 0], [7, 1], [8, 1], [8, 2]]
