"""The exact-posterior solver. It runs on Python 3.9 with the standard library alone.

Each module is one idea; `play` joins them and is the place to start.

grid        the words: side, line, lamp
masks       forcing a line to be lit, so that a reply no longer depends on it
core        the opening experiments, which prove masks for many lines at once
riders      lamps that are counted by those same experiments
stubborn    making use of a line that the core fails to mask
race        rows against columns: what is solved, and which side should win
scouting    which lamp is worth testing next
bias        learning which lines are hard
lean        learning where in the room the H lamps are
chains      several lamps on one line, late in the race
experiment  what is switched on and what is hidden, and how a reply arises
table       many experiments tried on a sample of hypotheses
bits        one experiment tried on long lists of hypotheses
hypotheses  every way that the lamps in flight can shine, given the replies
choice      the next experiment, by way of `spread`, `polish` and `padding`
effort      how much work each step may take
protocol    the contest's dialogue
"""
