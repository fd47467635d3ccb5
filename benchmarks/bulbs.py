"""Experiments, CPU time and memory of the exported Light Bulbs solver, run against the judge.

python benchmarks/bulbs.py                                  every figure, under PyPy and CPython
python benchmarks/bulbs.py --sections official --referee    official tests, by an outside judge
python benchmarks/bulbs.py --sections hard --slower 1 3 5   as on judges so many times as slow
python benchmarks/bulbs.py --sections sizes --pythons pypy --plot sizes.svg
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice, product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from bulbs_plot import plot
from needs import SHARED, has, skip

from gridwright.arena.running import run_case
from gridwright.bulbs import PROBLEM, Kind, Room, format_room, generate
from gridwright.bulbs.rules import SIZES
from gridwright.export import export
from gridwright.problem import Result, Verdict

PYTHONS = {"pypy": ["pypy3"], "cpython": [sys.executable, "-I", "-S"]}
FULL_SIZE = SIZES[-1]
AT_EVERY_BIAS = (Kind.RANDOM, Kind.V_ROW, Kind.H_ROW, Kind.V_COLUMN, Kind.H_COLUMN)
HARD_LINES = ((3, 0.92), (10, 0.92), (30, 0.88), (44, 0.99))  # the last two are the worst found
RIVAL = "baselines/bulbs_posterior.py"

Judge = Callable[[Room, list[str]], Result]


class Row(NamedTuple):
    """The rooms behind one line of a table."""

    name: str
    rooms: list[Room]
    solver_seed: int


def official_rows(options: argparse.Namespace) -> Iterator[Row]:
    folder = options.shared / "data/bulbs/official"
    tests = [PROBLEM.read_case(path) for path in sorted(folder.glob("*.in"))]
    if not tests:
        skip("the official tests", f"there are none in {folder}")
    full = [room for room in tests if room.size == FULL_SIZE]
    smaller = [room for room in tests if room.size < FULL_SIZE]
    for seed in options.seeds:
        yield Row(f"N = {FULL_SIZE}, solver seed {seed}", full, seed)
        yield Row(f"N < {FULL_SIZE}, solver seed {seed}", smaller, seed)


def random_rows(options: argparse.Namespace) -> Iterator[Row]:
    rooms = [generate(seed) for seed in range(options.random_rooms)]
    yield Row("random, half H", rooms, options.seeds[0])


def family_rows(options: argparse.Namespace) -> Iterator[Row]:
    seeds = range(options.family_rooms)
    for kind in map(Kind, options.kinds):
        if kind is not Kind.RANDOM:
            yield Row(kind, [generate(seed, kind=kind) for seed in seeds], options.seeds[0])
        if kind in AT_EVERY_BIAS:
            rooms = [generate(seed, kind=kind, bias=(seed + 0.5) / len(seeds)) for seed in seeds]
            yield Row(f"{kind}, every bias", rooms, options.seeds[0])


def hard_rows(options: argparse.Namespace) -> Iterator[Row]:
    for lines, bias in HARD_LINES:
        seeds = range(options.family_rooms)
        rooms = [generate(seed, kind=Kind.HARD_LINES, lines=lines, bias=bias) for seed in seeds]
        yield Row(f"{lines} hard lines a side, leaning {bias:.0%}", rooms, options.seeds[0])


def size_rows(options: argparse.Namespace) -> Iterator[Row]:
    for size in options.sizes:
        rooms = [generate(seed, size=size) for seed in range(options.size_rooms)]
        yield Row(f"random, N = {size}", rooms, options.seeds[0])


SECTIONS = {
    "official": official_rows,
    "random": random_rows,
    "families": family_rows,
    "hard": hard_rows,
    "sizes": size_rows,
}


def write_export(folder: Path, slower: float = 1) -> Path:
    """The exported solver, with its clock made to run so many times as fast."""
    assert PROBLEM.submission
    text, clock = export(PROBLEM.submission), "from time import process_time\n"
    assert clock in text
    fast = f"import time\nprocess_time = lambda: {slower} * time.process_time()\n"
    script = folder / "Main.py"
    script.write_text(text if slower == 1 else text.replace(clock, fast))
    return script


def slow_judge(judge: Judge, slower: float, room: Room, command: list[str]) -> Result:
    result = judge(room, command)
    seconds = slower * (result.cpu_seconds or 0)
    if seconds > PROBLEM.limits.seconds:
        result = Result(Verdict.TLE, 0, f"{seconds:.2f} s by the fast clock")
    return replace(result, cpu_seconds=seconds)


def our_judge(room: Room, command: list[str]) -> Result:
    return run_case(PROBLEM, room, command, PROBLEM.limits).result


def outside_judge(referee: Path, room: Room, command: list[str]) -> Result:
    with tempfile.NamedTemporaryFile("w") as case:
        case.write(format_room(room))
        case.flush()
        report = subprocess.check_output([sys.executable, referee, case.name, *command], text=True)
    experiments, seconds = re.findall(r"[\d.]+", report)
    return Result(Verdict.AC, int(experiments), report, cpu_seconds=float(seconds))


def figures(results: Sequence[Result]) -> list[str]:
    """The cells of a row. A room that was not accepted is counted, and has no experiments."""
    used = [result.score for result in results if result.accepted]
    failed = len(results) - len(used)
    seconds = max(result.cpu_seconds or 0 for result in results)
    megabytes = max(result.peak_mb or 0 for result in results)
    return [
        f"{len(results)} ({failed} FAILED)" if failed else str(len(results)),
        f"{fmean(used):.1f}" if used else "-",
        str(max(used, default="-")),
        f"{seconds:.2f}",
        f"{megabytes:.0f}" if megabytes else "-",
    ]


def print_cells(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def tabulate(
    title: str, rows: list[Row], program: list[str], judge: Judge, pool: Executor
) -> list[list[Result]]:
    """Play every room, print each row as soon as it is done, and return the rows' results."""
    headings = (title, "Rooms", "Mean experiments", "Most", "Most CPU s", "Peak MB")
    print_cells(*headings)
    print_cells(*["---"] * len(headings))
    rooms = [room for row in rows for room in row.rooms]
    commands = [[*program, str(row.solver_seed)] for row in rows for _ in row.rooms]
    played = pool.map(judge, rooms, commands)
    table = []
    for row in rows:
        results = list(islice(played, len(row.rooms)))
        print_cells(row.name, *figures(results))
        for number, result in enumerate(results):
            if not result.accepted:
                print(f"room {number}: {result.verdict}, {result.message}", file=sys.stderr)
        table.append(results)
    print()
    return table


