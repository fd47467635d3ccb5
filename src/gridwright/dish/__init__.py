"""A New Growth Industry: densities in a Petri dish, changed day by day by a DNA program."""

from gridwright.dish.contest import PROBLEM
from gridwright.dish.engine.budget import BudgetError
from gridwright.dish.engine.recurrence import Cycle
from gridwright.dish.lab.findings import Fate, Finding
from gridwright.dish.lab.starts import Fill, Start, new_dish, read_start
from gridwright.dish.lab.survey import survey
from gridwright.dish.rules import Case, Culture, next_day
from gridwright.dish.simulation import Growth, daily_counts, grow, simulate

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
    "Start",
    "daily_counts",
    "grow",
    "new_dish",
    "next_day",
    "read_start",
    "simulate",
    "survey",
]
