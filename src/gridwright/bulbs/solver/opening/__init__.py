"""The first experiments: they prove masks for most lines, or exploit a line that has none.

`core` proves the masks, with `riders` aboard; if it fails, `stubborn` takes over. They may import
`grid`, `masks` and `tally`, and know nothing of hypotheses.

band       the first lines of a side, in a shuffled order, such as 15 columns; two cross in the core
width      the number of lines in a band: 15 there
fail       a band of columns fails a row if the lamps where they cross are all V
wrong way  the estimated chance that a lamp shines across the side being proven: 0.5 at first
rider      a lamp under test that is on during a proof, whose reply may then say "7 of 18 are H"
stubborn   said of a line that a wide band fails, such as a row of V lamps alone
segment    some lamps of a stubborn line, with how many shine across it: 49 of 50, say
sweep      to split segments until most are proven: 49 of 50 gives 25 of 25, and 24 of 25
"""
