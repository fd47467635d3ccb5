"""A New Growth Industry: densities in a Petri dish, changed day by day by a DNA program."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridwright.dish.contest import PROBLEM
from gridwright.dish.engine.budget import BudgetError
from gridwright.dish.lab.findings import Fate, Finding
from gridwright.dish.lab.starts import Fill, Start, new_dish, read_start
from gridwright.dish.lab.survey import survey
from gridwright.dish.rules import Case, Culture, next_day
from gridwright.dish.simulation import Cycle, Growth, daily_counts, grow, simulate

if TYPE_CHECKING:
    from gridwright.dish.engine.sparse import SparseDish
    from gridwright.dish.lab.saving import write_dish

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
    "write_dish",
]


# These need NumPy, without which a contest case is solved sooner.
_HEAVY = {"SparseDish": ".engine.sparse", "write_dish": ".lab.saving"}


def __getattr__(name: str) -> Any:
    if name not in _HEAVY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HEAVY[name], __name__), name)
