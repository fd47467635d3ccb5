from pathlib import Path

from gridwright.dish import PROBLEM, next_day
from gridwright.dish.formats import format_picture
from gridwright.dish.rules import grow_plainly

HERE = Path(__file__).parent


def test_the_contest_sample():
    [culture] = PROBLEM.read_case(HERE / "sample.in").cultures
    assert format_picture(grow_plainly(culture)) == (HERE / "sample.ans").read_text()


def test_densities_are_clamped():
    assert next_day((b"\1\2",), [3] * 16) == (b"\3\3",)
    assert next_day((b"\1\2",), [-3] * 16) == (b"\0\0",)


def test_empty_cells_come_alive_while_the_outside_stays_empty():
    dna = [1, 0, 1, -1] + [0] * 12
    first = next_day((bytes(3),), dna)
    assert first == (b"\1\1\1",)
    assert next_day(first, dna) == (b"\2\0\2",)
