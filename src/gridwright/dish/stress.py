"""The cases that a stress test plays, and the ways to make one smaller.

All keep to the contest's rules, so a dish is always 20 x 20, and shrinks by being emptied.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, product
from random import Random

from gridwright.dish.generate import MOST_RANDOM_DAYS
from gridwright.dish.rules import (
    CONTEST_SIDE,
    DNA_LENGTH,
    MOST_CHANGE,
    Case,
    Culture,
    grow_plainly,
)
from gridwright.problem import Stress, lower_numbers, portions

_LINES = range(CONTEST_SIDE)
# These take turns. Their lengths share no factor, so every combination comes up.
_DAYS = ((1, 1), (2, 3), (4, 10), (1, 1), (11, 100), (101, 999), (1000, 1000))
_DENSITIES = ((0, 1, 2, 3), (0,) * 30 + (1, 2, 3), (0, 1, 2, 3), (2, 3, 3, 3), (0, 0, 1))
_DISHES = (2, 1, 3, 10)


def cases(counted: bool) -> Iterator[Case]:
    """In the first, nothing grows: it asks only that a program reads this dialect."""
    rng = Random(0)

    def culture(densities: tuple[int, ...], days: int) -> Culture:
        dish = tuple(bytes(rng.choices(densities, k=CONTEST_SIDE)) for _ in _LINES)
        dna = tuple(rng.randint(-MOST_CHANGE, MOST_CHANGE) for _ in range(DNA_LENGTH))
        return Culture(dish, dna, days)

    yield Case((replace(culture(_DENSITIES[0], 1), dna=(0,) * DNA_LENGTH),), counted)
    turns = zip(cycle(_DAYS), cycle(_DENSITIES), cycle(_DISHES if counted else [1]))
    for days, densities, dishes in turns:
        most = MOST_RANDOM_DAYS // dishes  # many dishes get no more time than one
        cultures = (culture(densities, min(most, rng.randint(*days))) for _ in range(dishes))
        yield Case(tuple(cultures), counted)


def with_fewer_dishes(case: Case) -> Iterator[Case]:
    for dropped in portions(range(len(case.cultures))):
        if kept := tuple(each for at, each in enumerate(case.cultures) if at not in dropped):
            yield replace(case, cultures=kept)


def with_fewer_days(culture: Culture) -> Iterator[Culture]:
    """Ending sooner, or else starting on the eve of the last day."""
    for days in lower_numbers(culture.days, 1):
        yield replace(culture, days=days)
    if culture.days > 1:
        yield Culture(grow_plainly(replace(culture, days=culture.days - 1)), culture.dna, 1)


def with_fewer_cells(culture: Culture) -> Iterator[Culture]:
    filled = [(y, x) for y, x in product(_LINES, _LINES) if culture.dish[y][x]]
    for emptied in portions(filled):
        rows = [bytearray(row) for row in culture.dish]
        for y, x in emptied:
            rows[y][x] = 0
        yield replace(culture, dish=tuple(map(bytes, rows)))


def with_plainer_dna(culture: Culture) -> Iterator[Culture]:
    for totals in portions([total for total, change in enumerate(culture.dna) if change]):
        dna = tuple(0 if total in totals else change for total, change in enumerate(culture.dna))
        yield replace(culture, dna=dna)


def _in_each_culture(shrink: Callable[[Culture], Iterator[Culture]], case: Case) -> Iterator[Case]:
    for at, culture in enumerate(case.cultures):
        for smaller in shrink(culture):
            yield replace(case, cultures=(*case.cultures[:at], smaller, *case.cultures[at + 1 :]))


def describe(case: Case) -> str:
    dishes, days = len(case.cultures), sum(culture.days for culture in case.cultures)
    cells = sum(len(row) - row.count(0) for culture in case.cultures for row in culture.dish)
    return (
        f"{dishes} dish{'es' * (dishes != 1)}, {days:,} day{'s' * (days != 1)}, "
        f"{cells:,} filled cell{'s' * (cells != 1)}"
    )


STRESS = Stress(
    dialects={"poj": partial(cases, counted=False), "hdu": partial(cases, counted=True)},
    shrinkers=(
        with_fewer_dishes,
        partial(_in_each_culture, with_fewer_days),
        partial(_in_each_culture, with_fewer_cells),
        partial(_in_each_culture, with_plainer_dna),
    ),
    describe=describe,
)
