"""Chains: testing several lamps on one line, without learning more than the answer needs.

Late in the race there are too few lines to fill a reply, so each gets a chain of lamps. A later
lamp is a spare: it is switched on only with those before it, and with its other line hidden. The
reply then depends on it only where they all miss, which is just where it matters.

A setting is a chain's part in an experiment, such as "both on, columns 5 and 8 hidden". A signal
is some lamps that add 1 to the tally if any of them shines along their line.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from gridwright.bulbs.solver.grid import Lamp, Line, by_line
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.race import Race
from gridwright.bulbs.solver.sample import Sample
from gridwright.bulbs.solver.tally import Experiment

# Tuned on generated rooms.
SPARE_ABOVE = 0.2  # the chance that a lamp is made needless by those before it


class Signal(NamedTuple):
    line: Line
    lamps: list[Lamp]


class Setting(NamedTuple):
    on: list[Lamp]
    hidden: list[Line]
    along: Signal | None
    across: Signal | None


OFF = Setting([], [], None, None)


class Chain(NamedTuple):
    line: Line
    lamps: list[Lamp]
    spares: Collection[Lamp] = ()

    def settings(self, masks: Masks) -> list[Setting]:
        """Every way to take part that the masks allow, with "off" first."""
        settings = [OFF]
        for count, lamp in enumerate(self.lamps, 1):
            if lamp not in self.spares:
                settings += self._settings_with([lamp], masks)
            if count > 1:
                settings += self._settings_with(self.lamps[:count], masks)
        return settings

    def _settings_with(self, on: list[Lamp], masks: Masks) -> list[Setting]:
        """With these lamps on, the chain's line may show, and so may one line across it."""
        side, settings = self.line.side, []
        along = Signal(self.line, on) if masks.can_show(self.line) else None
        across = [lamp[side.other] for lamp in on]
        exposed = [line for line in across if not masks.can_hide(line)]
        if along and not exposed:
            settings.append(Setting(on, across, along, None))
        for lamp, line in zip(on, across):
            if lamp not in self.spares and masks.can_show(line) and exposed in ([], [line]):
                signal = Signal(line, [lamp])
                if along:
                    hidden = [other for other in across if other is not line]
                    settings.append(Setting(on, hidden, along, signal))
                if len(on) == 1 and masks.can_hide(self.line):
                    settings.append(Setting(on, [self.line], None, signal))
        return settings

    def respects_spares(self, experiment: Experiment) -> bool:
        """Whether the experiment learns of the spares only what matters."""
        return all(
            lamp[self.line.side.other] in experiment.hidden
            and experiment.on.issuperset(self.lamps[:place])
            for place, lamp in enumerate(self.lamps)
            if lamp in self.spares and lamp in experiment.on
        )


def chains_of(lamps: Sequence[Lamp], race: Race, masks: Masks, sample: Sample) -> list[Chain]:
    """The lamps in chains.

    On a hard line, or without masks for the lines across, each lamp stands alone, so that a reply
    can count them.
    """
    side, chains = race.favourite, []
    for line, on_line in by_line(lamps).items():
        if line.side is not side:
            continue
        if race.is_hard(line) or not all(masks.can_hide(lamp[side.other]) for lamp in on_line):
            chains += [Chain(line, [lamp]) for lamp in on_line]
            continue
        spares = [
            lamp
            for place, lamp in enumerate(on_line[1:], 1)
            if race.prospect[side] * sample.share_lit(line, on_line[:place]) > SPARE_ABOVE
        ]
        chains.append(Chain(line, on_line, spares))
    return chains


def experiment_from(settings: Sequence[Setting], masks: Masks) -> Experiment:
    on = frozenset(lamp for setting in settings for lamp in setting.on)
    return Experiment(on, masks.core.union(*(setting.hidden for setting in settings)))
