"""The loss budget: where the plants that a plan did not harvest went.

ceiling     2,499 cells, all but the first gate, growing for 999 turns; the last turn's growth
            comes too late to be harvested
idle        a cell that is not a field; it loses one plant a turn, to a cause
loss        an idle cell's plant, or a plant that grew and was never harvested
forfeit     what a verdict other than AC costs besides: the harvest, the crop and unplayed turns

The losses, the forfeit and the score add up to the ceiling exactly.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from gridwright.errors import InputError
from gridwright.farm.actions import Action, Verb
from gridwright.farm.formats import parse_plan
from gridwright.farm.land import AREA, BARE, FIELDS, ROCK
from gridwright.farm.rules import TURNS, Board, Effect, Game
from gridwright.problem import Result, Summary

CEILING = (AREA - 1) * (TURNS - 1)


class Loss(StrEnum):
    ROCK = "Rock not yet cleared"
    SPREADING = "Spreading"
    ROADS = "Cells under roads"
    GATES = "Cells under gates"
    PAVED = "Crop paved over"
    REGROWTH = "Regrowth gaps"
    PETRIFIED = "Petrified crop and its rock"
    LAST_HARVEST = "Last harvest"
    DESTROYED = "Crop destroyed while clearing"


_IDLE_AT_FIRST = {BARE: Loss.SPREADING, ROCK: Loss.ROCK}
_IDLE_AFTER = {
    Verb.HARVEST: Loss.REGROWTH,
    Verb.DESTROY: Loss.REGROWTH,
    Verb.ROAD: Loss.ROADS,
    Verb.WARPGATE: Loss.GATES,
}
_CROP_LOST_TO = {Verb.DESTROY: Loss.DESTROYED, Verb.ROAD: Loss.PAVED, Verb.WARPGATE: Loss.PAVED}


class Ledger:
    """A game, and its losses so far. Play it through `apply` here, not through the game's own."""

    def __init__(self, board: Board) -> None:
        self.game = Game(board)
        self.losses = dict.fromkeys(Loss, 0)
        self._fields: set[int] = set()
        self._idle = {
            cell: _IDLE_AT_FIRST[held]
            for cell, held in enumerate(self.game.cells)
            if held in _IDLE_AT_FIRST
        }

    def apply(self, action: Action) -> Effect:
        """Play one turn and book its losses. Raises WrongAnswerError if the game is done."""
        plants = self.game.cells.copy()  # each field's crop before this turn's growth
        effect = self.game.apply(action)
        for cell in effect.taken:
            if action.verb == Verb.PLANT:
                plants[cell] += 1
                self._book_planting(cell, plants[cell])
            else:
                self._book_emptying(cell, plants[cell], action.verb)
        if self.game.done:
            self.losses[Loss.LAST_HARVEST] = sum(plants[cell] for cell in self._fields)
        else:
            self._book_growth()
        return effect

    def _book_planting(self, cell: int, plants: int) -> None:
        self.losses[Loss.SPREADING] -= 1  # the ceiling counts only growth, so this plant is a gain
        self._sow(cell)
        if plants == ROCK:
            self._petrify(cell)

    def _book_emptying(self, cell: int, plants: int, verb: Verb) -> None:
        if cell in self._fields and verb in _CROP_LOST_TO:
            self.losses[_CROP_LOST_TO[verb]] += plants
        self._fields.discard(cell)
        self._idle[cell] = _IDLE_AFTER[verb]

    def _book_growth(self) -> None:
        cells = self.game.cells
        for cell in [cell for cell in self._idle if cells[cell] in FIELDS]:
            self._sow(cell)
        for cause, count in Counter(self._idle.values()).items():
            self.losses[cause] += count
        # These grew their hundredth plant just now, so they idle only from the next turn.
        for cell in [cell for cell in self._fields if cells[cell] == ROCK]:
            self._petrify(cell)

    def _sow(self, cell: int) -> None:
        self._idle.pop(cell, None)
        self._fields.add(cell)

    def _petrify(self, cell: int) -> None:
        self.losses[Loss.PETRIFIED] += ROCK
        self._fields.remove(cell)
        self._idle[cell] = Loss.PETRIFIED


@dataclass(frozen=True)
class LossBudget:
    """`sum(losses.values()) + forfeit + score == CEILING`."""

    losses: dict[Loss, int]
    forfeit: int
    score: int


def loss_budget(board: Board, plan: str, *, accepted: bool = True) -> LossBudget:
    """The budget of any text. A faulty plan is booked up to its fault, and forfeits the rest.

    So does a sound one if it is not `accepted`, as when its program ran out of time.
    """
    ledger = Ledger(board)
    with suppress(InputError):
        for action in parse_plan(plan):
            ledger.apply(action)
        if accepted:
            return LossBudget(ledger.losses, forfeit=0, score=ledger.game.score)
    return LossBudget(ledger.losses, forfeit=CEILING - sum(ledger.losses.values()), score=0)


def explain(board: Board, plan: str, result: Result) -> Summary:
    """The budget of a judged plan, as a table and as figures."""
    budget = loss_budget(board, plan, accepted=result.accepted)
    rows = [(loss.name.lower(), loss.value, plants) for loss, plants in budget.losses.items()]
    if not result.accepted:
        rows.append(("forfeit", f"Forfeited by the {result.verdict}", budget.forfeit))
    table = [
        (f"Ceiling: {AREA - 1:,} cells x {TURNS - 1} turns", CEILING),
        *((f"  {label}", plants) for _, label, plants in rows),
        ("Lost in all", CEILING - budget.score),
    ]
    return Summary(
        {"ceiling": CEILING, "losses": {key: plants for key, _, plants in rows}},
        [f"{label:<34}{plants:>10,}" for label, plants in table],
    )
