"""The first experiments: they prove masks for most lines, or exploit a line that has none.

`core` proves the masks, with `riders` aboard; if it fails, `stubborn` takes over. They may import
`effort`, `grid`, `masks` and `tally`, and know nothing of hypotheses.

band       the first 15 lines of a side, in a shuffled order; two bands cross in the core
fail       a band of columns fails a row if the lamps where they cross are all V
cleared    said of a line that the band is proven not to fail, although it fails another
rider      a lamp under test that is on during a proof, whose reply may then say "7 of 18 are H"
stubborn   said of a line that the band fails, such as a row of V lamps alone
sift       to look for a line that even a band of 85 fails
segment    some lamps of a stubborn line, with how many shine across it: 40 of 43, say
sweep      to count a line, and halve segments until the ways of each fit a list: 12,341 there
"""
