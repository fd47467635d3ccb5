"""Boards and plans as text.

board       50 lines of 50 cells, with or without blanks between them
plan        1,000 lines of one action each, so that line N is turn N
"""

import re
from collections.abc import Iterable, Iterator

from gridwright.errors import InputError, excerpt
from gridwright.farm.actions import Action, Verb
from gridwright.farm.rules import TURNS, Board
from gridwright.files import KIB, MIB
from gridwright.files.lines import split_lines

MOST_BOARD_BYTES = 64 * KIB
MOST_PLAN_BYTES = 1 * MIB

_MOST_DIGITS = 20  # any 64-bit number
_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{_MOST_DIGITS}}}")


def parse_board(text: str) -> Board:
    """Raises InputError."""
    return Board(tuple("".join(line.split()) for line in split_lines(text)))


def format_board(board: Board) -> str:
    return "".join(f"{row}\n" for row in board.rows)


def parse_action(line: str) -> Action:
    """Raises InputError."""
    word, *numbers = line.split() or [""]
    try:
        verb = Verb(word)
    except ValueError:
        found = excerpt(word) if word else "a blank line"
        raise InputError(f"expected one of {', '.join(Verb)}, found {found}") from None
    for number in numbers:
        if not _NUMBER.fullmatch(number):
            expected = f"a whole number of at most {_MOST_DIGITS} digits"
            raise InputError(f"expected {expected}, found {excerpt(number)}")
    return Action(verb, tuple(map(int, numbers)))


def parse_plan(text: str) -> Iterator[Action]:
    """Yield the actions up to the first fault, then raise an InputError with the fault's line."""
    lines = split_lines(text)
    for turn, line in enumerate(lines[:TURNS], 1):
        try:
            yield parse_action(line)
        except InputError as error:
            raise InputError(error.reason, turn) from None
    if len(lines) != TURNS:
        reason = f"expected {TURNS} lines of actions, found {len(lines)}"
        raise InputError(reason, min(len(lines), TURNS) + 1)


def format_plan(actions: Iterable[Action | str]) -> str:
    return "".join(f"{action}\n" for action in actions)
