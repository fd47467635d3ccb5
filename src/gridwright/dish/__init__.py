"""A New Growth Industry: densities in a Petri dish, changed day by day by a DNA program."""

from typing import TYPE_CHECKING

from gridwright.dish.contest import PROBLEM
from gridwright.dish.engine.budget import BudgetError
from gridwright.dish.lab.findings import Fate, Finding
from gridwright.dish.lab.starts import Fill, Start, new_dish, read_start
from gridwright.dish.lab.survey import survey
from gridwright.dish.rules import Case, Culture, next_day
from gridwright.dish.simulation import Cycle, Growth, daily_counts, grow, simulate

if TYPE_CHECKING:
    from gridwright.dish.engine.sparse import SparseDish

__all__ = [
    "PROBLEM",
    "BudgetError",
    "Case",
    "Culture",
    "Cycle",
    "Fate",
    "Fill",
    "Finding",
    "Growth",
    "SparseDish",
    "Start",
    "daily_counts",
    "grow",
    "new_dish",
    "next_day",
    "read_start",
    "simulate",
    "survey",
]


def __getattr__(name: str) -> "type[SparseDish]":
    """It needs NumPy, without which a contest case is solved sooner."""
    if name != "SparseDish":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gridwright.dish.engine.sparse import SparseDish

    return SparseDish
