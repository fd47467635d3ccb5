"""Learning which lines are hard.

miss       a lamp on an unsolved line that turned out to shine across it
fair       a line on which each lamp is as likely H as V; any other has an unknown bias of its own
suspicion  the odds that a line is not fair, before any of its lamps is known
chance     that the next lamp on an unsolved line shines along it

In a random room the unluckiest line misses about seven times, and is fair all the same. In a patchy
room, three misses already say much. So suspicion grows with the odds that the room is patchy, which
every proven lamp updates by Bayes' rule. Like the sample, all this only steers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from gridwright.bulbs.solver.grid import Lamp, Line, Side

CALM, WARY = 0.003, 0.5  # suspicion in a random room and in a patchy one
HARD_BELOW = 0.4


def chance_after(misses: int, suspicion: float) -> float:
    fair, biased = 0.5**misses, suspicion / (misses + 1)
    return (fair / 2 + biased / (misses + 2)) / (fair + biased)  # Laplace's rule of succession


class Bias:
    def __init__(self, patchy_odds: float) -> None:
        self._patchy_odds = dict.fromkeys(Side, patchy_odds)
        self._misses: Counter[Line] = Counter()

    def record(self, line: Line, solves: bool) -> None:
        """Note how a lamp on an unsolved line turned out."""
        patchy, random = (chance_after(self._misses[line], each) for each in (WARY, CALM))
        self._patchy_odds[line.side] *= patchy / random if solves else (1 - patchy) / (1 - random)
        self._misses[line] = 0 if solves else self._misses[line] + 1

    def chance(self, line: Line) -> float:
        odds = self._patchy_odds[line.side]
        return chance_after(self._misses[line], (CALM + WARY * odds) / (1 + odds))

    def is_hard(self, line: Line) -> bool:
        return self.chance(line) < HARD_BELOW

    def odds_of_h(self, lamps: Iterable[Lamp]) -> dict[Lamp, float]:
        """The odds of being H, for those of the lamps that lie on a hard line."""
        return {
            lamp: (1 / self.chance(lamp.column) - 1) / (1 / self.chance(lamp.row) - 1)
            for lamp in lamps
            if any(map(self.is_hard, lamp))
        }
