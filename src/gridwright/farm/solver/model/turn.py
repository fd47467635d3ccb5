"""One turn, which is a move and then growth, and a game that Python plays turn by turn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gridwright.farm.solver.model.distances import (
    relax,
    repair_distances,
    shorten_walks,
    update_distances,
)
from gridwright.farm.solver.model.state import (
    CELLS,
    DESTROY,
    END,
    FARM,
    FIRST,
    GATE_PRICE,
    GATE_TOLL,
    GROWUP,
    HARVEST,
    MOVE,
    NO_BOX,
    OLDEST,
    PAVE,
    PLANT,
    ROAD_TOLL,
    ROCK_TOLL,
    SOIL_TOLL,
    STEPS,
    STRIDE,
    TURNS,
    WARPGATE,
    WORK,
    Box,
    Farm,
    Farms,
    Move,
    Moves,
    box_of,
    cell_at,
    cells_of,
    grid_of,
    length_of,
    new_move,
)
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import Array, dtype_of, int64, uint8, unsigned

AMPLE = 1 << 40


class Margins:
    """A move would do just the same with `spare` less, or with anything under `short` more."""

    money_spare: int
    money_short: int
    labour_spare: int
    labour_short: int
    disputed: int  # whether it touched a corner in which the contest's visualizer differs


MARGINS = dtype_of(Margins)


@inline
def can_pay(farm: Farm, price: int, margins: Margins) -> bool:
    if price > farm.money:
        margins.money_short = min(margins.money_short, price - farm.money)
    return price <= farm.money


@inline
def harvest_box(farm: Farm, box: Box, margins: Margins) -> None:
    labour, short, plants = farm.labour, AMPLE, 0
    for y in range(box.top, box.bottom + 1):
        for x in range(box.left, box.right + 1):
            cell = unsigned(cell_at(x, y))
            age, cost = farm.age[cell], farm.distance[cell] - SOIL_TOLL
            if age and cost > labour:
                short = min(short, cost - labour)
            else:
                labour, plants, farm.age[cell] = labour - cost * (age > 0), plants + age, 0
    farm.score += plants
    farm.money += plants
    margins.labour_spare, margins.labour_short = labour, short


@inline
def destroy_box(farm: Farm, box: Box, margins: Margins) -> None:
    for y in range(box.top, box.bottom + 1):
        for x in range(box.left, box.right + 1):
            cell = unsigned(cell_at(x, y))
            standing = farm.age[cell] > 0 or farm.toll[cell] in (ROCK_TOLL, ROAD_TOLL)
            if standing and can_pay(farm, int64(farm.distance[cell]), margins):
                farm.money -= farm.distance[cell]
                farm.toll[cell], farm.age[cell] = SOIL_TOLL, 0


@inline
def build(farm: Farm, verb: int, box: Box) -> None:
    """Put down a gate or a road, without paying for it or updating other cells' distances."""
    for cell in cells_of(box):
        if verb == WARPGATE:
            farm.toll[cell], farm.distance[cell] = GATE_TOLL, 0
        elif farm.toll[cell] == SOIL_TOLL:
            farm.toll[cell] = ROAD_TOLL
        farm.age[cell] = 0


@inline
def is_disputed(farm: Farm, verb: int, box: Box) -> bool:
    """Whether a road or gate would bury a field of 99, or a gate a bare cell's only field."""
    for cell in cells_of(box):
        if farm.age[cell] == OLDEST:
            return True
    gate = cell_at(box.left, box.top)
    if verb == WARPGATE and farm.age[gate]:
        for step in STEPS:
            near, fields = gate + step, 0
            for onward in STEPS:
                fields += farm.age[near + onward] > 0
            if farm.toll[near] == SOIL_TOLL and farm.age[near] == 0 and fields == 1:
                return True
    return False


@inline
def act(farm: Farm, move: Move, margins: Margins) -> None:
    verb, box, money = move.verb, box_of(move), farm.money
    corner = cell_at(box.left, box.top)
    margins.money_short = margins.labour_spare = margins.labour_short = AMPLE
    margins.disputed = False
    if verb == WORK:
        farm.money += 1
    elif verb == PLANT:
        farm.age[corner] += farm.toll[corner] == SOIL_TOLL
        if farm.age[corner] > OLDEST:
            farm.toll[corner], farm.age[corner] = ROCK_TOLL, 0
    elif verb == GROWUP:
        amount = min(move.amount, int(math.sqrt(money + 0.5)))
        if amount < move.amount:
            margins.money_short = (amount + 1) * (amount + 1) - money
        farm.money -= amount * amount
        farm.labour += amount
    elif verb == HARVEST:
        harvest_box(farm, box, margins)
    elif verb == DESTROY:
        destroy_box(farm, box, margins)
    elif verb == PAVE or farm.toll[corner] in (SOIL_TOLL, ROAD_TOLL):
        price = length_of(box) * length_of(box) if verb == PAVE else GATE_PRICE
        if can_pay(farm, price, margins):
            farm.money -= price
            margins.disputed = is_disputed(farm, verb, box)
            build(farm, verb, box)
            if verb == WARPGATE:
                shorten_walks(farm, corner)
                farm.gate_count += 1
                farm.road_turn = -TURNS  # a new gate makes the last look at the roads worthless
    margins.money_spare = min(money, farm.money)


