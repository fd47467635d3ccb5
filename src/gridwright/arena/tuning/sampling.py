"""What the trials so far suggest: the values to try next, and which parameters matter.

Both go by the order of the trials and not by their scores, so any problem's order will do.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from gridwright.arena.tuning.ranges import Choices, Range, Span, size
from gridwright.errors import GridwrightError

Params = Mapping[str, str]
Point = tuple[float, ...]  # each parameter's number in its range

_RANDOM_TRIALS = 6  # before the estimator takes over
_GUIDED_DRAWS, _RANDOM_DRAWS = 3, 1000  # in search of a point that is new
_SIGNIFICANCE, _LEAST_SHARE = 0.05, 0.03
_TRIALS_A_TERM, _MOST_TERMS = 4, 6  # of a parameter's curve


def check_optuna() -> None:
    if not find_spec("optuna"):
        raise GridwrightError(
            "tuning needs Optuna, from the extra `tune`: pip install optuna,"
            " or pip install '.[tune]' in Gridwright's folder"
        )


def point_of(ranges: Mapping[str, Range], params: Params) -> Point | None:
    """None if a parameter is unset or outside its range, as the start's may be."""
    if not params.keys() >= ranges.keys():
        return None
    numbers = [values.number(params[name]) for name, values in ranges.items()]
    return None if None in numbers else tuple(number or 0 for number in numbers)


def suggest(
    ranges: Mapping[str, Range], ranked: Sequence[Point], tried: Collection[Point]
) -> Params | None:
    """New values, by Optuna's tree-structured Parzen estimator, or None if none are left.

    It learns from `ranked`, the best first, and gives the same for the same arguments.
    """
    import optuna

    if len(tried) >= math.prod(map(size, ranges.values())):
        return None
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    space = {name: _distribution(values) for name, values in ranges.items()}
    sampler = optuna.samplers.TPESampler(seed=len(tried), n_startup_trials=_RANDOM_TRIALS)
    study = optuna.create_study(sampler=sampler)
    for place, point in enumerate(ranked):
        numbers = dict(zip(ranges, point))
        study.add_trial(optuna.create_trial(params=numbers, distributions=space, value=place))
    for draw in range(_GUIDED_DRAWS + _RANDOM_DRAWS):
        if draw == _GUIDED_DRAWS:
            study.sampler = optuna.samplers.RandomSampler(seed=len(tried))
        drawn = study.ask(space).params
        params = {name: values.text(drawn[name]) for name, values in ranges.items()}
        if point_of(ranges, params) not in tried:
            return params
    return None


def _distribution(values: Range) -> Any:
    from optuna import distributions

    if isinstance(values, Choices):
        return distributions.CategoricalDistribution(range(len(values.values)))
    is_log = isinstance(values, Span) and values.is_log
    if size(values) == math.inf:
        return distributions.FloatDistribution(values.low, values.high, is_log)
    return distributions.IntDistribution(int(values.low), int(values.high), is_log)


def importance(
    ranges: Mapping[str, Range], points: Sequence[Point], places: Sequence[float]
) -> dict[str, float]:
    """The parameters that matter, each with the share of the places' variance that it explains.

    The places are fitted by a sum of one curve a parameter. A parameter matters if the fit is worse
    without its curve than chance allows, by an F-test that is corrected for their number.
    """
    import numpy as np
    from scipy.special import fdtrc

    varied = {n: column for n, column in zip(ranges, zip(*points)) if len(set(column)) > 1}
    if not varied or len(set(places)) < 2:
        return {}
    terms = min(max(len(points) // (_TRIALS_A_TERM * len(varied)), 2), _MOST_TERMS)
    curves = {name: _curve(ranges[name], column, terms) for name, column in varied.items()}

    def misfit(names: Collection[str]) -> tuple[float, int]:
        """The variance that these curves leave, and its degrees of freedom."""
        design = np.column_stack([np.ones(len(points)), *(curves[name] for name in names)])
        weights, _, rank, _ = np.linalg.lstsq(design, places)
        return float(np.mean((places - design @ weights) ** 2)), len(points) - int(rank)

    (total, _), (left, freedom) = misfit([]), misfit(curves)
    shares = {}
    for name in curves:
        without, more_freedom = misfit(curves.keys() - {name})
        share, spent = (without - left) / total, more_freedom - freedom
        if freedom and spent and share >= _LEAST_SHARE:
            ratio = share * total / spent / max(left / freedom, 1e-12)
            if fdtrc(spent, freedom, ratio) * len(curves) < _SIGNIFICANCE:
                shares[name] = round(share, 2)
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def _curve(values: Range, numbers: Sequence[float], terms: int) -> Any:
    """Columns whose weighted sum is a curve, which bends most where the trials lie densest."""
    import numpy as np

    distinct, which, counts = np.unique(numbers, return_inverse=True, return_counts=True)
    if isinstance(values, Choices):
        return np.eye(len(distinct))[which]
    quantiles = (np.cumsum(counts) - counts / 2)[which] / len(numbers)
    return np.cos(np.pi * np.outer(quantiles, range(1, terms + 1)))
