"""Cases by their features: narrowing runs to some, grouping them, and finding which one matters."""

import math
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from gridwright.arena.comparison.standing import FactsOf, cached_facts
from gridwright.arena.comparison.statistics import SIGNIFICANCE, strongest_correlation
from gridwright.arena.store import Run, Store
from gridwright.arena.values import Value, typed
from gridwright.errors import InputError, excerpt
from gridwright.problem import Problem

USUAL_BINS = 4
MOST_VALUES_APART = 12  # a feature with more is cut into bins, even if none were asked for
MOST_GROUPS = 100
MOST_CASES_TESTED = 10_000

_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_CONDITION = re.compile(rf"\s*([^<>=!\s]+)\s*({'|'.join(_TESTS)})\s*([^<>=\s].*?)\s*")
_GROUPING = re.compile(r"\s*([^@\s]+)\s*(?:@\s*([1-9][0-9]{0,8})\s*)?")


class Features:
    """Those of some runs' cases. A case has one value of each, so that all runs are cut alike.

    It is the problem's own, or else that of the newest run which printed it as `[DATA]`.
    """

    def __init__(
        self, store: Store, runs: Iterable[Run], cases: Iterable[int], facts_of: FactsOf
    ) -> None:
        self._store, self._runs = store, sorted(runs, key=lambda run: -run.id)
        self._own = {case: facts_of(case).features for case in cases}

    def values(self, name: str, argument: str) -> dict[int, Value]:
        """By case. Raises InputError, which names the `argument`, if no case has the feature."""
        values: dict[int, Value] = {
            case: own[name] for case, own in self._own.items() if name in own
        }
        for run in self._runs:
            if lacking := frozenset(self._own.keys() - values.keys()):
                printed = self._store.data(replace(run, only=lacking), name)
                values |= {case: data[name] for case, data in printed.items() if name in data}
        if not values:
            raise InputError(f"expected `{argument}` {self._choices(name)}, found {excerpt(name)}")
        return values

    def undisputed(self) -> dict[int, dict[str, Value]]:
        """By case. A name on which two runs differ describes the program, and is left out."""
        merged: dict[int, dict[str, Value]] = {case: {} for case in self._own}
        disputed = set()
        for run in self._runs:
            for case, data in self._store.data(replace(run, only=frozenset(merged))).items():
                known = merged[case]
                disputed |= {n for n, value in data.items() if known.setdefault(n, value) != value}
        return {
            case: {**{n: known[n] for n in known if n not in disputed}, **self._own[case]}
            for case, known in merged.items()
        }

    def matching(self, where: Sequence[str]) -> set[int]:
        """The cases that meet every condition, such as `N>=50`. Raises InputError if none does."""
        cases = set(self._own)
        for condition in where:
            if not (parts := _CONDITION.fullmatch(condition)):
                raise InputError(f"expected `where` such as 'N>=50', found {excerpt(condition)}")
            name, sign, bound = parts[1], parts[2], typed(parts[3])
            values = self.values(name, "where")
            if sign[0] in "<>":
                if isinstance(bound, str):
                    found = f"found {excerpt(bound)}"
                    raise InputError(f"expected a number after {sign} in `where`, {found}")
                values = {case: each for case, each in values.items() if not isinstance(each, str)}
            elif isinstance(bound, str) and not any(isinstance(v, str) for v in values.values()):
                raise InputError(f"expected a number for {name} in `where`, found {excerpt(bound)}")
            cases &= {case for case, value in values.items() if _TESTS[sign](value, bound)}
        if not cases:
            raise InputError(f"no case has {' and '.join(where)}")
        return cases

    def groups(self, by: str) -> list["Group"]:
        """Every case, in groups by `N` or `N@4`. Raises InputError."""
        if not (parts := _GROUPING.fullmatch(by)):
            raise InputError(f"expected `by` such as N, or N@4 for 4 bins, found {excerpt(by)}")
        name, values = parts[1], self.values(parts[1], "by")
        groups = grouped(name, values, int(parts[2]) if parts[2] else None)
        if len(groups) > MOST_GROUPS:
            found = f"found {len(groups):,} of {excerpt(name)}"
            raise InputError(f"expected `by` to make at most {MOST_GROUPS} groups, {found}")
        lacking = [case for case in self._own if case not in values]
        return [*groups, Group(name, None, None, lacking)] if lacking else groups

    def _choices(self, name: str) -> str:
        printed = (data for run in self._runs[:10] for data in self._store.data(run).values())
        if names := {each for features in (*self._own.values(), *printed) for each in features}:
            return f"among {', '.join(get_close_matches(name, names, 20, 0))}"
        return (
            "to name a feature, but these cases have none (set features in gridwright.toml, or"
            " print a [DATA] line, and bench again)"
        )


