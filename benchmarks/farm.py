"""The farm's scores, times and memory: `python benchmarks/farm.py`.

Each program solves each board in a process of its own, and the rival takes turns with us so that a
busy machine slows both alike. Where the independent referee is present, it must agree.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from needs import SHARED, built_rival, skip

from gridwright import farm
from gridwright.cli.shared.options import parse_seeds

US, RIVAL = "Gridwright", "our own C++ prototype"
OURS = shlex.join([sys.executable, "-m", "gridwright", "farm", "solve"])
COMPILE = "from gridwright import farm; farm.PROBLEM.prepare()"


class Measurement(NamedTuple):
    score: int
    seconds: float
    peak_mb: float
    disputes: int


def measure(command: list[str], seed: int, folder: Path) -> Measurement:
    """Leaves the board and the plan in `folder`."""
    board = farm.generate(seed)
    folder.mkdir()
    (folder / "board").write_text(farm.format_board(board))
    with (folder / "board").open() as case, (folder / "plan").open("w") as plan:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=case, stdout=plan)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    result = farm.PROBLEM.judge_file(board, folder / "plan")
    if process.returncode or not result.accepted:
        sys.exit(f"{shlex.join(command)} failed: {result.message}")
    return Measurement(int(result.score), seconds, usage.ru_maxrss / 1024, len(result.warnings))


def confirm(referee: Path, folder: Path, run: Measurement) -> None:
    verdict = subprocess.check_output([sys.executable, referee, folder / "board", folder / "plan"])
    if verdict.decode().strip() != f"Score = {run.score}":
        sys.exit(f"The referee says {verdict!r}, and our judge {run.score}.")


def build_rival(folder: Path) -> dict[str, list[str]]:
    program = built_rival("farm_beam.cpp", folder, "g++", "-std=c++17", "-Ofast")
    return {RIVAL: [str(program)]} if program else {}


def race(
    programs: dict[str, list[str]], seeds: Iterable[int], jobs: int, folder: Path
) -> dict[str, list[Measurement]]:
    """Leaves each game in a folder named after its program and seed."""
    # In another process, since a child starts with its parent's peak of memory.
    subprocess.run([sys.executable, "-c", COMPILE], check=True)
    runs: dict[str, list[Measurement]] = {name: [] for name in programs}
    with ThreadPoolExecutor(jobs) as pool:
        games = [
            (name, seed, pool.submit(measure, command, seed, folder / f"{name} {seed}"))
            for seed in seeds
            for name, command in programs.items()
        ]
        for name, seed, game in games:
            runs[name].append(run := game.result())
            print(f"seed {seed}: {name} {run.score:,} in {run.seconds:.2f} s", file=sys.stderr)
    return runs


def summary(runs: list[Measurement]) -> str:
    scores, seconds, *_ = zip(*runs)
    return f"mean {statistics.mean(scores):,.0f}, least {min(scores):,}, in {max(seconds):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=parse_seeds, default="0-49")
    parser.add_argument("--command", type=shlex.split, default=OURS, help="our solver")
    parser.add_argument("--shared", type=Path, default=SHARED, help="holds referees/farm.py")
    parser.add_argument(
        "--alone", action="store_true", help="run neither the rival nor the referee"
    )
    parser.add_argument(
        "--also", nargs=2, action="append", default=[], metavar=("NAME", "COMMAND"), help="a rival"
    )
    parser.add_argument("--jobs", type=int, default=1, help="programs to run at once")
    options = parser.parse_args()
    referee = options.shared / "referees" / "farm.py"

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = {US: options.command}
        programs |= {name: shlex.split(command) for name, command in options.also}
        programs |= {} if options.alone else build_rival(folder)
        runs = race(programs, options.seeds, options.jobs, folder)
        if not referee.exists():
            skip("the referee", f"there is no {referee}")
        elif not options.alone:
            for seed, run in zip(options.seeds, runs[US]):
                confirm(referee, folder / f"{US} {seed}", run)
    for name, each in runs.items():
        peak, disputes = max(run.peak_mb for run in each), sum(run.disputes for run in each)
        print(f"{name}: {summary(each)}; peak {peak:.0f} MB, disputed turns {disputes}")


if __name__ == "__main__":
    main()
