"""The farm solver. `search` is the whole method on one page, and the place to start.

    search                  from a board to a plan
    beam, endgame, polish   the search of the opening; the rest, by rule; local search on the whole
    children, budget        what the farms of a beam may become in a turn; how time is shared
    trace, digging          the worth of a change to a plan; how to get room
    value                   which farm is better
    policy                  which moves are worth a try
    planning                what is decided ahead of play
    prices                  the tuned numbers of the planning and the policy
    model, data             the fast rules; the files that `tools/train_farm.py` writes

Each imports only from the lines below its own, and defines its words where it opens; the game's
own are in `gridwright.farm.rules`. A number marked "untuned" is a judgement that no tool has set.
"""
