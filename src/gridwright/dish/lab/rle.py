"""Reading a pattern in Golly's run-length encoding.

pattern  the rectangle that the header's `x` and `y` give; Golly crops it to the living cells
plane    the bounded grid that a rule's suffix gives, as in `:P200,100`. It is the dish
run      a count, or none for 1, then a state or the `$` that ends a row
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.arguments import check_fits
from gridwright.dish.lab.golly import STATES, dna_of_rule
from gridwright.dish.rules import Dna
from gridwright.errors import InputError, excerpt
from gridwright.files.lines import plain_text

Cells = NDArray[np.uint8]
Integers = NDArray[np.int64]

_MOST_DIGITS = 10
_NUMBER = rf"([0-9]{{1,{_MOST_DIGITS}}})"
_FIRST_LINE = re.compile(r"^[^\S\n]*+([^#\s].*)", re.MULTILINE)
_COMMENT = re.compile(r"^[^\S\n]*+#.*", re.MULTILINE)
_HEADER = re.compile(rf"x={_NUMBER},y={_NUMBER}(?:,rule=([^:]*)(?::(.*))?)?,?")
_PLANE = re.compile(rf"[Pp]{_NUMBER},{_NUMBER}")
_POSITION = re.compile(rf"#CXRLE\b.{{0,200}}?\bPos *= *(-?){_NUMBER} *, *(-?){_NUMBER}")
_STRAY = re.compile(rf"[^{STATES}bo$0-9\s]|(?:[0-9]\s*+){{{_MOST_DIGITS + 1}}}")
_CHUNK = re.compile(r".{0,65535}[^0-9]")  # whole runs, few enough to keep the arrays small
_ROW_END = len(STATES)
_CODES = bytes.maketrans(f"{STATES}$bo".encode(), bytes([*range(_ROW_END + 1), 0, 1]))


class Pattern(NamedTuple):
    cells: Cells
    dna: Dna | None  # if the rule is one that we wrote
    warnings: tuple[str, ...]


def parse_rle(text: str) -> Pattern:
    """The whole plane, or the pattern alone if the rule has none. Raises InputError."""
    text = plain_text(text)
    first = _FIRST_LINE.search(text)
    line = text.count("\n", 0, first.start()) + 1 if first else None
    if not (first and (header := _HEADER.fullmatch("".join(first[1].split())))):
        found = excerpt(first[1]) if first else "none"
        raise InputError(f"expected a header such as x = 3, y = 2, found {found}", line)
    size = int(header[1]), int(header[2])
    plane = _plane(header[4], size, line)
    position = _POSITION.search(text, 0, first.start())
    if position and header[4]:
        corner = int(position[1] + position[2]), int(position[3] + position[4])
    else:
        corner = -(size[0] // 2), -(size[1] // 2)
    # Golly puts the middle of a plane at 0, 0.
    left, top = (at + side // 2 for at, side in zip(corner, plane))
    if not (0 <= left <= plane[0] - size[0] and 0 <= top <= plane[1] - size[1]):
        where = "{} x {} at {},{}".format(*size, *corner)
        raise InputError(f"expected a pattern within its plane {header[4]}, found {where}", line)
    check_fits(plane[1], plane[0], bytes_a_cell=4)
    cells = np.zeros(plane[::-1], np.uint8)
    for rows, starts, ends, states in _living_runs(_body(text, first.end())):
        if rows[-1] >= size[1] or ends.max() > size[0]:
            raise InputError("expected cells only within x = {}, y = {}".format(*size), line)
        offsets = (top + rows) * plane[0] + left
        _paint(cells.reshape(-1), offsets + starts, offsets + ends, states)
    is_guessed = not position and size != plane and all(size)
    doubt = "there is no Pos, so the pattern is set in the middle of its plane, as in Golly"
    return Pattern(cells, dna_of_rule(header[3] or ""), (doubt,) * is_guessed)


def _plane(suffix: str | None, size: tuple[int, int], line: int | None) -> tuple[int, int]:
    if suffix:
        plane = _PLANE.fullmatch(suffix)
        if plane and int(plane[1]) and int(plane[2]):
            return int(plane[1]), int(plane[2])
        expected = "a plane with four walls, such as P200,100"
        raise InputError(f"expected {expected}, found {excerpt(suffix)}", line)
    if not all(size):
        raise InputError("expected x and y above 0, or a rule with a plane such as :P200,100", line)
    return size


def _body(text: str, header_end: int) -> str:
    """The runs, without comments or blanks."""
    body, end, _ = _COMMENT.sub("", text[header_end:]).partition("!")
    if stray := _STRAY.search(body):
        line = text.count("\n", 0, header_end) + body.count("\n", 0, stray.start()) + 1
        expected = f"a state of {STATES}, a $ or a count of at most {_MOST_DIGITS} digits"
        raise InputError(f"expected {expected}, found {excerpt(stray[0])}", line)
    if not end:
        raise InputError("expected a ! after the pattern; is it cut short?", text.count("\n") + 1)
    return "".join(body.split())


def _living_runs(body: str) -> Iterator[tuple[Integers, Integers, Integers, Cells]]:
    """A chunk at a time: the row of each run, its first and its end column, and its state."""
    row = column = 0
    for chunk in _CHUNK.findall(body.rstrip("0123456789")):
        counts, codes = _runs(np.frombuffer(chunk.encode().translate(_CODES), np.uint8))
        ends_row = codes == _ROW_END
        rows = row + np.cumsum(counts * ends_row)
        ends = column + np.cumsum(counts * ~ends_row)
        ends -= np.maximum.accumulate(ends * ends_row)
        row, column = rows[-1], ends[-1]
        if (alive := (codes > 0) & ~ends_row).any():
            yield rows[alive], (ends - counts)[alive], ends[alive], codes[alive]


def _runs(symbols: Cells) -> tuple[Integers, Cells]:
    """The count and the code of each run."""
    ends = np.flatnonzero(symbols <= _ROW_END)
    digits = np.diff(ends, prepend=-1) - 1
    counts = np.zeros(len(ends), np.int64)
    for place in range(digits.max()):
        has = digits > place
        counts[has] += (symbols[ends[has] - 1 - place].astype(np.int64) - ord("0")) * 10**place
    return np.maximum(counts, 1), symbols[ends]


def _paint(cells: Cells, starts: Integers, ends: Integers, states: Cells) -> None:
    """Fill runs of a flat array, which come in order, and clear the gaps between them."""
    lengths = np.diff(np.column_stack([starts, ends]).ravel())
    values = np.column_stack([states, np.zeros_like(states)]).ravel()[:-1]
    cells[starts[0] : ends[-1]] = np.repeat(values, lengths)
