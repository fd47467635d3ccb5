"""Growups: labour is worth its logarithm, and more while deadlines press."""

import math

from gridwright.farm.solver.model.farm import OLDEST, Farm
from gridwright.farm.solver.model.moves import GROWUP, NO_BOX
from gridwright.farm.solver.policy.menu import offer_move
from gridwright.farm.solver.policy.money import worth_of_spending
from gridwright.farm.solver.policy.prices import Prices
from gridwright.native.kernels import kernel
from gridwright.native.records import Array, int64, real

GROWUP_SIZES = 3  # the best by the prices, and one a quarter smaller and larger


@kernel
def offer_growups(farm: Farm, prices: Prices, load: Array, menu: Array) -> None:
    weight = prices.labour + prices.labour_under_load * load[OLDEST]
    most = int(math.sqrt(farm.money + 0.5))
    # The margins of labour and of money meet at the root of a quadratic.
    balance = prices.money * farm.labour / weight
    best = min(most, int(math.sqrt(balance**2 + prices.money_scale + farm.money) - balance + 0.5))
    for amount in (best, best * 3 // 4, min(best * 5 // 4 + 1, most)):
        worth = weight * math.log(1 + amount / farm.labour) + worth_of_spending(
            farm, prices, amount**2
        )
        offer_move(menu, int64(GROWUP), NO_BOX, amount, real(worth))
