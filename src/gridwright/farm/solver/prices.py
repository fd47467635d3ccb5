"""The tuned numbers. Most are prices, which let the policy weigh any two moves in one unit.

worth      of a move, in turns: a harvest of 1.2 is a fifth better than the usual use of a turn
price      a tuned number of `Prices`, mostly a worth: 0.0004 for a plant on turn 80
cramped    of a farm with little room, as `digging` measures it. It earns slowly at first
schedule   a price that changes during the opening, given at each of KNOTS and log-linear between
"""

import copy
import json
import math
from typing import Annotated, Any

import numpy as np

from gridwright.farm.solver.data import read_data
from gridwright.farm.solver.model.state import AGES, OLDEST, Farm
from gridwright.native.kernels import inline
from gridwright.native.records import Array, dtype_of, real

Numbers = dict[str, dict[str, Any]]


def tuned_numbers() -> Numbers:
    numbers: Numbers = json.loads(read_data("prices.json"))
    return numbers


KNOTS = (8, 28, 52, 80, 110, 140, 180, 240, 300)
HORIZON = 300  # the opening's last stage; after it the prices stand still

# Untuned: the gates that a farm should have by each knot, and a little over for rounding down.
# Only a slow farm falls short, so training on usual boards could not find them.
GATES_DUE = (0.5, 1, 2.05, 10, 10.1, 10.1, 10.1, 10.1, 10.1)

# Untuned. A farm is wholly cramped at the first of these rooms, and not at all from the second on.
CRAMPED_ROOMS = (45, 140)
CRAMP_BY_KNOT = np.array([1, 1, 1, 1, 0.5, 0, 0, 0, 0])  # gates put an end to it


def numbers_for(room: float, numbers: Numbers) -> Numbers:
    """The numbers of a farm. The group `cramped` holds factors on the others, by their path."""
    cramp, changed = np.interp(room, CRAMPED_ROOMS, (1, 0)), copy.deepcopy(numbers)
    for path, factor in numbers["cramped"].items():
        group, name = path.split(".")
        power = cramp * CRAMP_BY_KNOT if group == "opening" else cramp
        changed[group][name] = factor**power * numbers[group][name]
    return changed


ByAge = Annotated[Array, np.float32, AGES]


class Prices:
    """The prices of one stage."""

    plant: float  # one point of score
    money: float  # money is worth this * log(money_scale + money)
    money_scale: float
    labour: float  # labour is worth this * log(labour) ...
    labour_under_load: float  # ... and this much more for each unit of load

    load: float  # relief of deadline pressure: see `policy.harvests`
    load_power: float
    load_cap: float

    cell_labour: float  # labour imputed to any harvested cell, so that free cells count too
    edge_bonus: float  # for old cells beside young ones, which would be left as fragments
    harvest_gap: float  # a turn of a cell left bare by a harvest
    rock_bonus: float  # draws a harvest over rock, so that a destroy can follow
    road_bonus: float
    combo_crop: float  # the shares of a harvest, and of the destroy that follows it, in a combo
    combo_clearing: float
    combo_gap: float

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
    gates_due: float  # rounded down. A farm with fewer buys no labour, and with one no roads

    labour_on_age: ByAge  # a whole turn's labour spent on crop of this age
    rescue: ByAge  # saving a cell of this age from turning to rock
    load_fade: ByAge
    build_weight: ByAge  # weight of a cell of this age in a saving


PRICES = dtype_of(Prices)
PriceTable = Annotated[Array, PRICES]


def price_table(numbers: Numbers) -> Array:
    """The Prices of each stage of the opening, then one more for all later stages."""
    turns = np.arange(HORIZON + 1)
    columns = {}
    for name, value in (numbers["opening"] | {"gates_due": GATES_DUE}).items():
        knots = np.log(np.broadcast_to(value, len(KNOTS)))
        columns[name] = np.exp(np.interp(turns, KNOTS, knots))[:, None]
        columns[name][HORIZON] *= numbers["steady"].get(name, 1)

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
    return table


TYPICAL_SUM = 0.3  # untuned: what a move earns or spends, as a share of `Prices.money_scale`


@inline
def worth_of_coin(farm: Farm, prices: Prices) -> float:
    """Of one more unit. Money is worth its logarithm, so the poorer the farm the more."""
    return real(prices.money / ((1 + TYPICAL_SUM) * prices.money_scale + farm.money))


@inline
def worth_of_spending(farm: Farm, prices: Prices, amount: int) -> float:
    """Negative: what is lost by paying `amount`."""
    return real(prices.money * math.log(1 - amount / (prices.money_scale + farm.money)))
