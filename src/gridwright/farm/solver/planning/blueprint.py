"""What is planned for the whole board ahead of play: the sowing, and then the network."""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.state import CELLS, SOIL_TOLL, Box, ByteMap, Farm, cells_of
from gridwright.native.kernels import inline
from gridwright.native.records import Array, dtype_of, int64

# Untuned.
SOWING_STAGES = 60
MOST_HUBS = 24
SPARING_TURNS = 12  # after the first planting, or a replanting
# The network is planned once the first roads are down, and followed into the first harvest.
NETWORK_STAGE, NETWORK_END = 42, 125


class Blueprint:
    plantings: Annotated[Array, np.int16, SOWING_STAGES]  # the cell to plant at each stage, or 0
    replanting: int  # a cell to plant at once, or 0
    rock: int  # a rock to save up for and destroy, or 0
    spare_until: int  # the turn until which a harvest of the young front could wipe that out
    arrival: ByteMap  # the stage at which the crop reaches each cell, if it is left alone
    gates: Annotated[Array, np.int16, MOST_HUBS]  # cells
    gate_count: int
    roads: Annotated[Array, np.int16, (2 * MOST_HUBS, 4)]  # boxes
    road_count: int
    distance: Annotated[Array, np.uint8, CELLS]  # once all of the network is built


BLUEPRINT = dtype_of(Blueprint)
Blueprints = Annotated[Array, BLUEPRINT]


@inline
def planned_road(blueprint: Blueprint, index: int) -> Box:
    left, top, right, bottom = blueprint.roads[index]
    return Box(int64(left), int64(top), int64(right), int64(bottom))


@inline
def road_is_built(farm: Farm, blueprint: Blueprint, index: int) -> bool:
    road = planned_road(blueprint, index)
    unpaved = 0
    for cell in cells_of(road):
        unpaved += farm.toll[cell] == SOIL_TOLL
    return unpaved == 0
