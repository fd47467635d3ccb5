from random import Random

from gridwright.bulbs.solver.grid import Lamp, Side, lines_of
from gridwright.bulbs.solver.lean import Leans

ROWS, COLUMNS = lines_of(Side.ROWS, 100), lines_of(Side.COLUMNS, 100)


def leans_after(is_horizontal, seed):
    leans, rng = Leans(100), Random(seed)
    for _ in range(150):
        row, column = rng.randrange(100), rng.randrange(100)
        side = Side.ROWS if is_horizontal(row, column) else Side.COLUMNS
        leans.record(Lamp(ROWS[row], COLUMNS[column]), side)
    return leans


def test_a_patch_is_learned():
    leans = leans_after(lambda row, column: row < column, seed=1)
    assert leans.of(Lamp(ROWS[20], COLUMNS[80])) > 0.5
    assert leans.of(Lamp(ROWS[80], COLUMNS[20])) < -0.5


def test_random_rooms_seldom_earn_trust():
    coin = Random(0)
    trusts = [leans_after(lambda *_: coin.random() < 0.5, seed).trust for seed in range(10)]
    assert trusts.count(0) >= 9
