"""One game in progress, for the parts of the solver that are plain Python."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gridwright.farm.solver.model.cells import GATE_TOLL, ROCK_TOLL, SOIL_TOLL, Box, grid_of
from gridwright.farm.solver.model.distances import update_distances
from gridwright.farm.solver.model.farm import FARM, TURNS
from gridwright.farm.solver.model.moves import MOVE, NO_BOX, new_move
from gridwright.farm.solver.model.turn import play_turns
from gridwright.native.records import Array


def new_farm(rows: Sequence[str]) -> Array:
    """An array of one Farm, before the first turn."""
    farms = np.zeros(1, FARM)
    tolls = {".": SOIL_TOLL, "#": ROCK_TOLL, "W": GATE_TOLL}
    grid_of(farms["toll"][0])[:] = [[tolls[symbol] for symbol in row] for row in rows]
    farms["money"] = farms["labour"] = 100
    update_distances(farms)
    return farms


@dataclass
class Playthrough:
    farms: Array  # of one Farm
    blueprints: Array = field(default_factory=lambda: np.zeros(0))  # once something is planned
    moves: Array = field(default_factory=lambda: np.zeros(TURNS, MOVE))  # by turn

    @property
    def turn(self) -> int:
        return int(self.farms["turn"][0])

    @property
    def money(self) -> int:
        return int(self.farms["money"][0])

    @property
    def labour(self) -> int:
        return int(self.farms["labour"][0])

    @property
    def score(self) -> int:
        return int(self.farms["score"][0])

    def grid(self, name: str) -> Array:
        """One of the farm's maps, as `[y, x]`."""
        return grid_of(self.farms[name][0])

    def costs(self) -> Array:
        """The labour to harvest each cell, were all the soil in crop."""
        return np.where(self.grid("toll") == SOIL_TOLL, self.grid("distance") - SOIL_TOLL, 0)

    def copy(self) -> "Playthrough":
        return Playthrough(self.farms.copy(), self.blueprints, self.moves.copy())

    def play(self, verb: int, box: Box = NO_BOX, amount: int = 0) -> None:
        self.play_move(new_move(verb, box, amount))

    def play_move(self, moves: Array) -> None:
        """Play an array of one Move."""
        self.moves[self.turn] = moves[0]
        play_turns(self.farms, moves)
