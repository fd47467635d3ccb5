"""Light Bulbs, step 3: test many lamps at once, and keep every explanation of the replies.

pool        the lamps under test, such as [(0, 3), (1, 4), (2, 5)]
hypothesis  a kind for each of them that fits every reply so far, such as "HVH"
found       for "H" the lamp of each settled row, and for "V" that of each settled column
backdrop    some settled lines of one side, lit during an experiment
"""

import random
from collections import Counter
from itertools import combinations

MOST_HYPOTHESES = 256
TRIES = 30  # experiments considered for each one made

N = int(input())


def show(mark, lamps):
    grid = [["0"] * N for _ in range(N)]
    for row, column in lamps:
        grid[row][column] = "1"
    print(mark, *map("".join, grid), sep="\n", flush=True)


def experiment(lamps):
    """The number of cells that these lamps light."""
    show("?", lamps)
    return int(input())


def first_lamp():
    """A lamp and its kind. Of three lamps in a row, two are alike."""
    for pair in combinations([(0, 0), (0, 1), (0, 2)], 2):
        lit = experiment(pair)
        if lit != 2 * N - 1:
            break
    return pair[0], "H" if lit == N else "V"


def record(found, lamp, kind):
    row, column = lamp
    found[kind][row if kind == "H" else column] = lamp


def fill(pool, hypotheses, found):
    """Add lamps where open rows meet open columns, on the lines that the pool uses least."""
    rows = [row for row in range(N) if row not in found["H"]]
    columns = [column for column in range(N) if column not in found["V"]]
    while 2 * len(hypotheses) <= MOST_HYPOTHESES:
        rows.sort(key=[row for row, _ in pool].count)
        columns.sort(key=[column for _, column in pool].count)
        lamp = next(((r, c) for r in rows for c in columns if (r, c) not in pool), None)
        if lamp is None:
            break
        pool = [*pool, lamp]
        hypotheses = [kinds + kind for kinds in hypotheses for kind in "HV"]
    return pool, hypotheses


def predict(pool, hypotheses, chosen, side, backdrop):
    """Each hypothesis's reply, with the chosen lamps on and the backdrop's lines lit."""
    lit = sum(1 << line for line in backdrop)  # a set of lines, as bits
    lamps = [(i, 1 << pool[i][0], 1 << pool[i][1]) for i in chosen]
    replies = []
    for kinds in hypotheses:
        rows, columns = (lit, 0) if side == "H" else (0, lit)
        for i, row, column in lamps:
            if kinds[i] == "H":
                rows |= row
            else:
                columns |= column
        replies.append(N * N - (N - bin(rows).count("1")) * (N - bin(columns).count("1")))
    return replies


def narrow(pool, hypotheses, found):
    """Make the experiment that should leave the fewest hypotheses, and return those left."""
    side = max("HV", key=lambda kind: len(found[kind]))
    backdrop = list(found[side])[: N // 2]  # tells H from V, and leaves room to count in
    plans = []
    for _ in range(TRIES):
        chosen = random.sample(range(len(pool)), random.randint(1, len(pool)))
        replies = predict(pool, hypotheses, chosen, side, backdrop)
        plans.append((sum(count**2 for count in Counter(replies).values()), chosen, replies))
    _, chosen, replies = min(plans)
    lit = experiment([found[side][line] for line in backdrop] + [pool[i] for i in chosen])
    return [kinds for i, kinds in enumerate(hypotheses) if replies[i] == lit]


def settle(pool, hypotheses, found):
    """Record the lamps on which all hypotheses agree. Keep those that may yet settle a line."""
    for i, lamp in enumerate(pool):
        if len({kinds[i] for kinds in hypotheses}) == 1:
            record(found, lamp, hypotheses[0][i])
    kept = [
        i
        for i, (row, column) in enumerate(pool)
        if len({kinds[i] for kinds in hypotheses}) > 1
        and (row not in found["H"] or column not in found["V"])
    ]
    shortened = {"".join(kinds[i] for i in kept) for kinds in hypotheses}
    return [pool[i] for i in kept], sorted(shortened)


def solve():
    random.seed(1)
    found = {"H": {}, "V": {}}
    record(found, *first_lamp())
    pool, hypotheses = [], [""]
    while len(found["H"]) < N and len(found["V"]) < N:
        pool, hypotheses = fill(pool, hypotheses, found)
        hypotheses = narrow(pool, hypotheses, found)
        pool, hypotheses = settle(pool, hypotheses, found)
    return max(found.values(), key=len).values()


show("!", solve())
