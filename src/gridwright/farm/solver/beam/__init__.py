"""The search of the opening: each turn, the most promising children of all farms are kept.

Imports everything but `finish` and `search`.

opening  the first 300 stages, in which every turn is needed
child    a farm after one of the few best moves of its menu
regret   the share by which a move falls short of its menu's best: 0.25 for 0.9 against 1.2
width    how many farms are kept; `--effort 4` fixes it at 4
pace     what sets the width of each turn: the effort, or the clock
"""
