"""The network: gates and roads for the whole board at once, found by annealing.

Built one at a time, each takes the best spot that is left, and the last ones fit badly between the
first. Planned together, they share the board evenly and lie along its longest rock-free lines.

hub    a cell with up to four arms of road, and usually a gate; opposite arms make one road
loss   in plants: what the network takes to build, plus the weighted cost of harvesting the board
"""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.distances import REMOTE, relax_bytes
from gridwright.farm.solver.model.rng import Rng, between, new_rng, uniform
from gridwright.farm.solver.model.state import (
    CELLS,
    END,
    FIRST,
    GATE_TOLL,
    ROAD_TOLL,
    SIDE,
    SOIL_TOLL,
    STEPS,
    WALL_TOLL,
    ByteMap,
    cell_at,
    place_of,
)
from gridwright.farm.solver.planning.blueprint import MOST_HUBS, Blueprint, Blueprints
from gridwright.farm.solver.prices import Numbers
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import Array, dtype_of, int32, int64

WEIGHT_UNIT = 32
# Untuned.
LONGEST_ARM = 16
SITE_TRIES = 4
NEW_HUB_HAS_GATE = 0.7
# A draw from 0 to 1 picks the first change whose bound is above it.
ADD_HUB, DROP_HUB, TOGGLE_GATE, MOVE_FAR, MOVE_NEAR = 0.08, 0.1, 0.12, 0.2, 0.55
SLIDE_AND_CROSS, SLIDE_HUB, DROP_ROAD, NUDGE_ARM = 0.62, 0.7, 0.74, 0.9


class NetworkObjective:
    """The board, and the prices that a network is judged by."""

    toll: ByteMap
    weight: ByteMap  # of a cell's harvest cost, in WEIGHT_UNITs
    labour: float
    gate: float
    road: float
    road_cell: float
    coin: float
    first_temperature: float
    last_temperature: float


class Network:
    cell: Annotated[Array, np.int16, MOST_HUBS]
    has_gate: Annotated[Array, np.uint8, MOST_HUBS]
    arms: Annotated[Array, np.int16, (MOST_HUBS, 4)]  # lengths, in the order of STEPS
    hubs: int


NETWORK_OBJECTIVE, NETWORK = dtype_of(NetworkObjective), dtype_of(Network)


def plan_network(farms: Array, blueprints: Array, numbers: Numbers, steps: int, seed: int) -> None:
    """Add a network for the first farm to the first blueprint."""
    prices, objective = numbers["network"], np.zeros(1, NETWORK_OBJECTIVE)
    toll, arrival = farms["toll"][0], blueprints["arrival"][0].astype(float)
    # Crop that comes due early must be harvested while labour is still scarce.
    weight = np.exp(
        (arrival[toll == SOIL_TOLL].sum() / max(1, (toll == SOIL_TOLL).sum()) - arrival)
        / prices["haste_turns"]
    )
    objective["toll"] = np.where(toll == WALL_TOLL, REMOTE, toll)
    objective["weight"] = np.minimum(WEIGHT_UNIT * weight, REMOTE)
    for name in (
        "labour",
        "gate",
        "road",
        "road_cell",
        "coin",
        "first_temperature",
        "last_temperature",
    ):
        objective[name] = prices[name]
    anneal_network(objective, steps, new_rng(seed), blueprints)


@inline
def draw_network(
    objective: NetworkObjective, network: Network, toll: Array, distance: Array
) -> float:
    """Put the hubs on the maps, with the distances along their arms; return their price."""
    price = 0.0
    for hub in range(network.hubs):
        if network.has_gate[hub]:
            toll[network.cell[hub]], distance[network.cell[hub]] = GATE_TOLL, 0
            price += objective.gate
        for axis in range(2):
            length = network.arms[hub, 2 * axis] + network.arms[hub, 2 * axis + 1]
            price += objective.road + objective.coin * (length + 1) ** 2 if length else 0
        for arm in range(4):
            cell = int64(network.cell[hub])
            for _ in range(network.arms[hub, arm] + 1 if network.arms[hub, arm] else 0):
                if toll[cell] == SOIL_TOLL:
                    toll[cell] = ROAD_TOLL
                    price += objective.road_cell
                behind = cell - STEPS[arm]
                distance[cell] = min(distance[cell], distance[behind] + toll[cell])
                cell += STEPS[arm]
    return price


@kernel
def network_loss(objective: NetworkObjective, network: Network, distance: Array) -> float:
    """Also fills in the distances."""
    toll = scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        toll[cell] = objective.toll[cell]
        distance[cell] = 0 if toll[cell] == GATE_TOLL else REMOTE
    price = draw_network(objective, network, toll, distance)
    relax_bytes(toll, distance)
    cost = int32(0)
    for cell in range(FIRST, END):
        own = np.uint16(np.uint8((distance[cell] - SOIL_TOLL) * (toll[cell] == SOIL_TOLL)))
        cost = int32(cost + np.uint16(own * objective.weight[cell]))
    return price + objective.labour * cost / WEIGHT_UNIT


@inline
def free_run(objective: NetworkObjective, cell: int, arm: int, most: int) -> int:
    run = 0
    while run < most and objective.toll[cell + STEPS[arm] * (run + 1)] <= SOIL_TOLL:
        run += 1
    return run


