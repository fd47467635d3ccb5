import json
import sys
from argparse import ArgumentTypeError
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import boards
import evolution
import fitting
import genes
import held_out
import numpy as np
import pytest
import rounds
import self_play
import train_farm

from gridwright import farm
from gridwright.farm.solver.digging import room_of
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.prices import HORIZON, tuned_numbers
from gridwright.farm.solver.value.features import FEATURE_NAMES
from gridwright.farm.solver.value.perceptron import (
    STAGES_A_ROW,
    fitted_perceptron,
    parse_perceptron,
    values_of,
)


def shipped():
    return evolution.Player(tuned_numbers(), fitted_perceptron())


@pytest.fixture
def few_games(monkeypatch):
    monkeypatch.setattr(self_play, "FAMILIES", 4)
    monkeypatch.setattr(self_play, "GAMES", 4 * self_play.FAMILY)


def test_evolution_follows_the_genes_that_pay_from_their_own_peak():
    rng = np.random.default_rng(0)
    nudges, margins = rng.choice([-1.0, 1.0], (400, 4)), rng.normal(size=(400, 2))
    margins[:, 0] += nudges[:, 0] + nudges[:, 2]
    margins[:, 1] -= nudges[:, 1]
    margins[7] = -1e6
    step = evolution.step_from(nudges, margins, [0, 1, 1, 0])
    assert step[:2].tolist() == [evolution.LONGEST_STEP, -evolution.LONGEST_STEP]
    assert abs(step[2:]).max() < evolution.LONGEST_STEP / 2


def test_evolution_stands_still_if_no_nudge_matters():
    nudges = np.random.default_rng(0).choice([-1.0, 1.0], (10, 2))
    assert evolution.step_from(nudges, np.zeros((10, 1)), [0, 0]).tolist() == [0, 0]


def test_a_nudge_changes_just_its_price_and_its_feature_near_its_peak():
    player, shape = shipped(), (HORIZON, self_play.FAMILY, len(FEATURE_NAMES))
    features = np.random.default_rng(0).normal(size=shape)
    leanings = genes.leanings_of(player.perceptron, SimpleNamespace(features=features))
    genome = evolution.Genome([evolution.PriceGene("opening", "labour", 0.5)], leanings)
    nudge = np.zeros(1 + len(leanings))
    nudge[[0, 2]] = 1
    numbers, perceptron = genome.nudged(player, nudge)

    dearer = np.divide(numbers["opening"]["labour"], player.numbers["opening"]["labour"])
    assert dearer == pytest.approx(np.exp(0.5))
    numbers["opening"]["labour"] = player.numbers["opening"]["labour"]
    assert numbers == player.numbers == tuned_numbers()
    rows, columns = np.nonzero(perceptron.readout > player.perceptron.readout)
    assert {FEATURE_NAMES[column] for column in columns} == {genes.LEANING_FEATURES[0]}
    assert (STAGES_A_ROW * rows).tolist() == list(range(25, 135, STAGES_A_ROW))


def test_a_price_is_nudged_less_where_it_sways_the_policy_more():
    player, start = shipped(), Playthrough(new_farm(boards.usual_board(1000)))
    sways = genes.sways_of(player, start, rounds.opening_on(start, player, 1))
    by_name = dict(zip(player.numbers["opening"], sways))
    assert by_name["gate_saving"][1] > by_name["gate_saving"][-1] == 0  # gates are built early
    spreads = [
        gene.spread.max()
        for gene in genes.opening_genes(player.numbers, sways)
        if gene.name == "gate_saving" and gene.column
    ]
    assert spreads[0] < spreads[-1] == genes.WIDEST_SPREAD


def test_rounds_are_read_in_order_and_a_misspelt_one_is_refused():
    assert train_farm.parse_rounds("beam:2 value:1 beam:1") == ["beam", "beam", "value", "beam"]
    for text in "bean:2", "beam", "beam:-1", "beam:1:2":
        with pytest.raises(ArgumentTypeError, match="KIND:COUNT"):
            train_farm.parse_rounds(text)


@pytest.mark.parametrize(
    ("kinds", "is_new"),
    [
        ("policy:1 value:1 beam:1", (True, True)),
        ("value:1 beam:1", (False, True)),
        ("beam:1 value:1 policy:1", (False, False)),
    ],
)
def test_only_the_rounds_before_a_beam_start_from_nothing(kinds, is_new, monkeypatch, tmp_path):
    monkeypatch.setattr(train_farm, "offer", Mock())
    monkeypatch.setattr(train_farm, "KINDS", dict.fromkeys(rounds.KINDS, lambda player, _: player))
    monkeypatch.setattr(sys, "argv", ["train_farm.py", str(tmp_path), "--rounds", kinds])
    train_farm.main()
    numbers, perceptron = train_farm.read_player(tmp_path)
    assert (numbers != tuned_numbers(), not perceptron.readout.any()) == is_new


def test_saved_prices_are_read_back(tmp_path):
    train_farm.save_numbers(tuned_numbers(), tmp_path / "prices.json")
    assert json.loads((tmp_path / "prices.json").read_text()) == tuned_numbers()


def test_the_first_prices_guess_every_number_of_the_solver_to_a_power_of_ten():
    first = train_farm.read_prices(train_farm.FIRST_PRICES)
    assert {group: list(first[group]) for group in first} == {
        group: list(prices) for group, prices in tuned_numbers().items()
    }
    guesses = np.hstack([guess for group in first.values() for guess in group.values()])
    assert np.log10(guesses) == pytest.approx(np.log10(guesses).round())


