"""The text of a case and of its answer.

single      POJ's dialect: the days, the DNA, then the rows of one dish of any shape
counted     HDU's and ZOJ's: a number of cultures, then that many, each dish 20 x 20
picture     a dish drawn with `.!X#`, a line a row

Any white space separates values, and blank lines mean nothing.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from gridwright.dish.rules import CONTEST_SIDE, DNA_LENGTH, MOST_CHANGE, Case, Culture, Dish, Dna
from gridwright.errors import InputError, excerpt
from gridwright.files.lines import filled_lines

# A 4096 x 4096 dish fits, and so does its picture in UTF-16.
MOST_FILE_BYTES = 40 << 20
MOST_SIDE = 16384
MOST_DIGITS = 100
SYMBOLS = ".!X#"

_INTEGER = re.compile(rf"[+-]?[0-9]{{1,{MOST_DIGITS}}}")
_DIGITS = frozenset("0123")
_DENSITIES = bytes(range(4))
_DIGIT_TO_DENSITY = bytes.maketrans(b"0123", _DENSITIES)
_DENSITY_TO_SYMBOL = bytes.maketrans(_DENSITIES, SYMBOLS.encode())


class _Line(NamedTuple):
    """A line that is not blank. The end of the file is a line without words."""

    number: int
    words: list[str]

    def lacks(self, expected: str, found: str) -> InputError:
        found = found if self.words else "the end of the file"
        return InputError(f"expected {expected}, found {found}", self.number)

    def quoted(self) -> str:
        return excerpt(" ".join(self.words))


def parse_case(text: str) -> Case:
    """A case in either dialect. Raises InputError."""
    lines = _split_lines(text)
    first, second = islice(lines, 2)
    if len(first.words) == len(second.words) == 1 and "," not in second.words[0]:
        return _parse_counted(first, chain([second], lines))
    days, dna = _parse_days(first), _parse_dna(second)
    return Case((Culture(_parse_any_dish(lines), dna, days),))


def case_warnings(case: Case) -> list[str]:
    side = CONTEST_SIDE
    return [
        f"the dish is {culture.width} wide and {culture.height} high, not {side} x {side} as in "
        "the contest; is part of it missing?"
        for culture in case.cultures
        if (culture.width, culture.height) != (side, side)
    ]


def format_case(case: Case) -> str:
    cultures = [_format_culture(culture) for culture in case.cultures]
    return "\n".join([f"{len(cultures)}\n", *cultures] if case.counted else cultures)


def format_picture(dish: Dish) -> str:
    return b"\n".join(dish).translate(_DENSITY_TO_SYMBOL).decode() + "\n"


def format_answer(dishes: Iterable[Dish]) -> str:
    """The pictures of the dishes, with a blank line between each two."""
    return "\n".join(map(format_picture, dishes))


def _split_lines(text: str) -> Iterator[_Line]:
    """The lines that hold something, then the end of the file for ever."""
    number = 0
    for number, line in filled_lines(text):
        words = line.split(maxsplit=MOST_SIDE)
        if len(words) > MOST_SIDE:
            raise InputError(f"expected at most {MOST_SIDE} values on a line", number)
        yield _Line(number, words)
    while True:
        yield _Line(number + 1, [])


def _parse_counted(heading: _Line, lines: Iterator[_Line]) -> Case:
    count = _parse_lone_number(heading, "the number of dishes", least=1)
    cultures = []
    for _ in range(count):
        days, dna = _parse_days(next(lines)), _parse_dna(next(lines))
        cultures.append(Culture(_parse_contest_dish(lines), dna, days))
    rest = next(lines)
    if rest.words:
        raise rest.lacks(f"the end of the file after dish {count}", rest.quoted())
    return Case(tuple(cultures), counted=True)


def _parse_lone_number(line: _Line, meaning: str, least: int) -> int:
    if len(line.words) == 1 and _INTEGER.fullmatch(line.words[0]) and int(line.words[0]) >= least:
        return int(line.words[0])
    expected = f"{meaning} alone on its line ({least} or more, at most {MOST_DIGITS} digits)"
    raise line.lacks(expected, line.quoted())


def _parse_days(line: _Line) -> int:
    return _parse_lone_number(line, "the number of days", least=0)


def _parse_dna(line: _Line) -> Dna:
    if any("," in word for word in line.words):
        raise line.lacks(f"{DNA_LENGTH} DNA values with blanks between them", "commas")
    if len(line.words) != DNA_LENGTH:
        raise line.lacks(f"{DNA_LENGTH} DNA values", str(len(line.words)))
    for word in line.words:
        if not _INTEGER.fullmatch(word) or abs(int(word)) > MOST_CHANGE:
            raise line.lacks(f"a DNA value from -{MOST_CHANGE} to {MOST_CHANGE}", excerpt(word))
    return tuple(map(int, line.words))


def _parse_contest_dish(lines: Iterator[_Line]) -> Dish:
    rows = []
    for line in islice(lines, CONTEST_SIDE):
        if len(line.words) != CONTEST_SIDE:
            raise line.lacks(f"a row of {CONTEST_SIDE} densities", str(len(line.words)))
        rows.append(_parse_row(line))
    return tuple(rows)


def _parse_any_dish(lines: Iterator[_Line]) -> Dish:
    rows: dict[int, bytes] = {}
    line = next(lines)
    while line.words:
        if len(rows) == MOST_SIDE:
            raise line.lacks(f"at most {MOST_SIDE} rows", "more")
        rows[line.number] = _parse_row(line)
        line = next(lines)
    if not rows:
        raise line.lacks("a row of densities", "none")
    # The commonest length is the width, so that a short first row takes the blame itself.
    [(width, _)] = Counter(map(len, rows.values())).most_common(1)
    for number, row in rows.items():
        if len(row) != width:
            raise InputError(f"expected a row of {width} densities, found {len(row)}", number)
    return tuple(rows.values())


def _parse_row(line: _Line) -> bytes:
    if not _DIGITS.issuperset(line.words):
        stray = next(word for word in line.words if word not in _DIGITS)
        column = line.words.index(stray) + 1
        raise line.lacks(f"a density from 0 to 3 in column {column}", excerpt(stray))
    return "".join(line.words).encode().translate(_DIGIT_TO_DENSITY)


def _format_culture(culture: Culture) -> str:
    lines: list[Iterable[int]] = [[culture.days], culture.dna, *culture.dish]
    return "".join(" ".join(map(str, values)) + "\n" for values in lines)
