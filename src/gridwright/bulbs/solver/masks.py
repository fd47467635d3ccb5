"""Masks: ways to force a line to be lit.

A mask is either one lamp that is known to shine along its line, or the lamps where the line crosses
the core. Those of the latter that shine the wrong way light only core lines, which are hidden
anyway. So every mask lights its own line and disturbs nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable

from gridwright.bulbs.solver.grid import Lamp, Line, block


class Masks:
    """What is proven, line by line, about hiding."""

    def __init__(self, core: Iterable[Line] = ()) -> None:
        self.core = frozenset(core)
        self._masks = {line: self._across_core(line) for line in self.core}
        self._helped: dict[Lamp, Line] = {}

    def add_by_core(self, line: Line, helped_by: Lamp | None = None) -> None:
        """Record a proof that the lamps where `line` crosses the core light it.

        If one more lamp on the line was on, that holds only once it is known to shine across.
        """
        if helped_by:
            self._helped[helped_by] = line
        else:
            self._masks[line] = self._across_core(line)

    def add_by_lamp(self, line: Line, lamp: Lamp) -> None:
        """Record a proof that `lamp` shines along `line`."""
        helped = self._helped.pop(lamp, line)
        if helped is not line:
            self._masks.setdefault(helped, self._across_core(helped))
        self._masks[line] = [lamp]

    def can_hide(self, line: Line) -> bool:
        return line in self._masks

    def can_show(self, line: Line) -> bool:
        return line not in self.core

    def is_optional(self, line: Line) -> bool:
        """Whether each experiment is free to hide the line or to show it."""
        return self.can_hide(line) and self.can_show(line)

    def optional_lines(self) -> list[Line]:
        return [line for line in self._masks if line not in self.core]

    def lamps_to_hide(self, lines: Iterable[Line]) -> set[Lamp]:
        """Lamps that light exactly these lines, which must include the core's."""
        return {lamp for line in lines for lamp in self._masks[line]}

    def _across_core(self, line: Line) -> list[Lamp]:
        return block([line], [other for other in self.core if other.side is not line.side])