@kernel
def place_hub(
    rng: Rng, objective: NetworkObjective, network: Network, hub: int, spread: int
) -> None:
    """Move a hub to the roomiest of a few sites within `spread`, with one road as long as fits."""
    x, y = place_of(network.cell[hub])
    most, best = between(rng, 7, LONGEST_ARM), -1
    for _ in range(SITE_TRIES):
        site_x = between(rng, max(0, x - spread), min(SIDE - 1, x + spread))
        site = cell_at(site_x, between(rng, max(0, y - spread), min(SIDE - 1, y + spread)))
        arm = 2 * between(rng, 0, 1)
        ahead, behind = (
            free_run(objective, site, arm, most),
            free_run(objective, site, arm + 1, most),
        )
        if objective.toll[site] <= SOIL_TOLL and ahead + behind > best:
            best, network.cell[hub] = ahead + behind, site
            network.arms[hub, arm], network.arms[hub, arm + 1] = ahead, behind
            network.arms[hub, 2 - arm] = network.arms[hub, 3 - arm] = 0


@inline
def vary_network(rng: Rng, objective: NetworkObjective, network: Network) -> None:
    choice, hub, arm = uniform(rng), between(rng, 0, network.hubs - 1), between(rng, 0, 3)
    arms, opposite, side = network.arms[hub], arm ^ 1, (arm & 2) ^ 2
    if network.hubs == 0 or (choice < ADD_HUB and network.hubs < MOST_HUBS):
        hub = network.hubs
        network.hubs += 1
        network.cell[hub], network.has_gate[hub] = (
            cell_at(0, 0),
            uniform(rng) < NEW_HUB_HAS_GATE,
        )
        place_hub(rng, objective, network, hub, int64(SIDE))
    elif choice < DROP_HUB:
        network.hubs -= 1
        network.cell[hub], network.has_gate[hub] = (
            network.cell[network.hubs],
            network.has_gate[network.hubs],
        )
        for each in range(4):
            arms[each] = network.arms[network.hubs, each]
    elif choice < TOGGLE_GATE:
        network.has_gate[hub] = not network.has_gate[hub]
    elif choice < MOVE_NEAR:
        place_hub(rng, objective, network, hub, SIDE if choice < MOVE_FAR else between(rng, 1, 6))
    elif choice < SLIDE_HUB and arms[arm]:  # slide along a road, and regrow any road across it
        shift = between(rng, 1, min(4, arms[arm]))
        network.cell[hub] += shift * STEPS[arm]
        arms[arm], arms[opposite] = arms[arm] - shift, arms[opposite] + shift
        most = (
            between(rng, 5, LONGEST_ARM)
            if arms[side] + arms[side + 1] or choice < SLIDE_AND_CROSS
            else 0
        )
        for each in (side, side + 1):
            arms[each] = free_run(objective, network.cell[hub], each, most)
    elif choice < DROP_ROAD:
        arms[arm] = arms[opposite] = 0
    else:  # an arm may grow across rock
        arm = arm if arms[arm] + arms[opposite] else side + (arm & 1)
        arms[arm] = max(
            0, arms[arm] + (between(rng, -2, 2) if choice < NUDGE_ARM else between(rng, -8, 8))
        )


@inline
def fits_board(objective: NetworkObjective, network: Network) -> bool:
    for hub in range(network.hubs):
        x, y = place_of(network.cell[hub])
        right, left, down, up = network.arms[hub]
        if x < left or x + right >= SIDE or y < up or y + down >= SIDE:
            return False
        toll = objective.toll[network.cell[hub]]
        if toll > SOIL_TOLL or (toll == GATE_TOLL and network.has_gate[hub]):
            return False
    return True


@inline
def write_network(network: Network, blueprint: Blueprint) -> None:
    blueprint.gate_count = blueprint.road_count = 0
    for hub in range(network.hubs):
        if network.has_gate[hub]:
            blueprint.gates[blueprint.gate_count] = network.cell[hub]
            blueprint.gate_count += 1
        x, y = place_of(network.cell[hub])
        right, left, down, up = network.arms[hub]
        for road in ((x - left, y, x + right, y), (x, y - up, x, y + down)):
            if road[:2] != road[2:]:
                for edge in range(4):
                    blueprint.roads[blueprint.road_count, edge] = road[edge]
                blueprint.road_count += 1


@entry
def anneal_network(
    objectives: Annotated[Array, NETWORK_OBJECTIVE], steps: int, rng: Rng, blueprints: Blueprints
) -> None:
    objective, blueprint, networks = objectives[0], blueprints[0], scratch(NETWORK, 3)
    network, trial, best = networks[0], networks[1], networks[2]
    network.hubs = best.hubs = 0
    for hub in range(MOST_HUBS):
        for arm in range(4):
            network.arms[hub, arm] = 0
    loss = least = network_loss(objective, network, blueprint.distance)
    for step in range(steps):
        copy_record(trial, network)
        vary_network(rng, objective, trial)
        if not fits_board(objective, trial):
            continue
        temperature = objective.first_temperature * (
            objective.last_temperature / objective.first_temperature
        ) ** (step / steps)
        trial_loss = network_loss(objective, trial, blueprint.distance)
        if trial_loss < loss - temperature * math.log(1 - uniform(rng)):
            loss = trial_loss
            copy_record(network, trial)
            if loss < least:
                least = loss
                copy_record(best, network)
    network_loss(objective, best, blueprint.distance)
    write_network(best, blueprint)
