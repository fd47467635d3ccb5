"""Whole jobs that join the problems, the arena and the viewer, which do not know each other.

benching  `gridwright.bench`: from a problem's name and a command to a stored run
stressing the smallest case that a command fails
defaults  the seeds and the store of a bench that names none
plays     our solver's output, a saved one or a stored trial, ready to draw
report    comparisons of runs, as a page with a plot
playground the page on which a dish is alive
demo      one case of a problem solved and timed, and the pages of several

They may import anything but `cli`. They print nothing: what there is to say is returned.
"""
