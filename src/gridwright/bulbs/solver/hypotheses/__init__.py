"""Every way that the lamps under test can shine, given the replies; and so, what is proven.

`exact` keeps the whole set, with the loops of `bits`; `sample` tries experiments on a part of it.
They may import `grid` and `tally`, and choose neither lamps nor experiments.

hypothesis  an integer with a bit for each lamp under test: 0b01 says "the first is H, the second V"
slot        the position of a lamp's bit: 1 for that second lamp
half        left or right, a share of the lamps under test: a line mostly keeps to one
shared      said of a line with lamps in both halves, as a hard one may be
entry       a hypothesis about one half: 0b101, for a half of three lamps
product     a list of entries for each half, of which every pair fits: 3 and 4 entries make 12
flat        said of a set that is one product with every lamp on the left: those 12 in one list
sample      hypotheses drawn from the set to stand for it: 1,000 of 2**29, say
lanes       one integer with 16 bits for each hypothesis of a sample: 0x0002_0001 holds 1 and 2
"""
