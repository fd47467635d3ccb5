"""The next experiment: which lamps under test to switch on, and which lines to hide.

`design` decides. It groups the lamps in `chains`, drafts by `annealing`, refines by `climbing` and
ends with `padding`; `entropy` compares the results. They may import `lamps` and below.

chain         the lamps under test on a line of the favourite, oldest first: (3, 5), (3, 8) on row 3
spare         a lamp that matters only if all before it in its chain miss: (3, 8), if (3, 5) is V
signal        lamps that add 1 to the tally if any shines along their line: those two, for row 3
setting       a chain's part in an experiment, such as "both on, columns 5 and 8 hidden"
draft         an experiment before its padding, such as one setting for each chain
padding       unused lines, hidden to keep replies apart: 1 row, so (1, 2) and (2, 1) differ
entropy left  the bits still unknown, summed over a sample: 4, if a reply splits 4 into two pairs
endgame       the stage with so few hypotheses, or lines, that the climb may aim at the answer
"""
