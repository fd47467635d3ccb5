"""The farm solver. `search` is the whole method on one page, and the place to start.

    search              from a board to a plan
    budget              how the time is shared
    beam, finish        the search of the opening; the rest of the game
    value               which farm is better
    policy              which moves are worth a try
    planning            what is decided ahead of play
    model, numbers      the fast rules; the tuned numbers of the planning and the policy
    data                the files that `tools/train_farm.py` writes

Each imports only from the lines below its own, and defines its words where it opens; the game's
own are in `gridwright.farm.rules`. A number marked "untuned" is a judgement that no tool has set.
"""
