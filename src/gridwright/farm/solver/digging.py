"""Digging out: a farm with little soil in reach buys more.

The first harvests pay for everything after them, and there are none behind a thick wall or on a
board that has turned to rock. So such a farm tends the few cells that it has, and buys whichever
rocks or gate will have paid for themselves soonest. The rest of the board is sown only then, or it
would turn to rock before it could be harvested. A farm that is merely cramped begins at once, and
digs on the turns that it would have spent waiting for its crop.

room    the soil near the gates: a cell counts 1 at no distance, and 0 from ROOM_DISTANCE on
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

# Tuned on pockets and walls. Most usual boards have a room of 115 to 220.
ROOM_DISTANCE, LEAST_ROOM = 200, 27
BARGAIN = 0.0015  # the share of its room that a farm must gain for each coin
# Untuned.
NEAREST_ROCKS, GATE_SITES = 40, 20
RICH_ROOM = 40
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


def room_of(farms: Array) -> Array:
    nearness = (1 - farms["distance"] / ROOM_DISTANCE).clip(0) * (farms["toll"] == SOIL_TOLL)
    room: Array = nearness.sum(axis=1)
    return room


def gains_of(farms: Array, purchases: list[Purchase]) -> Array:
    """The room that each would add to the first farm."""
    trials = np.repeat(farms[:1], len(purchases))
    for trial, (verb, cells, _) in zip(trials, purchases):
        trial["toll"][cells] = SOIL_TOLL if verb == DESTROY else GATE_TOLL
    update_distances(trials)
    gains: Array = room_of(trials) - room_of(farms[:1])
    return gains


def best_purchase(game: Playthrough) -> Purchase | None:
    """The one with the least turns to save up for it and then to earn it back."""
    purchases = ways_out(game.farms[0]) + new_gates(game.farms[0])
    gains = gains_of(game.farms, purchases)
    prices = np.array([purchase.price for purchase in purchases])
    waits = np.maximum(prices - game.money, 0) / max(ease_of(game.farms).sum(), 1)
    places = np.flatnonzero(gains > 0).tolist()
    best = min(places, key=lambda at: waits[at] + prices[at] / gains[at], default=None)
    return None if best is None else purchases[best]


def rock_to_dig(farms: Array) -> int:
    """The first rock of the first farm's best bargain in room, or 0 if it has none."""
    ways = ways_out(farms[0])
    prices = np.array([way.price for way in ways])
    profits = gains_of(farms, ways) - BARGAIN * prices * room_of(farms[:1])
    return ways[profits.argmax()].cells[0] if profits.max(initial=0) > 0 else 0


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


def buy(game: Playthrough, purchase: Purchase) -> None:
    for cell in purchase.cells:
        price = game.farms["distance"][0, cell] if purchase.verb == DESTROY else GATE_PRICE
        while game.money < price and game.turn < LAST_DIGGING_TURN:
            tend(game)
        if game.money >= price and game.turn < LAST_DIGGING_TURN:
            play_at(game, purchase.verb, cell)


def needs_room(game: Playthrough) -> bool:
    """A rich farm asks for more, as it need not save up for it."""
    return bool(room_of(game.farms)[0] < (RICH_ROOM if game.money >= GATE_PRICE else LEAST_ROOM))


def dug_out(game: Playthrough) -> Playthrough:
    """A farm that is fit to begin a game. Nearly all are so already."""
    game = game.copy()
    while needs_room(game) and game.turn < LAST_DIGGING_TURN:
        if not (purchase := best_purchase(game)):
            break
        buy(game, purchase)
        game.farms["stage"] = 0
    return game
