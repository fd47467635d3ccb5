import math
import random

import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.formats import parse_action
from gridwright.farm.solver import model
from gridwright.farm.solver.game import Playthrough
from gridwright.farm.solver.model import Box


def random_move(chance, game):
    """Any move that the fast model's contract allows."""
    x, y = chance.randrange(50), chance.randrange(50)
    box = Box(x, y, min(49, x + chance.randrange(15)), min(49, y + chance.randrange(15)))
    line = box._replace(right=x) if chance.random() < 0.5 else box._replace(bottom=y)
    kind, age = game.grid("kind")[y, x], game.grid("age")[y, x]
    moves = [(model.WORK, box), (model.HARVEST, box), (model.HARVEST, box), (model.DESTROY, box)]
    moves.append((model.GROWUP, Box(chance.randint(0, math.isqrt(game.money)), 0, 0, 0)))
    if kind == model.SOIL and age == 0:
        moves.append((model.PLANT, Box(x, y, x, y)))
    if kind in (model.SOIL, model.ROAD) and game.money >= 1000:
        moves.append((model.WARPGATE, Box(x, y, x, y)))
    if game.money >= 15**2:
        moves.append((model.PAVE, line))
    return chance.choice(moves)


@pytest.mark.parametrize("seed", range(6))
def test_the_fast_model_follows_the_plain_rules(seed):
    chance, board = random.Random(seed), farm.generate(1000 + seed)
    plain, fast = farm.Game(board), Playthrough(model.new_farm(board.rows), blueprints=None)
    plain.money = fast.farms["money"] = 10 ** (2 + seed % 4)
    codes = {model.ROCK: farm.ROCK, model.GATE: farm.GATE, model.ROAD: farm.ROAD}
    for _ in range(250):
        fast.play(*random_move(chance, fast))
        plain.apply(parse_action(fast.plan()[-1]))
        kinds = fast.grid("kind")
        ages = fast.grid("age").astype(int)
        cells = np.select([kinds == kind for kind in codes], list(codes.values()), ages)
        assert cells.ravel().tolist() == list(plain.cells)
        assert tuple(fast.grid("distance").ravel().tolist()) == plain.distances()
        assert (fast.score, fast.money, fast.labour) == (plain.score, plain.money, plain.labour)
