import json
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[4] / "examples"
BENCH = ("bulbs", "bench", "--size=5", "--seeds=0-2", "--programs=class")


@pytest.fixture(autouse=True)
def _class(_in_an_empty_folder):
    Path("class").mkdir()
    shutil.copy(EXAMPLES / "bulbs_scan.py", "class/ada.py")
    Path("class/ben.cpp").write_text("int main() { return oops; }")
    Path("class/ben.py").write_text("print('nonsense')")
    Path("class/notes.txt").write_text("not a program")


def test_each_source_is_a_row_whether_it_compiles_or_not(run):
    status, out, err = run(*BENCH, "--json")
    rows = json.loads(out)["runs"]
    assert [(row["name"], row.get("failed")) for row in rows] == [
        ("ada", 0),
        ("ben.py", 3),
        ("ben.cpp", None),
    ]
    assert (status, "does not compile" in rows[-1]["note"], "oops" in err) == (1, True, True)


def test_nothing_is_left_out_in_silence(run):
    Path("class/bob").mkdir()
    said = run(*BENCH).err
    assert ("class/bob is left out" in said, "class/notes.txt is left out" in said) == (True, True)


def test_the_text_ends_with_that_table(run):
    assert "ben.cpp: does not compile" in run(*BENCH).out.splitlines()[-1]


@pytest.mark.parametrize(
    "more", [["--name=x"], ["--", "a.out"], ["--programs=."], ["--programs=x"]]
)
def test_bad_input_is_refused_in_one_line(run, more):
    status, _, err = run(*BENCH, *more)
    assert (status, err.count("\n"), "expected" in err) == (2, 1, True)
