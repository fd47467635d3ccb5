"""Experiments and CPU time of the Light Bulbs solver, run as a program against the judge.

python benchmarks/bulbs.py                          the official tests, then generated rooms
python benchmarks/bulbs.py --interpreter pypy3      the same under PyPy
python benchmarks/bulbs.py --rooms 0 --referee      official tests only, by an outside judge
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import gridwright
from gridwright.bulbs import PROBLEM, Kind, Room, RoomInteractor, format_room, generate

PACKAGE = Path(gridwright.__file__).parent
BIASES = (0.1, 0.3, 0.6, 0.8)


class Score(NamedTuple):
    experiments: int
    cpu_seconds: float


@contextmanager
def solver_command(interpreter: str | None, seed: int) -> Iterator[list[str]]:
    """The command line's solver, or its modules alone under another interpreter."""
    if interpreter is None:
        yield [sys.executable, "-m", "gridwright", "bulbs", "solve", "--seed", str(seed)]
        return
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, "gridwright")  # without the __init__ files, which need Python 3.11
        (bare / "bulbs").mkdir(parents=True)
        for part in ("errors.py", "bulbs/solver"):
            (bare / part).symlink_to(PACKAGE / part)
        main = Path(folder, "main.py")
        main.write_text(f"from gridwright.bulbs.solver.protocol import submit\nsubmit({seed})\n")
        yield [interpreter, "-S", str(main)]


def play(command: list[str], room: Room) -> Score:
    interactor = RoomInteractor(room)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        assert child.stdin
        assert child.stdout
        print(interactor.greet(), file=child.stdin, flush=True)
        for line in child.stdout:
            if (reply := interactor.hear(line)) is not None:
                print(reply, file=child.stdin, flush=True)
        _, status, usage = os.wait4(child.pid, 0)
    result = interactor.conclude()
    if status or not result.accepted:
        sys.exit(f"{' '.join(command)} failed: {result.message} (wait status {status})")
    return Score(result.score, usage.ru_utime + usage.ru_stime)


def play_by_referee(referee: Path, command: list[str], room: Room) -> Score:
    with tempfile.NamedTemporaryFile("w") as case:
        case.write(format_room(room))
        case.flush()
        report = subprocess.check_output([sys.executable, referee, case.name, *command], text=True)
    experiments, seconds = re.findall(r"[\d.]+", report)
    return Score(int(experiments), float(seconds))


def room_sets(official: Path, count: int) -> Iterator[tuple[str, list[Room]]]:
    if tests := [PROBLEM.read_case(path) for path in sorted(official.glob("*.in"))]:
        yield "official, N < 100", [room for room in tests if room.size < 100]
        yield "official, N = 100", [room for room in tests if room.size == 100]
    else:
        print(f"skipping the official tests: none in {official}", file=sys.stderr)
    seeds = range(count)
    for kind in Kind:
        yield kind, [generate(seed, kind=kind) for seed in seeds]
    for bias in BIASES:
        yield f"random, bias {bias}", [generate(seed, bias=bias) for seed in seeds]
    for size in (30, 59, 60):
        yield f"random, N = {size}", [generate(seed, size=size) for seed in seeds]


def report(run: Callable[[Room], Score], official: Path, count: int) -> None:
    print("| Rooms | Count | Mean experiments | Most | Most CPU s |")
    print("| --- | --- | --- | --- | --- |")
    for name, rooms in room_sets(official, count):
        if rooms:
            used, seconds = zip(*map(run, rooms))
            figures = f"{len(rooms)} | {mean(used):.1f} | {max(used)} | {max(seconds):.2f}"
            print(f"| {name} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    option = parser.add_argument
    option("--shared", type=Path, default=Path("../shared"), help="official tests, rival, referee")
    option("--rooms", type=int, default=5, help="generated rooms of each family")
    option("--seed", type=int, default=1, help="the solver's seed")
    option("--interpreter", help="run the solver's modules under this Python, such as pypy3")
    option("--rival", action="store_true", help="measure the prototype solver instead of ours")
    option("--referee", action="store_true", help="judge with the independent referee")
    options = parser.parse_args()
    rival = options.shared / "baselines/bulbs_posterior.py"
    referee = options.shared / "referees/bulbs.py"
    for wanted, path in ((options.rival, rival), (options.referee, referee)):
        if wanted and not path.exists():
            print(f"skipping: {path} is absent", file=sys.stderr)
            return
    with solver_command(options.interpreter, options.seed) as command:
        if options.rival:
            command = [options.interpreter or sys.executable, str(rival), str(options.seed)]
        run = (
            partial(play_by_referee, referee, command)
            if options.referee
            else partial(play, command)
        )
        report(run, options.shared / "data/bulbs/official", options.rooms)


if __name__ == "__main__":
    main()
