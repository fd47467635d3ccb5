"""A dish as a pattern for Golly, and its DNA as the rule file that the pattern names."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, MOST_DENSITY, Dna, clamp_density
from gridwright.errors import InputError

STATES = ".ABC"
_LETTERS = np.frombuffer(STATES.encode(), np.uint8)
_RULE_NAME = re.compile(rf"Dish-([0-{2 * MOST_CHANGE}]{{{DNA_LENGTH}}})")
_LINE = re.compile(r".{0,69}[^0-9]")  # the format's 70 columns, never ending within a run


def check_golly_can_run(dna: Dna) -> None:
    if dna[0] > 0:
        raise InputError(
            f"expected D[0] <= 0 for a .rle file, found {dna[0]}: "
            "Golly never brings empty space to life, so it would run this DNA wrongly"
        )


def rule_name(dna: Dna) -> str:
    """Golly caches rules by name, so each DNA has its own."""
    return "Dish-" + "".join(str(change + MOST_CHANGE) for change in dna)


def dna_of_rule(name: str) -> Dna | None:
    """The DNA in a name that `rule_name` gave."""
    match = _RULE_NAME.fullmatch(name)
    return tuple(int(digit) - MOST_CHANGE for digit in match[1]) if match else None


def format_rule(dna: Dna) -> str:
    lines = [f"@RULE {rule_name(dna)}", f"DNA: {' '.join(map(str, dna))}", "", "@TABLE"]
    lines += [f"n_states:{len(STATES)}", "neighborhood:vonNeumann", "symmetries:permute"]
    densities = range(MOST_DENSITY + 1)
    for density in densities:
        for around in combinations_with_replacement(densities, 4):
            grown = clamp_density(density + dna[density + sum(around)])
            lines.append(",".join(map(str, [density, *around, grown])))
    return "\n".join([*lines, ""])


def rle_lines(cells: NDArray[Any], dna: Dna) -> Iterator[str]:
    """The pattern, on a bounded plane of its own size, whose middle Golly puts at 0, 0."""
    height, width = cells.shape
    yield f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\n"
    yield f"x = {width}, y = {height}, rule = {rule_name(dna)}:P{width},{height}\n"
    for number, row in enumerate(cells, 1):
        text = _runs(row) + ("$" if number < height else "!")
        yield "\n".join([*_LINE.findall(text), ""])


def _runs(row: NDArray[Any]) -> str:
    """Each run is laid out as a row of characters, from which the unused places are dropped."""
    ends = np.append(np.flatnonzero(row[1:] != row[:-1]), len(row) - 1)
    sizes = np.diff(ends, prepend=-1)
    counts = np.where(sizes > 1, sizes, 0)
    leads = [counts // 10**place for place in reversed(range(len(str(counts.max()))))]
    digits = [np.where(lead, lead % 10 + ord("0"), 0).astype(np.uint8) for lead in leads]
    return np.column_stack([*digits, _LETTERS[row[ends]]]).tobytes().replace(b"\0", b"").decode()
