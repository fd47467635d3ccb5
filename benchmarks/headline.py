"""Measure the README's table again, with the rivals in the same run: `make bench`.

It takes about ten minutes, on two cores that have nothing else to do. The exit status is 1 if
anything failed: a dish or a farm stops it at once, and a room is counted in the table.
"""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

import bulbs
import dish
import dish_colonies
import farm
from needs import has, skip, skipped

from gridwright.dish import new_dish

JOBS, ROUNDS = 2, 3
SKIPPED = "skipped"

Row = tuple[str, str, str]  # what was measured, our figure, and the rivals'

failures: list[str] = []


def dish_rows(folder: Path, share: float) -> Iterator[Row]:
    trials = dish.full_dish_trials(new_dish(dish.SIDE, dish.SIDE), dish.DAYS, folder)
    rates = dish.race("A full dish", trials, max(1, round(share * ROUNDS)))
    rivals = [
        f"{name} {format(rates[name], '.1e') if name in rates else SKIPPED}"
        for name in (dish.C, dish.NUMPY, dish.GOLLY)
    ]
    yield "a full chaotic dish, cell updates a second", f"{rates[dish.ONE]:.1e}", "; ".join(rivals)

    for name, (dna, days) in dish_colonies.NAMED.items():
        best = dish_colonies.race(dna, days, None, max(1, round(share * ROUNDS)), folder)
        words = {who: dish_colonies.in_words(seconds) for who, seconds in best.items()}
        golly = words.get(dish_colonies.GOLLY, SKIPPED)
        yield f"one {name} colony, {days:,} days", words[dish_colonies.OURS], f"Golly {golly}"


def farm_rows(folder: Path, share: float) -> Iterator[Row]:
    seeds = range(max(1, round(share * 50)))
    programs = {farm.US: shlex.split(farm.OURS)} | farm.build_rival(folder)
    runs = farm.race(programs, seeds, JOBS, folder)
    told = {name: farm.summary(each) for name, each in runs.items()}
    yield f"{len(seeds)} boards", told[farm.US], f"{farm.RIVAL}: {told.get(farm.RIVAL, SKIPPED)}"


def bulbs_rows(folder: Path, share: float) -> Iterator[Row]:
    skip("the jury's solution", "it is not ours to ship")
    skip("the search for the worst room", "`python tools/worst_rooms.py` runs it")
    python = "pypy" if has("pypy3", "PyPy, so the bulbs run under CPython") else "cpython"
    program = [*bulbs.PYTHONS[python], str(bulbs.write_export(folder))]
    options = bulbs.parse_options([])
    with ProcessPoolExecutor(JOBS) as pool:
        for section in "official", "random", "hard":
            rows = [
                row._replace(rooms=row.rooms[: max(1, round(share * len(row.rooms)))])
                for row in bulbs.SECTIONS[section](options)
                if row.rooms and row.rooms[0].size == bulbs.FULL_SIZE
            ]
            if not rows:
                yield f"{section} rooms", SKIPPED, ""
                continue
            table = bulbs.tabulate(section, rows, program, bulbs.our_judge, pool)
            results = [result for row in table for result in row]
            plays, mean, most, *_ = bulbs.figures(results)
            what = f"{plays} plays of {section} rooms under {python}"
            if not all(result.accepted for result in results):
                failures.append(what)
            yield what, f"mean {mean}, most {most}", ""


SECTIONS = {"dish": dish_rows, "farm": farm_rows, "bulbs": bulbs_rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--share", type=float, default=1, help="of the cases, for a quick look")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        table = [
            (name, *row)
            for name in options.only
            for row in SECTIONS[name](Path(folder), options.share)
        ]
    for cells in ("Problem", "Measure", "Gridwright", "Rivals"), ("---",) * 4, *table:
        bulbs.print_cells(*cells)
    print("\nSkipped:" if skipped else "\nNothing was skipped.", *skipped, sep="\n- ")
    if failures:
        sys.exit(f"Failed: {'; '.join(failures)}")


if __name__ == "__main__":
    main()
