"""Light Bulbs, step 1: search each row for an H lamp. Up to about N * N experiments."""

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
    horizontal = []
    for row in range(N):
        lamps = [(row, column) for column in range(N)]
        for lamp in lamps:
            if kind_of(lamp, known, known_kind) == "H":
                horizontal.append(lamp)
                break
        else:
            return lamps  # all V, so they light every column
    return horizontal


show("!", solve())
