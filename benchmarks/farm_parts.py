"""What each part of the farm solver earns: `python benchmarks/farm_parts.py`.

Each is switched off in turn, at a fixed effort and on the same boards. Nothing is tuned again
without it, so a figure is the most that the part can be worth.
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from unittest.mock import patch

from gridwright import farm
from gridwright.farm.solver import beam, budget, endgame, search
from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.prices import tuned_numbers

FIRST_SEED = 200_000
NOTHING, TOO_DEAR = 1e-12, 1e9
SMALL_PRICES = ("combo_crop", "combo_clearing", "rock_bonus", "gate_thrift", "gate_run")


def priced(group: str, **prices: float) -> AbstractContextManager[object]:
    numbers = tuned_numbers()
    numbers[group] |= prices
    return patch.object(search, "tuned_numbers", lambda: numbers)


SWITCHES: dict[str, AbstractContextManager[object]] = {
    "nothing": nullcontext(),
    "the value": priced("beam", regret=TOO_DEAR),
    "all plantings but one": priced("sowing", planting=TOO_DEAR),
    "the network": patch.object(beam, "NETWORK_STAGE", 1000),
    "the charge for regret": priced("beam", regret=NOTHING),
    "the charges for kin": priced("beam", **dict.fromkeys(beam.KIN_TURNS, NOTHING)),
    "combos": priced("opening", combo_crop=NOTHING, combo_clearing=NOTHING),
    "the bonus for rock": priced("opening", rock_bonus=NOTHING),
    "the edge bonus": priced("opening", edge_bonus=NOTHING),
    "saving up for a gate": priced("opening", gate_thrift=NOTHING),
    "room for roads": priced("opening", gate_run=NOTHING),
    "all four small parts": priced("opening", **dict.fromkeys(SMALL_PRICES, NOTHING)),
    "strips": patch.object(endgame, "is_clear", lambda game: False),
    "late gates": patch.object(endgame, "can_take_gate", lambda game, gate: False),
    "the polish": patch.object(budget.Effort, "temperatures", lambda effort: []),
}


def score_without(part: str, effort: int, seed: int) -> float:
    board = farm.generate(seed)
    with SWITCHES[part], patch.object(budget.Effort, "searches", lambda _: [FixedWidths(effort)]):
        return farm.judge(board, farm.solve(board, effort=effort)).score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=40)
    parser.add_argument("--effort", type=int, default=4)
    options = parser.parse_args()
    farm.PROBLEM.prepare()
    seeds = range(FIRST_SEED, FIRST_SEED + options.boards)
    whole: list[float] = []
    with ProcessPoolExecutor() as workers:
        for part in SWITCHES:
            scores = list(workers.map(partial(score_without, part, options.effort), seeds))
            whole = whole or scores
            losses = [full - score for full, score in zip(whole, scores)]
            error = statistics.stdev(losses) / len(losses) ** 0.5
            print(
                f"without {part:<22} mean {statistics.mean(scores):,.0f}  least {min(scores):,}  "
                f"loses {statistics.mean(losses):,.0f} +- {error:,.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
