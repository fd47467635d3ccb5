"""The farm solver. `search` is the whole method on one page, and the place to start.

    search              from a board to a plan
    beam, finish        the search of the opening; the rest of the game
    value               which farm is better
    policy              which moves are worth a try
    planning            what is decided ahead of play
    model               the fast rules
    numbers, data       what `tools/train_farm.py` has tuned

Each imports only from the lines below its own, and defines its words where it opens. A number that
is marked "by hand" is a judgement that no tool has tuned.
"""
