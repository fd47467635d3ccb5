"""Tune the bulbs solver's numbers for the tail: the mean of the worst quarter of some rooms.

    python tools/tune_bulbs.py SPARE_WORTH=0.2,0.4 climb_steps=300

Each value is tried in turn, on top of those kept so far. Copy what is kept into the source.
"""

import argparse
from statistics import fmean

from bulbs_player import play_all

from gridwright.bulbs import PROBLEM, Kind, generate
from gridwright.export import export

FIRST_SEED = 10_000  # far from the seeds of the benchmark and the tests
KINDS = (Kind.RANDOM, Kind.HARD_LINES, Kind.RANDOM, Kind.RAYS, Kind.RANDOM, Kind.HARD_LINES)


def tail(experiments: list[int]) -> float:
    return fmean(sorted(experiments)[-max(1, len(experiments) // 4) :])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("trials", nargs="+", metavar="NAME=VALUE,...")
    parser.add_argument("--rooms", type=int, default=300)
    parser.add_argument("--size", type=int, default=100, help="45 has the same ending, sooner")
    parser.add_argument("--least-gain", type=float, default=0.2, help="less is taken for noise")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    assert PROBLEM.submission
    solver = export(PROBLEM.submission)
    rooms = [
        generate(FIRST_SEED + i, size=options.size, kind=KINDS[i % len(KINDS)]).rows
        for i in range(options.rooms)
    ]

    def measure(numbers: dict[str, float]) -> float:
        used = play_all(solver, rooms, options.jobs, numbers)
        print(
            f"tail {tail(used):.2f}, mean {fmean(used):.2f}, most {max(used)}: {numbers}",
            flush=True,
        )
        return tail(used)

    kept: dict[str, float] = {}
    best = measure(kept)
    for name, _, values in (trial.partition("=") for trial in options.trials):
        for value in values.split(","):
            numbers = kept | {name: float(value) if "." in value else int(value)}
            if (found := measure(numbers)) <= best - options.least_gain:
                best, kept = found, numbers
    print(f"Kept: {kept}")


if __name__ == "__main__":
    main()
