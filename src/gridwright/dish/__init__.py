"""A New Growth Industry: densities in a Petri dish, changed day by day by a DNA program."""

from gridwright.dish.contest import PROBLEM
from gridwright.dish.engine.budget import BudgetError
from gridwright.dish.rules import Case, Culture, next_day
from gridwright.dish.simulation import simulate

__all__ = ["PROBLEM", "BudgetError", "Case", "Culture", "next_day", "simulate"]
