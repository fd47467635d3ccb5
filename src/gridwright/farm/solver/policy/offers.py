"""Every kind of move is offered to one shortlist, whose head is the greedy choice."""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.state import (
    AGES,
    CELLS,
    DESTROY,
    END,
    FIRST,
    GATE_PRICE,
    GROWUP,
    MOVE,
    NO_BOX,
    OLDEST,
    PLANT,
    ROCK_TOLL,
    SOIL_TOLL,
    Box,
    Farm,
    Farms,
    place_of,
)
from gridwright.farm.solver.model.turn import Playthrough
from gridwright.farm.solver.planning.blueprint import (
    SOWING_STAGES,
    SPARING_TURNS,
    Blueprint,
    Blueprints,
)
from gridwright.farm.solver.policy.boxes import LEADS, clear_leads
from gridwright.farm.solver.policy.gates import BURDENS, map_burdens, offer_gates
from gridwright.farm.solver.policy.harvests import (
    is_worth_clearing,
    offer_combos,
    offer_destroys,
    offer_harvests,
    price_crop,
    price_load,
    price_obstacles,
)
from gridwright.farm.solver.policy.roads import offer_roads
from gridwright.farm.solver.policy.shortlist import (
    SHORTLIST_SIZE,
    clear_shortlist,
    offer,
    offer_move,
)
from gridwright.farm.solver.prices import HORIZON, Prices, PriceTable, worth_of_spending
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, Array, int16, int64, real

KINDS_OF_BOX = 3  # harvest, destroy and combo
GROWUP_SIZES = 3  # the best by the prices, and one a quarter smaller and larger


