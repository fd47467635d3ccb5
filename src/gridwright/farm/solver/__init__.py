"""The farm solver. Each module is one idea; `search` joins them and is the place to start.

model, game       a fast copy of the rules, on the flat arrays of `records`
blueprint         what is planned ahead of play, by `sowing`, `breach` and `layout`
policy            every move priced in one unit, by `prices` and `outlook`, onto a `menu`:
                  `harvest` and `clearing`, which search `rectangles`; `growups`; and `gates` and
                  `roads`, which weigh `savings`
value             what a farm will still lose, learned from its `features`
beam              the search of the opening, over each farm's `children`, as wide as `pace` allows
cruise, ending    the rest of the game, which needs no search
"""
