"""The solver's fast model of the rules; tests hold it equal to `gridwright.farm.rules`.

cell      an index into a flat map whose rows are parted by a wall, so neighbours need no test
kind      what a cell is, numbered by what it costs to enter; soil is bare or a field
age       the plants on a cell; 0 unless it is a field
box       a rectangle with both corners included, counted from 0
move      a verb and its box; `growup` keeps its amount in `left`
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from gridwright.farm.solver.records import Array, layout_of, scratch
from gridwright.jit import entry, inline, kernel

SIDE, TURNS = 50, 1000
GATE_PRICE = 1000
OLDEST = 99

STRIDE = SIDE + 1
# Loops over the board run from FIRST to END: a whole number of vectors, with a margin each side.
FIRST, SPAN = 128, 2560
END = FIRST + SPAN
CELLS = END + FIRST
STEPS = (1, -1, STRIDE, -STRIDE)
FAR = 20_000
MOST_GATES = 256  # more than the turns on which the solver may build one

WALL, ROAD, GATE, SOIL, ROCK = 0, 1, 2, 10, 50
WORK, PLANT, HARVEST, DESTROY, PAVE, GROWUP, WARPGATE = range(7)

ByteMap = Annotated[Array, np.uint8, CELLS]


class Farm:
    kind: ByteMap
    age: ByteMap
    distance: Annotated[Array, np.int16, CELLS]
    gates: Annotated[Array, np.int16, MOST_GATES]  # cells
    gate_count: int
    turn: int
    money: int
    labour: int
    score: int
    blueprint: int  # which of a batch's blueprints this farm follows
    # The policy's memory of the best gate and the best road, as of the turn when it last looked.
    gate_worth: float
    road_worth: float
    gate_turn: int
    road_turn: int


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Move:
    verb: int
    left: int
    top: int
    right: int
    bottom: int
    worth: float


FARM, MOVE = layout_of(Farm), layout_of(Move)


def grid_of(cells: Array) -> Array:
    """A flat map seen as `[y, x]`, without its walls."""
    return cells[FIRST : FIRST + SIDE * STRIDE].reshape(SIDE, STRIDE)[:, :SIDE]


def new_farm(rows: Sequence[str]) -> Array:
    """An array of one Farm, before the first turn."""
    farms = np.zeros(1, FARM)
    kinds = {".": SOIL, "#": ROCK, "W": GATE}
    grid_of(farms["kind"][0])[:] = [[kinds[symbol] for symbol in row] for row in rows]
    farms["money"] = farms["labour"] = 100
    farms["gates"][0, 0], farms["gate_count"] = np.argmax(farms["kind"][0] == GATE), 1
    survey(farms)
    return farms


@inline
def cell_at(x: int, y: int) -> int:
    return FIRST + y * STRIDE + x


@inline
def place_of(cell: int) -> tuple[int, int]:
    return (cell - FIRST) % STRIDE, (cell - FIRST) // STRIDE


@inline
def box_of(move: Move) -> Box:
    return Box(move.left, move.top, move.right, move.bottom)


@inline
def length_of(line: Box) -> int:
    return line.right - line.left + line.bottom - line.top + 1


@inline
def relax_once(kind: Array, before: Array, after: Array) -> bool:
    changed = np.int16(0)
    for cell in range(FIRST, END):
        across = min(before[cell - 1], before[cell + 1])
        down = min(before[cell - STRIDE], before[cell + STRIDE])
        entered = np.int16(min(across, down) + kind[cell])
        old, barred = before[cell], np.int16(FAR * (kind[cell] == WALL))
        after[cell] = new = min(old, max(entered, barred))
        changed = np.int16(changed | (new ^ old))
    return bool(changed)


@kernel
def relax(kind: Array, distance: Array) -> None:
    """Lower overestimated distances to the true ones.

    Sweeping the whole board until nothing changes beats a priority queue, as it runs 16 cells wide.
    """
    even, odd = scratch(np.int16, CELLS), scratch(np.int16, CELLS)
    for cell in range(CELLS):
        even[cell] = odd[cell] = distance[cell]
    while relax_once(kind, even, odd) and relax_once(kind, odd, even):
        pass
    for cell in range(FIRST, END):
        distance[cell] = odd[cell]


@kernel
def measure_distances(farm: Farm) -> None:
    for cell in range(CELLS):
        farm.distance[cell] = 0 if farm.kind[cell] == GATE else FAR
    relax(farm.kind, farm.distance)


@entry
def survey(farms: Array) -> None:
    for farm in farms:
        measure_distances(farm)


@inline
def reap(farm: Farm, box: Box) -> None:
    labour, plants = farm.labour, 0
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            if farm.age[cell] and farm.distance[cell] - SOIL <= labour:
                labour -= farm.distance[cell] - SOIL
                plants += farm.age[cell]
                farm.age[cell] = 0
    farm.score += plants
    farm.money += plants


@inline
def raze(farm: Farm, box: Box) -> bool:
    """Returns whether a road went, after which distances may have grown."""
    lost_road = False
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            kind = farm.kind[cell]
            standing = farm.age[cell] > 0 or kind in (ROCK, ROAD)
            if standing and farm.distance[cell] <= farm.money:
                farm.money -= farm.distance[cell]
                lost_road |= kind == ROAD
                farm.kind[cell], farm.age[cell] = SOIL, 0
    return lost_road


@inline
def build(farm: Farm, verb: int, box: Box) -> None:
    """Put down a gate or a road, without paying for it or updating other cells' distances."""
    for y in range(box.top, box.bottom + 1):
        for cell in range(cell_at(box.left, y), cell_at(box.right, y) + 1):
            if verb == WARPGATE:
                farm.kind[cell], farm.distance[cell] = GATE, 0
            elif farm.kind[cell] == SOIL:
                farm.kind[cell] = ROAD
            farm.age[cell] = 0


