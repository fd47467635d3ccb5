"""The choice of the next experiment: draft by spread, polish if few hypotheses remain, then pad.

All of it works on a sample. A poor sample can waste an experiment, but cannot mislead the solver.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from gridwright.bulbs.solver.chains import Chain, chains_of
from gridwright.bulbs.solver.effort import Effort
from gridwright.bulbs.solver.experiment import TALLY_BASE, Experiment
from gridwright.bulbs.solver.grid import Lamp
from gridwright.bulbs.solver.hypotheses import Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.padding import pad
from gridwright.bulbs.solver.polish import AnswerDoubt, Cost, polish, tally_doubt
from gridwright.bulbs.solver.race import Race
from gridwright.bulbs.solver.spread import draft_experiments
from gridwright.bulbs.solver.table import Table

FINALISTS = 2
DRAWS_EACH = 8  # for each hypothesis of a small set, to show their weights
DECIDED_ODDS = 0.7  # from here on, the endgame aims at the favourite's answer
MOST_EXTRA_POLISH = 4  # a smaller sample affords more steps, up to this many times


def choose_experiment(
    hypotheses: Hypotheses, race: Race, masks: Masks, effort: Effort, rng: Random
) -> Experiment:
    """An experiment on the lamps in flight whose reply is hard to foresee."""
    lamps = list(hypotheses.in_flight)
    sample = likely_sample(hypotheses, race, effort, effort.sample, rng)
    chains = chains_of(lamps, race, masks, sample)
    drafts = draft_experiments(chains, sample, masks, effort.anneals, rng)
    drafts.sort(key=lambda draft: tally_doubt(sample.tallies(draft)))
    if hypotheses.count <= effort.endgame_at:
        steps = effort.polish_steps * min(MOST_EXTRA_POLISH, effort.endgame_at // hypotheses.count)
        free = [Chain(lamp.row, [lamp]) for lamp in lamps]
        drafts = [
            polish(drafts, free, sample, masks, endgame_cost(race, lamps, sample), steps, rng)
        ]
    elif hypotheses.count < effort.polish_below:
        # On a sample of its own, so that the final comparison does not reward overfitting.
        fresh = likely_sample(hypotheses, race, effort, effort.sample // 2, rng)
        drafts.insert(
            0, polish(drafts, chains, fresh, masks, tally_doubt, effort.polish_steps, rng)
        )
    finalists = [pad(d, sample, masks, race.size, effort.paddings, rng) for d in drafts[:FINALISTS]]
    best = min(finalists, key=lambda finalist: finalist.reply_doubt).experiment
    if is_telling(best, sample, race.size):
        return best
    sample = hypotheses.sample(effort.sample, rng)  # a weighted one may be all of one mind
    last_resorts = probes(lamps, masks)
    return next((each for each in last_resorts if is_telling(each, sample, race.size)), best)


def likely_sample(
    hypotheses: Hypotheses, race: Race, effort: Effort, count: int, rng: Random
) -> Table:
    """A sample that heeds the hard lines, if there are any and the set is small enough to list."""
    odds = race.bias.odds_of_h(hypotheses.in_flight)
    if odds and hypotheses.count <= effort.longest_list:
        return hypotheses.weighted_sample(min(count, DRAWS_EACH * hypotheses.count), odds, rng)
    return hypotheses.sample(count, rng)


def endgame_cost(race: Race, lamps: Sequence[Lamp], sample: Table) -> Cost:
    if race.odds[race.favourite] <= DECIDED_ODDS:
        return tally_doubt
    return AnswerDoubt(race.unsolved(), lamps, sample)


def is_telling(experiment: Experiment, sample: Table, size: int) -> bool:
    """Whether the reply is not known in advance."""
    rows, columns = experiment.unhidden(size)
    outcomes = (divmod(tally, TALLY_BASE) for tally in set(sample.tallies(experiment)))
    return len({(rows - h) * (columns - v) for h, v in outcomes}) > 1


def probes(lamps: Sequence[Lamp], masks: Masks) -> Iterator[Experiment]:
    """The last resort: tiny experiments, one of which tells any two hypotheses apart.

    A lone lamp shows its direction unless as many rows as columns are hidden, which one more hidden
    line mends. Before any line can be hidden, the lamps in flight share a row, and pairs will do.
    """
    for lamp in lamps:
        yield Experiment(frozenset([lamp]), masks.core)
        for line in masks.optional_lines()[:1]:
            yield Experiment(frozenset([lamp]), masks.core | {line})
    for pair in combinations(lamps, 2):
        yield Experiment(frozenset(pair), masks.core)
