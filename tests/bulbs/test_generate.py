from hashlib import sha256
from math import prod

import pytest

from gridwright.bulbs import Kind, format_room, generate
from gridwright.errors import InputError

DIGESTS = {
    "random": "013cc32d58c2",
    "v-row": "b74b5f2145ea",
    "h-column": "46f5755c950f",
    "checkers": "6615c2217fe9",
    "diagonals": "766e4c375216",
    "triangles": "368b4eaf80e5",
    "circle": "1fc0265c9171",
    "rings": "3e8678cd7e6e",
    "rays": "0ae73f00d83b",
    "halves": "3a774c649552",
    "h-row": "4cc3c02457a9",
    "v-column": "3b723703b14c",
    "lone-lamps": "83b3df696ded",
    "single-answer": "11ee196daa59",
    "shuffled-triangles": "958d4746c99d",
    "gradient": "a3d9478a6b81",
    "quadrants": "dd30b6b7b71f",
    "stripes": "4fe942e02f7f",
    "bands": "3832a39a50c1",
    "blurred-triangles": "df75dc352a87",
    "hard-lines": "fd7d3234b6e7",
}


def columns_of(room):
    return tuple(map("".join, zip(*room.rows)))


def counts(lines, lamp):
    return [line.count(lamp) for line in lines]


@pytest.mark.parametrize("kind", Kind)
def test_a_seed_names_the_same_room_in_every_release(kind):
    rooms = [generate(seed, size=size, kind=kind) for seed in range(4) for size in (3, 17, 100)]
    assert sha256("".join(map(format_room, rooms)).encode()).hexdigest()[:12] == DIGESTS[kind]


def test_the_default_is_full_size_and_half_h():
    room = generate(0)
    assert room.size == 100
    assert 4800 < "".join(room.rows).count("H") < 5200


def test_bias_runs_from_all_v_to_all_h():
    assert generate(0, size=3, bias=0).rows == ("VVV",) * 3
    assert generate(0, size=3, bias=1).rows == ("HHH",) * 3


def test_hard_rows_lean_v_and_hard_columns_lean_h():
    room = generate(0, kind=Kind.HARD_LINES, lines=4, bias=0.95)
    for lines, lamp in (room.rows, "V"), (columns_of(room), "H"):
        assert sum(count > 80 for count in counts(lines, lamp)) == 4
    with pytest.raises(InputError, match="only for hard-lines"):
        generate(0, lines=4)


def test_odd_lines_run_right_across_the_room():
    assert generate(0, size=9, kind=Kind.V_ROW, bias=1).rows.count("V" * 9) == 1
    assert generate(0, size=9, kind=Kind.H_ROW, bias=0).rows.count("H" * 9) == 1
    assert columns_of(generate(0, size=9, kind=Kind.H_COLUMN, bias=0)).count("H" * 9) == 1
    assert columns_of(generate(0, size=9, kind=Kind.V_COLUMN, bias=1)).count("V" * 9) == 1


def test_triangles_point_to_all_four_corners():
    assert len({generate(seed, size=9, kind=Kind.TRIANGLES).rows for seed in range(20)}) == 4


@pytest.mark.parametrize("seed", range(6))
class TestShapes:
    def test_a_single_answer_room_has_one_answer(self, seed):
        room = generate(seed, size=9, kind=Kind.SINGLE_ANSWER)
        assert prod(counts(room.rows, "H")) + prod(counts(columns_of(room), "V")) == 1

    def test_lone_lamps_leave_one_side_no_choice(self, seed):
        room = generate(seed, size=9, kind=Kind.LONE_LAMPS)
        assert [1] * 9 in (counts(room.rows, "H"), counts(columns_of(room), "V"))

    def test_shuffled_triangles_have_every_count_out_of_order(self, seed):
        found = counts(generate(seed, size=20, kind=Kind.SHUFFLED_TRIANGLES).rows, "H")
        assert len(set(found)) == 20
        assert found not in (sorted(found), sorted(found, reverse=True))

    def test_a_gradient_joins_opposite_corners_of_opposite_kinds(self, seed):
        room = generate(seed, size=9, kind=Kind.GRADIENT)
        assert room.rows[0][0] != room.rows[-1][-1]

    def test_quadrants_alternate(self, seed):
        top, *middle, bottom = generate(seed, size=9, kind=Kind.QUADRANTS).rows
        assert top[0] == bottom[-1] != top[-1] == bottom[0]
        assert set(middle) <= {top, bottom}

    def test_stripes_are_whole_lines(self, seed):
        room = generate(seed, size=9, kind=Kind.STRIPES)
        assert {"H" * 9, "V" * 9} in (set(room.rows), set(columns_of(room)))

    def test_bands_differ_by_more_than_chance(self, seed):
        room = generate(seed, kind=Kind.BANDS)
        found = counts(room.rows + columns_of(room), "H")
        assert max(found) - min(found) > 45


@pytest.mark.parametrize(
    "options",
    [
        {"seed": -1},
        {"size": 2},
        {"size": 101},
        {"kind": "plaid"},
        {"bias": 1.5},
        {"bias": float("nan")},
        {"kind": Kind.CHECKERS, "bias": 0.5},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="expected"):
        generate(**{"seed": 0, **options})
