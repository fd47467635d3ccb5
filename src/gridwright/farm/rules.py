"""The rules of the farm, as the contest's statement gives them.

board       the land at the start: rows of `.` bare, `#` rock and one `W`, the gate
turn        one action, then growth everywhere
labour      what one harvest may spend; it is full again every turn
effect      the cells that an action took, and those that it could not pay for
dispute     a turn that the contest's visualizer plays otherwise than the statement
"""

import copy
import math
import random
from dataclasses import dataclass
from typing import NamedTuple, Self

from gridwright.errors import InputError, WrongAnswerError, excerpt
from gridwright.farm import land
from gridwright.farm.actions import Action, Verb
from gridwright.farm.land import AREA, BARE, FIELDS, GATE, NEIGHBOURS, ROAD, ROCK, SIZE

TURNS = 1000
FIRST_MONEY = FIRST_LABOUR = 100
GATE_PRICE = 1000
ROCK_CHANCE = 0.15
FREE_DISTANCE = 10  # harvesting a field takes its distance, less this, in labour

_SYMBOLS = {".": BARE, "#": ROCK, "W": GATE}


@dataclass(frozen=True)
class Board:
    """50 rows of 50 cells with exactly one gate. Anything else raises InputError."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        gates = 0
        for line, row in enumerate(self.rows[:SIZE], 1):
            _check_row(row, line)
            gates += row.count("W")
            if gates > 1:
                raise InputError("expected one gate 'W', found a second", line)
        if len(self.rows) != SIZE:
            line = min(len(self.rows), SIZE) + 1
            raise InputError(f"expected {SIZE} rows, found {len(self.rows)}", line)
        if not gates:
            raise InputError("expected one gate 'W' by the last row, found none", SIZE)


def generate(seed: int) -> Board:
    """A board drawn as the contest draws them. A seed names the same one in every release."""
    rng = random.Random(seed)
    ground = "".join("#" if rng.random() < ROCK_CHANCE else "." for _ in range(AREA))
    gate = rng.randrange(AREA)
    symbols = f"{ground[:gate]}W{ground[gate + 1 :]}"
    return Board(tuple(symbols[start : start + SIZE] for start in range(0, AREA, SIZE)))


def _check_row(row: str, line: int) -> None:
    for column, symbol in enumerate(row, 1):
        if symbol not in _SYMBOLS:
            reason = f"expected '.', '#' or 'W' in column {column}, found {excerpt(symbol)}"
            raise InputError(reason, line)
    if len(row) != SIZE:
        raise InputError(f"expected a row of {SIZE} cells, found {len(row)}", line)


class Effect(NamedTuple):
    taken: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()


class Dispute(NamedTuple):
    turn: int
    reason: str


class Game:
    """A farm in play. `cells` is flat, row by row; `turn` counts the turns already played."""

    def __init__(self, board: Board) -> None:
        self.cells = bytearray(_SYMBOLS[symbol] for row in board.rows for symbol in row)
        self.turn = 0
        self.score = 0
        self.money = FIRST_MONEY
        self.labour = FIRST_LABOUR
        self.disputes: tuple[Dispute, ...] = ()

    @property
    def done(self) -> bool:
        return self.turn == TURNS

    def copy(self) -> Self:
        """A game that goes on from here by itself."""
        twin = copy.copy(self)
        twin.cells = self.cells.copy()
        return twin

    def distances(self) -> tuple[int, ...]:
        """Each cell's distance from the nearest gate, as the next action will pay it."""
        return land.distances(self.cells)

    def apply(self, action: Action) -> Effect:
        """Play one turn. Raises WrongAnswerError if the game is done."""
        if self.done:
            raise WrongAnswerError(f"the game ended with turn {TURNS}")
        self.turn += 1
        effect = self._act(action)
        land.grow(self.cells)
        return effect

    def _act(self, action: Action) -> Effect:
        match action.verb:
            case Verb.PLANT:
                return self._plant(*action.area())
            case Verb.HARVEST:
                return self._harvest(action.area())
            case Verb.DESTROY:
                return self._destroy(action.area())
            case Verb.ROAD:
                return self._lay_road(action.area())
            case Verb.WARPGATE:
                return self._open_gate(*action.area())
            case Verb.GROWUP:
                gain = min(action.arguments[0], math.isqrt(self.money))
                self.money -= gain**2
                self.labour += gain
            case Verb.WORK:
                self.money += 1
        return Effect()

    def _plant(self, cell: int) -> Effect:
        if self.cells[cell] in (ROCK, GATE, ROAD):
            return Effect()
        self.cells[cell] += 1
        return Effect(taken=(cell,))

    def _harvest(self, area: list[int]) -> Effect:
        cells, distances, labour = self.cells, self.distances(), self.labour
        taken, skipped = [], []
        for cell in area:
            if BARE < cells[cell] < ROCK:
                cost = distances[cell] - FREE_DISTANCE
                if cost <= labour:
                    labour -= cost
                    taken.append(cell)
                else:
                    skipped.append(cell)
        plants = sum(cells[cell] for cell in taken)
        self.score += plants
        self.money += plants
        for cell in taken:
            cells[cell] = BARE
        return Effect(tuple(taken), tuple(skipped))

    def _destroy(self, area: list[int]) -> Effect:
        distances = self.distances()
        taken, skipped = [], []
        for cell in area:
            if self.cells[cell] not in (BARE, GATE):
                if distances[cell] <= self.money:
                    self.money -= distances[cell]
                    self.cells[cell] = BARE
                    taken.append(cell)
                else:
                    skipped.append(cell)
        return Effect(tuple(taken), tuple(skipped))

    def _lay_road(self, line: list[int]) -> Effect:
        price = len(line) ** 2
        paved = tuple(cell for cell in line if self.cells[cell] not in (ROCK, GATE, ROAD))
        if price > self.money:
            return Effect(skipped=paved)
        if any(self.cells[cell] == FIELDS[-1] for cell in paved):
            self._dispute("a road on a field of 99, which the contest's visualizer ignores")
        self.money -= price
        for cell in paved:
            self.cells[cell] = ROAD
        return Effect(taken=paved)

    def _open_gate(self, cell: int) -> Effect:
        replaced = self.cells[cell]
        if replaced in (ROCK, GATE):
            return Effect()
        if self.money < GATE_PRICE:
            return Effect(skipped=(cell,))
        self.money -= GATE_PRICE
        self.cells[cell] = GATE
        if replaced == FIELDS[-1]:
            self._dispute("a warpgate on a field of 99, which the contest's visualizer ignores")
        if replaced in FIELDS and any(map(self._stays_bare, NEIGHBOURS[cell])):
            self._dispute(
                "a warpgate on the only field beside a bare cell, "
                "which the contest's visualizer still seeds"
            )
        return Effect(taken=(cell,))

    def _stays_bare(self, cell: int) -> bool:
        seeded = any(self.cells[neighbour] in FIELDS for neighbour in NEIGHBOURS[cell])
        return self.cells[cell] == BARE and not seeded

    def _dispute(self, reason: str) -> None:
        self.disputes += (Dispute(self.turn, reason),)
