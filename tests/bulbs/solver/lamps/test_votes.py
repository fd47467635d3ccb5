from random import Random

from gridwright.bulbs.solver.grid import Lamp, Side, lines_of
from gridwright.bulbs.solver.lamps.votes import Votes

ROWS, COLUMNS = lines_of(Side.ROWS, 100), lines_of(Side.COLUMNS, 100)


def votes_after(is_horizontal, seed):
    votes, rng = Votes(100), Random(seed)
    for _ in range(150):
        row, column = rng.randrange(100), rng.randrange(100)
        votes.record(Lamp(ROWS[row], COLUMNS[column]), is_horizontal(row, column) - 0.5)
    return votes


def test_a_patch_is_learned():
    votes = votes_after(lambda row, column: row < column, seed=1)
    assert votes.predict(Lamp(ROWS[20], COLUMNS[80])) > 0.25
    assert votes.predict(Lamp(ROWS[80], COLUMNS[20])) < -0.25


def test_random_rooms_seldom_earn_trust():
    coin = Random(0)
    trusts = [votes_after(lambda *_: coin.random() < 0.5, seed).trust for seed in range(10)]
    assert trusts.count(0) >= 9
