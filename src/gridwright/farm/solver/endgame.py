"""The game after the opening, played by rule: a steady state, and then the last harvests.

The policy plays on until the rock is gone and the strips have slack. Then every cell is harvested
once a lap, and labour is bought in between. No field can turn to rock, since distances stay as they
are and labour only grows.

A cell harvested k turns before the end loses k plants, so the last harvests should be few. A late
gate makes them cheaper and costs only its cell's last plants: least if that was just harvested. So
a few evenly spaced strips are each harvested and then given a row of gates.

strip   a box at most two rows high, which regrows at once from the fields above and below
lap     the turns between two harvests of a strip: about 96
slack   the turns to spare: 3 if the second most urgent strip is due in 4 turns, and no other sooner
"""

import math
from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.model.state import (
    GATE_PRICE,
    GROWUP,
    HARVEST,
    OLDEST,
    ROAD_TOLL,
    ROCK_TOLL,
    SIDE,
    SOIL_TOLL,
    TURNS,
    WARPGATE,
    WORK,
    Box,
)
from gridwright.farm.solver.model.turn import Playthrough
from gridwright.farm.solver.planning.sowing import plan_replanting
from gridwright.farm.solver.policy.offers import play_greedily
from gridwright.native.records import Array

# The edge rows go alone: in a pair, they would have no neighbour to regrow from.
BANDS = [Box(0, max(top, 0), SIDE - 1, min(top + 1, SIDE - 1)) for top in range(-1, SIDE, 2)]
# Untuned.
LAP = 96
TURNS_BETWEEN_LOOKS = 4
# A growup that spares this many harvests a lap repays its turn so soon that it cannot wait.
COMPELLING_GROWUP = 3


class Strip(NamedTuple):
    deadline: int  # the last turn on which it can be harvested
    box: Box


def halve_to_fit(left: int, right: int, costs: list[int], labour: int) -> list[tuple[int, int]]:
    """Pieces that can each be paid for. More labour only ever merges them, so slack never falls."""
    if left == right or sum(costs[left : right + 1]) <= labour:
        return [(left, right)]
    middle = (left + right) // 2
    return halve_to_fit(left, middle, costs, labour) + halve_to_fit(
        middle + 1, right, costs, labour
    )


def cut_strips(game: Playthrough) -> list[Strip]:
    """The whole board as strips, the most urgent first."""
    tops, last_turn, labour = [band.top for band in BANDS], game.turn + OLDEST, game.labour
    ages = np.maximum.reduceat(game.grid("age"), tops).tolist()
    costs = np.add.reduceat(game.costs(), tops, dtype=int).tolist()
    return sorted(
        Strip(last_turn - max(band_ages[left : right + 1]), Box(left, band.top, right, band.bottom))
        for band, band_ages, band_costs in zip(BANDS, ages, costs)
        for left, right in halve_to_fit(0, SIDE - 1, band_costs, labour)
    )


def slack_of(strips: list[Strip], turn: int, until: int) -> int:
    """Strips that would not last to the last harvests must be harvested before `until`."""
    due = (min(strip.deadline, until - 1) for strip in strips if strip.deadline < TURNS - 1)
    return min((deadline - turn - place for place, deadline in enumerate(due)), default=TURNS)


def is_clear(game: Playthrough) -> bool:
    tolls = game.farms["toll"]
    return not ((tolls == ROCK_TOLL) | (tolls == ROAD_TOLL)).any()


def settle(game: Playthrough, price_table: Array, until: int) -> None:
    """Play by the prices until the strips can take over.

    A farm that is short of labour always has a rescue that outbids a growup, so by the prices
    alone it would stay short while its money piled up, and turn to rock. Hence the forced growup.
    """
    while game.turn < until:
        if is_clear(game) and slack_of(cut_strips(game), game.turn, until) >= 0:
            return
        game.blueprints["replanting"] = 0
        if not game.farms["age"].any():
            plan_replanting(game.farms, game.blueprints)
        amount, harvests_a_lap = math.isqrt(game.money), game.costs().sum() / game.labour
        if harvests_a_lap * amount / game.labour >= COMPELLING_GROWUP:
            game.play(GROWUP, amount=amount)
        play_greedily(game, price_table, min(until, game.turn + TURNS_BETWEEN_LOOKS))


