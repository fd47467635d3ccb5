from itertools import product

from gridwright.bulbs import Room
from gridwright.bulbs.solver.grid import (
    Lamp,
)
from gridwright.bulbs.solver.masks import Masks
from tests.bulbs.solver.plain import (
    COLUMNS,
    ROWS,
)


def test_masks_light_exactly_the_hidden_lines():
    room = Room(("HVHH", "VHHH", "HVVV", "VVHV"))
    masks = Masks([*ROWS[:2], *COLUMNS[:2]])
    masks.add_by_core(ROWS[2])
    masks.add_by_lamp(COLUMNS[3], Lamp(ROWS[3], COLUMNS[3]))
    for row, column in product([[], [ROWS[2]]], [[], [COLUMNS[3]]]):
        lamps = masks.lamps_to_hide([*masks.core, *row, *column])
        dark = (2 - len(row)) * (2 - len(column))
        assert room.ask((r.number, c.number) for r, c in lamps) == 16 - dark
