"""The solver's fast models, held to the plain rules."""

from itertools import product
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.bulbs import Room
from gridwright.bulbs.solver.chains import Chain, Signal, realise
from gridwright.bulbs.solver.experiment import TALLY_BASE, Experiment
from gridwright.bulbs.solver.grid import (
    ImpossibleRepliesError,
    Lamp,
    Side,
    block,
    by_line,
    lines_of,
)
from gridwright.bulbs.solver.hypotheses import Half, Hypotheses
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.polish import AnswerDoubt, polish, tally_doubt
from gridwright.bulbs.solver.spread import Signals, draft_experiments
from gridwright.bulbs.solver.table import Table

SIZE = 12
ROWS, COLUMNS = lines_of(Side.ROWS, SIZE), lines_of(Side.COLUMNS, SIZE)
LAMPS = [Lamp(row, column) for row in ROWS for column in COLUMNS]
rngs = st.integers(0, 10**6).map(Random)


def horizontal_sets(table, lamps):
    """Each hypothesis as the set of its H lamps."""
    return [
        frozenset(lamp for lamp in lamps if each >> table.slots[lamp] & 1)
        for each in table.hypotheses
    ]


def plain_tally(experiment, horizontal):
    lit = {lamp.row if lamp in horizontal else lamp.column for lamp in experiment.on}
    sides = [line.side for line in lit - experiment.hidden]
    return sides.count(Side.ROWS) * TALLY_BASE + sides.count(Side.COLUMNS)


def plain_dark(experiment, horizontal):
    lit = {lamp.row if lamp in horizontal else lamp.column for lamp in experiment.on}
    return sum((lit | experiment.hidden).isdisjoint(cell) for cell in LAMPS)


def random_table(rng, lamps):
    slots = {lamp: slot for slot, lamp in enumerate(rng.sample(LAMPS, lamps))}
    return Table([rng.getrandbits(lamps) for _ in range(rng.randint(1, 30))], slots)


def random_masks(rng):
    masks = Masks([ROWS[0], COLUMNS[0]])
    for line in rng.sample(ROWS + COLUMNS, 12):
        masks.add_by_core(line)
    return masks


def random_experiment(rng, lamps):
    on = frozenset(lamp for lamp in lamps if rng.random() < 0.7)
    return Experiment(on, frozenset(rng.sample(ROWS + COLUMNS, rng.randint(0, 8))))


@given(rngs, st.integers(1, len(LAMPS)))
def test_a_table_tallies_as_the_rules_do(rng, lamps):
    table = random_table(rng, lamps)
    experiment = random_experiment(rng, table.slots)
    plain = horizontal_sets(table, table.slots)
    assert list(table.tallies(experiment)) == [plain_tally(experiment, each) for each in plain]
    for line, lamps in experiment.shown().items():
        lit = [any((lamp in each) == (line in ROWS) for lamp in lamps) for each in plain]
        assert table.share_lit(line, lamps) == pytest.approx(fmean(lit))


@given(rngs)
def test_covariance_matches_its_definition(rng):
    table = random_table(rng, 9)
    lamps = rng.sample(list(table.slots), 5)
    plain = horizontal_sets(table, lamps)

    def chance(*lamps):
        return fmean(each.issuperset(lamps) for each in plain)

    signals = Signals(table)
    numbers = {lamp: signals.number(Signal(lamp.row, [lamp])) for lamp in lamps}
    matrix = signals.covariance()
    for a, b in product(lamps, repeat=2):
        assert matrix[numbers[a]][numbers[b]] == pytest.approx(chance(a, b) - chance(a) * chance(b))


@given(rngs, st.sampled_from(Side))
def test_a_setting_tallies_its_signals_and_depends_on_a_spare_only_after_misses(rng, side):
    line, others = (ROWS[1], COLUMNS) if side is Side.ROWS else (COLUMNS[1], ROWS)
    first, spare = lamps = block([line], rng.sample(others, 2))
    masks = random_masks(rng)
    for setting in Chain(line, lamps, [spare]).settings(masks):
        experiment = realise([setting], masks)
        assert all(map(masks.can_hide, experiment.hidden))
        signals = [signal for signal in (setting.along, setting.across) if signal]
        assert set(experiment.shown()) == {signal.line for signal in signals}
        solving = {first} if side is Side.ROWS else set()
        assert plain_tally(experiment, solving) == plain_tally(experiment, solving | {spare})


