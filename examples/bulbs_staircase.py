"""Light Bulbs, step 2: let every lamp settle a row or a column. Up to about 2N experiments."""

from itertools import combinations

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


def kind_of(lamp, known, known_kind):
    """Two lamps light 2N - 1 cells only if their beams cross."""
    if lamp == known or experiment([known, lamp]) != 2 * N - 1:
        return known_kind
    return "V" if known_kind == "H" else "H"


def solve():
    known, known_kind = first_lamp()
    found = {"H": [], "V": []}
    while True:
        lamp = len(found["H"]), len(found["V"])  # the first open row, the first open column
        kind = kind_of(lamp, known, known_kind)
        found[kind].append(lamp)
        if len(found[kind]) == N:
            return found[kind]


show("!", solve())
