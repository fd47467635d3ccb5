"""Every kind of move is offered to one menu, whose head is the greedy choice."""

from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.cells import (
    CELLS,
    END,
    FIRST,
    ROCK_TOLL,
    SOIL_TOLL,
    Box,
    place_of,
)
from gridwright.farm.solver.model.farm import AGES, GATE_PRICE, Farm, Farms
from gridwright.farm.solver.model.moves import DESTROY, MOVE, NO_BOX, PLANT
from gridwright.farm.solver.model.playthrough import Playthrough
from gridwright.farm.solver.planning.blueprint import (
    SOWING_STAGES,
    TENDER_TURNS,
    Blueprint,
    Blueprints,
)
from gridwright.farm.solver.policy.destroys import (
    is_worth_clearing,
    offer_destroys,
    price_obstacles,
)
from gridwright.farm.solver.policy.gates import offer_gates
from gridwright.farm.solver.policy.growups import GROWUP_SIZES, offer_growups
from gridwright.farm.solver.policy.harvests import offer_harvests, offer_pairs, price_crop
from gridwright.farm.solver.policy.load import price_load
from gridwright.farm.solver.policy.menu import MENU_SIZE, clear_menu, offer, offer_move
from gridwright.farm.solver.policy.prices import HORIZON, Prices, PriceTable
from gridwright.farm.solver.policy.roads import offer_roads
from gridwright.farm.solver.policy.savings import BURDENS, map_burdens
from gridwright.native.entries import entry
from gridwright.native.kernels import inline
from gridwright.native.primitives import scratch
from gridwright.native.records import ONE, Array, int16, int64, real

# Untuned.
FIRST_PAIR_STAGE = 115
LAST_BUILDING_STAGE = 180
LAST_THRIFTY_STAGE = 120
WORTH_SAVING = 300  # with less money than this, a gate is too far off to wait for
LAST_EAGER_STAGE = 40  # until then, gates and roads are looked for on every turn
# A cramped farm earns too little at a time to think of a gate, which is what it needs most. From
# this stage, by which others have one, it buys no more labour or roads until it has a second gate.
FIRST_GATE_STAGE = 52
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
def fill_menu(
    farm: Farm, prices: Prices, blueprint: Blueprint, is_saving: bool, menu: Array
) -> None:
    load, growups = scratch(np.float32, AGES), scratch(MOVE, GROWUP_SIZES)
    price_load(farm, prices, load)
    crop, cost = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    is_tender = farm.stage < TENDER_TURNS or farm.turn < blueprint.tender_until
    price_crop(farm, prices, load, is_tender, crop, cost)
    # Drawn over the rock around it, a harvest would take the whole of a small crop.
    is_lured = count_fields(farm) > SMALL_CROP
    offer_harvests(farm, prices, crop, cost, is_lured, menu)
    if is_saving:
        return
    if is_worth_clearing(farm, prices):
        obstacles = scratch(np.float32, CELLS)
        price_obstacles(farm, prices, obstacles)
        offer_destroys(farm, prices, obstacles, menu)
        if is_lured and farm.stage >= FIRST_PAIR_STAGE:
            offer_pairs(farm, prices, crop, cost, obstacles, menu)
    clear_menu(growups)
    needs_gate = farm.gate_count == 1 and FIRST_GATE_STAGE <= farm.stage < LAST_BUILDING_STAGE
    if not needs_gate:
        offer_growups(farm, prices, load, growups)

    to_beat = max(menu[0].worth, growups[0].worth)
    may_save = (
        growups[0].worth > menu[0].worth
        and farm.money > WORTH_SAVING
        and farm.stage < LAST_THRIFTY_STAGE
    )
    if farm.money < GATE_PRICE:
        try_gates = may_save
    else:
        try_gates = worth_a_look(farm, farm.gate_worth, farm.gate_turn, to_beat)
    try_roads = (
        farm.money > 0
        and not needs_gate
        and worth_a_look(farm, farm.road_worth, farm.road_turn, to_beat)
    )

    burdens, growup_cap = scratch(BURDENS, 1)[0], np.inf
    if try_gates or try_roads:
        map_burdens(farm, prices, load, burdens)
    if try_roads:
        farm.road_worth, farm.road_turn = (
            max(offer_roads(farm, prices, blueprint, burdens, menu), -to_beat),
            farm.turn,
        )
    if try_gates:
        gate = offer_gates(farm, prices, blueprint, burdens, menu)
        if farm.money >= GATE_PRICE:
            farm.gate_worth, farm.gate_turn = max(gate, -to_beat), farm.turn
        elif gate * prices.gate_thrift > growups[0].worth:
            growup_cap = JUST_BELOW * menu[0].worth  # save up for the gate
    for growup in growups:
        worth = real(min(growup.worth, growup_cap))
        offer_move(menu, growup.verb, NO_BOX, growup.amount, worth)


@inline
def next_rock(farm: Farm, blueprint: Blueprint) -> int:
    """Of the breach, or 0."""
    for cell in blueprint.breach:
        if farm.toll[cell] == ROCK_TOLL and farm.stage < SOWING_STAGES:
            return int64(cell)
    return 0


@inline
def is_bare(farm: Farm, cell: int) -> bool:
    return bool(farm.toll[cell] == SOIL_TOLL and farm.age[cell] == 0)


@entry
def fill_menus(
    farms: Farms, price_table: PriceTable, blueprints: Blueprints, menus: Annotated[Array, MOVE, 2]
) -> None:
    """Fill one menu for each farm. A planned planting, or the breach, is the only move of its turn.

    The table has one column for all farms or, in tuning, one for each.
    """
    for index in range(len(farms)):
        farm, menu = farms[index], menus[index]
        blueprint, prices = blueprints[farm.blueprint], price_table[min(farm.stage, HORIZON)]
        clear_menu(menu)
        planting = blueprint.plantings[farm.stage] if farm.stage < SOWING_STAGES else 0
        planting, rock = (
            planting if is_bare(farm, planting) else blueprint.replanting,
            next_rock(farm, blueprint),
        )
        if is_bare(farm, planting):
            x, y = place_of(planting)
            offer(menu, int64(PLANT), Box(x, y, x, y), ONE)
        elif rock and farm.distance[rock] <= farm.money:
            x, y = place_of(rock)
            offer(menu, int64(DESTROY), Box(x, y, x, y), ONE)
        else:
            fill_menu(farm, prices[index % len(prices)], blueprint, rock > 0, menu)


def play_greedily(game: Playthrough, price_table: Array, until: int) -> None:
    menus = np.zeros((1, MENU_SIZE), MOVE)
    while game.turn < until:
        fill_menus(game.farms, price_table, game.blueprints, menus)
        game.play_move(menus[0, :1])