def play_steadily(game: Playthrough, price_table: Array, until: int) -> None:
    """Play from the end of the opening to turn `until`."""
    settle(game, price_table, until)
    strips: list[Strip] = []
    while game.turn < until:
        if not strips or (len(strips) > len(BANDS) and game.turn % TURNS_BETWEEN_LOOKS == 0):
            strips = cut_strips(game)
        # Labour costs its square, so it is cheapest when every growup is of one size.
        amount = math.isqrt(SIDE**2 * LAP // max(LAP - len(strips), LAP // 4))
        if game.money >= amount**2 and slack_of(strips, game.turn, until) > 0:
            spare = math.isqrt(game.money // TURNS_BETWEEN_LOOKS**2)
            game.play(GROWUP, amount=max(amount, spare))
        else:
            box = strips.pop(0).box
            strips.append(Strip(game.turn + OLDEST, box))
            game.play(HARVEST, box)


# Untuned.
GATE_STRIPS, GATES_A_STRIP, LAST_HARVESTS = 7, 4, 3
ENDING_TURN = TURNS - LAST_HARVESTS - GATE_STRIPS * (1 + GATES_A_STRIP)
PLACING_ROUNDS = 3


class GateStrip(NamedTuple):
    box: Box
    gates: list[Box]


def steps_from_each_cell(strip: Box) -> Array:
    """For each cell of a strip, the Manhattan distance to every cell of the board."""
    apart = abs(np.arange(SIDE)[:, None] - np.arange(SIDE)).astype(np.uint8)
    steps = apart[strip.top : strip.bottom + 1, None, :, None] + apart[None, :, None, :]
    return steps.reshape(-1, SIDE * SIDE)


def place_late_gates(game: Playthrough) -> list[GateStrip]:
    """Move each gate in turn to the best cell of its strip, given all the others."""
    tops = [round((place + 0.5) * SIDE / GATE_STRIPS) - 1 for place in range(GATE_STRIPS)]
    strips = [Box(0, top, SIDE - 1, top + 1) for top in tops]
    steps = [steps_from_each_cell(strip) for strip in strips]
    old_gates = np.minimum(game.grid("distance") // SOIL_TOLL, 2 * SIDE).astype(np.uint8).ravel()
    nearest = np.tile(old_gates, (GATE_STRIPS * GATES_A_STRIP, 1))
    sites = np.zeros((GATE_STRIPS, GATES_A_STRIP), int)
    for _ in range(PLACING_ROUNDS):
        for gate in range(len(nearest)):
            slot, strip = divmod(gate, GATE_STRIPS)
            nearest[gate] = old_gates
            trials = np.minimum(nearest.min(axis=0), steps[strip])
            sites[strip, slot] = site = trials.sum(axis=1, dtype=np.uint32).argmin()
            nearest[gate] = np.minimum(old_gates, steps[strip][site])
    return [
        GateStrip(
            strip, [Box(x, strip.top + y, x, strip.top + y) for y, x in zip(*np.divmod(row, SIDE))]
        )
        for strip, row in zip(strips, sites)
    ]


def can_take_gate(game: Playthrough, gate: Box) -> bool:
    """A field with no bare neighbour and under 99 plants is in neither disputed corner."""
    near = np.s_[max(gate.top - 1, 0) : gate.top + 2, max(gate.left - 1, 0) : gate.left + 2]
    ages, tolls = game.grid("age"), game.grid("toll")
    bare_near = ((tolls[near] == SOIL_TOLL) & (ages[near] == 0)).any()
    return game.money >= GATE_PRICE and 0 < ages[gate.top, gate.left] < OLDEST and not bare_near


def plan_last_harvests(costs: Array, labour: int) -> list[Box]:
    """Bands of rows, in the order played: the last takes all it can, the first what is left."""
    harvests: list[Box] = []
    room = -1
    for y, cost in reversed(list(enumerate(costs.sum(axis=1).tolist()))):
        if cost > room:
            harvests.append(Box(0, y, SIDE - 1, y))
            room = labour
        harvests[-1] = harvests[-1]._replace(top=y)
        room -= cost
    return harvests[::-1]


def last_harvests_of(game: Playthrough) -> list[Box]:
    """The last harvests, from whichever side of the board loses least."""
    costs, last = game.costs(), SIDE - 1
    ways = []
    for transposed in (False, True):
        lines = costs.T if transposed else costs
        downward, upward = (
            plan_last_harvests(lines, game.labour),
            plan_last_harvests(lines[::-1], game.labour),
        )
        upward = [Box(0, last - box.bottom, last, last - box.top) for box in upward]
        for way in (downward, upward):
            loss = sum(wait * (box.bottom - box.top + 1) for wait, box in enumerate(way[::-1]))
            turned = [Box(box.top, box.left, box.bottom, box.right) for box in way]
            ways.append((loss, turned if transposed else way))
    return min(ways)[1]


def play_ending(game: Playthrough) -> None:
    """Play from ENDING_TURN, or any later one, to the end."""
    moves = [
        move
        for strip in place_late_gates(game)
        for move in [(HARVEST, strip.box), *((WARPGATE, gate) for gate in strip.gates)]
    ]
    for verb, box in moves:
        if TURNS - game.turn <= len(last_harvests_of(game)):
            break
        if verb == HARVEST or can_take_gate(game, box):
            game.play(verb, box)
    harvests = last_harvests_of(game)[::-1][: TURNS - game.turn][::-1]
    while game.turn < TURNS - len(harvests):
        game.play(WORK)
    for box in harvests:
        game.play(HARVEST, box)
