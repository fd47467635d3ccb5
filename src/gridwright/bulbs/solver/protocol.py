"""The contest's dialogue, from the program's side.

The judge sends the size. Each experiment is `?` and a grid of 0 and 1, to which the judge replies
with the number of lit cells. The answer is `!` and a grid.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from random import Random
from time import process_time

from gridwright.bulbs.solver.effort import Clock
from gridwright.bulbs.solver.grid import Lamp
from gridwright.bulbs.solver.play import Report, Solver
from gridwright.errors import GridwrightError, InputError, excerpt, exit_on_bad_input

LEAST_ROOM, LARGEST_ROOM = 3, 100
CONTEST_SECONDS = 4.0
LONGEST_REPLY = 1024  # bytes
LONGEST_SEED = 100  # digits


class Dialogue:
    """One exchange. `read` returns the judge's next line, or "" once it has hung up."""

    def __init__(self, read: Callable[[], str], write: Callable[[str], None]) -> None:
        self._read, self._write = read, write
        self._lines_read = 0
        self._size = self._read_number("the size of the room", LEAST_ROOM, LARGEST_ROOM)

    def play(self, seed: int, clock: Clock, report: Report = lambda thought: None) -> None:
        """A seed repeats its exchange for as long as the clock grants the same efforts."""
        self._send("!", Solver(self._size, self._ask, Random(seed), report).play(clock))

    def _ask(self, lamps: Iterable[Lamp]) -> int:
        self._send("?", lamps)
        cells = self._size**2
        return cells - self._read_number("the number of lit cells", 0, cells)

    def _send(self, mark: str, lamps: Iterable[Lamp]) -> None:
        grid = bytearray(b"0" * self._size + b"\n") * self._size
        for row, column in lamps:
            grid[row.number * (self._size + 1) + column.number] = ord("1")
        self._write(f"{mark}\n{grid.decode()}")

    def _read_number(self, meaning: str, least: int, most: int) -> int:
        word = ""
        while not word:
            line = self._read()
            self._lines_read += 1
            if not line:
                reason = f"expected {meaning}, but the judge hung up"
                raise InputError(reason, self._lines_read, "stdin")
            word = line.lstrip("\ufeff").strip()
        if not (word.isascii() and word.isdigit() and least <= int(word) <= most):
            reason = f"expected {meaning}, from {least} to {most}, found {excerpt(word)}"
            raise InputError(reason, self._lines_read, "stdin")
        return int(word)


def read_stdin() -> str:
    return sys.stdin.buffer.readline(LONGEST_REPLY).decode(errors="replace")


def write_stdout(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        # Otherwise the interpreter would flush again on exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise GridwrightError("the judge hung up before the exchange was over") from None


def submit(seed: int, clock: Clock) -> None:
    """Behave as a contest submission does, on stdin and stdout."""
    Dialogue(read_stdin, write_stdout).play(seed, clock)


def submit_with_arguments() -> None:
    """The exported file's entry. An optional argument is the solver's seed."""
    seed = " ".join(sys.argv[1:] or ["1"])
    with exit_on_bad_input():
        if not (seed.isascii() and seed.isdigit() and len(seed) <= LONGEST_SEED):
            raise InputError(f"expected a seed of 0 or more as the argument, found {excerpt(seed)}")
        submit(int(seed), Clock(CONTEST_SECONDS, start_up=process_time()))
