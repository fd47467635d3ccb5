"""Which moves are worth a try. `offers` is the place to start.

A new kind of move gets a call in `offers.fill_shortlist`, and its prices in `prices.Prices` and
`data/prices.json`. `beam` caps how many of a verb are tried, and a new verb also needs `model`.
"""
