"""The ending: late gates, then the sweeps that take the whole standing crop.

A cell harvested k turns before the end loses k plants, so the sweeps should be few. A late gate
makes them cheaper and costs only its cell's last plants: least if that cell was just harvested.
So a few evenly spaced strips are each harvested and then given a row of gates.
"""

from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.model.cells import SIDE, SOIL_TOLL, Box
from gridwright.farm.solver.model.farm import GATE_PRICE, OLDEST, TURNS
from gridwright.farm.solver.model.moves import HARVEST, WARPGATE, WORK
from gridwright.farm.solver.model.playthrough import Playthrough
from gridwright.native.records import Array

# Untuned.
GATE_STRIPS, GATES_A_STRIP, SWEEPS = 7, 4, 3
ENDING_TURN = TURNS - SWEEPS - GATE_STRIPS * (1 + GATES_A_STRIP)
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


def plan_sweeps(costs: Array, labour: int) -> list[Box]:
    """Bands of rows, in the order played: the last takes all it can, the first what is left."""
    sweeps: list[Box] = []
    room = -1
    for y, cost in reversed(list(enumerate(costs.sum(axis=1).tolist()))):
        if cost > room:
            sweeps.append(Box(0, y, SIDE - 1, y))
            room = labour
        sweeps[-1] = sweeps[-1]._replace(top=y)
        room -= cost
    return sweeps[::-1]


def sweeps_of(game: Playthrough) -> list[Box]:
    """The sweeps from whichever side of the board loses least."""
    costs, last = game.costs(), SIDE - 1
    ways = []
    for transposed in (False, True):
        lines = costs.T if transposed else costs
        downward, upward = plan_sweeps(lines, game.labour), plan_sweeps(lines[::-1], game.labour)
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
        if TURNS - game.turn <= len(sweeps_of(game)):
            break
        if verb == HARVEST or can_take_gate(game, box):
            game.play(verb, box)
    sweeps = sweeps_of(game)[::-1][: TURNS - game.turn][::-1]
    while game.turn < TURNS - len(sweeps):
        game.play(WORK)
    for box in sweeps:
        game.play(HARVEST, box)
