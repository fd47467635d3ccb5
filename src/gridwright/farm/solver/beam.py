"""A beam search over the opening: each turn, the most promising farms' children are kept.

worth    a farm's ceiling plus its learned outlook, less a charge for overruling the policy,
         which knows things about the lie of the crop that the features miss
width    how many farms are kept
trail    for each turn, each kept farm's move and the place of its parent
"""

from dataclasses import dataclass, field

import numpy as np

from gridwright.farm.solver.children import children_of
from gridwright.farm.solver.game import Playthrough
from gridwright.farm.solver.model import Box, play_turns
from gridwright.farm.solver.records import Array
from gridwright.farm.solver.value import Value, outlook_of

REGRET_PRICE = 700  # plants
REGRET_FADE = 0.85  # a turn


@dataclass
class Beam:
    farms: Array  # best first
    blueprints: Array
    price_table: Array
    value: Value
    regrets: Array = field(default_factory=lambda: np.zeros(1))
    trail: list[tuple[Array, Array]] = field(default_factory=list)

    @property
    def turn(self) -> int:
        return len(self.trail)

    def advance(self, width: int) -> None:
        children = children_of(self.farms, self.price_table, self.blueprints)
        regrets = REGRET_FADE * self.regrets[children.parents] + children.regrets
        outlooks = outlook_of(self.value, self.turn + 1, children.features)
        order = np.argsort(REGRET_PRICE * regrets - children.ceilings - outlooks, kind="stable")
        _, best_of_twins = np.unique(children.signatures[order], return_index=True)
        kept = order[np.sort(best_of_twins)[:width]]

        parents, moves = children.parents[kept], children.moves[kept]
        self.farms, self.regrets = self.farms.take(parents), regrets[kept]
        play_turns(self.farms, moves)
        self.trail.append((parents, moves))

    def game(self, place: int) -> Playthrough:
        """One of the farms, with the moves that led to it."""
        game = Playthrough(self.farms.take([place]), self.blueprints)
        for parents, moves in reversed(self.trail):
            verb, *corners, _ = moves[place].item()
            game.moves.append((verb, Box(*corners)))
            place = parents[place]
        game.moves.reverse()
        return game
