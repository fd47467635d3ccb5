"""Prices, which let the policy weigh any two moves in one unit of worth: about one turn.

schedule   a price that changes during the opening, given at each of KNOTS and log-linear between
"""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.farm import AGES, OLDEST
from gridwright.farm.solver.numbers import Numbers
from gridwright.native.records import Array, dtype_of

KNOTS = (8, 28, 52, 80, 110, 140, 180, 240, 300)
HORIZON = 300  # the opening's last stage; after it the prices stand still


ByAge = Annotated[Array, np.float32, AGES]


class Prices:
    """The prices of one stage."""

    plant: float  # one point of score
    money: float  # money is worth this * log(money_scale + money)
    money_scale: float
    labour: float  # labour is worth this * log(labour) ...
    labour_under_load: float  # ... and this much more for each unit of load

    load: float  # relief of deadline pressure: see `load`
    load_power: float
    load_cap: float

    cell_labour: float  # labour imputed to any harvested cell, so that free cells count too
    edge_bonus: float  # for old cells beside young ones, which would be left as fragments
    harvest_gap: float  # a turn of a cell left bare by a harvest
    rock_lure: float  # draws a harvest over rock, so that a destroy can follow
    road_lure: float
    pair_crop: float  # the shares of a harvest, and of the destroy that follows it, in the pair
    pair_clearing: float
    pair_gap: float

    rock_gain: float  # plants won by clearing a rock now
    road_gain: float  # the same for a road, as a share
    road_keep: float  # plants that a road cell is still worth ...
    road_home: float  # ... fading with its distance ...
    road_needed: float  # ... and rising with the age of the crop beside it
    destroy_gap: float
    destroy_crop: float  # a plant destroyed
    crop_money: float  # share of a lost plant's money that is missed

    reach: float  # the harvest cost at which a saving saturates
    build_load: float  # weight of deadline pressure in a saving
    build_rock: float  # weight of a rock cell in a saving
    gate_saving: float  # a unit of saving by a gate ...
    road_saving: float  # ... and by a road
    road_life: float  # plants that a paved cell will fail to grow
    gate_run: float  # bonus for each cell of the longer rock-free line through a gate ...
    gate_cross: float  # ... and the share of it for the shorter
    planned_gate: float  # factors on the saving of a gate or road of the network
    planned_road: float
    gate_thrift: float  # how much a gate not yet affordable counts against a growup

    labour_on_age: ByAge  # a whole turn's labour spent on crop of this age
    rescue: ByAge  # saving a cell of this age from turning to rock
    load_fade: ByAge
    build_weight: ByAge  # weight of a cell of this age in a saving


PRICES = dtype_of(Prices)
PriceTable = Annotated[Array, PRICES, 2]


def price_table(numbers: Numbers) -> Array:
    """A row of one Prices for each stage of the opening, then one more row for all later ones."""
    turns = np.arange(HORIZON + 1)
    columns = {}
    for name, value in numbers["opening"].items():
        knots = np.log(np.broadcast_to(value, len(KNOTS)))
        columns[name] = np.exp(np.interp(turns, KNOTS, knots))[:, None]
        columns[name][HORIZON] *= numbers["cruise"].get(name, 1)

    ripe = (np.arange(OLDEST + 1) + 0.01) / OLDEST
    turns_left = OLDEST - np.arange(OLDEST + 1)
    columns |= {
        "labour_on_age": columns["age"] * ripe ** columns["age_power"],
        "rescue": columns["plant"]
        * columns["petrify"]
        / np.exp(turns_left / columns["petrify_turns"]),
        "load_fade": np.exp(-turns_left / columns["load_turns"]),
        "build_weight": columns["build_young"] + ripe ** columns["build_power"],
    }
    table = np.zeros(HORIZON + 1, PRICES)
    for name in PRICES.names or ():
        table[name] = columns[name].squeeze()
    return table[:, None]
