"""The sowing plan: where and when to plant, found by annealing a handful of plantings.

The crop should reach each cell about 99 turns before the cell's first harvest: at once near the
gate, whose crop pays for everything, and no faster elsewhere than it can later be harvested.
"""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.model.distances import REMOTE, relax_bytes
from gridwright.farm.solver.model.rng import Rng, new_rng, uniform
from gridwright.farm.solver.model.state import (
    CELLS,
    END,
    FIRST,
    OLDEST,
    SIDE,
    SOIL_TOLL,
    STRIDE,
    ByteMap,
    Farm,
    Farms,
    cell_at,
)
from gridwright.farm.solver.model.turn import grow
from gridwright.farm.solver.planning.blueprint import (
    BLUEPRINT,
    SOWING_STAGES,
    SPARING_TURNS,
    Blueprints,
)
from gridwright.farm.solver.prices import Numbers
from gridwright.native.entries import entry
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import copy_record, scratch
from gridwright.native.records import ZERO, Array, dtype_of, int64, real, uint8

LAST_ARRIVAL = OLDEST - 1
ARRIVALS = REMOTE + 1
# Untuned.
MOST_PLANTINGS = 10
QUOTA_TURNS = 80
ANNEALING_STEPS, FIRST_TEMPERATURE = 2500, 600
# A draw from 0 to 1 picks the first change whose bound is above it.
ADD_PLANTING, DROP_PLANTING, DELAY_PLANTING = 0.2, 0.25, 0.45


class SowingObjective:
    """What a sowing is judged by. Losses are in plants."""

    delay: ByteMap  # the turns for crop to enter a cell: 1, or REMOTE if it cannot
    haste: Annotated[Array, np.float32, CELLS]  # the loss for each turn until arrival
    earliest: Annotated[Array, np.float32, CELLS]  # an arrival before this comes due too soon
    quota: Annotated[Array, np.float32, QUOTA_TURNS]  # the most cells to have sown by each turn
    early: float
    excess: float
    excess_squared: float
    planting: float
    planting_delay: float


class Planting:
    turn: int  # from now
    x: int
    y: int


SOWING_OBJECTIVE, PLANTING = dtype_of(SowingObjective), dtype_of(Planting)


def plan_sowing(farms: Array, numbers: Numbers, seed: int) -> Array:
    """An array of one Blueprint for the first farm, with a sowing but no network yet.

    Standing crop is ignored: however much lies far off, the gate needs some of its own.
    """
    plantings, blueprints = np.zeros(MOST_PLANTINGS, PLANTING), np.zeros(1, BLUEPRINT)
    count = anneal_sowing(
        farms, sowing_objective(farms, numbers["sowing"]), new_rng(seed), plantings
    )
    for turn, x, y in plantings[:count].tolist():
        if (stage := farms["stage"][0] + turn) < SOWING_STAGES:
            blueprints["plantings"][0, stage] = FIRST + y * STRIDE + x
    blueprints["distance"] = REMOTE
    time_arrivals(farms[:1].copy(), blueprints)
    return blueprints


@entry
def time_arrivals(farms: Farms, blueprints: Blueprints) -> None:
    """Let the sowing spread over a farm, noting each cell's last bare stage."""
    farm, blueprint = farms[0], blueprints[0]
    for turn in range(farm.stage, LAST_ARRIVAL):
        if turn < SOWING_STAGES and blueprint.plantings[turn]:
            farm.age[blueprint.plantings[turn]] = 1
        grow(farm)
        for cell in range(FIRST, END):
            is_waiting = (farm.toll[cell] == SOIL_TOLL) & (farm.age[cell] == 0)
            blueprint.arrival[cell] = max(blueprint.arrival[cell], uint8(is_waiting * (turn + 1)))


def sowing_objective(farms: Array, numbers: dict[str, float]) -> Array:
    is_soil, distance = farms["toll"][0] == SOIL_TOLL, farms["distance"][0]
    nearer = np.searchsorted(np.sort(distance[is_soil]), distance) / max(is_soil.sum(), 1)
    haste = 1 + numbers["near"] * np.exp(-distance / numbers["near_radius"])
    turns = np.arange(QUOTA_TURNS)
    quota = numbers["quota_base"] + turns * (numbers["quota"] + numbers["quota_curve"] * turns)

    objective = np.zeros(1, SOWING_OBJECTIVE)
    objective["delay"] = np.where(is_soil, 1, REMOTE)
    objective["haste"] = is_soil * haste
    objective["earliest"] = numbers["latest"] * nearer
    objective["quota"] = quota * is_soil.sum() / SIDE**2  # among more rock, a harvest takes longer
    for name in ("early", "excess", "excess_squared", "planting", "planting_delay"):
        objective[name] = numbers[name]
    return objective


