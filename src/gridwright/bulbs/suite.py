"""The suite `contest`: generated rooms in the groups and families of the official tests.

A room's number is its seed, so `075-n100-random-0.9` is seed 75 with that size, kind and bias.
The rooms are the same in every release: another choice of rooms needs another name.
"""

from collections.abc import Iterator
from itertools import count

from gridwright.bulbs.generate import Kind, generate
from gridwright.bulbs.rules import Room

_Recipe = tuple[int, Kind, float | None]  # size, kind, bias


def _biased(size: int, kind: Kind, *biases: float) -> list[_Recipe]:
    return [(size, kind, bias) for bias in biases]


def _drawn(kind: Kind, *sizes: int) -> list[_Recipe]:
    return [(size, kind, None) for size in sizes]


def _families(size: int) -> list[_Recipe]:
    """What the official tests have at both N = 10 and N = 100."""
    return [
        *_biased(size, Kind.RANDOM, 1, 0, 0.9, 0.8, 0.7, 0.6, 0.55, 0.5, 0.45, 0.4, 0.3, 0.2, 0.1),
        *_biased(size, Kind.V_ROW, 1, 1, 1, 0.9),
        *_biased(size, Kind.H_COLUMN, 0, 0, 0, 0.1),
        *_drawn(Kind.CHECKERS, *[size] * 4),
        *_drawn(Kind.QUADRANTS, size),
        *_drawn(Kind.LONE_LAMPS, *[size] * 4),
        *_drawn(Kind.DIAGONALS, size),
        *_drawn(Kind.CIRCLE, size, size),
        *_drawn(Kind.RINGS, size),
        *_drawn(Kind.RAYS, size, size),
        *_biased(size, Kind.HALVES, 0.9, 0.8),
    ]


_CONTEST = [
    *_biased(3, Kind.RANDOM, 1, 0, 0.6, 0.55, 0.5, 0.45, 0.4),
    *_biased(3, Kind.V_ROW, 1),
    *_biased(3, Kind.H_COLUMN, 0),
    *_drawn(Kind.CHECKERS, 3, 3),
    *_drawn(Kind.DIAGONALS, 3, 3),
    *_drawn(Kind.LONE_LAMPS, 3, 3, 3, 3),
    *_families(10),
    *_drawn(Kind.LONE_LAMPS, 9, 8, 7),
    *_families(100),
]


def contest_rooms() -> Iterator[tuple[str, Room]]:
    """Each recipe takes the next seed that gives a new room, as small rooms often repeat."""
    seeds = count(1)
    seen: set[Room] = set()
    for size, kind, bias in _CONTEST:
        for seed in seeds:
            if (room := generate(seed, size=size, kind=kind, bias=bias)) not in seen:
                break
        seen.add(room)
        yield f"{seed:03}-n{size}-{kind}" + ("" if bias is None else f"-{bias}"), room
