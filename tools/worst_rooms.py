"""Search for the rooms on which the bulbs solver needs the most experiments.

A recipe mixes two generated rooms. Recipes evolve by their mean on a few seeds, and the worst are
then played on fresh seeds, since the worst of a search is partly the unluckiest.
"""

import argparse
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from bulbs_player import Rows, play_all

from gridwright.bulbs import PROBLEM, Kind, generate
from gridwright.errors import InputError
from gridwright.export import export

SEARCH_SEEDS, FRESH_SEEDS = 20_000, 30_000
MIXES = ("rows", "columns", "lamps", "block")


class Part(NamedTuple):
    kind: Kind
    bias: float
    lines: int

    def options(self) -> dict[str, Any]:
        """Those that apply to the kind."""
        tries: list[dict[str, Any]] = [
            {"bias": self.bias, "lines": self.lines},
            {"bias": self.bias},
        ]
        for options in tries:
            with suppress(InputError):
                generate(0, size=max(3, self.lines), kind=self.kind, **options)
                return {"kind": self.kind} | options
        return {"kind": self.kind}

    def __str__(self) -> str:
        return " ".join(map(str, self.options().values()))


class Recipe(NamedTuple):
    base: Part
    other: Part
    mix: str
    share: float  # of the rows, the columns or the lamps that are the other's; or a block's side

    def room(self, seed: int) -> Rows:
        base = generate(seed, **self.base.options()).rows
        other = generate(seed + 1, **self.other.options()).rows
        rng, lines = Random(f"mix {seed}"), range(len(base))
        rows, columns = ([rng.random() < self.share for _ in lines] for _ in range(2))

        def lamp(y: int, x: int) -> str:
            is_block = max(y, x) < self.share * len(base)
            is_other = (rows[y], columns[x], rng.random() < self.share, is_block)
            return (other if is_other[MIXES.index(self.mix)] else base)[y][x]

        return ["".join(lamp(y, x) for x in lines) for y in lines]

    def __str__(self) -> str:
        return f"{self.base}, with {self.share:.0%} of {self.other} by {self.mix}"


def random_recipe(rng: Random) -> Recipe:
    def part() -> Part:
        kind = rng.choice([rng.choice(list(Kind)), Kind.HARD_LINES])
        least_bias = 0.7 if kind is Kind.HARD_LINES else 0
        return Part(kind, round(rng.uniform(least_bias, 1), 2), round(50 ** rng.random()))

    return Recipe(part(), part(), rng.choice(MIXES), rng.choice([0, 0.03, 0.1, 0.3, 0.5]))


def mutant(recipe: Recipe, rng: Random) -> Recipe:
    donor, field = random_recipe(rng), rng.choice([*Recipe._fields, "bias", "lines"])
    if field in Part._fields:
        return recipe._replace(base=recipe.base._replace(**{field: getattr(donor.base, field)}))
    return recipe._replace(**{field: getattr(donor, field)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--recipes", type=int, default=20, help="in a generation")
    parser.add_argument("--rooms", type=int, default=3, help="of each recipe, in the search")
    parser.add_argument("--finalists", type=int, default=3)
    parser.add_argument("--fresh-rooms", type=int, default=20, help="of each finalist")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    assert PROBLEM.submission
    solver, rng = export(PROBLEM.submission), Random(options.seed)

    def play(recipes: list[Recipe], first: int, count: int) -> dict[Recipe, list[int]]:
        rooms = [recipe.room(first + 2 * i) for recipe in recipes for i in range(count)]
        used = play_all(solver, rooms, options.jobs)
        return {recipe: used[i * count :][:count] for i, recipe in enumerate(recipes)}

    found: dict[Recipe, list[int]] = {}
    worst: list[Recipe] = []
    for _ in range(options.generations):
        recipes = [
            mutant(rng.choice(worst), rng) if worst else random_recipe(rng)
            for _ in range(options.recipes)
        ]
        for recipe, used in play(
            recipes, SEARCH_SEEDS + rng.randrange(5000), options.rooms
        ).items():
            found.setdefault(recipe, []).extend(used)
        worst = sorted(found, key=lambda recipe: -fmean(found[recipe]))[: options.finalists]
        print(f"search: {found[worst[0]]} for {worst[0]}", flush=True)
    print(f"most in the search: {max(map(max, found.values()))}")
    for recipe, used in play(worst, FRESH_SEEDS, options.fresh_rooms).items():
        print(f"fresh: mean {fmean(used):.1f}, most {max(used)} for {recipe}")


if __name__ == "__main__":
    main()
