"""Random cases. A seed names the same case in every release and on every Python."""

from random import Random
from typing import Annotated

from gridwright.dish.formats import MOST_DIGITS, MOST_SIDE
from gridwright.dish.rules import CONTEST_SIDE, DNA_LENGTH, MOST_CHANGE, MOST_DENSITY, Case, Culture
from gridwright.errors import InputError, checked_integer

MOST_RANDOM_DAYS = 1000
# Both keep a generated file within the size that can be read back.
MOST_AREA = 4096 * 4096
MOST_DISHES = 10_000


def generate(
    seed: int,
    *,
    width: Annotated[int, "Columns of the dish."] = CONTEST_SIDE,
    height: Annotated[int, "Rows of the dish."] = CONTEST_SIDE,
    days: Annotated[int | None, "Days of growth; by default drawn from 1 to 1000."] = None,
    dishes: Annotated[int | None, "Write this many dishes after a count, as HDU does."] = None,
) -> Case:
    """A case whose densities and DNA values are uniform and independent."""
    checked_integer("the width", width, 1, MOST_SIDE)
    checked_integer("the height", height, 1, MOST_SIDE)
    checked_integer("width x height", width * height, 1, MOST_AREA)
    if days is not None and checked_integer("the days", days, least=0) >= 10**MOST_DIGITS:
        raise InputError(f"expected the days to have at most {MOST_DIGITS} digits")
    if dishes is not None:
        checked_integer("the number of dishes", dishes, 1, MOST_DISHES)
        if (width, height) != (CONTEST_SIDE, CONTEST_SIDE):
            raise InputError(f"expected counted dishes to be {CONTEST_SIDE} x {CONTEST_SIDE}")
    random = Random(seed)
    cultures = tuple(_random_culture(random, width, height, days) for _ in range(dishes or 1))
    return Case(cultures, counted=dishes is not None)


def _random_culture(random: Random, width: int, height: int, days: int | None) -> Culture:
    def between(least: int, most: int) -> int:
        # Python promises a stable sequence only for random(), not for randint().
        return least + int(random.random() * (most - least + 1))

    drawn_days = between(1, MOST_RANDOM_DAYS)  # always drawn, so that `days` changes nothing else
    dna = tuple(between(-MOST_CHANGE, MOST_CHANGE) for _ in range(DNA_LENGTH))
    dish = tuple(bytes(between(0, MOST_DENSITY) for _ in range(width)) for _ in range(height))
    return Culture(dish, dna, drawn_days if days is None else days)
