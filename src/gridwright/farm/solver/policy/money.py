"""What money is worth to one farm: its logarithm, so the poorer the farm the more."""

import math

from gridwright.farm.solver.model.farm import Farm
from gridwright.farm.solver.policy.prices import Prices
from gridwright.native.kernels import inline
from gridwright.native.records import real

TYPICAL_SUM = 0.3  # untuned: what a move earns or spends, as a share of `Prices.money_scale`


@inline
def worth_of_coin(farm: Farm, prices: Prices) -> float:
    """One more unit of money, amid a sum of the size that a move earns or spends."""
    return real(prices.money / ((1 + TYPICAL_SUM) * prices.money_scale + farm.money))


@inline
def worth_of_spending(farm: Farm, prices: Prices, amount: int) -> float:
    """Negative: what is lost by paying `amount`."""
    return real(prices.money * math.log(1 - amount / (prices.money_scale + farm.money)))
