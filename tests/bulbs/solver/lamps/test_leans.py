from gridwright.bulbs.solver.grid import Lamp, Side, lines_of
from gridwright.bulbs.solver.lamps.leans import Leans

ROWS, COLUMNS = lines_of(Side.ROWS, 30), lines_of(Side.COLUMNS, 30)


def test_a_few_misses_mean_more_in_a_room_where_many_lines_have_missed():
    leans = Leans()
    leans.record_counts(ROWS[0], along=0, across=3)
    assert leans.chance(ROWS[0]) > 0.4
    for row in ROWS[1:]:
        leans.record_counts(row, along=0, across=6)
    leans.refresh()
    assert leans.chance(ROWS[0]) < 0.3


def test_a_lamp_in_a_hard_column_is_likely_h():
    leans = Leans()
    leans.record_counts(COLUMNS[0], along=1, across=19)
    assert leans.chance_of_h(Lamp(ROWS[0], COLUMNS[0])) > 0.85


def test_a_hard_row_is_not_blamed_on_the_columns_that_cross_it():
    leans = Leans()
    for column in COLUMNS:
        for row in ROWS[:3]:
            leans.record(Lamp(row, column), Side.COLUMNS)
    leans.refresh()
    assert leans.chance(ROWS[0]) < 0.1
    assert leans.chance(COLUMNS[-1]) < 0.6
