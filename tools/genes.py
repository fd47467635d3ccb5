"""What each kind of round evolves, and how far a nudge moves each gene.

peak   a stage at which some genes act most. They fade to nothing at the peaks on each side
sway   on how many turns of a game a usual nudge in a price changes the policy's best few moves
"""

import numpy as np
from evolution import Genome, Leaning, Player, PriceGene
from fitting import ROWS, z_scores_of
from self_play import FAMILY, Experience

from gridwright.farm.solver.model.state import FARM
from gridwright.farm.solver.model.turn import Playthrough
from gridwright.farm.solver.policy.offers import shortlists_of
from gridwright.farm.solver.prices import HORIZON, KNOTS, Numbers, price_table
from gridwright.farm.solver.value.features import FEATURE_NAMES, FEATURES
from gridwright.farm.solver.value.perceptron import STAGES_A_ROW, Perceptron
from gridwright.native.records import Array

# All untuned.
PEAKS = (20, 75, 135, 200, 280)


def fades_at(stages: Array) -> Array:
    """How much each peak acts: [peak, stage]."""
    return np.array([np.interp(stages, PEAKS, heights) for heights in np.eye(len(PEAKS))])


def price_genes(numbers: Numbers, spreads: dict[str, float], column: int = 0) -> list[PriceGene]:
    """One for each price of some groups. It moves a whole schedule."""
    return [
        PriceGene(group, name, spreads[group], column)
        for group in spreads
        for name in numbers[group]
    ]


WAVES = np.cos(np.outer([1, 2, 3], np.linspace(0, np.pi, len(KNOTS))))


def policy_genome(numbers: Numbers, spread: float) -> Genome:
    groups = dict.fromkeys(["sowing", "opening", "steady", "network"], spread)
    schedules = [name for name, price in numbers["opening"].items() if np.ndim(price)]
    waves = [PriceGene("opening", name, spread * wave) for name in schedules for wave in WAVES]
    return Genome(price_genes(numbers, groups) + waves)


USUAL_SPREAD, BEST_FEW, TURNS_APART = 0.2, 3, 3


def sways_of(player: Player, start: Playthrough, game: Playthrough) -> Array:
    """In a game that was played from `start`: [price of the opening, peak]."""
    replay, turns, seen = start.copy(), np.arange(0, HORIZON, TURNS_APART), []
    for turn in turns.tolist():
        replay.follow(game.moves, turn)
        seen.append(replay.farms.copy())

    def best_few(numbers: Numbers) -> Array:
        farms = np.concatenate(seen, dtype=FARM)
        shortlists = shortlists_of(farms, price_table(numbers), game.blueprints, scout_spacing=1)
        shortlists["worth"] = 0
        return shortlists[:, :BEST_FEW]

    genes, before = price_genes(player.numbers, {"opening": USUAL_SPREAD}), best_few(player.numbers)
    nudged = (Genome([gene]).nudged(player, np.ones(1)) for gene in genes)
    changes = np.array([(best_few(each.numbers) != before).mean(axis=1) for each in nudged])
    sways: Array = TURNS_APART * changes @ fades_at(turns).T
    return sways


WIDEST_SPREAD = 0.35


def opening_genes(numbers: Numbers, sways: Array) -> list[PriceGene]:
    """Some prices sway a hundred times as much as others, so each has its own spread."""
    genes = []
    for (name, price), by_peak in zip(numbers["opening"].items(), sways):
        genes.append(PriceGene("opening", name, WIDEST_SPREAD / np.sqrt(1 + by_peak.sum() / 3)))
        for peak, fade in enumerate(fades_at(np.array(KNOTS)) if np.ndim(price) else []):
            spread = WIDEST_SPREAD / np.sqrt(1 + by_peak[peak])
            genes.append(PriceGene("opening", name, spread * fade, peak))
    return genes


LEANING_PLANTS = 50  # a nudge, between farms that differ in the feature as those of a beam do
LEAST_DIFFERENCE = 0.05  # of a standardised feature
LEANING_FEATURES = (
    "resources.log_labour",
    "resources.growup",
    "crop.plants",
    "crop_by_cost_to_127.weight",
    "deadlines.late.1",
    "deadlines.owed_norm",
    "patches.bare",
    "patches.seams",
    "obstacles.rocks",
    "obstacles.roads",
    "obstacles.within_2.area",
)


def leanings_of(perceptron: Perceptron, games: Experience) -> list[Leaning]:
    """The games show how much the farms of one beam differ."""
    stages = (STAGES_A_ROW * np.arange(ROWS)).clip(1, HORIZON)
    z_scores = np.array([z_scores_of(perceptron, at, games.features[at - 1]) for at in stages])
    differences = np.sqrt(z_scores.reshape(ROWS, -1, FAMILY, FEATURES).var(axis=2).mean(axis=1))
    weights = LEANING_PLANTS / differences.clip(LEAST_DIFFERENCE)
    features = np.eye(FEATURES)[list(map(FEATURE_NAMES.index, LEANING_FEATURES))]
    return [
        Leaning(weights * np.outer(fade, feature), peak)
        for feature in features
        for peak, fade in enumerate(fades_at(stages))
    ]


def beam_genome(player: Player, sways: Array, games: Experience) -> Genome:
    """For a trial whose gains are from the start, and then from each peak on."""
    genes = price_genes(player.numbers, {"sowing": 0.14, "network": 0.18, "beam": 0.4})
    genes += opening_genes(player.numbers, sways)
    genes += price_genes(player.numbers, {"steady": 0.2}, len(PEAKS))
    return Genome(genes, leanings_of(player.perceptron, games))
