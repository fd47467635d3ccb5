"""The priced policy: every kind of move is offered to one menu, whose head is the greedy choice."""

import numpy as np

from gridwright.farm.solver.clearing import offer_destroys
from gridwright.farm.solver.gates import offer_gates
from gridwright.farm.solver.growups import GROWUP_SIZES, offer_growups
from gridwright.farm.solver.harvest import offer_harvests
from gridwright.farm.solver.menu import clear_menu, offer
from gridwright.farm.solver.model import GATE_PRICE, MOVE, PLANT, SOIL, Farm, box_of, cell_at
from gridwright.farm.solver.outlook import AGES, price_load
from gridwright.farm.solver.prices import HORIZON, Prices
from gridwright.farm.solver.records import Array, copy_record, real, scratch
from gridwright.farm.solver.roads import offer_roads
from gridwright.farm.solver.savings import BURDENS, map_burdens
from gridwright.jit import entry, inline

LAST_BUILDING_TURN = 180
LAST_THRIFTY_TURN = 120
WORTH_SAVING = 300  # with less money than this, a gate is too far off to wait for
LAST_EAGER_TURN = 40  # until then, gates and roads are looked for on every turn
CATCH_UP = 0.25  # the share of the best move's worth that a gate or road may gain in a turn


@inline
def worth_a_look(farm: Farm, last_worth: float, last_turn: int, to_beat: float) -> bool:
    """Gates and roads are slow to find, so a kind that was far behind rests for a few turns."""
    hope = last_worth + CATCH_UP * (farm.turn - last_turn) * to_beat
    return farm.turn < LAST_BUILDING_TURN and (farm.turn <= LAST_EAGER_TURN or hope >= to_beat)


@inline
def fill_menu(farm: Farm, prices: Prices, menu: Array) -> None:
    load, growups = scratch(np.float32, AGES), scratch(MOVE, GROWUP_SIZES)
    price_load(farm, prices, load)
    offer_harvests(farm, prices, load, menu)
    offer_destroys(farm, prices, menu)
    clear_menu(growups)
    offer_growups(farm, prices, load, growups)

    to_beat = max(menu[0].worth, growups[0].worth)
    may_save = (
        growups[0].worth > menu[0].worth
        and farm.money > WORTH_SAVING
        and farm.turn < LAST_THRIFTY_TURN
    )
    if farm.money < GATE_PRICE:
        try_gates = may_save
    else:
        try_gates = worth_a_look(farm, farm.gate_worth, farm.gate_turn, to_beat)
    try_roads = farm.money > 0 and worth_a_look(farm, farm.road_worth, farm.road_turn, to_beat)

    burdens, growup_cap = scratch(BURDENS, 1)[0], np.inf
    if try_gates or try_roads:
        map_burdens(farm, prices, load, burdens)
    if try_roads:
        farm.road_worth, farm.road_turn = (
            max(offer_roads(farm, prices, burdens, menu), -to_beat),
            farm.turn,
        )
    if try_gates:
        gate = offer_gates(farm, prices, burdens, menu)
        if farm.money >= GATE_PRICE:
            farm.gate_worth, farm.gate_turn = max(gate, -to_beat), farm.turn
        elif gate * prices.gate_thrift > growups[0].worth:
            growup_cap = 0.99 * menu[0].worth  # save up for the gate
    for growup in growups:
        offer(menu, growup.verb, box_of(growup), real(min(growup.worth, growup_cap)))


@entry
def fill_menus(farms: Array, price_table: Array, sowing: Array, menus: Array) -> None:
    """Fill one menu for each farm. On a turn of the sowing plan, its seed is the only move."""
    for index in range(len(farms)):
        farm, menu = farms[index], menus[index]
        clear_menu(menu)
        if farm.turn < len(sowing) and sowing[farm.turn].verb == PLANT:
            cell = cell_at(sowing[farm.turn].left, sowing[farm.turn].top)
            if farm.kind[cell] == SOIL and farm.age[cell] == 0:
                copy_record(menu[0], sowing[farm.turn])
                continue
        fill_menu(farm, price_table[min(farm.turn, HORIZON)], menu)
