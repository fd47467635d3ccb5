"""Fitting the value to games of self-play.

target    what a farm turned out to be worth, less its ceiling: TD(lambda), swept backwards
readout   refitted exactly, turn by turn, by ridge regression
layer     trained by Adam on what a readout of the features alone leaves unexplained
"""

import json
from pathlib import Path

import numpy as np
from self_play import FAMILY, Experience

from gridwright.farm.solver.prices import HORIZON
from gridwright.farm.solver.value.features import FEATURE_NAMES, FEATURES
from gridwright.farm.solver.value.perceptron import OUTLIER, STAGES_A_ROW, UNITS, Perceptron, row_at
from gridwright.files import write_text
from gridwright.native.records import Array

ROWS = HORIZON // STAGES_A_ROW + 1
# Near the best of 18 settings, each fitted to the same games and then played on 32 boards.
TRACE = 0.8  # TD's lambda
FAMILY_SHARE = 0.8  # of a family's mean that is taken off its games
MEMORY = 0.5  # a turn's readout also fits the later turns, each this much less
RIDGE = 1e-5
# Untuned.
OUTLIER_PLANTS, FINAL_OUTLIER_PLANTS = 3000, 12_000  # surprises are clipped to this
USUAL_SQUARE = 2  # of standardised features
ROW_REACH = 3  # turns; a row of the readout is a weighted mean of those so near
PLANTS_A_UNIT = 500
BATCH, LEARNING_RATE = 512, 1e-3
STEPS_A_GAME = 2
HEAD_TURNS = 15  # while the layer is trained, this many turns share one readout


def within_families(values: Array) -> Array:
    """Centre games on their families, in part, and on a weighted mean of all."""
    families = values.reshape(-1, FAMILY, *values.shape[1:])
    means = families.mean(axis=1, keepdims=True)
    centre = FAMILY_SHARE * means + (1 - FAMILY_SHARE) * means.mean(axis=0)
    centred: Array = (families - centre).reshape(values.shape)
    return centred


def blank_perceptron() -> Perceptron:
    """It has a random layer, and values every farm at 0."""
    layer = np.random.default_rng(0).normal(0, FEATURES**-0.5, (FEATURES, UNITS))
    by_feature, readout = np.zeros((ROWS, FEATURES)), np.zeros((ROWS, FEATURES + UNITS))
    tables = by_feature, by_feature, layer, np.zeros(UNITS), readout
    return Perceptron(*(table.astype(np.float32) for table in tables))


def standardised(old: Perceptron, games: Experience) -> Perceptron:
    """A copy whose means and scales are those of these games."""
    turns = np.clip(STAGES_A_ROW * np.arange(ROWS) - 1, 0, HORIZON - 1)
    means, spreads = games.features[turns].mean(axis=1), games.features[turns].std(axis=1)
    # A feature that hardly varies yet must not count as wildly unusual when it starts to.
    floors = [0.2 * spreads[max(row - 2, 0) : row + 3].max(axis=0) for row in range(ROWS)]
    spreads = np.maximum(spreads, floors)
    scales = np.where(spreads > 1e-4 * abs(means) + 1e-6, 1 / (spreads + 1e-9), 0)
    tables = old._replace(means=means, scales=scales)
    return Perceptron(*(table.astype(np.float32) for table in tables))


def z_scores_of(perceptron: Perceptron, turn: int, features: Array) -> Array:
    z_scores = (features - row_at(perceptron.means, turn)) * row_at(perceptron.scales, turn)
    clipped: Array = np.clip(z_scores, -OUTLIER, OUTLIER)
    return clipped


def inputs_of(perceptron: Perceptron, turn: int, features: Array) -> Array:
    """What the readout takes: the standardised features, then the units."""
    z_scores = z_scores_of(perceptron, turn, features)
    return np.hstack([z_scores, np.maximum(z_scores @ perceptron.layer + perceptron.biases, 0)])


def ridge(gram: Array, moments: Array) -> Array:
    penalty = RIDGE * np.diag(gram).mean() + 1e-6
    solution: Array = np.linalg.solve(gram + penalty * np.eye(len(gram)), moments)
    return solution.astype(np.float32)


