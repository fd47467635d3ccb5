"""The replanting: a planting on soil that the crop would never reach."""

import numpy as np

from gridwright.farm.solver.planning.blueprint import BLUEPRINT, TENDER_TURNS
from gridwright.farm.solver.planning.breach import nearness_of
from gridwright.farm.solver.planning.sowing import LAST_ARRIVAL, time_arrivals
from gridwright.native.records import Array

LEAST_BARREN_SHARE = 0.15  # untuned


def plan_replanting(farms: Array, blueprints: Array) -> None:
    """For the first of each: the nearest barren cell, if much of the soil near gates is barren."""
    idle, left_alone = farms[:1].copy(), np.zeros(1, BLUEPRINT)
    idle["stage"] = 0
    time_arrivals(idle, left_alone)
    nearness = nearness_of(farms[:1])[0]
    barren = nearness * (left_alone["arrival"][0] == LAST_ARRIVAL)
    if barren.sum() > LEAST_BARREN_SHARE * nearness.sum():
        blueprints["replanting"][0] = barren.argmax()
        blueprints["tender_until"][0] = farms["turn"][0] + TENDER_TURNS