def test_a_weighted_sample_follows_the_odds():
    hypotheses = Hypotheses()
    for lamp, half in zip([LAMPS[0], LAMPS[-1]], Half):
        hypotheses.add(lamp, half)
    sample = hypotheses.weighted_sample(4000, {LAMPS[0]: 1 / 4}, Random(1))
    shares = [sample.share_lit(lamp.row, [lamp]) for lamp in hypotheses.in_flight]
    assert shares == pytest.approx([1 / 5, 1 / 2], abs=0.03)


@given(rngs)
def test_the_set_is_exactly_what_fits_the_replies(rng):
    truth = frozenset(rng.sample(LAMPS, len(LAMPS) // 2))
    hypotheses, plain, fresh = Hypotheses(), {frozenset()}, rng.sample(LAMPS, 12)
    while fresh:
        for lamp in (fresh.pop() for _ in range(3)):
            if halves := hypotheses.halves_open_to(lamp):
                hypotheses.add(lamp, rng.choice(halves))
                plain |= {each | {lamp} for each in plain}
        lamps = list(hypotheses.in_flight)
        experiment = random_experiment(rng, lamps)
        dark = plain_dark(experiment, truth)
        hypotheses.keep(experiment, experiment.tallies_leaving(dark, SIZE))
        plain = {each for each in plain if plain_dark(experiment, each) == dark}
        proven = hypotheses.take_proven()
        assert proven == {
            lamp: Side.ROWS if lamp in truth else Side.COLUMNS
            for lamp in lamps
            if len({lamp in each for each in plain}) == 1
        }
        hypotheses.forget(list(hypotheses.in_flight)[: rng.choice([0, 0, 1, 2])])
        plain = {each.intersection(hypotheses.in_flight) for each in plain}
        if rng.random() < 0.4:
            hypotheses.flatten()
            assert hypotheses.count == len(plain)
        assert hypotheses.count >= len(plain)
        assert set(horizontal_sets(hypotheses.sample(10**6, rng), hypotheses.in_flight)) == plain
        assert set(horizontal_sets(hypotheses.sample(5, rng), hypotheses.in_flight)) <= plain


def test_a_reply_that_fits_nothing_is_an_error():
    hypotheses = Hypotheses()
    hypotheses.add(LAMPS[0], Half.LEFT)
    with pytest.raises(ImpossibleRepliesError):
        hypotheses.keep(Experiment(frozenset(LAMPS[:1]), frozenset()), [0])


@given(rngs)
def test_drafts_and_polish_hide_only_what_masks_allow_and_polish_never_loses(rng):
    table = random_table(rng, 10)
    lamps = list(table.slots)
    masks = random_masks(rng)
    chains = [Chain(line, on, on[1:]) for line, on in by_line(lamps).items() if line in ROWS]
    drafts = draft_experiments(chains, table, masks, 2, rng)
    polished = polish(drafts, chains, table, masks, tally_doubt, 30, rng)
    for experiment in (*drafts, polished):
        assert masks.core <= experiment.hidden
        assert all(map(masks.can_hide, experiment.hidden))
        assert tally_doubt(table.tallies(polished)) <= tally_doubt(table.tallies(experiment)) + 1e-9


def test_the_endgame_is_content_with_any_lamp_that_solves_the_line():
    lamps = LAMPS[:2]
    cost = AnswerDoubt([ROWS[0]], lamps, Table([0b01, 0b11, 0b10], {lamps[0]: 0, lamps[1]: 1}))
    assert cost([7, 7, 8]) == cost([7, 8, 8]) == 0
    assert cost([7, 8, 7]) > 0


def test_masks_light_exactly_the_hidden_lines():
    room = Room(("HVHH", "VHHH", "HVVV", "VVHV"))
    masks = Masks([*ROWS[:2], *COLUMNS[:2]])
    masks.add_by_core(ROWS[2])
    masks.add_by_lamp(COLUMNS[3], Lamp(ROWS[3], COLUMNS[3]))
    for row, column in product([[], [ROWS[2]]], [[], [COLUMNS[3]]]):
        lamps = masks.lamps_to_hide([*masks.core, *row, *column])
        dark = (2 - len(row)) * (2 - len(column))
        assert room.ask((r.number, c.number) for r, c in lamps) == 16 - dark