@kernel
def grow(farm: Farm) -> bool:
    """Returns whether any field turned to rock."""
    before = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        before[cell] = farm.age[cell]
    oldest = np.uint8(0)
    for cell in range(FIRST, END):
        near = before[cell - 1] | before[cell + 1] | before[cell - STRIDE] | before[cell + STRIDE]
        grows = (np.uint8(near | before[cell]) != 0) & (farm.toll[cell] == SOIL_TOLL)
        age = np.uint8(before[cell] + grows)
        farm.age[cell], oldest = age, max(oldest, age)
    if oldest <= OLDEST:
        return False
    for cell in range(FIRST, END):
        if farm.age[cell] > OLDEST:
            farm.toll[cell], farm.age[cell] = ROCK_TOLL, 0
    return True


@kernel
def advance(farm: Farm, move: Move, margins: Margins) -> bool:
    """Play a turn, but leave the distances. Returns whether any toll may have changed."""
    act(farm, move, margins)
    farm.turn += 1
    farm.stage += 1
    return grow(farm) or move.verb in (PLANT, DESTROY, PAVE, WARPGATE)


@kernel
def play_turn(farm: Farm, move: Move) -> None:
    old_tolls = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        old_tolls[cell] = farm.toll[cell]
    if advance(farm, move, scratch(MARGINS, 1)[0]):
        dearer = uint8(0)
        for cell in range(FIRST, END):
            dearer |= uint8(farm.toll[cell] > old_tolls[cell])
        if not dearer and move.verb in (PAVE, WARPGATE):  # these lower many distances at once
            relax(farm.toll, farm.distance)
        else:
            repair_distances(farm, old_tolls)


@entry
def play_turns(farms: Farms, moves: Moves) -> None:
    """Play one move on each farm."""
    for index in range(len(farms)):
        play_turn(farms[index], moves[index])


def new_farm(rows: Sequence[str]) -> Array:
    """An array of one Farm, before the first turn."""
    farms = np.zeros(1, FARM)
    tolls = {".": SOIL_TOLL, "#": ROCK_TOLL, "W": GATE_TOLL}
    grid_of(farms["toll"][0])[:] = [[tolls[symbol] for symbol in row] for row in rows]
    farms["money"] = farms["labour"] = 100
    update_distances(farms)
    return farms


@dataclass
class Playthrough:
    farms: Array  # of one Farm
    blueprints: Array = field(default_factory=lambda: np.zeros(0))  # once something is planned
    moves: Array = field(default_factory=lambda: np.zeros(TURNS, MOVE))  # by turn

    @property
    def turn(self) -> int:
        return int(self.farms["turn"][0])

    @property
    def money(self) -> int:
        return int(self.farms["money"][0])

    @property
    def labour(self) -> int:
        return int(self.farms["labour"][0])

    @property
    def score(self) -> int:
        return int(self.farms["score"][0])

    def grid(self, name: str) -> Array:
        """One of the farm's maps, as `[y, x]`."""
        return grid_of(self.farms[name][0])

    def costs(self) -> Array:
        """The labour to harvest each cell, were all the soil in crop."""
        return np.where(self.grid("toll") == SOIL_TOLL, self.grid("distance") - SOIL_TOLL, 0)

    def copy(self) -> "Playthrough":
        return Playthrough(self.farms.copy(), self.blueprints, self.moves.copy())

    def play(self, verb: int, box: Box = NO_BOX, amount: int = 0) -> None:
        self.play_move(new_move(verb, box, amount))

    def follow(self, moves: Array, until: int) -> None:
        """Play on by another game's moves."""
        for turn in range(self.turn, until):
            self.play_move(moves[turn : turn + 1])

    def play_move(self, moves: Array) -> None:
        """Play an array of one Move."""
        self.moves[self.turn] = moves[0]
        play_turns(self.farms, moves)