def fit_readout(perceptron: Perceptron, games: Experience) -> Array:
    """Refit `perceptron.readout`. Returns the targets less what the features alone explain."""
    size = FEATURES + UNITS
    gram, moments = np.zeros((size, size)), np.zeros(size)
    readouts, leftovers = np.zeros((HORIZON + 1, size)), np.zeros(games.ceilings.shape, np.float32)
    returns, weights = games.finals, np.zeros(size, np.float32)
    for index in reversed(range(HORIZON)):
        turn, known = index + 1, games.continues[index]
        inputs = inputs_of(perceptron, turn, games.features[index])
        z_scores = inputs[:, :FEATURES]
        # A game that was cut here has no target; the next turn's readout stands in for it.
        guesses = inputs @ weights
        surprises = returns - games.ceilings[index] - guesses
        surprises = np.where(known, surprises - np.median(surprises[known]), 0)
        limit = OUTLIER_PLANTS if turn < HORIZON else FINAL_OUTLIER_PLANTS
        targets = (guesses + np.clip(surprises, -limit, limit)).astype(np.float32)

        # A wrecked farm is unusual in every feature, and would outweigh hundreds of sound ones.
        trust = np.minimum(1, USUAL_SQUARE / (z_scores**2).mean(axis=1).clip(1e-6))
        centred, weighted = (
            within_families(inputs) * trust[:, None],
            within_families(targets) * trust,
        )
        gram, moments = MEMORY * gram + centred.T @ centred, MEMORY * moments + weighted @ centred
        readouts[turn] = weights = ridge(gram, moments)
        linear = ridge(gram[:FEATURES, :FEATURES], moments[:FEATURES])
        leftovers[index] = weighted - centred[:, :FEATURES] @ linear

        fitted = inputs @ weights
        fitted += (targets - fitted).mean()
        returns = games.ceilings[index] + fitted + TRACE * known * (targets - fitted)
        returns += games.sacrifices[index]
    apart = abs(np.arange(1, HORIZON + 1) - STAGES_A_ROW * np.arange(ROWS)[:, None])
    shares = (ROW_REACH - apart).clip(0)
    perceptron.readout[:] = shares @ readouts[1:] / shares.sum(axis=1, keepdims=True)
    return leftovers


def fit_layer(
    perceptron: Perceptron, games: Experience, leftovers: Array, rng: np.random.Generator
) -> None:
    """Train the layer and the biases, under readouts that are then thrown away."""
    games_played = leftovers.shape[1]
    batch_size, steps = min(BATCH, games_played), STEPS_A_GAME * games_played
    heads = np.zeros((HORIZON // HEAD_TURNS, FEATURES + UNITS), np.float32)
    bias = perceptron.biases
    tables = [perceptron.layer, bias, heads]
    firsts, seconds = ([np.zeros_like(table) for table in tables] for _ in "12")
    for step in range(steps):
        index = int(rng.integers(HORIZON))
        first = FAMILY * int(rng.integers((games_played - batch_size) // FAMILY + 1))
        batch, head = slice(first, first + batch_size), index // HEAD_TURNS
        z_scores = z_scores_of(perceptron, index + 1, games.features[index, batch])
        units = np.maximum(z_scores @ perceptron.layer + bias, 0)
        guesses = z_scores @ heads[head, :FEATURES] + units @ heads[head, FEATURES:]
        errors = within_families(guesses) - leftovers[index, batch] / PLANTS_A_UNIT
        errors = (
            within_families(np.clip(errors, -2, 2) * games.continues[index, batch]) / batch_size
        )
        back = np.outer(errors, heads[head, FEATURES:]) * (units > 0)
        slopes = (
            z_scores.T @ back,
            back.sum(axis=0),
            np.concatenate([errors @ z_scores, errors @ units]),
        )
        rate = LEARNING_RATE * (1 - step / steps)
        for table, mean, square, slope, part in zip(
            tables, firsts, seconds, slopes, (slice(None), slice(None), slice(head, head + 1))
        ):
            mean[part] += 0.1 * (slope - mean[part])
            square[part] += 0.005 * (slope**2 - square[part])
            table[part] -= rate * (mean[part] / (np.sqrt(square[part]) + 1e-6) + 0.02 * table[part])


def refitted(old: Perceptron, games: Experience, rng: np.random.Generator) -> Perceptron:
    """Only the layer goes on from the old value."""
    new = standardised(old, games)
    fit_layer(new, games, fit_readout(new, games), rng)
    fit_readout(new, games)
    return new


def save_perceptron(perceptron: Perceptron, path: Path) -> None:
    def spell(table: Array) -> str:
        if table.ndim == 1:
            return ",".join(f"{number:.4g}" for number in table)
        return ",\n".join(f"[{spell(row)}]" for row in table)

    tables = (
        f'"{name}": [\n{spell(table)}\n]' for name, table in zip(perceptron._fields, perceptron)
    )
    names = f'"features": {json.dumps(FEATURE_NAMES, indent=0)}'
    write_text(path, "{\n" + ",\n".join([names, *tables]) + "\n}\n")
