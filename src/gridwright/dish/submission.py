"""The dish as a contest submission. It runs on Python 3.9 with the standard library alone."""

from __future__ import annotations

import sys

from gridwright.dish.engine.big_integer import BigIntegerStepper
from gridwright.dish.engine.cycles import passes
from gridwright.dish.formats import format_answer, parse_case
from gridwright.dish.rules import Culture, Dish
from gridwright.errors import exit_on_bad_input


def last_dish(culture: Culture) -> Dish:
    stepper = BigIntegerStepper(culture.dish, culture.dna)
    for _ in passes(stepper, culture.days):
        pass
    return stepper.dish()


def submit() -> None:
    """A case in either dialect on stdin to its pictures on stdout."""
    with exit_on_bad_input():
        case = parse_case(sys.stdin.buffer.read().decode("utf-8-sig", errors="replace"))
    sys.stdout.write(format_answer(map(last_dish, case.cultures)))