@kernel
def offer_growups(farm: Farm, prices: Prices, load: Array, shortlist: Array) -> None:
    """Labour is worth its logarithm, and more while deadlines press."""
    weight = prices.labour + prices.labour_under_load * load[OLDEST]
    most = int(math.sqrt(farm.money + 0.5))
    # The margins of labour and of money meet at the root of a quadratic.
    balance = prices.money * farm.labour / weight
    best = min(most, int(math.sqrt(balance**2 + prices.money_scale + farm.money) - balance + 0.5))
    for amount in (best, best * 3 // 4, min(best * 5 // 4 + 1, most)):
        worth = weight * math.log(1 + amount / farm.labour) + worth_of_spending(
            farm, prices, amount**2
        )
        offer_move(shortlist, int64(GROWUP), NO_BOX, amount, real(worth))


# Untuned.
FIRST_COMBO_STAGE = 115
LAST_BUILDING_STAGE = 180
LAST_THRIFTY_STAGE = 120
WORTH_SAVING = 300  # with less money than this, a gate is too far off to wait for
LAST_EAGER_STAGE = 40  # until then, gates and roads are looked for on every turn
CATCH_UP = 0.25  # the share of the best move's worth that a gate or road may gain in a turn
JUST_BELOW = 0.99
SMALL_CROP = 600  # fields


@inline
def worth_a_look(farm: Farm, last_worth: float, last_turn: int, to_beat: float) -> bool:
    """Gates and roads are slow to find, so a verb that was far behind rests for a few turns."""
    hope = last_worth + CATCH_UP * (farm.turn - last_turn) * to_beat
    return farm.stage < LAST_BUILDING_STAGE and (farm.stage <= LAST_EAGER_STAGE or hope >= to_beat)


@inline
def count_fields(farm: Farm) -> int:
    count = int16(0)
    for cell in range(FIRST, END):
        count = int16(count + (farm.age[cell] > 0))
    return count


@inline
def fill_shortlist(
    farm: Farm, prices: Prices, blueprint: Blueprint, leads: Array, shortlist: Array
) -> None:
    harvest_leads, destroy_leads, combo_leads = leads[0], leads[1], leads[2]
    load, growups = scratch(np.float32, AGES), scratch(MOVE, GROWUP_SIZES)
    price_load(farm, prices, load)
    crop, cost = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    spares_front = farm.stage < SPARING_TURNS or farm.turn < blueprint.spare_until
    price_crop(farm, prices, load, spares_front, crop, cost)
    # Drawn over the rock around it, a harvest would take the whole of a small crop.
    seeks_rock = count_fields(farm) > SMALL_CROP
    offer_harvests(farm, prices, crop, cost, seeks_rock, harvest_leads, shortlist)
    obstacles = scratch(np.float32, CELLS)
    if is_worth_clearing(farm, prices) and price_obstacles(farm, prices, obstacles):
        offer_destroys(farm, prices, obstacles, destroy_leads, shortlist)
        if seeks_rock and farm.stage >= FIRST_COMBO_STAGE:
            offer_combos(farm, prices, crop, cost, obstacles, combo_leads, shortlist)
    clear_shortlist(growups)
    # A slow farm earns too little at a time to think of a gate, which is what it needs most.
    needs_gate = farm.gate_count + 1 <= prices.gates_due and farm.stage < LAST_BUILDING_STAGE
    needs_rock = farm.toll[blueprint.rock] == ROCK_TOLL
    if not (needs_gate or needs_rock):
        offer_growups(farm, prices, load, growups)

    to_beat = max(shortlist[0].worth, growups[0].worth)
    may_save = (
        growups[0].worth > shortlist[0].worth
        and farm.money > WORTH_SAVING
        and farm.stage < LAST_THRIFTY_STAGE
    )
    if farm.money < GATE_PRICE:
        try_gates = may_save
    else:
        try_gates = worth_a_look(farm, farm.gate_worth, farm.gate_turn, to_beat)
    try_roads = (
        farm.money > 0
        and not needs_rock
        and not (needs_gate and farm.gate_count == 1)
        and worth_a_look(farm, farm.road_worth, farm.road_turn, to_beat)
    )

    burdens, growup_cap = scratch(BURDENS, 1)[0], np.inf
    if try_gates or try_roads:
        map_burdens(farm, prices, load, burdens)
    if try_roads:
        farm.road_worth, farm.road_turn = (
            max(offer_roads(farm, prices, blueprint, burdens, shortlist), -to_beat),
            farm.turn,
        )
    if try_gates:
        gate = offer_gates(farm, prices, blueprint, burdens, shortlist)
        if farm.money >= GATE_PRICE:
            farm.gate_worth, farm.gate_turn = max(gate, -to_beat), farm.turn
        elif gate * prices.gate_thrift > growups[0].worth:
            growup_cap = JUST_BELOW * shortlist[0].worth  # save up for the gate
    for growup in growups:
        worth = real(min(growup.worth, growup_cap))
        offer_move(shortlist, growup.verb, NO_BOX, growup.amount, worth)


@inline
def is_bare(farm: Farm, cell: int) -> bool:
    return bool(farm.toll[cell] == SOIL_TOLL and farm.age[cell] == 0)


@inline
def offer_planned(farm: Farm, blueprint: Blueprint, shortlist: Array) -> bool:
    """A planned planting or rock is the only move of its turn. Returns whether one is due."""
    planting = blueprint.plantings[farm.stage] if farm.stage < SOWING_STAGES else 0
    cell = planting if is_bare(farm, planting) else blueprint.replanting
    verb = PLANT
    if not is_bare(farm, cell):
        verb, cell = DESTROY, blueprint.rock
        if farm.toll[cell] != ROCK_TOLL or farm.distance[cell] > farm.money:
            return False
    x, y = place_of(cell)
    offer(shortlist, int64(verb), Box(x, y, x, y), ONE)
    return True


@entry
def fill_shortlists(
    farms: Farms,
    price_table: PriceTable,
    blueprints: Blueprints,
    scout_spacing: int,
    shortlists: Annotated[Array, MOVE, 2],
) -> None:
    """Fill each farm's shortlist. The scouts go first, and are spread evenly over the farms."""
    leads = scratch(LEADS, KINDS_OF_BOX)
    for kind in leads:
        clear_leads(kind, (len(farms) + scout_spacing - 1) // scout_spacing)
    for first in range(scout_spacing):
        for index in range(first, len(farms), scout_spacing):
            farm, shortlist = farms[index], shortlists[index]
            blueprint, prices = blueprints[farm.blueprint], price_table[min(farm.stage, HORIZON)]
            clear_shortlist(shortlist)
            if not offer_planned(farm, blueprint, shortlist):
                fill_shortlist(farm, prices, blueprint, leads, shortlist)


def shortlists_of(farms: Array, price_table: Array, blueprints: Array, scout_spacing: int) -> Array:
    shortlists = np.zeros((len(farms), SHORTLIST_SIZE), MOVE)
    fill_shortlists(farms, price_table, blueprints, scout_spacing, shortlists)
    return shortlists


def play_greedily(game: Playthrough, price_table: Array, until: int) -> None:
    while game.turn < until:
        shortlists = shortlists_of(game.farms, price_table, game.blueprints, scout_spacing=1)
        game.play_move(shortlists[0, :1])
