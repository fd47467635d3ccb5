"""A farm: the whole state of a game, as one record."""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.cells import CELLS, ByteMap
from gridwright.native.records import Array, dtype_of

TURNS = 1000
GATE_PRICE = 1000
OLDEST = 99
AGES = OLDEST + 1


class Farm:
    toll: ByteMap
    age: ByteMap
    distance: Annotated[Array, np.int16, CELLS]
    walk: ByteMap  # steps from the nearest gate, whatever lies between
    gate_count: int
    turn: int
    stage: int
    money: int
    labour: int
    score: int
    blueprint: int  # which of a batch's blueprints this farm follows
    # The policy's memory of the best gate and the best road, as of the turn when it last looked.
    gate_worth: float
    road_worth: float
    gate_turn: int
    road_turn: int


FARM = dtype_of(Farm)
Farms = Annotated[Array, FARM]
