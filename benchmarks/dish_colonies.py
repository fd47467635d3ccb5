"""Colonies in large dishes, against Golly and an earlier release: `dish_colonies.py --release DIR`.

DIR is a checkout of 9e81a25. Each colony grows from one cell, on one thread. Stepping leaves out
making the dish and saving it, and for Golly its start-up. The steppers take turns, and each gives
its best of some rounds. Exits with status 1 if a target is missed.
"""

import argparse
import math
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from dish import meets
from dish_processes import GRIDWRIGHT, cpu_seconds_and_peak, environment_of
from dish_rivals import CHAOTIC_DNA, GOLLY_SECONDS, golly_colony_seconds
from needs import has, skip

from gridwright.dish import SparseDish, grow, read_start
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.stepper import Stepper
from gridwright.dish.rules import Dna

REGULAR_DNA = (0, 1, 1, 1, 2, 1, 0, -1, -1, -1, -2, -2, -3, -3, -3, -3)
NAMED = {"regular": (REGULAR_DNA, 8000), "chaotic": (CHAOTIC_DNA, 1000)}
SIDE, RANDOM_DAYS = 16384, 2000
OURS, GOLLY, RELEASE = "stepping", "Golly", "release"
COMMAND, RELEASE_COMMAND = "dish run", "release's"
COLUMNS = OURS, GOLLY, RELEASE, COMMAND, RELEASE_COMMAND

_RELEASE_STEPPING = """
import time
from collections import deque
from gridwright.dish import new_dish
from gridwright.dish.engine.cycles import passes
from gridwright.dish.engine.stepper import vector_stepper
for days in 48, {days}:  # the first loads the kernels
    with vector_stepper(new_dish({side}, {side}, "center"), {dna}, 1) as stepper:
        start = time.perf_counter()
        deque(passes(stepper, days), maxlen=0)
print(time.perf_counter() - start)
"""


def growing_dnas(seed: int) -> Iterator[Dna]:
    """Those whose colony is wider on day 200 than on day 100. Golly needs a D[0] of 0."""
    draw, cell = random.Random(seed), SparseDish.of([[3]], (SIDE, SIDE))
    while True:
        dna = (0, *(draw.randint(-3, 3) for _ in range(15)))
        earlier, later = (grow(cell, dna, days).cells.bounds() for days in (100, 200))
        if earlier and later and later.shape[1] > earlier.shape[1] + 10:
            yield dna


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def stepping_seconds(dna: Dna, days: int) -> float:
    stepper = Stepper(SparseDish.of([[3]], (SIDE, SIDE)), dna, threads=1)
    return seconds_of(lambda: deque(passes(stepper, days), maxlen=0))


def release_stepping_seconds(release: Path, dna: Dna, days: int) -> float:
    script = _RELEASE_STEPPING.format(side=SIDE, dna=dna, days=days)
    return float(
        subprocess.check_output([sys.executable, "-c", script], env=environment_of(release))
    )


def run_command(dna: Dna, days: int, size: str, out: Path) -> list[str]:
    options = [f"--size={size}", f"--dna={','.join(map(str, dna))}", f"--days={days}"]
    return [*GRIDWRIGHT, "dish", "run", *options, "--fill=center", "--threads=1", f"--out={out}"]


def command_seconds(command: list[str], release: Path | None = None) -> float:
    environment = environment_of(release)
    return seconds_of(
        partial(subprocess.run, command, env=environment, check=True, capture_output=True)
    )


def race(dna: Dna, days: int, release: Path | None, rounds: int, folder: Path) -> dict[str, float]:
    """Golly's time is infinite if it was stopped. All must reach the same colony."""
    ours, theirs = (run_command(dna, days, str(SIDE), folder / name) for name in ("a.rle", "b.rle"))
    trials = {OURS: partial(stepping_seconds, dna, days), COMMAND: partial(command_seconds, ours)}
    if release:
        trials[RELEASE] = partial(release_stepping_seconds, release, dna, days)
        trials[RELEASE_COMMAND] = partial(command_seconds, theirs, release)
    times = [{name: trial() for name, trial in trials.items()} for _ in range(rounds)]
    best = {name: min(each[name] for each in times) for name in trials}
    counts = read_start(folder / "a.rle", sparse=True).cells.counts()
    if release and read_start(folder / "b.rle", sparse=True).cells.counts() != counts:
        sys.exit("the release disagrees")
    if has("bgolly", GOLLY):
        best[GOLLY] = golly_colony_seconds(folder, dna, days, sum(counts[1:]))
    return best


def in_words(seconds: float) -> str:
    return f"over {GOLLY_SECONDS} s" if seconds == math.inf else f"{seconds:.3g} s"


def vast_run(folder: Path) -> tuple[float, int]:
    """Its time over that of a run of no days in a dish of one cell, and its peak memory."""
    vast = run_command(REGULAR_DNA, 900_000, "3000000x2000000", folder / "a.mc")
    rivals = vast, run_command(REGULAR_DNA, 0, "1", folder / "a.mc"), [*GRIDWRIGHT, "--version"]
    seconds, idle, version = map(min, zip(*([*map(command_seconds, rivals)] for _ in range(7))))
    print(f"The vast run {seconds:.2f} s; of no days {idle:.2f} s; --version {version:.2f} s")
    return seconds / idle, cpu_seconds_and_peak(vast)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, metavar="DIR")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--programs", type=int, default=20, help="how many random DNAs")
    parser.add_argument("--seed", type=int, default=0, help="of the random DNAs")
    options = parser.parse_args()
    if not options.release:
        skip("the release", "no --release was given")
    dnas = islice(growing_dnas(options.seed), options.programs)
    colonies = NAMED | {" ".join(map(str, dna)): (dna, RANDOM_DAYS) for dna in dnas}
    rows = {}
    print(f"{'':46}", *(f"{name:>11}" for name in COLUMNS))
    with tempfile.TemporaryDirectory() as folder:
        ratio, peak = vast_run(Path(folder))
        for name, (dna, days) in colonies.items():
            row = rows[name] = race(dna, days, options.release, options.rounds, Path(folder))
            figures = (in_words(row[each]) if each in row else "" for each in COLUMNS)
            print(f"{name:46}", *(f"{each:>11}" for each in figures), flush=True)

    def beats(title: str, names: list[str], rival: str, ours: str, least: float) -> bool:
        """A rival that was stopped counts as having finished then."""
        times = [(rows[name][rival], rows[name][ours]) for name in names if rival in rows[name]]
        ratios = [(GOLLY_SECONDS if slow == math.inf else slow) / fast for slow, fast in times]
        return not ratios or meets(title, min(ratios), least=least)

    drawn = [name for name in rows if name not in NAMED]
    results = [
        beats("the regular colony against Golly", ["regular"], GOLLY, OURS, 50),
        beats("the worst random colony against Golly", drawn, GOLLY, OURS, 1),
        beats("the worst against the release", drawn, RELEASE, OURS, 1),
        beats("the worst `dish run` against the release's", drawn, RELEASE_COMMAND, COMMAND, 2.5),
        meets("the vast run against a run of no days", ratio, most=2),
        meets("the vast run's memory in MB", peak / 1e6, most=200),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
