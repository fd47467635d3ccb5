"""The game after the opening, and the polish of the whole. Imports `policy` and below.

cruise  harvesting every cell before it turns to rock, and buying labour in between
strip   a box at most two rows high, which regrows at once from the fields above and below
lap     the turns between two harvests of a strip: about 96
slack   the turns to spare: 3 if the second most urgent strip is due in 4 turns, and no other sooner
ending  the last 38 turns: late gates, then sweeps
sweep   one of the last three or so harvests, which between them take the whole board
polish  local search on a finished plan: an edge moves by a cell, two moves swap, and so on
trace   a plan with the farm after each of its turns, beside which a change is judged
wealth  plants harvested plus plants standing: 105 with a score of 100 and one field of 5
"""
