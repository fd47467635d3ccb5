"""The solver never guesses: its answer is right in every room that would give the same replies."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from gridwright.bulbs import Kind, Room, generate, solve

NO_HURRY = float("inf")


@cache
def all_rooms(size):
    """True where a lamp is H."""
    return np.array(list(product([True, False], repeat=size**2))).reshape(-1, size, size)


def dark_cells(rooms, pattern):
    is_on = np.array([list(row) for row in pattern]) == "1"
    dark_rows, dark_columns = ~(rooms & is_on).any(axis=2), ~(~rooms & is_on).any(axis=1)
    return dark_rows.sum(axis=1) * dark_columns.sum(axis=1)


def as_room(lamps):
    return Room(tuple(map("".join, np.where(lamps, "H", "V"))))


def assert_proven(room, seed):
    exchange = solve(room, seed=seed, time_limit=NO_HURRY)
    rows = [line[1:] for line in exchange.split() if line.startswith((">0", ">1"))]
    *experiments, answer = (rows[top : top + room.size] for top in range(0, len(rows), room.size))
    fitting = all_rooms(room.size)
    for pattern in experiments:
        fitting = fitting[dark_cells(fitting, pattern) == room.size**2 - room.count_lit(pattern)]
    assert room in map(as_room, fitting)
    assert "".join(answer).count("1") == room.size
    assert not dark_cells(fitting, answer).any()


@pytest.mark.slow
def test_every_room_of_size_3():
    for seed, room in enumerate(map(as_room, all_rooms(3))):
        assert_proven(room, seed)


@pytest.mark.parametrize("seed", range(20))
def test_random_rooms_of_size_4(seed):
    assert_proven(generate(seed, size=4), seed)


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_room_of_size_4(kind):
    assert_proven(generate(20, size=4, kind=kind), seed=1)
