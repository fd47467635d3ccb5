"""The exact-posterior solver. It runs on Python 3.9 with the standard library alone.

`play` is the whole method on one page. Each module imports only those below it:

protocol                     the contest's dialogue
play                         the main loop
design                       what to switch on and what to hide in the next experiment
annealing, climbing, chains  its searches, and what they search over
opening                      the first experiments, which prove masks
choice, race, learning       which lamp to test next
hypotheses, sample           everything that fits the replies, and a part that stands for it
tally, masks                 how a reply arises, and how a line is kept out of it
effort                       how much work each step may take
grid                         sides, lines and lamps

Their words, beyond those of `bulbs.rules`:

side        the rows or the columns: an H lamp shines along ROWS, and across COLUMNS
line        one row or one column, such as line_at(Side.ROWS, 3)
lamp        the crossing of two lines: Lamp(row 3, column 5)[Side.ROWS] is row 3
under test  said of a lamp whose direction is being sought, as a new one is until it is proven
proven      true in every room that fits the replies, such as "lamp (3, 5) is H"
solved      said of a line with a lamp proven to shine along it: row 3, in that case
mask        lamps that are proven to light a line, as (3, 5) alone does row 3
hidden      said of a line whose mask is on: with row 3 hidden, an H at (3, 8) changes nothing
core        a block of lamps, often 15 x 15, proven to light its own lines, which stay hidden
tally       the h rows and v columns that the lamps under test light besides the hidden lines:
            if N = 10 and 2 rows are hidden, (h, v) = (1, 3) leaves 7 * 7 cells dark
"""