def draw(file: Path, rows: list[Row], table: list[list[Result]], python: str) -> None:
    if not all(result.accepted for results in table for result in results):
        skip("the plot", "some rooms failed")
        return
    used = {row.rooms[0].size: [each.score for each in done] for row, done in zip(rows, table)}
    file.write_text(plot(used, f"{len(table[0])} random rooms of each size, half H, on {python}"))


def report(options: argparse.Namespace, folder: Path, judge: Judge, pool: Executor) -> bool:
    """Print every table that was asked for. True if every room was accepted."""
    accepted = True
    pythons = [python for python in options.pythons if has(PYTHONS[python][0], python)]
    for python, slower in product(pythons, options.slower):
        script = options.shared / RIVAL if options.rival else write_export(folder, slower)
        title = python if slower == 1 else f"{python}, {slower:g} times as slow"
        for section in options.sections:
            if not (rows := [row for row in SECTIONS[section](options) if row.rooms]):
                continue
            program = [*PYTHONS[python], str(script)]
            timed = partial(slow_judge, judge, slower)
            table = tabulate(f"{section}, {title}", rows, program, timed, pool)
            accepted &= all(result.accepted for results in table for result in results)
            if options.plot and section == "sizes" and python == options.pythons[0]:
                draw(options.plot, rows, table, python)
    return accepted


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    option = parser.add_argument
    several = partial(option, nargs="+")
    several("--sections", choices=SECTIONS, default=list(SECTIONS))
    several("--pythons", choices=PYTHONS, default=list(PYTHONS))
    several(
        "--seeds", type=int, default=range(1, 6), help="solver seeds; generated rooms use the first"
    )
    several("--kinds", choices=list(map(str, Kind)), default=list(Kind), metavar="KIND")
    several("--sizes", type=int, choices=SIZES, default=SIZES, metavar="N")
    several("--slower", type=float, default=[1], metavar="TIMES", help="speeds up the clock")
    option("--random-rooms", type=int, default=200, help="random rooms, half H")
    option("--family-rooms", type=int, default=20, help="rooms of each family")
    option("--size-rooms", type=int, default=5, help="rooms of each size")
    option("--jobs", type=int, default=1, help="rooms to play at once")
    option("--plot", type=Path, metavar="FILE", help="an SVG of the sizes, on the first Python")
    option("--shared", type=Path, default=SHARED, help="official tests, rival, referee")
    option("--rival", action="store_true", help="measure the prototype solver instead of ours")
    option("--referee", action="store_true", help="judge with the independent referee")
    options = parser.parse_args(arguments)
    if options.plot and "sizes" not in options.sections:
        parser.error("--plot needs the sizes section")
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return options


def main() -> None:
    options = parse_options(sys.argv[1:])
    rival = options.shared / RIVAL
    referee = options.shared / "referees/bulbs.py"
    for wanted, path in ((options.rival, rival), (options.referee, referee)):
        if wanted and not path.exists():
            skip("everything", f"there is no {path}")
            return
    judge: Judge = partial(outside_judge, referee) if options.referee else our_judge
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs) as pool:
        if not report(options, Path(folder), judge, pool):
            sys.exit("some rooms were not accepted")


if __name__ == "__main__":
    main()
