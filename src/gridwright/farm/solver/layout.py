"""The layout: gates and roads for the whole board at once, found by annealing.

Built one at a time, each takes the best spot that is left, and the last ones fit badly between the
first. Planned together, they share the board evenly and lie along its longest rock-free lines.

hub    a cell with up to four arms of road, and usually a gate; opposite arms make one road
loss   in plants: what the layout takes to build, plus the weighted cost of harvesting the board
"""

import math
from typing import Annotated

import numpy as np

from gridwright.farm.solver.blueprint import MOST_HUBS, Blueprint
from gridwright.farm.solver.model import (
    CELLS,
    END,
    FIRST,
    GATE,
    ROAD,
    SIDE,
    SOIL,
    STEPS,
    STRIDE,
    WALL,
    ByteMap,
    cell_at,
    place_of,
)
from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.records import Array, copy_record, int32, int64, layout_of, scratch
from gridwright.jit import entry, inline, kernel

REMOTE = 255  # distances are bytes here, so that a vector holds 32 of them
WEIGHT_UNIT = 32
LONGEST_ARM = 16
SITE_TRIES = 4


class Terms:
    """The board, and the prices that a layout is judged by."""

    toll: ByteMap
    weight: ByteMap  # of a cell's harvest cost, in WEIGHT_UNITs
    labour: float
    gate: float
    road: float
    road_cell: float
    coin: float
    first_heat: float
    last_heat: float


class Layout:
    cell: Annotated[Array, np.int16, MOST_HUBS]
    has_gate: Annotated[Array, np.uint8, MOST_HUBS]
    arms: Annotated[Array, np.int16, (MOST_HUBS, 4)]  # lengths, in the order of STEPS
    hubs: int


TERMS, LAYOUT = layout_of(Terms), layout_of(Layout)


def plan_layout(farms: Array, blueprints: Array, numbers: Numbers, steps: int, seed: int) -> None:
    """Add a layout for the first farm to the first blueprint."""
    prices, terms = numbers["layout"], np.zeros(1, TERMS)
    kind, arrival = farms["kind"][0], blueprints["arrival"][0].astype(float)
    # Crop that comes due early must be harvested while labour is still scarce.
    weight = np.exp(
        (arrival[kind == SOIL].sum() / max(1, (kind == SOIL).sum()) - arrival)
        / prices["haste_turns"]
    )
    terms["toll"] = np.where(kind == WALL, REMOTE, kind)
    terms["weight"] = np.minimum(WEIGHT_UNIT * weight, REMOTE)
    for name in ("labour", "gate", "road", "road_cell", "coin", "first_heat", "last_heat"):
        terms[name] = prices[name]
    anneal_layout(terms, steps, seed, blueprints)


@inline
def spread_once(toll: Array, before: Array, after: Array) -> bool:
    changed = np.uint8(0)
    for cell in range(FIRST, END):
        across = min(before[cell - 1], before[cell + 1])
        near = min(across, min(before[cell - STRIDE], before[cell + STRIDE]))
        entered = np.uint8(min(near, np.uint8(~toll[cell])) + toll[cell])  # a saturating sum
        old = before[cell]
        after[cell] = new = min(old, entered)
        changed = np.uint8(changed | (new ^ old))
    return bool(changed)


@inline
def draw_layout(terms: Terms, layout: Layout, toll: Array, distance: Array) -> float:
    """Put the hubs on the maps, with the distances along their arms; return their price."""
    price = 0.0
    for hub in range(layout.hubs):
        if layout.has_gate[hub]:
            toll[layout.cell[hub]], distance[layout.cell[hub]] = GATE, 0
            price += terms.gate
        for axis in range(2):
            length = layout.arms[hub, 2 * axis] + layout.arms[hub, 2 * axis + 1]
            price += terms.road + terms.coin * (length + 1) ** 2 if length else 0
        for arm in range(4):
            cell = int64(layout.cell[hub])
            for _ in range(layout.arms[hub, arm] + 1 if layout.arms[hub, arm] else 0):
                if toll[cell] == SOIL:
                    toll[cell] = ROAD
                    price += terms.road_cell
                behind = cell - STEPS[arm]
                distance[cell] = min(distance[cell], distance[behind] + toll[cell])
                cell += STEPS[arm]
    return price


@kernel
def layout_loss(terms: Terms, layout: Layout, distance: Array) -> float:
    """Also fills in the distances."""
    toll, even, odd = scratch(np.uint8, CELLS), scratch(np.uint8, CELLS), scratch(np.uint8, CELLS)
    for cell in range(CELLS):
        toll[cell], odd[cell] = terms.toll[cell], REMOTE
        even[cell] = 0 if terms.toll[cell] == GATE else REMOTE
    price = draw_layout(terms, layout, toll, even)
    while spread_once(toll, even, odd) and spread_once(toll, odd, even):
        pass
    cost = int32(0)
    for cell in range(FIRST, END):
        own = np.uint16(np.uint8((odd[cell] - SOIL) * (toll[cell] == SOIL)))
        cost = int32(cost + np.uint16(own * terms.weight[cell]))
        distance[cell] = odd[cell]
    return price + terms.labour * cost / WEIGHT_UNIT


@inline
def between(least: int, most: int) -> int:
    return least + int(np.random.random() * (most - least + 1))


