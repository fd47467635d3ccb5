"""Search a program's parameters for the best, and check the gain on cases that it has not seen.

range      the values that a parameter may take: `0..40`, `0.1..50:log`, `a,b,c`, or one fixed
candidate  one choice of values, played as a run that `runs list` hides; users know it as a trial
start      what the user had: the program with the tuned variables unset, or as `start` sets them
leader     the best candidate that has played every case
pruned     said of a candidate that was stopped, as its first cases showed that it cannot lead
fresh      said of a case that no candidate has played

`search` plays what `sampling` suggests within the `ranges`, and `confirmation` ends it. The store
is their only memory, so that going on after a kill is the same work as starting.
"""
