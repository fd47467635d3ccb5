"""Learning which lines are hard.

A line is either fair, with each lamp as likely H as V, or has an unknown bias of its own. In a
random room the unluckiest line misses about seven times, and is fair all the same. In a patchy
room, three misses already say much. So the prior odds that a line is biased grow with the odds that
the room is patchy, which every proven lamp updates by Bayes' rule.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from gridwright.bulbs.solver.grid import Lamp, Line, Side

# Tuned on generated rooms.
PRIOR_IF_RANDOM, PRIOR_IF_PATCHY = 0.003, 0.5  # the chance that an untried line is biased
HARD_BELOW = 0.4  # the chance that the next lamp solves the line


def chance_after(misses: int, prior: float) -> float:
    fair, biased = 0.5**misses, prior / (misses + 1)
    return (fair / 2 + biased / (misses + 2)) / (fair + biased)  # Laplace's rule of succession


class HardLines:
    def __init__(self, patchy_odds: float) -> None:
        self._patchy_odds = dict.fromkeys(Side, patchy_odds)
        self._misses: Counter[Line] = Counter()

    def record(self, line: Line, solves: bool) -> None:
        """Note how a lamp on an unsolved line turned out."""
        patchy, random = (
            chance_after(self._misses[line], each) for each in (PRIOR_IF_PATCHY, PRIOR_IF_RANDOM)
        )
        self._patchy_odds[line.side] *= patchy / random if solves else (1 - patchy) / (1 - random)
        self._misses[line] = 0 if solves else self._misses[line] + 1

    def chance(self, line: Line) -> float:
        """The chance that the next lamp on an unsolved line shines along it."""
        odds = self._patchy_odds[line.side]
        prior = (PRIOR_IF_RANDOM + PRIOR_IF_PATCHY * odds) / (1 + odds)
        return chance_after(self._misses[line], prior)

    def is_hard(self, line: Line) -> bool:
        return self.chance(line) < HARD_BELOW

    def odds_of_h(self, lamps: Iterable[Lamp]) -> dict[Lamp, float]:
        """The odds of being H, for those of the lamps that lie on a hard line."""
        return {
            lamp: (1 / self.chance(lamp.column) - 1) / (1 / self.chance(lamp.row) - 1)
            for lamp in lamps
            if any(map(self.is_hard, lamp))
        }