def narrowed(
    store: Store, problem: Problem[Any], runs: Sequence[Run], where: Sequence[str]
) -> list[Run]:
    """The runs as if they had only the cases that meet the conditions. Raises InputError."""
    if not where:
        return list(runs)
    planned = [store.cases(run) for run in runs]
    features = Features(store, runs, set().union(*planned), cached_facts(store, problem, runs[0]))
    only = frozenset(features.matching(where))
    return [
        replace(run, only=only, planned=sum(case in only for case in cases))
        for run, cases in zip(runs, planned)
    ]


@dataclass(frozen=True)
class Group:
    """The cases whose feature is from `low` to `high`; or, if those are None, that lack it."""

    feature: str
    low: Value | None
    high: Value | None
    cases: list[int]

    @property
    def title(self) -> str:
        if self.low is None:
            return f"no {self.feature}"
        return f"{self.feature}={self.low}" + ("" if self.low == self.high else f"..{self.high}")

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"cases": len(self.cases)}


def grouped(name: str, values: Mapping[int, Value], bins: int | None) -> list[Group]:
    """Bins hold about equally many cases, and never part equal values. Each text is a group."""
    cases = defaultdict(list)
    for case, value in values.items():
        cases[value].append(case)
    numbers = sorted(value for value in cases if not isinstance(value, str))
    bins = bins or (USUAL_BINS if len(numbers) > MOST_VALUES_APART else len(numbers))
    left = sum(len(cases[number]) for number in numbers)
    groups: list[Group] = []
    first, held = 0, list[int]()
    for after, number in enumerate(numbers, 1):
        held += cases[number]
        # A bin is full if the next value would overshoot its share, or is needed for another bin.
        is_needed = len(numbers) - after < bins
        if is_needed or len(held) + len(cases[numbers[after]]) / 2 > left / bins:
            groups.append(Group(name, numbers[first], number, held))
            first, held, left, bins = after, [], left - len(held), bins - 1
    texts = sorted(value for value in cases if isinstance(value, str))
    return groups + [Group(name, text, text, cases[text]) for text in texts]


@dataclass(frozen=True)
class Dependence:
    """The feature on which a difference depends most."""

    feature: str
    p_value: float  # which allows for all that were tried
    tried: int
    groups: list[Group]

    def sentence(self) -> str:
        among = f", allowing for the {self.tried:,} features tried" if self.tried > 1 else ""
        return f"The difference depends most on {self.feature} (p = {self.p_value:.2g}{among})."


def dependence(
    gains: Mapping[int, float], features: Mapping[int, Mapping[str, Value]]
) -> Dependence | None:
    """None unless some feature tells more of the gains than chance would.

    Each is tried as a trend, and as each of its groups against the rest, which finds a hump.
    """
    columns: defaultdict[str, dict[int, Value]] = defaultdict(dict)
    for case in gains:
        for name, value in features[case].items():
            columns[name][case] = value
    groups = {name: grouped(name, values, USUAL_BINS) for name, values in columns.items()}
    tried = [name for name in columns if 1 < len(groups[name]) <= MOST_GROUPS]
    if not tried:
        return None
    sample = list(gains)[:: math.ceil(len(gains) / MOST_CASES_TESTED)]
    names, predictors = zip(
        *(
            (name, each)
            for name in tried
            for each in _predictors(columns[name], groups[name], sample)
        )
    )
    strongest, p_value = strongest_correlation([gains[case] for case in sample], predictors)
    name = names[strongest]
    return Dependence(name, p_value, len(tried), groups[name]) if p_value <= SIGNIFICANCE else None


def _predictors(
    values: Mapping[int, Value], groups: list[Group], cases: Collection[int]
) -> list[list[float]]:
    trend = [math.nan if isinstance(v := values.get(case, ""), str) else v for case in cases]
    members = [set(group.cases) for group in groups]
    return [trend, *([c in each if c in values else math.nan for c in cases] for each in members)]