@kernel
def sowing_loss(objective: SowingObjective, plantings: Array, count: int) -> float:
    arrival, arriving = scratch(np.uint8, CELLS), scratch(np.int32, ARRIVALS)
    for cell in range(CELLS):
        arrival[cell] = REMOTE
    loss = ZERO
    for planting in plantings[:count]:
        loss += objective.planting + objective.planting_delay * real(planting.turn)
        cell = cell_at(planting.x, planting.y)
        arrival[cell] = min(arrival[cell], planting.turn)
    relax_bytes(objective.delay, arrival)
    for cell in range(FIRST, END):
        wait = real(min(arrival[cell], uint8(LAST_ARRIVAL)))
        too_soon = max(ZERO, objective.earliest[cell] - wait)
        loss += objective.haste[cell] * wait + objective.early * too_soon
    for turn in range(ARRIVALS):
        arriving[turn] = 0
    for cell in range(FIRST, END):
        arriving[arrival[cell]] += 1
    sown = ZERO
    for turn in range(QUOTA_TURNS):
        sown += real(arriving[turn])
        excess = max(ZERO, sown - objective.quota[turn])
        loss += excess * (objective.excess + objective.excess_squared * excess)
    return loss


@inline
def vary_sowing(rng: Rng, plantings: Array, count: int) -> int:
    """Add, drop, delay or move a planting; return the new count. The first stays on turn 0."""
    choice, index = uniform(rng), int(uniform(rng) * count)
    if count == 0 or (choice < ADD_PLANTING and count < MOST_PLANTINGS):
        planting = plantings[count]
        planting.turn = 1 + int(uniform(rng) ** 2 * (SOWING_STAGES - 1)) if count else 0
        planting.x, planting.y = int(uniform(rng) * SIDE), int(uniform(rng) * SIDE)
        return count + 1
    planting = plantings[index]
    if choice < DROP_PLANTING and index:
        copy_record(planting, plantings[count - 1])
        return count - 1
    if choice < DELAY_PLANTING and index:
        planting.turn += round((uniform(rng) - 0.5) * 9)
    else:
        spread = 4 + 20 * uniform(rng) ** 3
        planting.x += round((uniform(rng) - 0.5) * spread)
        planting.y += round((uniform(rng) - 0.5) * spread)
    return count


@inline
def can_sow(farm: Farm, plantings: Array, count: int) -> bool:
    """Each planting has soil, and a turn of its own."""
    turns_taken = 0
    for planting in plantings[:count]:
        if not (
            0 <= planting.turn < SOWING_STAGES and 0 <= planting.x < SIDE and 0 <= planting.y < SIDE
        ):
            return False
        is_soil = farm.toll[cell_at(planting.x, planting.y)] == SOIL_TOLL
        if not is_soil or turns_taken >> planting.turn & 1:
            return False
        turns_taken |= 1 << planting.turn
    return True


@entry
def anneal_sowing(
    farms: Farms,
    objective: Annotated[Array, SOWING_OBJECTIVE],
    rng: Rng,
    plantings: Annotated[Array, PLANTING],
) -> int:
    """Fill `plantings` and return how many there are: none on a board with no soil."""
    trial, count, loss = scratch(PLANTING, MOST_PLANTINGS), int64(0), 1e30
    for step in range(ANNEALING_STEPS):
        for index in range(count):
            copy_record(trial[index], plantings[index])
        trial_count = vary_sowing(rng, trial, count)
        if not can_sow(farms[0], trial, trial_count):
            continue
        trial_loss = sowing_loss(objective[0], trial, trial_count)
        temperature = FIRST_TEMPERATURE * (1 - step / ANNEALING_STEPS)
        if trial_loss < loss - temperature * math.log(1 - uniform(rng)):
            count, loss = trial_count, trial_loss
            for index in range(count):
                copy_record(plantings[index], trial[index])
    return count


LEAST_BARREN_SHARE = 0.15  # untuned
NEAR = 60  # a distance; a rocky farm that counted all its far pockets would plant on every turn


def ease_of(farms: Array) -> Array:
    """By farm and cell: 1 for soil that is free to harvest, down to 0 at all the labour."""
    ease = 1 - (farms["distance"] - SOIL_TOLL) / np.float32(farms["labour"][0] + 1)
    return np.where(farms["toll"] == SOIL_TOLL, ease.clip(0), 0)


def barren_cell(farms: Array) -> int:
    """The first farm's nearest soil that no crop will reach, if there is much of it; or else 0."""
    idle, left_alone = farms[:1].copy(), np.zeros(1, BLUEPRINT)
    idle["stage"] = 0
    time_arrivals(idle, left_alone)
    nearness = np.exp(farms["distance"][0] / -NEAR) * (ease_of(farms[:1])[0] > 0)
    barren = nearness * (left_alone["arrival"][0] == LAST_ARRIVAL)
    return int(barren.argmax()) if barren.sum() > LEAST_BARREN_SHARE * nearness.sum() else 0


def plan_replanting(farms: Array, blueprints: Array) -> None:
    if cell := barren_cell(farms):
        blueprints["replanting"][0] = cell
        blueprints["spare_until"][0] = farms["turn"][0] + SPARING_TURNS
