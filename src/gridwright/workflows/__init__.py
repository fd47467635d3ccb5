"""Whole jobs that join the problems, the arena and the viewer, which do not know each other.

benching    `gridwright.bench`: from a problem's name and a command to a stored run
tuning      the best parameters of a command
stressing   the smallest case that a command fails
plays       our solver's output, a saved one or a stored trial, ready to draw
report      comparisons of runs, as a page with a plot
growing     one dish, grown to its files
playground  the page on which a dish is alive
demo        one case of a problem solved and timed, and the pages of several
defaults    what each does unless told otherwise

They may import anything but `cli`. They print nothing: what there is to say is returned.
"""
