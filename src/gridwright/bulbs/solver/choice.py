"""The choice of the next lamp to test, and whether it is worth testing at all.

A lamp's worth is prospect times need, summed over its two lines: 1 if both are untouched. A line's
priority is its share of that, nudged to keep experiments easy to design.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import inf
from random import Random

from gridwright.bulbs.solver.grid import Lamp, Line, Side, crossing
from gridwright.bulbs.solver.masks import Masks
from gridwright.bulbs.solver.race import Race

Ranking = list[tuple[Line, float]]  # lines with their priority, the best first

# All these numbers are tuned on generated rooms.

# A lamp must be worth USUAL_WORTH - FINISH_DISCOUNT / (lines left), and never less than the floor.
USUAL_WORTH, FINISH_DISCOUNT, WORTH_FLOOR = 0.85, 2, 0.15

# With such a prospect and so few lines left, a line gets spare lamps while they have this worth.
SPARE_PROSPECT, SPARE_LINES, SPARE_WORTH = 0.85, 50, 0.3

# What raises or lowers a line's priority.
LEAST_WEIGHT = 0.02  # the trailing side still breaks ties
CROWDING = -0.2  # two lamps under test on one line blur each other
MORE_CROWDING = -0.02  # for each further lamp
CORE_DELAY = -0.01  # a lamp on a core line shows only one direction, so these are mixed in slowly
CORE_TURN = 0.001
CORE_HASTE = 2.5  # yet faster than their share, or the race would end on core lines alone
UNMASKED = 0.0005  # solving such a line also gives it a mask
HIDEABLE = (
    0.1  # on the trailing side: a lamp with no line to hide adds to both counts or to neither
)
BORROWED_MASK = 0.6  # with no core, every other lamp goes on a solved line, which can be hidden
BORROW_UNTIL = 10  # lines left
OWN_MASK = 0.05  # a solved line can still be hidden if the core is given up for the last lines
MOST_ADVANTAGE = 3  # of a lamp that is likelier than most to solve its line
POLLED_LINES = 6  # the first lines by priority, along which the chances of every lamp are weighed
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


def best_lamps(
    race: Race, crowd: Mapping[Line, int], closed: set[Line], masks: Masks, tries: int, rng: Random
) -> Iterator[Lamp]:
    """Lamps to test, the best first, from one ranking of the lines. No two share a line.

    `crowd` counts the lamps under test on each line, and a closed line can take no other.
    """
    rows, columns = (ranked_lines(race, side, crowd, closed, masks, rng) for side in Side)
    lines, others = (rows, columns) if race.favourite is Side.ROWS else (columns, rows)
    while lamp := best_crossing(race, lines, others, masks, tries):
        yield lamp
        lines, others = ([each for each in side if each[0] not in lamp] for side in (lines, others))


def best_crossing(
    race: Race, lines: Ranking, others: Ranking, masks: Masks, tries: int
) -> Lamp | None:
    """The untried lamp outside the core with the highest priority, of about `tries` at most."""
    boldest = MOST_ADVANTAGE * (2 * race.leans.strongest() + race.votes.trust)
    best, record = None, -inf
    for place, (line, line_priority) in enumerate(lines):
        most_bonus = boldest if place < POLLED_LINES else 0
        for other, other_priority in others:
            if line_priority + other_priority + most_bonus <= record:
                break
            if best and tries <= 0:
                return best
            lamp, tries = crossing(line, other), tries - 1
            priority = line_priority + other_priority + (boldest and bonus(race, lamp))
            if priority > record and lamp not in race.tried and not masks.core.issuperset(lamp):
                best, record = lamp, priority
    return best


def bonus(race: Race, lamp: Lamp) -> float:
    """How much more a lamp does for its lines than a usual lamp of each would."""
    (row, column), chance_of_h = lamp, race.chance_of_h(lamp)
    for_row = advantage(chance_of_h / race.leans.chance(row))
    for_column = advantage((1 - chance_of_h) / race.leans.chance(column))
    return (
        race.prospect[row.side] * race.need[row] * for_row
        + race.prospect[column.side] * race.need[column] * for_column
    )


def advantage(ratio: float) -> float:
    """About ratio - 1, but bounded, so that one line does not draw every lamp."""
    return MOST_ADVANTAGE * (ratio - 1) / (ratio - 1 + MOST_ADVANTAGE)


def ranked_lines(
    race: Race, side: Side, crowd: Mapping[Line, int], closed: set[Line], masks: Masks, rng: Random
) -> Ranking:
    """The lines of a side that may take a new lamp."""
    leading = race.prospect[side] > 0.5
    trailing = race.prospect[side] < 1 - SPARE_PROSPECT
    core_turn = rng.random() < CORE_HASTE * core_share(race, side, masks)
    borrowing = not masks.core and len(race.tried) % 2 and race.lines_left > BORROW_UNTIL
    beaten = race.prospect[side] < BEATEN_PROSPECT and race.lines_left <= LAST_LINES
    priorities = {}
    for line in race.order[side]:
        if line in closed or (leading and race.is_solved(line)):
            continue
        need = race.need[line]
        priority = (race.prospect[side] + LEAST_WEIGHT) * need
        if line in crowd:
            priority += CROWDING + MORE_CROWDING * (crowd[line] - 1)
        if beaten and race.is_solved(line):
            priority += OWN_MASK
        if line in masks.core:
            priority += CORE_TURN if need and core_turn else CORE_DELAY
        elif not masks.can_hide(line):
            priority += -HIDEABLE if trailing else UNMASKED
        elif borrowing:
            priority += BORROWED_MASK
        priorities[line] = priority
    return sorted(priorities.items(), key=lambda entry: -entry[1])


def core_share(race: Race, side: Side, masks: Masks) -> float:
    """The share of a side's need that lies on lines of the core."""
    in_core = sum([race.need[line] for line in race.order[side] if line in masks.core])
    return in_core and in_core / sum([race.need[line] for line in race.order[side]])
