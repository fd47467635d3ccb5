"""The problems that Gridwright knows, by name."""

from typing import Any

from gridwright import bulbs, dish, farm
from gridwright.problem import Problem

__all__ = ["PROBLEMS"]

PROBLEMS: dict[str, Problem[Any]] = {
    problem.name: problem for problem in (dish.PROBLEM, farm.PROBLEM, bulbs.PROBLEM)
}
