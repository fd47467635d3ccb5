"""Guessing how an untried lamp shines. That steers the search, and takes no part in a proof.

`Leans` learns each line's chance that a lamp shines along it, by Bayes' rule on two levels. In a
random room the unluckiest line misses about seven times, and is fair all the same. In a patchy
room, three misses already say much. So each kind of room has its own prior over a line's lean, and
every proven lamp weighs the kinds as well as the leans of its two lines.

`Votes` learns where in the room the H lamps are, by a distance-weighted vote of the proven lamps.
No shape is recognised. Where neighbours say nothing, the votes earn no trust and predict 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from gridwright.bulbs.solver.grid import Lamp, Line, Side

LEANS = (0.03, 0.09, 0.22, 0.5, 0.78, 0.91, 0.97)  # the chance that a lamp shines along a line

# Untuned. How common each lean is in a random room, in one with a few hard lines, in a patchy one.
PRIORS = (
    (0.0003, 0.0004, 0.0005, 0.9976, 0.0005, 0.0004, 0.0003),
    (0.01, 0.03, 0.02, 0.925, 0.005, 0.005, 0.005),
    (0.06, 0.1, 0.16, 0.36, 0.16, 0.1, 0.06),
)
KINDS_AT_FIRST = (0.7, 0.27, 0.03)
FAIR_WITHIN = 0.06  # a slighter lean is not worth the time of heeding it


# Tuned on generated rooms.
REACH = 0.28  # of a side: a vote fades to nothing at this distance
ABSTENTION = 0.5  # keeps a few faint votes from counting as certainty
LEAST_EVIDENCE = 2.2  # standard deviations by which the votes must have beaten chance


class Leans:
    def __init__(self) -> None:
        self._kinds = list(KINDS_AT_FIRST)
        self._likelihoods: dict[Line, list[float]] = {}  # of each lean, given the line's lamps
        self._chances: dict[Line, float] = {}  # of the lines that lean

    def chance(self, line: Line) -> float:
        """That a lamp shines along the line, if the line across it is fair."""
        return self._chances.get(line, 0.5)

    def chance_of_h(self, lamp: Lamp) -> float:
        return against(self.chance(lamp.row), self.chance(lamp.column))

    def strongest(self) -> float:
        return max([abs(chance - 0.5) for chance in self._chances.values()], default=0)

    def record(self, lamp: Lamp, side: Side) -> None:
        """Note that a lamp shines along this side. Each line explains what the other does not."""
        row, column = map(self.chance, lamp)
        for line, other in ((lamp.row, column), (lamp.column, row)):
            self.record_counts(line, int(line.side is side), int(line.side is not side), other)

    def record_counts(self, line: Line, along: int, across: int, other: float = 0.5) -> None:
        before = self._likelihoods.get(line, [1.0] * len(LEANS))
        chances = [against(lean, other) for lean in LEANS]
        after = [old * p**along * (1 - p) ** across for old, p in zip(before, chances)]
        self._likelihoods[line] = normalised(after)
        self._kinds = normalised(
            [k * dot(prior, after) / dot(prior, before) for k, prior in zip(self._kinds, PRIORS)]
        )
        self._estimate(line, self._prior())

    def refresh(self) -> None:
        """Let every line feel what has been learned of the kind of room."""
        prior = self._prior()
        for line in self._likelihoods:
            self._estimate(line, prior)

    def _prior(self) -> list[float]:
        return [dot(self._kinds, column) for column in zip(*PRIORS)]

    def _estimate(self, line: Line, prior: list[float]) -> None:
        likelihoods, total, along = self._likelihoods[line], 0.0, 0.0
        for i in range(len(LEANS)):
            total += prior[i] * likelihoods[i]
            along += prior[i] * likelihoods[i] * LEANS[i]
        chance = along / total
        if abs(chance - 0.5) > FAIR_WITHIN:
            self._chances[line] = chance
        else:
            self._chances.pop(line, None)


def against(chance: float, other: float) -> float:
    """The chance that a line wins a lamp from the line across it: their odds divide."""
    return chance * (1 - other) / (chance * (1 - other) + other * (1 - chance))


def dot(these: Sequence[float], those: Sequence[float]) -> float:
    return sum([these[i] * those[i] for i in range(len(these))])


def normalised(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


class Votes:
    def __init__(self, size: int) -> None:
        self._size = size
        self._balance = [0.0] * size**2
        self._turnout = [ABSTENTION] * size**2
        self._agreement = self._boldness = 0.0
        self.trust = 0.0

    def predict(self, lamp: Lamp) -> float:
        """What to add to a lamp's chance of being H: its votes, as far as they are trusted."""
        return self.trust and self.trust * self._poll(lamp)

    def record(self, lamp: Lamp, surprise: float) -> None:
        """Note a proven lamp: 1 if it is H and 0 if V, less what its lines' leans foretold."""
        poll = self._poll(lamp)
        self._agreement += surprise * poll
        self._boldness += poll * poll
        convincing = self._agreement > LEAST_EVIDENCE * sqrt(self._boldness) / 2
        self.trust = min(1, self._agreement / self._boldness) if convincing else 0
        self._vote(lamp.row.number, lamp.column.number, surprise)

    def _poll(self, lamp: Lamp) -> float:
        cell = lamp.row.number * self._size + lamp.column.number
        return self._balance[cell] / self._turnout[cell]

    def _vote(self, row: int, column: int, surprise: float) -> None:
        size, reach = self._size, int(REACH * self._size) + 1
        for y in range(max(0, row - reach), min(size, row + reach)):
            for x in range(max(0, column - reach), min(size, column + reach)):
                nearness = 1 - ((y - row) ** 2 + (x - column) ** 2) / reach**2
                if nearness > 0:
                    self._count(y * size + x, nearness * nearness * nearness, surprise)

    def _count(self, cell: int, weight: float, surprise: float) -> None:
        self._balance[cell] += surprise * weight
        self._turnout[cell] += weight
