"""The best boxes under a capacity, given each cell's worth and cost. Harvest and destroy both ask.

A family of shapes slides over the board; the best few places then have their edges hill-climbed.
Sliding is slow and the farms of a beam are much alike, so only the scouts among them slide.

lead   a place that a scout found best for a shape. Every farm chooses among the leads so far
sums   a summed-area table: entry `y * STRIDE + x` is the total of the cells above and left of it
gap    the cell-turns that an emptied box stands bare: 1 for 3 x 3, whose middle regrows late
"""

from typing import Annotated, NamedTuple

import numpy as np

from gridwright.farm.solver.model.state import (
    CELLS,
    MOVE,
    NO_BOX,
    SIDE,
    STRIDE,
    Box,
    box_of,
    cell_at,
)
from gridwright.farm.solver.policy.shortlist import clear_shortlist, offer
from gridwright.native.kernels import inline, kernel
from gridwright.native.primitives import scratch
from gridwright.native.records import ZERO, Array, dtype_of, int32, int64, real, unsigned

# Untuned.
SHAPE_SIDES = (1, 2, 3, 5, 8, 13, 24, 48)
SHAPES_A_HEIGHT = len(SHAPE_SIDES)
SHAPES = SHAPES_A_HEIGHT**2
CLIMBS = 5
LEADS_A_SHAPE = 16
NUDGES = np.array(
    [
        *(sign * edge for edge in np.eye(4, dtype=int) for sign in (-1, 1)),
        *((1, 0, 1, 0), (-1, 0, -1, 0), (0, 1, 0, 1), (0, -1, 0, -1)),  # slide
        *((-2, 0, 0, 0), (0, -2, 0, 0), (0, 0, 2, 0), (0, 0, 0, 2)),  # stretch past a poor line
        *((1, 0, 0, 1), (0, 0, -1, 1), (-1, 0, 0, -1), (0, 0, 1, -1)),  # trade width for height
    ]
)

IMPOSSIBLE = real(-1e9)
COLUMN_OF = (np.arange(CELLS) % STRIDE).astype(np.int32)
# A worth and its place are packed in one integer, so that finding the best is a vector maximum.
PLACE_BITS = 12
PLACE_MASK = (1 << PLACE_BITS) - 1


class Leads:
    scouts: int  # still to come: the first farms to ask
    corners: Annotated[Array, np.int16, (SHAPES, LEADS_A_SHAPE)]  # top left, as `y * STRIDE + x`
    counts: Annotated[Array, np.int32, SHAPES]  # ever added; the latest are kept


LEADS = dtype_of(Leads)


class Knapsack(NamedTuple):
    """What boxes are judged by."""

    worth: Array
    cost: Array
    capacity: float
    gap_price: float
    least_area: int
    most_area: int


@inline
def pack_place(worth: float, place: int) -> int:
    """An integer that orders as a positive worth does, with its lowest bits given to a place."""
    return int32(np.float32(worth).view(np.int32) & ~PLACE_MASK | place)


@inline
def packed_worth(packed: int) -> float:
    return real(np.int32(packed & ~PLACE_MASK).view(np.float32))


@inline
def add_up(knapsack: Knapsack, worth_sums: Array, cost_sums: Array) -> None:
    for place in range(CELLS):
        worth_sums[place] = cost_sums[place] = 0
    for y in range(SIDE):
        worth = cost = ZERO
        for x in range(SIDE):
            worth += knapsack.worth[cell_at(x, y)]
            cost += knapsack.cost[cell_at(x, y)]
            above = y * STRIDE + x + 1
            worth_sums[above + STRIDE] = worth_sums[above] + worth
            cost_sums[above + STRIDE] = cost_sums[above] + cost


@inline
def box_sum(sums: Array, box: Box, bottom: int) -> float:
    upper, lower = box.top * STRIDE, (bottom + 1) * STRIDE
    right = sums[unsigned(lower + box.right + 1)] - sums[unsigned(upper + box.right + 1)]
    return real(right - sums[unsigned(lower + box.left)] + sums[unsigned(upper + box.left)])


@inline
def regrowth_gap(box: Box) -> int:
    rim_columns = (box.left > 0) + (box.right < SIDE - 1)
    rim_rows = (box.top > 0) + (box.bottom < SIDE - 1)
    if not rim_columns + rim_rows:
        return 1 << 20  # nothing is left to regrow from
    width, height = box.right - box.left + 1 - rim_columns, box.bottom - box.top + 1 - rim_rows
    gap = 0
    while width > 0 and height > 0:
        gap += width * height
        width, height = width - rim_columns, height - rim_rows
    return gap


@inline
def worth_of_box(knapsack: Knapsack, worth_sums: Array, cost_sums: Array, box: Box) -> float:
    """The capacity may run out in the last three rows, which are then scanned as the rules do."""
    if not (0 <= box.left <= box.right < SIDE and 0 <= box.top <= box.bottom < SIDE):
        return IMPOSSIBLE
    paid_to = box.bottom
    while box_sum(cost_sums, box, paid_to) > knapsack.capacity:
        paid_to -= 1
        if paid_to < box.bottom - 2:
            return IMPOSSIBLE
    worth, cost = box_sum(worth_sums, box, paid_to), box_sum(cost_sums, box, paid_to)
    for y in range(paid_to + 1, box.bottom + 1):
        for x in range(box.left, box.right + 1):
            cell = unsigned(cell_at(x, y))
            if cost + knapsack.cost[cell] <= knapsack.capacity:
                cost += knapsack.cost[cell]
                worth += knapsack.worth[cell]
    size = box.right - box.left + box.bottom - box.top
    return real(worth - knapsack.gap_price * regrowth_gap(box) - 1e-6 * size)


