from gridwright.bulbs.solver.bias import Bias
from gridwright.bulbs.solver.grid import Lamp, Side, lines_of

ROWS, COLUMNS = lines_of(Side.ROWS, 20), lines_of(Side.COLUMNS, 20)


def miss(bias, line, times):
    for _ in range(times):
        bias.record(line, solves=False)


def test_one_unlucky_line_is_still_fair():
    bias = Bias(patchy_odds=0.02)
    miss(bias, ROWS[0], 5)
    assert bias.odds_of_h([Lamp(ROWS[0], COLUMNS[0])]) == {}


def test_many_unlucky_lines_are_hard_until_they_are_solved():
    bias = Bias(patchy_odds=0.02)
    for row in ROWS:
        miss(bias, row, 5)
    lamp = Lamp(ROWS[0], COLUMNS[0])
    assert bias.odds_of_h([lamp])[lamp] < 0.5
    bias.record(ROWS[0], solves=True)
    assert bias.chance(ROWS[0]) == 0.5


def test_a_lamp_in_a_hard_column_is_likely_h():
    bias, lamp = Bias(patchy_odds=20), Lamp(ROWS[0], COLUMNS[0])
    miss(bias, COLUMNS[0], 8)
    assert bias.odds_of_h([lamp])[lamp] > 4
