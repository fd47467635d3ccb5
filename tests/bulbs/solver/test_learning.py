from random import Random

from gridwright.bulbs.solver.grid import Lamp, Side, lines_of
from gridwright.bulbs.solver.learning import Leans, Votes

ROWS, COLUMNS = lines_of(Side.ROWS, 100), lines_of(Side.COLUMNS, 100)


def test_a_few_misses_mean_more_in_a_room_where_many_lines_have_missed():
    leans = Leans()
    leans.record_counts(ROWS[0], along=0, across=3)
    assert leans.chance(ROWS[0]) > 0.4
    for row in ROWS[1:30]:
        leans.record_counts(row, along=0, across=6)
    leans.refresh()
    assert leans.chance(ROWS[0]) < 0.3


def test_a_lamp_in_a_hard_column_is_likely_h():
    leans = Leans()
    leans.record_counts(COLUMNS[0], along=1, across=19)
    assert leans.chance_of_h(Lamp(ROWS[0], COLUMNS[0])) > 0.85


def test_a_hard_row_is_not_blamed_on_the_columns_that_cross_it():
    leans = Leans()
    for column in COLUMNS[:30]:
        for row in ROWS[:3]:
            leans.record(Lamp(row, column), Side.COLUMNS)
    leans.refresh()
    assert leans.chance(ROWS[0]) < 0.1
    assert leans.chance(COLUMNS[29]) < 0.6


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
