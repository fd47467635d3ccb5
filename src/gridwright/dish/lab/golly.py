"""What Golly's two kinds of pattern share: the rule, whose name holds the DNA and the dish's size.

plane  the bounded grid that a rule's suffix gives, as in `:P200,100`. It is the dish, and Golly
       counts places from its middle cell
"""

import re
from itertools import combinations_with_replacement
from typing import NamedTuple

from gridwright.dish.engine.kernel import Box
from gridwright.dish.engine.sparse import AnyDish, Shape, checked_shape
from gridwright.dish.formats import MOST_DIGITS
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, MOST_DENSITY, Dna, clamp_density
from gridwright.errors import InputError, excerpt

_RULE_NAME = re.compile(rf"Dish-([0-{2 * MOST_CHANGE}]{{{DNA_LENGTH}}})")
_PLANE = re.compile(r"[Pp]([1-9][0-9]{0,9})(?:,([1-9][0-9]{0,9}))?")


class Pattern(NamedTuple):
    cells: AnyDish
    dna: Dna | None = None  # if the rule is one that we named
    day: int = 0
    warnings: tuple[str, ...] = ()


def rule_name(dna: Dna) -> str:
    """Golly caches rules by name, so each DNA has its own."""
    return "Dish-" + "".join(str(change + MOST_CHANGE) for change in dna)


def bounded_rule(dna: Dna, shape: Shape) -> str:
    return f"{rule_name(dna)}:P{shape[1]},{shape[0]}"


def parse_rule(rule: str) -> tuple[Dna | None, Shape | None]:
    """The DNA and the plane, each if it has one. Raises InputError."""
    name, _, suffix = "".join(rule.split()).partition(":")
    named, plane = _RULE_NAME.fullmatch(name), _PLANE.fullmatch(suffix)
    if suffix and not plane:
        expected = "a plane with four walls, such as P200,100"
        raise InputError(f"expected {expected}, found {excerpt(suffix)}")
    dna = tuple(int(digit) - MOST_CHANGE for digit in named[1]) if named else None
    return dna, checked_shape(int(plane[1]), int(plane[2] or plane[1])) if plane else None


def parse_day(word: str) -> int:
    if not re.fullmatch(rf"[0-9]{{1,{2 * MOST_DIGITS}}}", word):
        raise InputError(f"expected a generation of 0 or more, found {excerpt(word)}")
    return int(word)


def check_within(living: Box, shape: Shape) -> None:
    """Golly would drop the cells outside."""
    height, width = shape
    if min(living.top, living.left, height - living.bottom, width - living.right) < 0:
        raise InputError(f"expected living cells only within the plane of {width} x {height}")


def golly_can_run(dna: Dna) -> bool:
    """It never brings empty space to life."""
    return dna[0] <= 0


def format_rule(dna: Dna) -> str:
    densities = range(MOST_DENSITY + 1)
    lines = [f"@RULE {rule_name(dna)}", f"DNA: {' '.join(map(str, dna))}", "", "@TABLE"]
    lines += [f"n_states:{len(densities)}", "neighborhood:vonNeumann", "symmetries:permute"]
    for density in densities:
        for around in combinations_with_replacement(densities, 4):
            grown = clamp_density(density + dna[density + sum(around)])
            lines.append(",".join(map(str, [density, *around, grown])))
    return "\n".join([*lines, ""])
