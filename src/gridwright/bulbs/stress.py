"""The rooms that a stress test plays, and the ways to make one smaller.

tiny    of N = 3; there are only 512, so all are played
family  a kind of room, or random lamps with a strong bias
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count, cycle, islice, product
from random import Random

from gridwright.bulbs.generate import Kind, generate
from gridwright.bulbs.rules import SIZES, Room
from gridwright.problem import Stress, lower_numbers, portions

_TINY, _SMALL, _MIDDLING, _LARGEST = SIZES[0], range(4, 11), range(11, SIZES[-1]), SIZES[-1]
_FAMILIES = (
    *(partial(generate, kind=kind) for kind in Kind),
    *(partial(generate, bias=bias) for bias in (0, 1, 0.1, 0.9)),
)
_FRESH_ROUNDS, _TINY_A_ROUND = 100, 16


def rooms() -> Iterator[Room]:
    """Each turn has every scale, and more tiny rooms than the last, until they run out."""
    tiny = iter(_tiny_rooms())
    small, middling, largest = map(_rooms_of, (_SMALL, _MIDDLING, [_LARGEST]))
    for turn in count(1):
        yield from islice(tiny, 2 * turn)
        yield from islice(small, 3)
        yield from islice(middling, 2)
        yield next(largest)


def cropped(room: Room) -> Iterator[Room]:
    """Its corners, and then the room without one row and the column of the same number."""
    for size in lower_numbers(room.size, _TINY):
        for rows, columns in product((slice(size), slice(-size, None)), repeat=2):
            yield Room(tuple(row[columns] for row in room.rows[rows]))
    for line in range(room.size if room.size > _TINY else 0):
        kept = room.rows[:line] + room.rows[line + 1 :]
        yield Room(tuple(row[:line] + row[line + 1 :] for row in kept))


def drawn_afresh(room: Room) -> Iterator[Room]:
    """Other rooms of every smaller size: most of those just below, and of the small ones."""
    if room.size == _TINY:
        return
    tiny = iter(_tiny_rooms())
    for seed in range(_FRESH_ROUNDS):
        yield from islice(tiny, _TINY_A_ROUND)
        for size in range(_TINY + 1, room.size):
            is_near = seed * (room.size - size) < _FRESH_ROUNDS
            if is_near or (size in _SMALL and seed < len(_FAMILIES)):
                yield _FAMILIES[seed % len(_FAMILIES)](seed, size=size)


def with_fewer_v(room: Room) -> Iterator[Room]:
    """So that the V lamps that remain are those that matter."""
    lines = range(room.size)
    vertical = [(r, c) for r, c in product(lines, lines) if room.rows[r][c] == "V"]
    for portion in portions(vertical):
        kept = set(vertical).difference(portion)
        yield Room(tuple("".join("V" if (r, c) in kept else "H" for c in lines) for r in lines))


@cache
def _tiny_rooms() -> Sequence[Room]:
    rows = ["".join(lamps) for lamps in product("HV", repeat=_TINY)]
    every = [Room(chosen) for chosen in product(rows, repeat=_TINY)]
    Random(0).shuffle(every)
    return every


def _rooms_of(sizes: Sequence[int]) -> Iterator[Room]:
    """The families take turns, and each size comes once before any comes again."""
    rng, seeds, families = Random(0), count(), cycle(_FAMILIES)
    while True:
        for size in rng.sample(sizes, len(sizes)):
            yield next(families)(next(seeds), size=size)


STRESS = Stress(
    dialects={"kattis": rooms},
    shrinkers=(cropped, drawn_afresh, with_fewer_v),
    describe=lambda room: f"N = {room.size}",
)
