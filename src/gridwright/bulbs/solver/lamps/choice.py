"""The choice of the next lamp to test, and whether it is worth testing at all."""

from __future__ import annotations

from math import inf
from random import Random

from gridwright.bulbs.solver.grid import Lamp, Line, Side, crossing
from gridwright.bulbs.solver.lamps.race import Race
from gridwright.bulbs.solver.masks import Masks

# All these numbers are tuned on generated rooms.

# A lamp must be worth USUAL_WORTH - FINISH_DISCOUNT / (lines left), and never less than the floor.
USUAL_WORTH, FINISH_DISCOUNT, WORTH_FLOOR = 0.85, 2, 0.15

# With such a prospect and so few lines left, a line gets spare lamps while they have this worth.
SPARE_PROSPECT, SPARE_LINES, SPARE_WORTH = 0.85, 50, 0.3

# What raises or lowers a line's priority.
LEAST_WEIGHT = 0.02  # the trailing side still breaks ties
CROWDING = -0.2  # two lamps under test on one line blur each other
CORE_DELAY = -0.01  # a lamp on a core line shows only one direction, so these are mixed in slowly
CORE_TURN = 0.001
CORE_HASTE = 2.5  # yet faster than their share, or the race would end on core lines alone
UNMASKED = 0.0005  # solving such a line also gives it a mask
BORROWED_MASK = 0.6  # with no core, every other lamp goes on a solved line, which can be hidden
BORROW_UNTIL = 10  # lines left
OWN_MASK = 0.05  # a solved line can still be hidden if the core is given up for the last lines
POLLED_LINES = 6  # the first lines by priority, along which the votes on every lamp are weighed
# OWN_MASK counts on a side with so poor a prospect, so near the end.
BEATEN_PROSPECT, LAST_LINES = 0.05, 6


def least_worth(lines_left: int) -> float:
    return max(WORTH_FLOOR, USUAL_WORTH - FINISH_DISCOUNT / lines_left)


def is_worthwhile(race: Race, lamp: Lamp, masks: Masks) -> bool:
    """Whether to test a lamp now. Near the finish, more doubtful lamps are worth a try."""
    if not masks.core and any(race.need[line] == 1 for line in lamp):
        return True
    worth = sum(race.prospect[line.side] * race.need[line] for line in lamp)
    decided = race.prospect[race.favourite] > SPARE_PROSPECT and race.lines_left < SPARE_LINES
    if decided and masks.core:
        return worth >= min(SPARE_WORTH, least_worth(race.lines_left))
    return worth >= least_worth(race.lines_left)


def best_lamp(
    race: Race, crowded: set[Line], closed: set[Line], masks: Masks, rng: Random
) -> Lamp | None:
    """The untried lamp outside the core whose two lines have the highest priority.

    A crowded line has a lamp under test already, and a closed one can take no other.
    """
    rows, columns = (ranked_lines(race, side, crowded, closed, masks, rng) for side in Side)
    lines, others = (rows, columns) if race.favourite is Side.ROWS else (columns, rows)
    best, record = None, -inf
    for place, (line, line_priority) in enumerate(lines):
        most_bonus = race.votes.trust if place < POLLED_LINES else 0
        for other, other_priority in others:
            if line_priority + other_priority + most_bonus <= record:
                break
            lamp = crossing(line, other)
            priority = line_priority + other_priority + vote_bonus(race, lamp)
            if priority > record and lamp not in race.tried and not masks.core.issuperset(lamp):
                best, record = lamp, priority
    return best


def vote_bonus(race: Race, lamp: Lamp) -> float:
    """What the votes on a lamp add to its priority."""
    row, column = lamp
    stake = (
        race.prospect[row.side] * race.need[row] - race.prospect[column.side] * race.need[column]
    )
    return stake * race.votes.predict(lamp)


def ranked_lines(
    race: Race, side: Side, crowded: set[Line], closed: set[Line], masks: Masks, rng: Random
) -> list[tuple[Line, float]]:
    """The lines of a side that may take a new lamp, with their priority, best first."""
    leading = race.prospect[side] > 0.5
    core_turn = rng.random() < CORE_HASTE * core_share(race, side, masks)
    borrowing = not masks.core and len(race.tried) % 2 and race.lines_left > BORROW_UNTIL
    beaten = race.prospect[side] < BEATEN_PROSPECT and race.lines_left <= LAST_LINES
    priorities = {}
    for line in race.order[side]:
        if line in closed or (leading and race.is_solved(line)):
            continue
        need = race.need[line]
        priority = (race.prospect[side] + LEAST_WEIGHT) * need + CROWDING * (line in crowded)
        if beaten and race.is_solved(line):
            priority += OWN_MASK
        if line in masks.core:
            priority += CORE_TURN if need and core_turn else CORE_DELAY
        elif not masks.can_hide(line):
            priority += UNMASKED
        elif borrowing:
            priority += BORROWED_MASK
        priorities[line] = priority
    return sorted(priorities.items(), key=lambda entry: -entry[1])


def core_share(race: Race, side: Side, masks: Masks) -> float:
    """The share of a side's need that lies on lines of the core."""
    in_core = sum([race.need[line] for line in race.order[side] if line in masks.core])
    return in_core and in_core / sum([race.need[line] for line in race.order[side]])
