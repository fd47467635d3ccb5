"""Which lamp to test next. All of this only steers: the answer rests on proven lamps alone.

`choice` decides, so a new way to choose a lamp belongs there. It reads `race`, which keeps the
standings and what `leans` and `votes` have learned. They may import `hypotheses` and below.

need       the chance that no lamp, proven or under test, solves a line: 0.5 with one new lamp on it
prospect   the estimated chance that a side is fully solved first: 0.5 each at the start
favourite  the side with the better prospect: the rows, if they need 10 lines and the columns 20
worth      prospect times need, summed over a lamp's two lines: 1 if both are untouched
priority   a line's share of that, nudged to keep experiments easy to design: about 0.5 at first
idle       said of a lamp under test that hardly matters now, as when both its lines are solved
miss       a lamp that turns out to shine across an unsolved line: a V, for its row
lean       the chance that a lamp of a line shines along it: 0.5 if the line is fair
hard       said of a line whose next lamp will probably miss, as after 8 misses in a patchy room
patchy     said of a room whose lines have leans of their own, such as `triangles`
vote       a proven lamp's claim that those near it shine alike: H (3, 5) for H (3, 6)
trust      how well the votes have foretold lamps, from 0, as in a random room, to 1
"""
