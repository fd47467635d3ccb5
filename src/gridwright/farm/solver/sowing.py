"""The sowing plan: where and when to plant, found by annealing a handful of seeds.

The crop should reach each cell about 99 turns before the cell's first harvest: at once near the
gate, whose crop pays for everything, and no faster elsewhere than it can later be harvested.

arrival   the turn on which the crop reaches a cell
probes    a quarter of the cells, which stand for all; rock is ignored, so distance is Manhattan
"""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.blueprint import BLUEPRINT, SOWING_TURNS
from gridwright.farm.solver.breach import choose_breach
from gridwright.farm.solver.model import (
    END,
    FIRST,
    GATE,
    OLDEST,
    SIDE,
    SOIL,
    STEPS,
    STRIDE,
    Farm,
    cell_at,
    grid_of,
    grow,
)
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.records import ZERO, Array, copy_record, int64, layout_of, real, scratch
from gridwright.jit import entry, inline, kernel

MOST_SEEDS = 10
PROBES, CELLS_A_PROBE = 625, 4
NEVER = 127
ARRIVALS = NEVER + 1
PACED_TURNS = 80
ANNEALING_STEPS, FIRST_HEAT = 2500, 600


class Aims:
    """What a sowing is judged by. Losses are in plants."""

    x: Annotated[Array, np.int16, PROBES]
    y: Annotated[Array, np.int16, PROBES]
    haste: Annotated[Array, np.float32, PROBES]  # the loss for each turn until arrival
    earliest: Annotated[Array, np.float32, PROBES]  # an arrival before this comes due too soon
    pace: Annotated[Array, np.float32, PACED_TURNS]  # the most cells to have sown by each turn
    early: float
    excess: float
    excess_squared: float
    seed: float
    seed_delay: float


class Seed:
    turn: int
    x: int
    y: int


AIMS, SEED = layout_of(Aims), layout_of(Seed)


def plan_sowing(farms: Array, numbers: Numbers, random_seed: int) -> Array:
    """An array of one Blueprint for the first farm, with a sowing but no layout yet."""
    seeds, blueprints = np.zeros(MOST_SEEDS, SEED), np.zeros(1, BLUEPRINT)
    count = anneal_seeds(farms, sowing_aims(farms, numbers["sowing"]), random_seed, seeds)
    for turn, x, y in seeds[:count].tolist():
        blueprints["seeds"][0, turn] = FIRST + y * STRIDE + x
    blueprints["distance"] = np.iinfo(np.uint8).max
    opened = farms[:1].copy()
    if breach := choose_breach(farms):
        blueprints["breach"], opened["kind"][0, breach] = breach, SOIL
    time_arrivals(opened, blueprints)
    return blueprints


@entry
def time_arrivals(farms: Array, blueprints: Array) -> None:
    """Let the sowing spread over a farm, counting each cell's bare turns."""
    farm, blueprint = farms[0], blueprints[0]
    for turn in range(OLDEST - 1):
        if turn < SOWING_TURNS and blueprint.seeds[turn]:
            farm.age[blueprint.seeds[turn]] = 1
        grow(farm)
        for cell in range(FIRST, END):
            blueprint.arrival[cell] += (farm.kind[cell] == SOIL) & (farm.age[cell] == 0)


