import math
import random

import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.formats import parse_action
from gridwright.farm.solver.model.state import (
    DESTROY,
    GATE_TOLL,
    GROWUP,
    HARVEST,
    NO_BOX,
    PAVE,
    PLANT,
    ROAD_TOLL,
    ROCK_TOLL,
    WARPGATE,
    WORK,
    Box,
    spell_moves,
)
from gridwright.farm.solver.model.turn import Playthrough, new_farm


def random_move(rng, game):
    """Any legal move, whether or not it can be paid for or does anything."""
    x, y = rng.randrange(50), rng.randrange(50)
    box = Box(x, y, min(49, x + rng.randrange(15)), min(49, y + rng.randrange(15)))
    line = box._replace(right=x) if rng.random() < 0.5 else box._replace(bottom=y)
    point, amount = Box(x, y, x, y), rng.randint(0, math.isqrt(game.money) * 3 // 2)
    moves = [(WORK, box), (HARVEST, box), (HARVEST, box), (DESTROY, box), (PAVE, line)]
    return rng.choice([*moves, (PLANT, point), (WARPGATE, point), (GROWUP, NO_BOX, amount)])


@pytest.mark.parametrize("seed", range(6))
def test_the_fast_model_follows_the_plain_rules(seed):
    rng, board = random.Random(seed), farm.generate(1000 + seed)
    plain, fast = farm.Game(board), Playthrough(new_farm(board.rows))
    plain.money = fast.farms["money"] = 10 ** (2 + seed % 5)
    codes = {ROCK_TOLL: farm.ROCK, GATE_TOLL: farm.GATE, ROAD_TOLL: farm.ROAD}
    for _ in range(250):
        fast.play(*random_move(rng, fast))
        plain.apply(parse_action(*spell_moves(fast.moves[fast.turn - 1 : fast.turn])))
        tolls = fast.grid("toll")
        ages = fast.grid("age").astype(int)
        cells = np.select([tolls == toll for toll in codes], list(codes.values()), ages)
        assert cells.ravel().tolist() == list(plain.cells)
        assert tuple(fast.grid("distance").ravel().tolist()) == plain.distances()
        assert (fast.score, fast.money, fast.labour) == (plain.score, plain.money, plain.labour)
