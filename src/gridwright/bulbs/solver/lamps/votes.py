"""Learning where in the room the H lamps are, by a distance-weighted vote of the proven lamps.

No shape is recognised. Where neighbours say nothing, as in a random room, the votes earn
no trust and predict 0. Otherwise a line gets its next lamp where that is likely to solve it.
"""

from __future__ import annotations

from math import sqrt

from gridwright.bulbs.solver.grid import Lamp

# Tuned on generated rooms.
REACH = 0.28  # of a side: a vote fades to nothing at this distance
ABSTENTION = 0.5  # keeps a few faint votes from counting as certainty
LEAST_EVIDENCE = 2.2  # standard deviations by which the votes must have beaten chance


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