@inline
def within_capacity(knapsack: Knapsack, worth: float, cost: float) -> float:
    """A box over capacity counts in proportion."""
    return worth * knapsack.capacity / max(cost, knapsack.capacity)


@inline
def clear_leads(leads: Leads, scouts: int) -> None:
    leads.scouts = scouts
    for shape in range(SHAPES):
        leads.counts[shape] = 0


@inline
def add_lead(leads: Leads, shape: int, corner: int) -> None:
    count = leads.counts[shape]
    for lead in range(min(count, LEADS_A_SHAPE)):
        if leads.corners[shape, lead] == corner:
            return
    leads.corners[shape, count % LEADS_A_SHAPE], leads.counts[shape] = corner, count + 1


@kernel
def slide_shapes(knapsack: Knapsack, worth_sums: Array, cost_sums: Array, leads: Leads) -> None:
    """Add the best place of each shape to the leads."""
    band_worth, band_cost = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    for place in range(CELLS):
        band_worth[place] = band_cost[place] = 0
    for nth_height, height in enumerate(SHAPE_SIDES):
        row_step = 1 + height // 5
        bands = (SIDE - height) // row_step + 1
        for band in range(bands):
            upper, lower = band * row_step * STRIDE, (band * row_step + height) * STRIDE
            for x in range(STRIDE):
                place, over, under = (
                    unsigned(band * STRIDE + x),
                    unsigned(upper + x),
                    unsigned(lower + x),
                )
                band_worth[place] = worth_sums[under] - worth_sums[over]
                band_cost[place] = cost_sums[under] - cost_sums[over]
        for nth_width, width in enumerate(SHAPE_SIDES):
            if not knapsack.least_area <= width * height <= knapsack.most_area:
                continue
            best, last_column = int32(0), int32(SIDE - width)
            for place in range(bands * STRIDE):
                beyond = unsigned(place + width)
                worth = band_worth[beyond] - band_worth[place]
                cost = band_cost[beyond] - band_cost[place]
                packed = pack_place(within_capacity(knapsack, worth, cost), place)
                best = max(best, packed if COLUMN_OF[place] <= last_column else int32(0))
            if best > PLACE_MASK:
                band, x = divmod(best & PLACE_MASK, STRIDE)
                add_lead(
                    leads, nth_height * SHAPES_A_HEIGHT + nth_width, band * row_step * STRIDE + x
                )


@inline
def follow_leads(
    knapsack: Knapsack, worth_sums: Array, cost_sums: Array, leads: Leads, verb: int, starts: Array
) -> None:
    """Offer the best lead of each shape to `starts`."""
    for shape in range(SHAPES):
        height, width = SHAPE_SIDES[shape // SHAPES_A_HEIGHT], SHAPE_SIDES[shape % SHAPES_A_HEIGHT]
        best, best_worth = NO_BOX, ZERO
        for lead in range(min(leads.counts[shape], LEADS_A_SHAPE)):
            y, x = divmod(int64(leads.corners[shape, lead]), STRIDE)
            box = Box(x, y, x + width - 1, y + height - 1)
            cost = box_sum(cost_sums, box, box.bottom)
            worth = within_capacity(knapsack, box_sum(worth_sums, box, box.bottom), cost)
            if worth > best_worth:
                best, best_worth = box, worth
        if best_worth:
            offer(starts, verb, best, real(best_worth - knapsack.gap_price * regrowth_gap(best)))


@kernel
def offer_best_boxes(knapsack: Knapsack, leads: Leads, verb: int, shortlist: Array) -> None:
    worth_sums, cost_sums = scratch(np.float32, CELLS), scratch(np.float32, CELLS)
    add_up(knapsack, worth_sums, cost_sums)
    if leads.scouts:
        leads.scouts -= 1
        slide_shapes(knapsack, worth_sums, cost_sums, leads)
    starts = scratch(MOVE, CLIMBS)
    clear_shortlist(starts)
    follow_leads(knapsack, worth_sums, cost_sums, leads, verb, starts)
    for start in starts:
        if start.verb != verb:
            break
        box = box_of(start)
        while box_sum(cost_sums, box, max(box.bottom - 2, box.top - 1)) > knapsack.capacity:
            box = Box(box.left, box.top, box.right, box.bottom - 1)
        worth = worth_of_box(knapsack, worth_sums, cost_sums, box)
        nudge = failures = 0
        while failures < len(NUDGES):
            left, top = box.left + NUDGES[nudge, 0], box.top + NUDGES[nudge, 1]
            trial = Box(left, top, box.right + NUDGES[nudge, 2], box.bottom + NUDGES[nudge, 3])
            trial_worth = worth_of_box(knapsack, worth_sums, cost_sums, trial)
            if trial_worth > worth + 1e-7:
                box, worth, failures = trial, trial_worth, 0
            else:
                nudge, failures = (nudge + 1) % len(NUDGES), failures + 1
        offer(shortlist, verb, box, worth)