@inline
def grow(farm: Farm) -> bool:
    """Returns whether any field turned to rock."""
    before = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        before[cell] = farm.age[cell]
    oldest = np.uint8(0)
    for cell in range(FIRST, END):
        near = before[cell - 1] | before[cell + 1] | before[cell - STRIDE] | before[cell + STRIDE]
        grows = (np.uint8(near | before[cell]) != 0) & (farm.kind[cell] == SOIL)
        age = np.uint8(before[cell] + grows)
        farm.age[cell], oldest = age, max(oldest, age)
    if oldest <= OLDEST:
        return False
    for cell in range(FIRST, END):
        if farm.age[cell] > OLDEST:
            farm.kind[cell], farm.age[cell] = ROCK, 0
    return True


@kernel
def play_turn(farm: Farm, move: Move) -> None:
    verb, box, lost_road = move.verb, box_of(move), False
    if verb == WORK:
        farm.money += 1
    elif verb == PLANT:
        farm.age[cell_at(box.left, box.top)] = 1
    elif verb == GROWUP:
        farm.money -= box.left**2
        farm.labour += box.left
    elif verb == HARVEST:
        reap(farm, box)
    elif verb == DESTROY:
        lost_road = raze(farm, box)
    else:
        farm.money -= GATE_PRICE if verb == WARPGATE else length_of(box) ** 2
        build(farm, verb, box)
        if verb == WARPGATE:
            farm.gates[farm.gate_count] = cell_at(box.left, box.top)
            farm.gate_count += 1
            farm.road_turn = -TURNS  # a new gate makes the last look at the roads worthless
    if grow(farm) or lost_road:
        measure_distances(farm)
    elif verb in (DESTROY, PAVE, WARPGATE):
        relax(farm.kind, farm.distance)
    farm.turn += 1


@entry
def play_turns(farms: Array, moves: Array) -> None:
    """Play one move on each farm.

    A growup, road or gate must be affordable, a gate must stand on soil or road, and a planting
    on bare soil: the solver makes no other kind.
    """
    for index in range(len(farms)):
        play_turn(farms[index], moves[index])
