import math
import random

import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.formats import parse_action
from gridwright.farm.solver.model.cells import GATE_TOLL, ROAD_TOLL, ROCK_TOLL, SOIL_TOLL, Box
from gridwright.farm.solver.model.moves import (
    DESTROY,
    GROWUP,
    HARVEST,
    NO_BOX,
    PAVE,
    PLANT,
    WARPGATE,
    WORK,
)
from gridwright.farm.solver.model.playthrough import Playthrough, new_farm


def random_move(chance, game):
    """Any move that the fast model's contract allows."""
    x, y = chance.randrange(50), chance.randrange(50)
    box = Box(x, y, min(49, x + chance.randrange(15)), min(49, y + chance.randrange(15)))
    line = box._replace(right=x) if chance.random() < 0.5 else box._replace(bottom=y)
    toll, age = game.grid("toll")[y, x], game.grid("age")[y, x]
    moves = [(WORK, box), (HARVEST, box), (HARVEST, box), (DESTROY, box)]
    moves.append((GROWUP, NO_BOX, chance.randint(0, math.isqrt(game.money))))
    if toll == SOIL_TOLL and age == 0:
        moves.append((PLANT, Box(x, y, x, y)))
    if toll in (SOIL_TOLL, ROAD_TOLL) and game.money >= 1000:
        moves.append((WARPGATE, Box(x, y, x, y)))
    if game.money >= 15**2:
        moves.append((PAVE, line))
    return chance.choice(moves)


@pytest.mark.parametrize("seed", range(6))
def test_the_fast_model_follows_the_plain_rules(seed):
    chance, board = random.Random(seed), farm.generate(1000 + seed)
    plain, fast = farm.Game(board), Playthrough(new_farm(board.rows), blueprints=None)
    plain.money = fast.farms["money"] = 10 ** (2 + seed % 4)
    codes = {ROCK_TOLL: farm.ROCK, GATE_TOLL: farm.GATE, ROAD_TOLL: farm.ROAD}
    for _ in range(250):
        fast.play(*random_move(chance, fast))
        plain.apply(parse_action(fast.plan()[-1]))
        tolls = fast.grid("toll")
        ages = fast.grid("age").astype(int)
        cells = np.select([tolls == toll for toll in codes], list(codes.values()), ages)
        assert cells.ravel().tolist() == list(plain.cells)
        assert tuple(fast.grid("distance").ravel().tolist()) == plain.distances()
        assert (fast.score, fast.money, fast.labour) == (plain.score, plain.money, plain.labour)
