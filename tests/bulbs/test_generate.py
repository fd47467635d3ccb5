from hashlib import sha256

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
}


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


def test_odd_lines_run_right_across_the_room():
    assert generate(0, size=9, kind=Kind.V_ROW, bias=1).rows.count("V" * 9) == 1
    assert list(zip(*generate(0, size=9, kind=Kind.H_COLUMN, bias=0).rows)).count(("H",) * 9) == 1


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
