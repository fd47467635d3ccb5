"""The tuned numbers of the planning and the policy, by group and name."""

import json
from typing import Any

from gridwright.farm.solver.data import read_data

Numbers = dict[str, dict[str, Any]]


def tuned_numbers() -> Numbers:
    numbers: Numbers = json.loads(read_data("prices.json"))
    return numbers
