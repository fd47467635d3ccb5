"""An antithetic evolution strategy over the solver's prices, in log space.

gene     one tuned number: a price, or one knot of a schedule
nudge    a random change of every gene; twins try it with opposite signs
window   the turns whose gains a gene can be credited with. Leaving out the others removes much of
         the noise.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.prices import HORIZON, KNOTS, Numbers
from gridwright.files import write_text
from gridwright.native.records import Array

# These are used once for a whole family of games; the other groups' genes differ game by game.
FAMILY_GROUPS = ("sowing", "network")
SPREAD = 0.15  # wider, and the value would mistake the signs of bad prices for bad farms
AFTER_EFFECT_TURNS = 25
STEP = 0.22  # of SPREAD, for each standard error of evidence
MOST_EVIDENCE = 5


class Gene(NamedTuple):
    group: str
    name: str
    knot: int | None

    @property
    def window(self) -> slice:
        if self.group == "steady":
            return slice(HORIZON, None)
        if self.knot is None:
            return slice(None)
        edges = (0, *KNOTS, HORIZON)
        return slice(edges[self.knot], edges[self.knot + 2] + AFTER_EFFECT_TURNS)


def genes_of(numbers: Numbers) -> list[Gene]:
    return [
        Gene(group, name, knot)
        for group, prices in numbers.items()
        for name, price in prices.items()
        for knot in (range(len(price)) if isinstance(price, list) else [None])
    ]


def nudged(numbers: Numbers, nudge: Array) -> Numbers:
    factors = iter(np.exp(SPREAD * nudge).tolist())

    def scaled(price: float | list[float]) -> float | list[float]:
        return (
            [knot * next(factors) for knot in price]
            if isinstance(price, list)
            else price * next(factors)
        )

    return {
        group: {name: scaled(price) for name, price in prices.items()}
        for group, prices in numbers.items()
    }


def draw_nudges(numbers: Numbers, families: int, size: int, rng: np.random.Generator) -> Array:
    """`[game, gene]`. Neighbouring games are twins, and so are neighbouring families."""
    genes = genes_of(numbers)

    def twins(count: int) -> Array:
        half = rng.standard_normal((count // 2, len(genes)))
        return np.stack([half, -half], axis=1).reshape(count, -1)

    by_family = [gene.group in FAMILY_GROUPS for gene in genes]
    return np.where(by_family, np.repeat(twins(families), size, axis=0), twins(families * size))


def evolved(numbers: Numbers, nudges: Array, gains: Array, finals: Array, size: int) -> Numbers:
    """One step towards the nudges that did well, given gains by `[turn, game]`."""
    evidence = []
    for gene, nudge in zip(genes_of(numbers), nudges.T):
        if gene.group in FAMILY_GROUPS:
            results, nudge = finals.reshape(-1, size).mean(axis=1), nudge[::size]
        else:
            results = gains[gene.window].sum(axis=0)
        margins = results[::2] - results[1::2]
        limit = 3 * np.median(abs(margins))  # one disaster must not decide
        votes = np.clip(margins, -limit, limit) * nudge[::2]
        evidence.append(votes.sum() / np.sqrt((votes**2).sum() + 1e-9))
    # Weak evidence is mostly noise, so it counts for less than its share.
    strength = np.clip(evidence, -MOST_EVIDENCE, MOST_EVIDENCE)
    return nudged(numbers, STEP * strength * np.minimum(abs(strength) / 1.5, 1))


def save_numbers(numbers: Numbers, path: Path) -> None:
    """One price a line, to three figures."""
    rounded = json.loads(json.dumps(numbers), parse_float=lambda text: float(f"{float(text):.3g}"))
    groups = (
        f'  "{group}": {{\n'
        + ",\n".join(f'    "{name}": {json.dumps(price)}' for name, price in prices.items())
        + "\n  }"
        for group, prices in rounded.items()
    )
    write_text(path, "{\n" + ",\n".join(groups) + "\n}\n")