def sowing_aims(farms: Array, numbers: dict[str, float]) -> Array:
    gate_y, gate_x = np.argwhere(grid_of(farms["kind"][0]) == GATE)[0]
    rows, columns = np.indices((SIDE, SIDE))
    from_gate = abs(rows - gate_y) + abs(columns - gate_x)
    nearer = np.searchsorted(np.sort(from_gate, axis=None), from_gate) / SIDE**2
    row, column = np.divmod(np.arange(PROBES), SIDE // 2)
    y, x = 2 * row + (row + column) % 2, 2 * column + row % 2
    turns = np.arange(PACED_TURNS)

    aims = np.zeros(1, AIMS)
    aims["x"], aims["y"] = x, y
    aims["haste"] = 1 + numbers["near"] * np.exp(-from_gate[y, x] / numbers["near_radius"])
    aims["earliest"] = numbers["latest"] * nearer[y, x]
    aims["pace"] = numbers["pace_base"] + turns * (numbers["pace"] + numbers["pace_curve"] * turns)
    for name in ("early", "excess", "excess_squared", "seed", "seed_delay"):
        aims[name] = numbers[name]
    return aims


@kernel
def sowing_loss(aims: Aims, seeds: Array, count: int) -> float:
    arrival, arriving = scratch(np.int16, PROBES), scratch(np.int32, ARRIVALS)
    for probe in range(PROBES):
        arrival[probe] = NEVER
    for turn in range(ARRIVALS):
        arriving[turn] = 0
    loss = ZERO
    for seed in seeds[:count]:
        loss += aims.seed + aims.seed_delay * real(seed.turn)
        for probe in range(PROBES):
            steps = abs(np.int16(aims.x[probe] - seed.x)) + abs(np.int16(aims.y[probe] - seed.y))
            arrival[probe] = min(arrival[probe], np.int16(seed.turn + steps))
    for probe in range(PROBES):
        too_soon = max(ZERO, aims.earliest[probe] - real(arrival[probe]))
        loss += real(CELLS_A_PROBE) * (
            aims.haste[probe] * real(arrival[probe]) + aims.early * too_soon
        )
    for probe in range(PROBES):
        arriving[arrival[probe]] += CELLS_A_PROBE
    sown = ZERO
    for turn in range(PACED_TURNS):
        sown += real(arriving[turn])
        excess = max(ZERO, sown - aims.pace[turn])
        loss += excess * (aims.excess + aims.excess_squared * excess)
    return loss


@inline
def vary_seeds(seeds: Array, count: int) -> int:
    """Add, drop, delay or move one seed, and return the new count. The first stays on turn 0."""
    choice, index = np.random.random(), int(np.random.random() * count)
    if count == 0 or (choice < 0.2 and count < MOST_SEEDS):
        seed = seeds[count]
        seed.turn = 1 + int(np.random.random() ** 2 * (SOWING_TURNS - 1)) if count else 0
        seed.x, seed.y = int(np.random.random() * SIDE), int(np.random.random() * SIDE)
        return count + 1
    seed = seeds[index]
    if choice < 0.25 and index:
        copy_record(seed, seeds[count - 1])
        return count - 1
    if choice < 0.45 and index:
        seed.turn += round((np.random.random() - 0.5) * 9)
    else:
        spread = 4 + 20 * np.random.random() ** 3
        seed.x += round((np.random.random() - 0.5) * spread)
        seed.y += round((np.random.random() - 0.5) * spread)
    return count


@inline
def can_sow(farm: Farm, seeds: Array, count: int) -> bool:
    """Each seed has a turn of its own, and open soil to spread from."""
    turns_taken = 0
    for seed in seeds[:count]:
        if not (0 <= seed.turn < SOWING_TURNS and 0 <= seed.x < SIDE and 0 <= seed.y < SIDE):
            return False
        cell, closed_sides = cell_at(seed.x, seed.y), 0
        for step in STEPS:
            closed_sides += farm.kind[cell + step] != SOIL
        if farm.kind[cell] != SOIL or closed_sides > 1 or turns_taken >> seed.turn & 1:
            return False
        turns_taken |= 1 << seed.turn
    return True


@entry
def anneal_seeds(farms: Array, aims: Array, random_seed: int, seeds: Array) -> int:
    """Fill `seeds` and return how many there are: none on a board with no open soil."""
    np.random.seed(random_seed)
    trial, count, loss = scratch(SEED, MOST_SEEDS), int64(0), 1e30
    for step in range(ANNEALING_STEPS):
        for index in range(count):
            copy_record(trial[index], seeds[index])
        trial_count = vary_seeds(trial, count)
        if not can_sow(farms[0], trial, trial_count):
            continue
        trial_loss = sowing_loss(aims[0], trial, trial_count)
        heat = FIRST_HEAT * (1 - step / ANNEALING_STEPS)
        if trial_loss < loss - heat * math.log(1 - np.random.random()):
            count, loss = trial_count, trial_loss
            for index in range(count):
                copy_record(seeds[index], trial[index])
    return count
