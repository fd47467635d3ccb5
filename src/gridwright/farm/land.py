"""The land: what a cell holds, how plants grow, and how far each cell is from a gate.

cell        its place in the flat board, row by row: (X, Y) = (3, 2) is cell 52
cells       one byte for each cell: BARE, a field's 1 to 99 plants, ROCK, GATE or ROAD
toll        what it costs to enter a cell: 1 for a road, 50 for rock, otherwise 10
distance    the least sum of tolls on a path from any gate
"""

import functools
from collections import defaultdict

SIZE = 50
AREA = SIZE * SIZE

# Rock is the hundredth plant, so a field needs no rule of its own to turn into it.
BARE, ROCK, GATE, ROAD = 0, 100, 101, 102
FIELDS = range(BARE + 1, ROCK)


def cell_at(x: int, y: int) -> int:
    """The cell in column x and row y, both counted from 1."""
    return (y - 1) * SIZE + x - 1


NEIGHBOURS = tuple(
    tuple(
        cell_at(u, v)
        for u, v in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1))
        if 1 <= u <= SIZE and 1 <= v <= SIZE
    )
    for y in range(1, SIZE + 1)
    for x in range(1, SIZE + 1)
)

# Tables for bytes.translate, by what a cell holds.
_IS_BARE = bytes(held == BARE for held in range(256))
_IS_FIELD = bytes(held in FIELDS for held in range(256))
_TOLL = bytes({GATE: 0, ROAD: 1, ROCK: 50}.get(held, 10) for held in range(256))

# A mask is the board as one number, a byte a cell, so that a shift moves every cell at once.
_CELL_BITS, _ROW_BITS = 8, 8 * SIZE
_BUT_FIRST_COLUMN = int.from_bytes(bytes(cell % SIZE > 0 for cell in range(AREA)))
_BUT_LAST_COLUMN = _BUT_FIRST_COLUMN << _CELL_BITS


def grow(cells: bytearray) -> None:
    """Add a plant to every field and to every bare cell beside a field, all at once."""
    fields = int.from_bytes(cells.translate(_IS_FIELD))
    bare = int.from_bytes(cells.translate(_IS_BARE))
    beside_a_field = (
        fields << _ROW_BITS
        | fields >> _ROW_BITS
        | (fields & _BUT_FIRST_COLUMN) << _CELL_BITS
        | (fields & _BUT_LAST_COLUMN) >> _CELL_BITS
    )
    growing = fields | (bare & beside_a_field)
    cells[:] = (int.from_bytes(cells) + growing).to_bytes(AREA)


def distances(cells: bytearray) -> tuple[int, ...]:
    """The distance of every cell. There must be a gate."""
    return _cheapest_paths(bytes(cells.translate(_TOLL)))


@functools.lru_cache(maxsize=16)  # most turns change no toll
def _cheapest_paths(tolls: bytes) -> tuple[int, ...]:
    """Dijkstra's search, with a bucket for each distance.

    A toll is the same from every side, so the first path to reach a cell is its cheapest.
    """
    found = [-1 if toll else 0 for toll in tolls]
    waiting = defaultdict(list, {0: [cell for cell, toll in enumerate(tolls) if not toll]})
    while waiting:
        distance = min(waiting)
        for cell in waiting.pop(distance):
            for neighbour in NEIGHBOURS[cell]:
                if found[neighbour] < 0:
                    found[neighbour] = further = distance + tolls[neighbour]
                    waiting[further].append(neighbour)
    return tuple(found)
