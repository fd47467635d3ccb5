"""The cruise: harvest every cell once a lap without losing a plant, and buy labour in between.

The priced policy plays on until the rock is gone and the strips have slack. From then on no
field can turn to rock, since distances stay as they are and labour only grows.
"""

import math
from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.model.cells import ROAD_TOLL, ROCK_TOLL, SIDE, Box
from gridwright.farm.solver.model.farm import OLDEST, TURNS
from gridwright.farm.solver.model.moves import GROWUP, HARVEST
from gridwright.farm.solver.model.playthrough import Playthrough
from gridwright.farm.solver.planning.replanting import plan_replanting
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
    """Strips that would not last to the final sweeps must be harvested before `until`."""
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


def cruise(game: Playthrough, price_table: Array, until: int) -> None:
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