@pytest.mark.slow
def test_a_policy_round_improves_on_the_first_prices():
    first = evolution.Player(train_farm.read_prices(train_farm.FIRST_PRICES), fitted_perceptron())
    with ThreadPoolExecutor(1) as workers:
        second = rounds.policy_round(
            first, rounds.Round(workers, np.random.default_rng(0), 0, 60, 0, None)
        )
    old, new = (
        sum(rounds.policy_trial(player, seed) for seed in range(1000, 1010))
        for player in (first, second)
    )
    assert new > old


def test_cramped_boards_are_valid_and_have_less_room_than_usual_ones():
    def mean_room(board_of):
        made = [farm.parse_board("\n".join(board_of(seed))) for seed in range(1000, 1020)]
        return np.mean([room_of(new_farm(board.rows)) for board in made])

    assert mean_room(boards.cramped_board) < mean_room(boards.usual_board) / 2


@pytest.mark.slow
def test_a_value_can_be_fitted_from_nothing(few_games, tmp_path):
    blank = fitting.blank_perceptron()
    games = self_play.play_families(tuned_numbers(), blank, seed=0)
    # With the ceilings flat and the end decided by the last labour, labour must come to count.
    labour = games.features[-1, :, FEATURE_NAMES.index("resources.log_labour")]
    games = games._replace(ceilings=0 * games.ceilings, finals=10_000.0 * labour)
    fitting.save_perceptron(
        fitting.refitted(blank, games, np.random.default_rng(0)), tmp_path / "value"
    )
    perceptron = parse_perceptron((tmp_path / "value").read_text())
    assert np.corrcoef(values_of(perceptron, HORIZON, games.features[-1]), labour)[0, 1] > 0.9


def test_new_data_are_saved_only_if_the_mean_and_the_worst_boards_gain(monkeypatch, tmp_path):
    standing = np.arange(20.0)
    better_but_for_one, better_only_at_worst = standing + 5, np.full(20, 3.0)
    better_but_for_one[7] = -50
    train_farm.save_player(shipped(), tmp_path)
    player, saved = shipped()._replace(numbers={"new": {"price": 1.0}}), []
    for scores in better_but_for_one, better_only_at_worst, standing + 1:
        monkeypatch.setattr(train_farm, "held_out_scores", Mock(side_effect=[scores, standing]))
        train_farm.offer(None, player, tmp_path, 20)
        saved.append("new" in train_farm.read_player(tmp_path).numbers)
    assert saved == [False, False, True]


def test_prices_that_lack_one_are_replaced(monkeypatch, tmp_path):
    numbers = tuned_numbers()
    del numbers["opening"]["reach"]
    train_farm.save_player(shipped()._replace(numbers=numbers), tmp_path)
    monkeypatch.setattr(held_out, "WIDTH", 1)
    train_farm.offer(SimpleNamespace(map=map), shipped(), tmp_path, 1)
    assert train_farm.read_player(tmp_path).numbers == tuned_numbers()


def test_a_value_of_other_features_is_replaced(monkeypatch, tmp_path):
    train_farm.save_player(shipped(), tmp_path)
    (tmp_path / "value.json").write_text('{"features": ["gone"]}')
    monkeypatch.setattr(train_farm, "held_out_scores", Mock(return_value=np.ones(20)))
    train_farm.offer(None, shipped(), tmp_path, 20)
    assert np.array_equal(train_farm.read_value(tmp_path).layer, fitted_perceptron().layer)


@pytest.mark.slow
def test_training_goes_on_after_a_stop_as_if_there_were_none(few_games, monkeypatch, tmp_path):
    monkeypatch.setattr(train_farm, "ProcessPoolExecutor", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr(train_farm, "offer", Mock())
    monkeypatch.setattr(rounds, "FIRST_WIDTH", 1)
    monkeypatch.setattr(rounds, "SWAY_GAMES", 1)
    monkeypatch.setattr(rounds, "CRAMPED_WIDTH", 1)

    def quick_fit(old, games, rng):
        old = old if old.readout.any() else fitted_perceptron()
        return old._replace(biases=old.biases + games.finals.mean() % 1 / 100)

    monkeypatch.setattr(rounds, "refitted", Mock(side_effect=quick_fit))

    def trained(name, *counts):
        kinds = " ".join(f"{kind}:{count}" for kind, count in zip(rounds.KINDS, counts))
        options = ["--rounds", kinds, "--batches=1", "--twins=3"]
        monkeypatch.setattr(sys, "argv", ["train_farm.py", str(tmp_path / name), *options])
        train_farm.main()
        return {file.name: file.read_text() for file in (tmp_path / name).glob("*.json")}

    halfway, resumed = trained("stopped", 1, 2, 0, 0), trained("stopped", 1, 3, 1, 1)
    assert rounds.refitted.call_count == 3
    assert resumed == trained("unbroken", 1, 3, 1, 1)
    assert all(resumed[name] != halfway[name] for name in ("prices.json", "value.json"))
    for other_counts in (0, 3, 1, 1), (1, 2, 2, 1), (1, 0, 0, 0):
        with pytest.raises(SystemExit, match="Use a new folder"):
            trained("stopped", *other_counts)
