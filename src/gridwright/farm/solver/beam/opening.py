"""A beam search over the opening: each turn, the most promising farms' children are kept."""

from dataclasses import dataclass, field

import numpy as np

from gridwright.farm.solver.beam.children import children_of
from gridwright.farm.solver.model.playthrough import Playthrough
from gridwright.farm.solver.model.turn import play_turns
from gridwright.farm.solver.value.perceptron import Perceptron, values_of
from gridwright.farm.solver.value.stages import latest_stage
from gridwright.native.records import Array

# Untuned. The policy knows things about the lie of the crop that the features miss.
REGRET_PRICE = 700  # plants
REGRET_FADE = 0.85  # a turn


@dataclass
class Beam:
    farms: Array  # best first
    blueprints: Array
    price_table: Array
    perceptron: Perceptron
    regrets: Array = field(default_factory=lambda: np.zeros(1))
    # For each turn, the place of each kept farm's parent, and its move.
    trail: list[tuple[Array, Array]] = field(default_factory=list)

    @property
    def turn(self) -> int:
        return int(self.farms["turn"][0])

    @property
    def stage(self) -> int:
        return int(self.farms["stage"][0])

    def advance(self, width: int) -> None:
        children = children_of(self.farms, self.price_table, self.blueprints)
        regrets = REGRET_FADE * self.regrets[children.parents] + children.regrets
        values = values_of(self.perceptron, self.stage + 1, children.features, children.features[0])
        order = np.argsort(REGRET_PRICE * regrets - children.ceilings - values, kind="stable")
        _, best_of_twins = np.unique(children.signatures[order], return_index=True)
        kept = order[np.sort(best_of_twins)[:width]]

        parents, moves = children.parents[kept], children.moves[kept]
        self.farms, self.regrets = self.farms.take(parents), regrets[kept]
        play_turns(self.farms, moves)
        self.farms["stage"] = min(
            self.stage, max(self.stage - 1, latest_stage(self.perceptron, self.farms[0]))
        )
        self.trail.append((parents, moves))

    def game(self, place: int) -> Playthrough:
        """One of the farms, with the moves that led to it."""
        game = Playthrough(self.farms.take([place]), self.blueprints)
        for turn, (parents, moves) in reversed(
            list(enumerate(self.trail, self.turn - len(self.trail)))
        ):
            game.moves[turn], place = moves[place], parents[place]
        return game
