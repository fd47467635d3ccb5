"""An experiment as the solver thinks of it, and the tallies that would explain its reply.

A tally is packed as one number, 128 * h + v, so that tallies add. The reply shows only the product
(dark rows) * (dark columns), which different tallies may share.
"""

from __future__ import annotations

from typing import NamedTuple

from gridwright.bulbs.solver.grid import Lamp, Line, Side, by_line

TALLY_BASE = 128
TALLY_UNIT = {Side.ROWS: TALLY_BASE, Side.COLUMNS: 1}


class Experiment(NamedTuple):
    on: frozenset[Lamp]  # of the lamps under test
    hidden: frozenset[Line]

    def shown(self) -> dict[Line, list[Lamp]]:
        """The lines that the reply depends on, each with the lamps that may light it."""
        return {line: lamps for line, lamps in by_line(self.on).items() if line not in self.hidden}

    def unhidden(self, size: int) -> tuple[int, int]:
        """How many rows and how many columns the masks leave dark."""
        hidden_rows = sum(line.side is Side.ROWS for line in self.hidden)
        return size - hidden_rows, size - (len(self.hidden) - hidden_rows)

    def tallies_leaving(self, dark: int, size: int) -> list[int]:
        """Every tally that would leave this many cells dark."""
        rows, columns = self.unhidden(size)
        shown = [line.side for line in self.shown()]
        return [
            h * TALLY_BASE + v
            for h in range(shown.count(Side.ROWS) + 1)
            for v in range(shown.count(Side.COLUMNS) + 1)
            if (rows - h) * (columns - v) == dark
        ]
