"""The four kinds of round in training, in their order. Each makes a player from the last one.

policy   evolves the prices in games with no search, which are quick enough to start from guesses
value    fits the value to self-play
beam     evolves prices and value together, in games of the real beam. A beam can afford other risks
         than self-play, so it does best with a value that leans a little away from the fit
cramped  evolves the factors on a cramped farm's prices
"""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import numpy as np
from boards import cramped_board, training_seed, usual_board
from evolution import Genome, Leaning, Player, PriceGene, evolved
from fitting import ROWS, refitted, z_scores_of
from held_out import game_on
from self_play import FAMILY, Experience, final_worth, merged, play_families

from gridwright.farm.solver.children import children_of, descriptions_of
from gridwright.farm.solver.model.state import SIDE, TURNS
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.planning.blueprint import NETWORK_STAGE
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.planning.sowing import plan_sowing
from gridwright.farm.solver.policy.offers import play_greedily
from gridwright.farm.solver.prices import HORIZON, KNOTS, Numbers, price_table
from gridwright.farm.solver.value.features import FEATURE_NAMES, FEATURES
from gridwright.farm.solver.value.perceptron import STAGES_A_ROW, Perceptron, values_of
from gridwright.files import writing
from gridwright.native.records import Array


def price_genes(numbers: Numbers, spreads: dict[str, float]) -> list[PriceGene]:
    """One for each price of some groups. It moves a whole schedule."""
    return [PriceGene(group, name, spreads[group]) for group in spreads for name in numbers[group]]


# Untuned.
FIRST_SPREAD, SPREAD_FADE, LEAST_SPREAD = 0.35, 0.975, 0.12  # the fade is by round
SHAPES = np.cos(np.outer([1, 2, 3], np.linspace(0, np.pi, len(KNOTS))))
POLICY_NETWORK_STEPS = 4000


def policy_trial(player: Player, rows: list[str]) -> Array:
    """On a scale of the plants lost, since the first games lose ten times what the last ones do."""
    farms, prices = new_farm(rows), price_table(player.numbers)
    game = Playthrough(farms, plan_sowing(farms, player.numbers, 0))
    play_greedily(game, prices, NETWORK_STAGE)
    plan_network(farms, game.blueprints, player.numbers, POLICY_NETWORK_STEPS, 0)
    play_greedily(game, prices, HORIZON)
    gains: Array = -np.log([TURNS * SIDE**2 - final_worth(game, prices)])
    return gains


def policy_round(
    workers: Executor, player: Player, rng: np.random.Generator, done: int, twins: int
) -> Player:
    spread = max(FIRST_SPREAD * SPREAD_FADE**done, LEAST_SPREAD)
    groups = dict.fromkeys(["sowing", "opening", "steady", "network"], spread)
    schedules = [name for name, price in player.numbers["opening"].items() if np.ndim(price)]
    shapes = [PriceGene("opening", name, spread * shape) for name in schedules for shape in SHAPES]
    genome = Genome(price_genes(player.numbers, groups) + shapes)
    boards = [usual_board(training_seed(rng)) for _ in range(twins)]
    return evolved(workers, player, genome, policy_trial, boards, rng)


def value_round(
    workers: Executor,
    player: Player,
    rng: np.random.Generator,
    done: int,
    batches: int,
    folder: Path,
) -> Player:
    """The fit is to the later half of all games, which are kept in the folder."""
    seeds = rng.integers(2**32, size=batches).tolist()
    games = merged(workers.map(partial(play_families, *player), seeds))
    with writing(folder / f"games-{done + 1}.npz") as file:
        np.savez(file, *games)
    files = (folder / f"games-{each + 1}.npz" for each in range(done - done // 2, done))
    earlier = [Experience(*np.load(each).values()) for each in files if each.exists()]
    return Player(player.numbers, refitted(player.perceptron, merged([*earlier, games]), rng))


BEAM_WIDTH = 12
# Together the nudges cost a game some 4,000 plants.
BEAM_SPREADS = {"sowing": 0.08, "opening": 0.12, "network": 0.12, "beam": 0.4}
LEANING_PLANTS = 45  # a nudge, between farms that differ in the feature as those of a beam do
LEAST_DIFFERENCE = 0.05  # of a standardised feature
PEAKS = (20, 75, 135, 200, 280)  # a leaning peaks at one of these stages, and fades on each side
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
    fades = [np.interp(stages, PEAKS, peak) for peak in np.eye(len(PEAKS))]
    features = np.eye(FEATURES)[list(map(FEATURE_NAMES.index, LEANING_FEATURES))]
    return [
        Leaning(weights * np.outer(fade, feature), peaks_before)
        for feature in features
        for peaks_before, fade in enumerate(fades)
    ]


def beam_trial(judge: Player, player: Player, rows: list[str]) -> Array:
    """The score, and then that less what the judge expected at each peak but the last."""
    game = game_on(rows, *player, BEAM_WIDTH)
    replay, prices, expected = Playthrough(new_farm(rows)), price_table(judge.numbers), [0.0]
    for peak in PEAKS[:-1]:
        replay.follow(game.moves, peak)
        children = children_of(replay.farms, prices, game.blueprints)
        features, ceilings, _ = descriptions_of(children, replay.farms, game.blueprints)
        expected.append((ceilings + values_of(judge.perceptron, peak + 1, features)).max())
    return np.array([game.score - each for each in expected])


def beam_round(
    workers: Executor, player: Player, rng: np.random.Generator, done: int, twins: int
) -> Player:
    leanings = leanings_of(player.perceptron, play_families(*player, seed=done))
    genome = Genome(price_genes(player.numbers, BEAM_SPREADS), leanings)
    boards = [usual_board(training_seed(rng)) for _ in range(twins)]
    return evolved(workers, player, genome, partial(beam_trial, player), boards, rng)


CRAMPED_WIDTH, CRAMPED_SPREAD = 4, 0.25  # untuned


def cramped_trial(player: Player, rows: list[str]) -> Array:
    return np.array([game_on(rows, *player, CRAMPED_WIDTH).score])


def cramped_round(
    workers: Executor, player: Player, rng: np.random.Generator, done: int, twins: int
) -> Player:
    genome = Genome(price_genes(player.numbers, {"cramped": CRAMPED_SPREAD}))
    boards = [cramped_board(training_seed(rng)) for _ in range(twins)]
    return evolved(workers, player, genome, cramped_trial, boards, rng)
