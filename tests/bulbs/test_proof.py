"""The solver never guesses: its answer is right in every room that would give the same replies."""

from functools import cache
from itertools import product

import pytest

from gridwright.bulbs import Kind, Room, generate, solve

NO_HURRY = float("inf")


@cache
def all_rooms(size):
    rows = map("".join, product("HV", repeat=size))
    return [Room(choice) for choice in product(rows, repeat=size)]


def assert_proven(room, seed):
    exchange = solve(room, seed=seed, time_limit=NO_HURRY)
    rows = [line[1:] for line in exchange.split() if line.startswith((">0", ">1"))]
    *experiments, answer = (rows[top : top + room.size] for top in range(0, len(rows), room.size))
    fitting = all_rooms(room.size)
    for pattern in experiments:
        reply = room.count_lit(pattern)
        fitting = [other for other in fitting if other.count_lit(pattern) == reply]
    assert room in fitting
    assert "".join(answer).count("1") == room.size
    assert [other for other in fitting if other.count_lit(answer) < room.size**2] == []


def test_every_room_of_size_3():
    for seed, room in enumerate(all_rooms(3)):
        assert_proven(room, seed)


@pytest.mark.parametrize("seed", range(20))
def test_random_rooms_of_size_4(seed):
    assert_proven(generate(seed, size=4), seed)


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_room_of_size_4(kind):
    assert_proven(generate(20, size=4, kind=kind), seed=1)
