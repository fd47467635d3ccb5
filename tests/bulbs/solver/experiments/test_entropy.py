from gridwright.bulbs.solver.experiments.entropy import AnswerEntropy
from gridwright.bulbs.solver.hypotheses.sample import Sample
from tests.bulbs.solver.plain import LAMPS, ROWS


def test_the_endgame_is_content_with_any_lamp_that_solves_the_line():
    lamps = LAMPS[:2]
    cost = AnswerEntropy([ROWS[0]], lamps, Sample([0b01, 0b11, 0b10], {lamps[0]: 0, lamps[1]: 1}))
    assert cost([7, 7, 8]) == cost([7, 8, 8]) == 0
    assert cost([7, 8, 7]) > 0
