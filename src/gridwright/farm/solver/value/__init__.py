"""Which of two farms is better.

ceiling   the score if every cell but the gates grew from now on: 2,496,501 at the start
value     what to add to a ceiling: minus the plants still to be lost, up to a constant of the turn
feature   one number that the value is learned from, such as `obstacles.rocks`; see `features`
"""
