from gridwright.bulbs.solver.grid import Lamp, Side, lines_of
from gridwright.bulbs.solver.lamps.hard_lines import HardLines

ROWS, COLUMNS = lines_of(Side.ROWS, 20), lines_of(Side.COLUMNS, 20)


def miss(hard_lines, line, times):
    for _ in range(times):
        hard_lines.record(line, solves=False)


def test_one_unlucky_line_is_still_fair():
    hard_lines = HardLines(patchy_odds=0.02)
    miss(hard_lines, ROWS[0], 5)
    assert hard_lines.odds_of_h([Lamp(ROWS[0], COLUMNS[0])]) == {}


def test_many_unlucky_lines_are_hard_until_they_are_solved():
    hard_lines = HardLines(patchy_odds=0.02)
    for row in ROWS:
        miss(hard_lines, row, 5)
    lamp = Lamp(ROWS[0], COLUMNS[0])
    assert hard_lines.odds_of_h([lamp])[lamp] < 0.5
    hard_lines.record(ROWS[0], solves=True)
    assert hard_lines.chance(ROWS[0]) == 0.5


def test_a_lamp_in_a_hard_column_is_likely_h():
    hard_lines, lamp = HardLines(patchy_odds=20), Lamp(ROWS[0], COLUMNS[0])
    miss(hard_lines, COLUMNS[0], 8)
    assert hard_lines.odds_of_h([lamp])[lamp] > 4
