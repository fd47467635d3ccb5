"""Plays rooms with an exported bulbs solver, in one PyPy process and with the clock stopped.

That is several times quicker than a process for each room, and a room's result repeats.
Run as a program, it reads a job on stdin and prints the experiments that each room took.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

Rows = Sequence[str]


def play_all(
    solver: str, rooms: Sequence[Rows], jobs: int, numbers: Mapping[str, float] | None = None
) -> list[int]:
    """`solver` is the exported text. `numbers` replace constants, or fields of its effort."""

    def play_share(first: int) -> list[int]:
        job = {"solver": solver, "rooms": rooms[first::jobs], "numbers": numbers or {}}
        printed = subprocess.check_output(["pypy3", __file__], input=json.dumps(job), text=True)
        return list(json.loads(printed))

    experiments = [0] * len(rooms)
    with ThreadPoolExecutor(jobs) as pool:
        for first, share in enumerate(pool.map(play_share, range(jobs))):
            experiments[first::jobs] = share
    return experiments


def dark_cells(rows: Rows, asked: list[object], lamps: Iterable[Any]) -> int:
    asked.append(lamps)
    lit = {lamp[rows[lamp.row.number][lamp.column.number] == "V"] for lamp in lamps}
    lit_columns = sum(line.side for line in lit)
    return int((len(rows) - len(lit) + lit_columns) * (len(rows) - lit_columns))


def main() -> None:
    job = json.load(sys.stdin)
    names: dict[str, Any] = {"__name__": "solver"}
    exec(job["solver"], names)
    names["process_time"] = lambda: 0.0
    for name, number in job["numbers"].items():
        if name in names["Effort"]._fields:
            names["MOST_EFFORT"] = names["MOST_EFFORT"]._replace(**{name: number})
        elif name in names:
            names[name] = number
        else:
            sys.exit(f"the solver has no number {name}")
    experiments = []
    for rows in job["rooms"]:
        asked: list[object] = []
        ask = partial(dark_cells, rows, asked)
        solver = names["Solver"](len(rows), ask, names["Random"](1), lambda thought: None)
        answer = solver.play(names["Clock"](names["CONTEST_SECONDS"]))
        if len(answer) != len(rows) or dark_cells(rows, [], answer):
            sys.exit(f"a wrong answer in {rows}")
        experiments.append(len(asked))
    print(json.dumps(experiments))


if __name__ == "__main__":
    main()
