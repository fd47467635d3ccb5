import json

import evolution
import fitting
import numpy as np
import pytest
import self_play
import train_farm

from gridwright.farm.solver.data import read_data
from gridwright.farm.solver.prices import HORIZON, tuned_numbers
from gridwright.farm.solver.value.features import FEATURE_NAMES
from gridwright.farm.solver.value.perceptron import parse_perceptron, values_of


def test_evolution_follows_the_gene_that_pays():
    rng, numbers = np.random.default_rng(0), {"opening": {"good": 1.0, "bad": 1.0}}
    nudges = evolution.draw_nudges(numbers, 32, 8, rng)
    gains = rng.normal(size=(HORIZON + 1, 256))
    gains[100] += 20 * (nudges[:, 0] - nudges[:, 1])
    evolved = evolution.evolved(numbers, nudges, gains, np.zeros(256), 8)["opening"]
    assert evolved["good"] > 1.1
    assert evolved["bad"] < 0.9


def test_saved_prices_are_read_back(tmp_path):
    evolution.save_numbers(tuned_numbers(), tmp_path / "prices.json")
    assert json.loads((tmp_path / "prices.json").read_text()) == tuned_numbers()


@pytest.mark.slow
def test_a_value_can_be_fitted_from_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(self_play, "FAMILIES", 4)
    monkeypatch.setattr(self_play, "GAMES", 4 * self_play.FAMILY)
    games = self_play.play_families(tuned_numbers(), None, seed=0)
    # With the ceilings flat and the end decided by the last labour, labour must come to count.
    labour = games.features[-1, :, FEATURE_NAMES.index("resources.log_labour")]
    games = games._replace(ceilings=0 * games.ceilings, finals=10_000.0 * labour)
    fitting.save_perceptron(
        fitting.refitted(None, games, 1, np.random.default_rng(0)), tmp_path / "value"
    )
    perceptron = parse_perceptron((tmp_path / "value").read_text())
    assert np.corrcoef(values_of(perceptron, HORIZON, games.features[-1]), labour)[0, 1] > 0.9


def test_new_data_are_saved_only_if_the_mean_and_the_worst_boards_gain(monkeypatch, tmp_path):
    standing = np.arange(20.0)
    better_but_for_one, better_only_at_worst = standing + 5, np.full(20, 3.0)
    better_but_for_one[7] = -50
    results = iter([standing, better_but_for_one, better_only_at_worst, standing + 1])
    monkeypatch.setattr(train_farm, "held_out_scores", lambda *_: next(results))
    for name in ("prices.json", "value.json"):
        (tmp_path / name).write_text(read_data(name))
    keeper, saved = train_farm.Keeper(tmp_path, None, 20, afresh=False), []
    for _ in range(3):
        keeper.offer({"new": {"price": 1.0}}, keeper.perceptron)
        saved.append("new" in json.loads((tmp_path / "prices.json").read_text()))
    assert saved == [False, False, True]