@inline
def free_run(terms: Terms, cell: int, arm: int, most: int) -> int:
    run = 0
    while run < most and terms.toll[cell + STEPS[arm] * (run + 1)] <= SOIL:
        run += 1
    return run


@kernel
def settle_hub(terms: Terms, layout: Layout, hub: int, spread: int) -> None:
    """Move a hub to the roomiest of a few sites within `spread`, with one road as long as fits."""
    x, y = place_of(layout.cell[hub])
    most, best = between(7, LONGEST_ARM), -1
    for _ in range(SITE_TRIES):
        site_x = between(max(0, x - spread), min(SIDE - 1, x + spread))
        site = cell_at(site_x, between(max(0, y - spread), min(SIDE - 1, y + spread)))
        arm = 2 * between(0, 1)
        ahead, behind = free_run(terms, site, arm, most), free_run(terms, site, arm + 1, most)
        if terms.toll[site] <= SOIL and ahead + behind > best:
            best, layout.cell[hub] = ahead + behind, site
            layout.arms[hub, arm], layout.arms[hub, arm + 1] = ahead, behind
            layout.arms[hub, 2 - arm] = layout.arms[hub, 3 - arm] = 0


@inline
def vary_layout(terms: Terms, layout: Layout) -> None:
    choice, hub, arm = np.random.random(), between(0, layout.hubs - 1), between(0, 3)
    arms, opposite, side = layout.arms[hub], arm ^ 1, (arm & 2) ^ 2
    if layout.hubs == 0 or (choice < 0.08 and layout.hubs < MOST_HUBS):
        hub = layout.hubs
        layout.hubs += 1
        layout.cell[hub], layout.has_gate[hub] = cell_at(0, 0), np.random.random() < 0.7
        settle_hub(terms, layout, hub, int64(SIDE))
    elif choice < 0.1:
        layout.hubs -= 1
        layout.cell[hub], layout.has_gate[hub] = (
            layout.cell[layout.hubs],
            layout.has_gate[layout.hubs],
        )
        for each in range(4):
            arms[each] = layout.arms[layout.hubs, each]
    elif choice < 0.12:
        layout.has_gate[hub] = not layout.has_gate[hub]
    elif choice < 0.55:
        settle_hub(terms, layout, hub, SIDE if choice < 0.2 else between(1, 6))
    elif choice < 0.7 and arms[arm]:  # slide along a road, and regrow any road across it
        shift = between(1, min(4, arms[arm]))
        layout.cell[hub] += shift * STEPS[arm]
        arms[arm], arms[opposite] = arms[arm] - shift, arms[opposite] + shift
        most = between(5, LONGEST_ARM) if arms[side] + arms[side + 1] or choice < 0.62 else 0
        for each in (side, side + 1):
            arms[each] = free_run(terms, layout.cell[hub], each, most)
    elif choice < 0.74:
        arms[arm] = arms[opposite] = 0
    else:  # an arm may grow across rock
        arm = arm if arms[arm] + arms[opposite] else side + (arm & 1)
        arms[arm] = max(0, arms[arm] + (between(-2, 2) if choice < 0.9 else between(-8, 8)))


@inline
def fits_board(terms: Terms, layout: Layout) -> bool:
    for hub in range(layout.hubs):
        x, y = place_of(layout.cell[hub])
        right, left, down, up = layout.arms[hub]
        if x < left or x + right >= SIDE or y < up or y + down >= SIDE:
            return False
        toll = terms.toll[layout.cell[hub]]
        if toll > SOIL or (toll == GATE and layout.has_gate[hub]):
            return False
    return True


@inline
def write_layout(layout: Layout, blueprint: Blueprint) -> None:
    blueprint.gate_count = blueprint.road_count = 0
    for hub in range(layout.hubs):
        if layout.has_gate[hub]:
            blueprint.gates[blueprint.gate_count] = layout.cell[hub]
            blueprint.gate_count += 1
        x, y = place_of(layout.cell[hub])
        right, left, down, up = layout.arms[hub]
        for road in ((x - left, y, x + right, y), (x, y - up, x, y + down)):
            if road[:2] != road[2:]:
                for edge in range(4):
                    blueprint.roads[blueprint.road_count, edge] = road[edge]
                blueprint.road_count += 1


@entry
def anneal_layout(all_terms: Array, steps: int, seed: int, blueprints: Array) -> None:
    np.random.seed(seed)
    terms, blueprint, layouts = all_terms[0], blueprints[0], scratch(LAYOUT, 3)
    layout, trial, best = layouts[0], layouts[1], layouts[2]
    layout.hubs = best.hubs = 0
    for hub in range(MOST_HUBS):
        for arm in range(4):
            layout.arms[hub, arm] = 0
    loss = least = layout_loss(terms, layout, blueprint.distance)
    for step in range(steps):
        copy_record(trial, layout)
        vary_layout(terms, trial)
        if not fits_board(terms, trial):
            continue
        heat = terms.first_heat * (terms.last_heat / terms.first_heat) ** (step / steps)
        trial_loss = layout_loss(terms, trial, blueprint.distance)
        if trial_loss < loss - heat * math.log(1 - np.random.random()):
            loss = trial_loss
            copy_record(layout, trial)
            if loss < least:
                least = loss
                copy_record(best, layout)
    layout_loss(terms, best, blueprint.distance)
    write_layout(best, blueprint)
