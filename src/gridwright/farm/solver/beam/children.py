"""One turn of lookahead: the few best moves of many farms, and what each would lead to."""

from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.model.moves import MOVE
from gridwright.farm.solver.policy.menu import MENU_SIZE
from gridwright.farm.solver.policy.offers import fill_menus
from gridwright.farm.solver.value.describing import describe_children
from gridwright.farm.solver.value.features import FEATURES_DTYPE, as_matrix
from gridwright.native.records import Array

# Untuned. By verb: work, plant, harvest, destroy, road, growup, warpgate.
MOST_OF_A_VERB = np.array([0, 1, 8, 4, 4, 3, 4])
MOST_REGRET = 0.6  # but the best move of each verb is always tried


class Children(NamedTuple):
    parents: Array
    moves: Array
    regrets: Array
    features: Array
    ceilings: Array
    signatures: Array


def children_of(farms: Array, price_table: Array, blueprints: Array) -> Children:
    """In the order of their parents, each of which has at least one: the policy's choice, first."""
    menus = np.zeros((len(farms), MENU_SIZE), MOVE)
    fill_menus(farms, price_table, blueprints, menus)
    verbs, worths = menus["verb"], menus["worth"]
    ranks = np.tril(verbs[:, :, None] == verbs[:, None, :], -1).sum(axis=2)
    regrets = 1 - (worths + 1e-9) / (worths[:, :1] + 1e-9)
    tried = (ranks < MOST_OF_A_VERB[verbs]) & ((ranks == 0) | (regrets <= MOST_REGRET))
    tried[:, 0] = True

    parents, moves = np.nonzero(tried)[0].copy(), menus[tried]
    features = np.empty(len(moves), FEATURES_DTYPE)
    ceilings, signatures = np.empty((2, len(moves)), np.int64)
    describe_children(farms, blueprints, parents, moves, features, ceilings, signatures)
    return Children(parents, moves, regrets[tried], as_matrix(features), ceilings, signatures)
