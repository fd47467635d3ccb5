"""Digging out: a farm with little soil in reach buys more before its game begins.

The first harvests pay for everything after them, and there are none behind a thick wall or on a
board that has turned to rock. So such a farm tends the few cells that it has, and buys whichever
rocks or gate will have paid for themselves soonest. The rest of the board is sown only then, or it
would turn to rock before it could be harvested.

income  the soil in reach, each cell by its `ease`: about 70 in the middle of a usual board
room    the soil that it could reach with twice its first labour, in cells
way     the rocks on the cheapest path to some rock, itself last
"""

from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.model.distances import update_distances
from gridwright.farm.solver.model.state import (
    CELL_X,
    CELL_Y,
    DESTROY,
    GATE_PRICE,
    GATE_TOLL,
    HARVEST,
    PLANT,
    ROCK_TOLL,
    SOIL_TOLL,
    STEPS,
    WALL_TOLL,
    WARPGATE,
    WORK,
    Box,
)
from gridwright.farm.solver.model.turn import Playthrough
from gridwright.farm.solver.planning.sowing import barren_cell, ease_of
from gridwright.native.records import Array

# Below either of these a farm digs on. A gate in a corner of a usual board has about 20 and 150.
AMPLE_INCOME, AMPLE_ROOM = 15, 60
ROOM_DISTANCE = 200
BARGAIN = 0.2  # a rock that adds this share to the income is dug in any case, if it can be paid for
# Untuned.
NEAREST_ROCKS, GATE_SITES = 40, 20
LAST_DIGGING_TURN = 850


class Purchase(NamedTuple):
    verb: int
    cells: list[int]
    price: int


def ways_out(farm: Array) -> list[Purchase]:
    tolls, distances = farm["toll"].tolist(), farm["distance"].tolist()
    way_to: dict[int, Purchase] = {}
    ways: list[Purchase] = []
    for cell in np.argsort(farm["distance"], kind="stable").tolist():
        if len(ways) == NEAREST_ROCKS or tolls[cell] == WALL_TOLL:
            break
        before = min((cell + step for step in STEPS), key=distances.__getitem__)
        way = way_to[cell] = way_to.get(before, Purchase(DESTROY, [], 0))
        if tolls[cell] == ROCK_TOLL:
            price = distances[cell] - (ROCK_TOLL - SOIL_TOLL) * len(way.cells)
            way_to[cell] = Purchase(DESTROY, [*way.cells, cell], way.price + price)
            ways.append(way_to[cell])
    return ways


def new_gates(farm: Array) -> list[Purchase]:
    """On bare soil, where both readings of the rules agree."""
    bare = np.flatnonzero((farm["toll"] == SOIL_TOLL) & (farm["age"] == 0)).tolist()
    return [Purchase(WARPGATE, [cell], GATE_PRICE) for cell in bare[:: len(bare) // GATE_SITES + 1]]


def best_purchase(game: Playthrough) -> Purchase | None:
    """The one with the least turns to save up for it and then to earn it back, if one is needed."""
    purchases = ways_out(game.farms[0]) + new_gates(game.farms[0])
    if not purchases:
        return None
    trials = np.repeat(game.farms, len(purchases))
    for trial, (verb, cells, _) in zip(trials, purchases):
        trial["toll"][cells] = SOIL_TOLL if verb == DESTROY else GATE_TOLL
    update_distances(trials)
    income = ease_of(game.farms).sum()
    gains = ease_of(trials).sum(axis=1) - income
    prices = np.array([purchase.price for purchase in purchases])
    waits = np.maximum(prices - game.money, 0) / max(income, 1)
    is_bargain = (waits == 0) & (prices < GATE_PRICE) & (gains > BARGAIN * income)
    room = np.count_nonzero(game.grid("distance")[game.grid("toll") == SOIL_TOLL] <= ROOM_DISTANCE)
    is_wanted = (gains > 0) & (is_bargain | (income < AMPLE_INCOME or room < AMPLE_ROOM))
    places = np.flatnonzero(is_wanted).tolist()
    best = min(places, key=lambda at: waits[at] + prices[at] / gains[at], default=None)
    return None if best is None else purchases[best]


def play_at(game: Playthrough, verb: int, cell: int) -> None:
    x, y = int(CELL_X[cell]), int(CELL_Y[cell])
    game.play(verb, Box(x, y, x, y))


def tend(game: Playthrough) -> None:
    """Earn for a turn. One field is taken at a time, so that it regrows at once."""
    ages = game.farms["age"][0] * (ease_of(game.farms)[0] > 0)
    if cell := barren_cell(game.farms):
        play_at(game, PLANT, cell)
    elif ages.max() > 1:
        play_at(game, HARVEST, ages.argmax())
    else:
        game.play(WORK)


def dig_out(game: Playthrough) -> None:
    """Play until the farm has soil enough in reach. A usual one has from the start."""
    while game.turn < LAST_DIGGING_TURN and (purchase := best_purchase(game)):
        cell = purchase.cells[0]
        price = game.farms["distance"][0, cell] if purchase.verb == DESTROY else GATE_PRICE
        if game.money >= price:
            play_at(game, purchase.verb, cell)
            continue
        while game.money < price and game.turn < LAST_DIGGING_TURN:
            tend(game)
