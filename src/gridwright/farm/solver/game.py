"""One game in progress on the fast model, for the parts of the solver that are plain Python."""

from dataclasses import dataclass, field

import numpy as np

from gridwright.farm.solver.menu import MENU_SIZE
from gridwright.farm.solver.model import MOVE, SOIL, Box, grid_of, play_turns
from gridwright.farm.solver.policy import fill_menus
from gridwright.farm.solver.records import Array

NO_BOX = Box(0, 0, 0, 0)
# Each verb's word, and how many of the box's numbers follow it.
SPELLINGS = (
    ("work", 0),
    ("plant", 2),
    ("harvest", 4),
    ("destroy", 4),
    ("road", 4),
    ("growup", 1),
    ("warpgate", 2),
)


@dataclass
class Playthrough:
    farms: Array  # of one Farm
    blueprints: Array
    moves: list[tuple[int, Box]] = field(default_factory=list)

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
        return np.where(self.grid("kind") == SOIL, self.grid("distance") - SOIL, 0)

    def copy(self) -> "Playthrough":
        return Playthrough(self.farms.copy(), self.blueprints, self.moves.copy())

    def play(self, verb: int, box: Box = NO_BOX) -> None:
        play_turns(self.farms, np.array([(verb, *box, 0)], MOVE))
        self.moves.append((verb, box))

    def play_greedily(self, price_table: Array, until: int) -> None:
        menus = np.zeros((1, MENU_SIZE), MOVE)
        while self.turn < until:
            fill_menus(self.farms, price_table, self.blueprints, menus)
            verb, *corners, _ = menus[0, 0].item()
            self.play(verb, Box(*corners))

    def plan(self) -> list[str]:
        """The moves as the contest spells them."""
        lines = []
        for verb, box in self.moves:
            word, count = SPELLINGS[verb]
            numbers = box[:1] if word == "growup" else [edge + 1 for edge in box[:count]]
            lines.append(" ".join(map(str, [word, *numbers])))
        return lines
