"""Which moves are worth a try. Imports `model`, `planning` and `numbers`.

A new kind of move gets a module like `growups`, a call in `offers.fill_menu`, and its prices in
`prices.Prices` and `data/prices.json`. `beam.children` caps how many of a verb are tried, and a new
verb also needs `model.moves` and `model.turn`.

worth   of a move, in turns: a harvest of 1.2 is a fifth better than the usual use of a turn
price   a tuned number of `Prices`, mostly a worth: 0.0004 for a plant on turn 80
menu    a farm's best moves, in order of worth
pair    a harvest that is priced with the destroy of the same box on the next turn
load    pressure at an age: if cells of 90 or more need 5 turns of labour and have 10 left, 0.5
gap     the cell-turns that an emptied box stands bare: 1 for 3 x 3, whose middle regrows late
burden  a cell's cost, saturating at a price called reach: with a reach of 20, 20 gives 10
saving  the fall in all burdens that a gate or a road would bring
"""
