"""From a lap, which only shows that a dish repeats, to the exact cycle.

period  the fewest days after which a dish on the cycle returns; it divides every lap
begins  the first day whose dish ever returns
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gridwright.dish.engine.stepper import VectorStepper


class Cycle(NamedTuple):
    begins: int
    period: int

    def first_day_like(self, day: int) -> int:
        return min(day, self.begins + (day - self.begins) % self.period)


def exact_cycle(stepper: "VectorStepper", lap: int, day_on_cycle: int) -> Cycle:
    """Given a stepper that is on the cycle. Takes O(day_on_cycle + lap log day_on_cycle) days."""
    period = lap
    for prime in _prime_factors(lap):
        if _returns_after(stepper, period // prime):
            period //= prime
    stepper.restart()
    # Bisection: the dish of day `before` never returns, and that of `day_on_cycle` does.
    before, saved = -1, stepper.save()
    while day_on_cycle - before > 1:
        middle = (before + day_on_cycle) // 2
        stepper.restore(saved)
        advance_by(stepper, middle - max(before, 0))
        probed = stepper.save()
        if _returns_after(stepper, period):
            day_on_cycle = middle
        else:
            before, saved = middle, probed
        del probed  # or three dishes would be saved at once
    return Cycle(day_on_cycle, period)


def lap_to_last_day(stepper: "VectorStepper", days: int) -> int:
    """Given a stepper on day `days`: the days since an equal dish, or 0. It tries every day."""
    stepper.mark()
    stepper.restart()
    for day in range(days):
        if stepper.is_at_mark():
            return days - day
        stepper.advance(1)
    return 0


def advance_by(stepper: "VectorStepper", days: int) -> None:
    while days:
        days -= stepper.advance(min(days, stepper.days_per_pass))


def _returns_after(stepper: "VectorStepper", days: int) -> bool:
    stepper.mark()
    advance_by(stepper, days)
    return stepper.is_at_mark()


def _prime_factors(number: int) -> Iterator[int]:
    """Each as often as it divides."""
    factor = 2
    while factor * factor <= number:
        if number % factor:
            factor += 1
        else:
            number //= factor
            yield factor
    if number > 1:
        yield number
