"""The design of the next experiment: anneal drafts, climb if few hypotheses remain, then pad.

With a rows and b columns unhidden, the reply shows (a - h) * (b - v). If a = b, it cannot tell
(h, v) from (v, h). Padding hides unused lines, to keep nearly all the likely tallies apart.

All of it works on a sample. A poor sample can waste an experiment, but cannot mislead the solver.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile
from random import Random
from typing import NamedTuple

from gridwright.bulbs.solver.annealing import draft_experiments
from gridwright.bulbs.solver.chains import Chain, chains_of
from gridwright.bulbs.solver.climbing import AnswerEntropy, Cost, climb
from gridwright.bulbs.solver.effort import Clock, Effort
from gridwright.bulbs.solver.grid import Lamp, Side
from gridwright.bulbs.solver.hypotheses import Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.race import Race
from gridwright.bulbs.solver.sample import Sample, entropy_given_tally, entropy_left
from gridwright.bulbs.solver.tally import TALLY_BASE, Experiment

# Tuned on generated rooms.
FINALISTS = 2  # drafts that are padded and compared
DRAWS_EACH = 8  # for each hypothesis of a small set, to show their weights
HEEDED = 0.12  # how far from even a chance must be to weigh a sample
TEMPER = 0.9  # the power of the odds: they are estimates
DOUBTERS = 0.06  # of such a sample ignore the odds, for a proof must rule out the unlikely too
LAST_FEW = 5  # lines, for which the climb aims at the answer however many hypotheses remain
DECIDED_PROSPECT = 0.7  # from here on, the endgame aims at the favourite's answer
MOST_EXTRA_STEPS = 4  # a smaller sample affords more steps, up to this many times
MOST_PADDING = 40  # lines a side
PADDING_SKEW = 2  # small factors make products collide, so less padding is tried more often


def design_experiment(
    hypotheses: Hypotheses, race: Race, masks: Masks, effort: Effort, clock: Clock, rng: Random
) -> Experiment:
    """An experiment on the lamps under test whose reply is hard to foresee."""

    def in_time(steps: int) -> Iterator[int]:
        return takewhile(lambda step: not (step and clock.is_late()), range(steps))

    lamps = list(hypotheses.under_test)
    sample = likely_sample(hypotheses, race, effort.sample, rng)
    chains = chains_of(lamps, race, masks, sample)
    anneals = draft_experiments(chains, sample, masks, effort.passes, rng)
    drafts = [next(anneals) for _ in in_time(effort.anneals)]
    drafts.sort(key=lambda draft: entropy_given_tally(sample.tallies(draft)))
    likely = len(set(sample.hypotheses))
    count = likely if 2 * likely < len(sample) else hypotheses.count
    is_ending = count <= effort.endgame_at or race.lines_left <= LAST_FEW
    is_worth_climbing = count < effort.climb_below or any(map(race.is_hard, race.unsolved()))
    if effort.climb_steps and is_ending:
        steps = effort.climb_steps * min(MOST_EXTRA_STEPS, max(1, effort.endgame_at // len(sample)))
        free = [Chain(lamp.row, [lamp]) for lamp in lamps]
        cost = endgame_cost(race, lamps, sample)
        drafts = [climb(drafts, free, sample, masks, cost, in_time(steps), rng)]
    elif effort.climb_steps and is_worth_climbing:
        # On a sample of its own, so that the final comparison does not reward overfitting.
        fresh = likely_sample(hypotheses, race, effort.sample // 2, rng)
        moves = in_time(effort.climb_steps)
        drafts.insert(0, climb(drafts, chains, fresh, masks, entropy_given_tally, moves, rng))
    finalists = [pad(d, sample, masks, race.size, effort.paddings, rng) for d in drafts[:FINALISTS]]
    best = min(finalists, key=lambda finalist: finalist.entropy_given_reply).experiment
    if is_telling(best, sample, race.size):
        return best
    sample = hypotheses.sample(effort.sample, rng)  # a weighted one may be all of one mind
    last_resorts = probes(lamps, masks)
    return next((each for each in last_resorts if is_telling(each, sample, race.size)), best)


def likely_sample(hypotheses: Hypotheses, race: Race, count: int, rng: Random) -> Sample:
    """A sample that heeds what has been learned of the room, if that is anything."""
    chances = {lamp: race.chance_of_h(lamp) for lamp in hypotheses.under_test}
    odds = {lamp: (p / (1 - p)) ** TEMPER for lamp, p in chances.items() if abs(p - 0.5) > HEEDED}
    if not odds:
        return hypotheses.sample(count, rng)
    count = min(count, DRAWS_EACH * hypotheses.count)
    return hypotheses.weighted_sample(count, int(DOUBTERS * count), odds, rng)


def endgame_cost(race: Race, lamps: Sequence[Lamp], sample: Sample) -> Cost:
    if race.prospect[race.favourite] <= DECIDED_PROSPECT:
        return entropy_given_tally
    return AnswerEntropy(race.unsolved(), lamps, sample)


def is_telling(experiment: Experiment, sample: Sample, size: int) -> bool:
    """Whether the reply is not known in advance."""
    rows, columns = experiment.unhidden(size)
    outcomes = (divmod(tally, TALLY_BASE) for tally in set(sample.tallies(experiment)))
    return len({(rows - h) * (columns - v) for h, v in outcomes}) > 1


def probes(lamps: Sequence[Lamp], masks: Masks) -> Iterator[Experiment]:
    """The last resort: tiny experiments, one of which tells any two hypotheses apart.

    A lone lamp shows its direction unless as many rows as columns are hidden, which one more hidden
    line mends. Before any line can be hidden, the lamps under test share a row, and pairs will do.
    """
    for lamp in lamps:
        yield Experiment(frozenset([lamp]), masks.core)
        for line in masks.optional_lines()[:1]:
            yield Experiment(frozenset([lamp]), masks.core | {line})
    for pair in combinations(lamps, 2):
        yield Experiment(frozenset(pair), masks.core)


class Padded(NamedTuple):
    experiment: Experiment
    entropy_given_reply: float


def pad(
    draft: Experiment, sample: Sample, masks: Masks, size: int, tries: int, rng: Random
) -> Padded:
    """The draft with the best of some random paddings."""
    busy = {line for lamp in draft.on for line in lamp}
    bare = Experiment(draft.on, draft.hidden & busy | masks.core)
    unused = [line for line in masks.optional_lines() if line not in busy]
    unused_rows = [line for line in unused if line.side is Side.ROWS][:MOST_PADDING]
    unused_columns = [line for line in unused if line.side is Side.COLUMNS][:MOST_PADDING]
    rows, columns = bare.unhidden(size)
    outcomes = [
        (rows - tally // TALLY_BASE, columns - tally % TALLY_BASE, count)
        for tally, count in Counter(sample.tallies(bare)).items()
    ]

    def entropy_given_reply(more_rows: int, more_columns: int) -> float:
        replies: dict[int, int] = {}
        for dark_rows, dark_columns, count in outcomes:
            dark = (dark_rows - more_rows) * (dark_columns - more_columns)
            replies[dark] = replies.get(dark, 0) + count
        return entropy_left(replies.values())

    def up_to(most: int) -> int:
        return int(rng.random() ** PADDING_SKEW * (most + 1))

    paddings = {(up_to(len(unused_rows)), up_to(len(unused_columns))) for _ in range(tries)}
    least, more_rows, more_columns = min((entropy_given_reply(*each), *each) for each in paddings)
    hidden = bare.hidden.union(unused_rows[:more_rows], unused_columns[:more_columns])
    return Padded(Experiment(draft.on, hidden), least)
