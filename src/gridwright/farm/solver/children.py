"""The children of some farms: which moves are tried, and the features of what each leads to.

child     a farm after one of the few best moves of its shortlist
regret    the share by which a move falls short of the policy's best: 0.25 for 0.9 against 1.2
likeness  what children share if one move made them, and the policy priced it about alike
"""

from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.model.state import GROWUP, SIDE
from gridwright.farm.solver.policy.offers import shortlists_of
from gridwright.farm.solver.value.describing import describe_children
from gridwright.farm.solver.value.features import FEATURES_DTYPE, as_matrix
from gridwright.native.records import Array

# Untuned. By verb: work, plant, harvest, destroy, road, growup, warpgate.
MOST_OF_A_VERB = np.array([0, 1, 8, 4, 4, 3, 4])
MOST_REGRET = 0.6  # but the best move of each verb is always tried
WORTH_STEPS = 8  # for each factor of e


class Children(NamedTuple):
    parents: Array
    moves: Array
    regrets: Array
    ranks: Array  # among the parent's moves of the same verb

    def take(self, places: Array) -> "Children":
        return Children(*(column[places] for column in self))


def children_of(
    farms: Array, price_table: Array, blueprints: Array, scout_spacing: int = 1
) -> Children:
    """In the order of their parents, each of which has at least one: the policy's choice, first."""
    shortlists = shortlists_of(farms, price_table, blueprints, scout_spacing)
    verbs, worths = shortlists["verb"], shortlists["worth"]
    ranks = np.tril(verbs[:, :, None] == verbs[:, None, :], -1).sum(axis=2)
    regrets = 1 - (worths + 1e-9) / (worths[:, :1] + 1e-9)
    tried = (ranks < MOST_OF_A_VERB[verbs]) & ((ranks == 0) | (regrets <= MOST_REGRET))
    tried[:, 0] = True
    return Children(np.nonzero(tried)[0].copy(), shortlists[tried], regrets[tried], ranks[tried])


def likeness_of(children: Children) -> Array:
    """As one number. A growup's amount follows the money, so its rank stands for it."""
    moves = children.moves
    likeness = np.floor(WORTH_STEPS * np.log(moves["worth"] + 1e-9)).astype(np.int64)
    for name in "verb", "left", "top", "right", "bottom":
        likeness = likeness * SIDE + moves[name]
    with_ranks: Array = likeness + children.ranks * (moves["verb"] == GROWUP)
    return with_ranks


class Descriptions(NamedTuple):
    features: Array
    ceilings: Array
    hashes: Array


def descriptions_of(children: Children, farms: Array, blueprints: Array) -> Descriptions:
    parents, moves = children.parents, children.moves
    features = np.empty(len(moves), FEATURES_DTYPE)
    ceilings, hashes = np.empty((2, len(moves)), np.int64)
    describe_children(farms, blueprints, parents, moves, features, ceilings, hashes)
    return Descriptions(as_matrix(features), ceilings, hashes)
