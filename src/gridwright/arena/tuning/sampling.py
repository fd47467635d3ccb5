"""The next candidate, by Optuna's tree-structured Parzen estimator.

That uses only the order of what was tried. So it is told each candidate's place and not a score,
and any problem's order will do, with failures and pruned candidates last.
"""

import math
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from gridwright.arena.tuning.ranges import Choices, Range
from gridwright.errors import GridwrightError

Params = Mapping[str, str]

_RANDOM_CANDIDATES = 6  # before the estimator takes over
_GUIDED_DRAWS, _RANDOM_DRAWS = 8, 1000  # in search of a candidate that is new


def check_optuna() -> None:
    if not find_spec("optuna"):
        raise GridwrightError(
            "tuning needs Optuna, from the extra `tune`: pip install optuna,"
            " or pip install '.[tune]' in Gridwright's folder"
        )


def suggest(ranges: Mapping[str, Range], tried: Sequence[Params]) -> Params | None:
    """A new candidate, or None if there is none. It depends only on `tried`, the best first."""
    import optuna

    if len(tried) >= math.prod(each.size for each in ranges.values()):
        return None
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    space = {name: _distribution(each) for name, each in ranges.items()}
    sampler = optuna.samplers.TPESampler(seed=len(tried), n_startup_trials=_RANDOM_CANDIDATES)
    study = optuna.create_study(sampler=sampler)
    for place, params in enumerate(tried):
        values = {name: _value(ranges[name], text) for name, text in params.items()}
        study.add_trial(optuna.create_trial(params=values, distributions=space, value=place))
    for draw in range(_GUIDED_DRAWS + _RANDOM_DRAWS):
        if draw == _GUIDED_DRAWS:
            study.sampler = optuna.samplers.RandomSampler(seed=len(tried))
        drawn = study.ask(space).params
        params = {name: _text(each, drawn[name]) for name, each in ranges.items()}
        if params not in tried:
            return params
    return None


def _distribution(values: Range) -> Any:
    from optuna import distributions

    if isinstance(values, Choices):
        return distributions.CategoricalDistribution(values.values)
    if values.is_whole:
        return distributions.IntDistribution(int(values.low), int(values.high), values.is_log)
    return distributions.FloatDistribution(values.low, values.high, values.is_log)


def _value(values: Range, text: str) -> object:
    return text if isinstance(values, Choices) else int(text) if values.is_whole else float(text)


def _text(values: Range, value: Any) -> str:
    return str(value) if isinstance(values, Choices) else values.text(value)
