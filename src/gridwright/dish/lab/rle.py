"""A dish in Golly's run-length encoding. Empty land costs nothing, in reading or in writing.

header  the size of the pattern and its rule, and before them its place and its day
run     a count, or none for 1, then a state or the `$` that ends a row
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridwright.dish.arguments import check_memory
from gridwright.dish.engine.forest import LEAF_LEVEL, LEAF_SIDE, Leaves, density_in
from gridwright.dish.engine.kernel import Box, Bytes
from gridwright.dish.engine.sparse import Shape, SparseDish, checked_shape, dish_box, root_level
from gridwright.dish.lab.golly import Pattern, bounded_rule, check_within, parse_day, parse_rule
from gridwright.dish.rules import Dna
from gridwright.errors import InputError, excerpt
from gridwright.files.lines import plain_text
from gridwright.native.entries import widest_entry
from gridwright.native.kernels import inline
from gridwright.native.primitives import lowest_one
from gridwright.native.records import Integers, int64, unsigned

_STATES = ".ABC"
_ROW_END = len(_STATES)
_SYMBOLS = np.frombuffer(f"{_STATES}$".encode(), np.uint8)
_ZERO, _NEW_LINE = b"0\n"
_MOST_DIGITS = 10
_FULL_LINE = 70 - _MOST_DIGITS  # so that one more run keeps within the format's 70 columns
_LIVING = "opqrstuvwxy"  # in a pattern of two states
_CODES = bytes.maketrans(
    f"{_STATES}$b{_LIVING}".encode(), bytes([*range(_ROW_END + 1), 0, *[1] * len(_LIVING)])
)
_NUMBER = rf"[0-9]{{1,{_MOST_DIGITS}}}"
_FIRST_LINE = re.compile(r"^[^\S\n]*+([^#\s].{0,500})", re.MULTILINE)
_COMMENT = re.compile(r"^[^\S\n]*+#.*", re.MULTILINE)
_HEADER = re.compile(rf"x=({_NUMBER}),?y=({_NUMBER})(?:,?rule=(.*?))?,?")
_RULE_LINE = re.compile(r"^#r\s(.*)", re.MULTILINE)
_POSITION = re.compile(rf"#CXRLE\b.{{0,300}}?\bPos *= *(-?{_NUMBER}) *, *(-?{_NUMBER})")
_DAY = re.compile(r"#CXRLE\b.{0,300}?\bGen *= *(\S*)")
_STRAY = re.compile(rf"[^{_STATES}b{_LIVING}$0-9\s]"), re.compile(r"[p-y][A-C]")
_BLANKS, _DIGITS_TO_ZERO = bytes(range(33)), bytes.maketrans(b"123456789", b"0" * 9)
_CHUNK = re.compile(rb".{0,65535}[^0-9]")  # whole runs, few enough to keep the arrays small
_WORD_BYTES = 200  # at the peak of reading, for each row of a leaf that has life

_NO_POSITION = "there is no Pos, so the pattern is set in the middle; a .mc file keeps its place"
_NO_END = "there is no ! after the pattern; is it cut short?"


class Header(NamedTuple):
    size: Shape = (0, 0)
    corner: tuple[int, int] | None = None  # the pattern's top and left, from the plane's middle
    plane: Shape | None = None
    dna: Dna | None = None
    day: int = 0

    def place(self, plane: Shape) -> tuple[int, int]:
        """Where Golly puts the pattern's corner."""
        fits = all(0 < side <= room for side, room in zip(self.size, plane))
        y, x = self.corner or (-(side // 2) for side in (self.size if fits else plane))
        return y + plane[0] // 2, x + plane[1] // 2


class _Runs(NamedTuple):
    rows: Integers
    starts: Integers
    ends: Integers
    states: Bytes


def format_header(shape: Shape, box: Box, dna: Dna, day: int) -> str:
    """For the part of a dish that lies in a box."""
    (height, width), top, left = box.shape, box.top - shape[0] // 2, box.left - shape[1] // 2
    rule = bounded_rule(dna, shape)
    return f"#CXRLE Pos={left},{top} Gen={day}\nx = {width}, y = {height}, rule = {rule}\n"


def rle_chunks(dish: SparseDish, dna: Dna, day: int) -> Iterator[bytes]:
    yield format_header(dish.shape, Box(0, 0, *dish.shape), dna, day).encode()
    last_row = np.zeros(1, np.int64)
    for top, lefts, leaves in dish.strips():
        text = np.empty(2 * LEAF_SIDE**2 * (len(leaves) + 1), np.uint8)
        yield text[: _write_strip(top, lefts, leaves, last_row, text)].tobytes().rstrip() + b"\n"
    yield b"!\n"


@widest_entry
def _write_strip(top: int, lefts: Integers, leaves: Leaves, last_row: Integers, text: Bytes) -> int:
    """Returns the length of the text."""
    pen = int64(0), int64(0)
    for y in range(LEAF_SIDE):
        start = end = state = int64(0)  # of the run that is open, and of the last living leaf
        for at in range(len(lefts)):
            word, left = leaves[at, y], lefts[at]
            if not word:
                continue
            if last_row[0] < top + y:
                pen = _write_run(text, pen, top + y - last_row[0], int64(_ROW_END))
                last_row[0] = top + y
            if state and end < left:
                pen, start, state = _write_run(text, pen, end - start, state), end, int64(0)
            low, high = int64(word) & 0xFFFF_FFFF, int64(word >> unsigned(32))
            changes = (low ^ (2 * low + state % 2) | high ^ (2 * high + state // 2)) & 0xFFFF_FFFF
            while changes:
                x = lowest_one(changes)
                if start < left + x:
                    pen = _write_run(text, pen, left + x - start, state)
                start, state, changes = left + x, density_in(word, x), changes & changes - 1
            end = left + LEAF_SIDE
        if state:
            pen = _write_run(text, pen, end - start, state)
    return pen[0]


@inline
def _write_run(text: Bytes, pen: tuple[int, int], count: int, symbol: int) -> tuple[int, int]:
    """A pen is where the text ends, and where its last line begins."""
    at, line = pen
    if count < 10:
        text[unsigned(at)] = _ZERO + count
        at += count > 1
    else:
        power = 10
        while 10 * power <= count:
            power *= 10
        while power:
            text[at] = _ZERO + count // power % 10
            at, power = at + 1, power // 10
    text[unsigned(at)] = _SYMBOLS[unsigned(symbol)]
    if at + 1 - line < _FULL_LINE:
        return at + 1, line
    text[at + 1] = _NEW_LINE
    return at + 2, at + 2


def parse_header(text: str) -> tuple[Header, int]:
    """And where the runs begin. Every part of it may be absent. Raises InputError."""
    if not (first := _FIRST_LINE.search(text)):
        raise InputError("expected a header such as x = 3, y = 2, found none")
    comments, words = text[: first.start()], "".join(first[1].split())
    sizes, place, day = _HEADER.fullmatch(words), _POSITION.search(comments), _DAY.search(comments)
    try:
        if words.startswith("x=") and not sizes:
            raise InputError(f"expected a header such as x = 3, y = 2, found {excerpt(first[1])}")
        dna, plane = parse_rule((sizes and sizes[3]) or "".join(_RULE_LINE.findall(comments)[-1:]))
    except InputError as error:
        raise InputError(error.reason, comments.count("\n") + 1) from None
    size = (int(sizes[2]), int(sizes[1])) if sizes else (0, 0)
    corner = (int(place[2]), int(place[1])) if place else None
    header = Header(size, corner, plane, dna, parse_day(day[1]) if day else 0)
    return header, first.end() if sizes else first.start()


def parse_rle(text: str) -> Pattern:
    """The whole plane, or the pattern alone if the rule has none. Raises InputError."""
    text = plain_text(text)
    header, start = parse_header(text)
    body, is_ended = _body(text, start)
    shape = header.plane or _extent(body, header.size)
    top, left = header.place(shape) if header.plane else (0, 0)
    is_guessed = header.plane and not header.corner and header.size != shape and all(header.size)
    warnings = (_NO_POSITION,) * bool(is_guessed) + (_NO_END,) * (not is_ended)
    return Pattern(_painted(body, shape, top, left), header.dna, header.day, warnings)


def _body(text: str, start: int) -> tuple[bytes, bool]:
    """The runs, without comments or blanks, and whether a `!` ends them."""
    body, end, _ = _COMMENT.sub("", text[start:]).partition("!")
    for stray in filter(None, (each.search(body) for each in _STRAY)):
        line = text.count("\n", 0, start) + body.count("\n", 0, stray.start()) + 1
        expected = f"a state of {_STATES}, a $ or a count"
        raise InputError(f"expected {expected}, found {excerpt(stray[0])}", line)
    runs = body.encode("ascii", "ignore").translate(None, _BLANKS)
    if b"0" * (_MOST_DIGITS + 1) in runs.translate(_DIGITS_TO_ZERO):
        raise InputError(f"expected counts of at most {_MOST_DIGITS} digits")
    return runs, bool(end)


def _extent(body: bytes, size: Shape) -> Shape:
    """At least the header's size, which may be too small."""
    height, width = max(1, size[0]), max(1, size[1])
    for runs in _living_runs(body):
        height, width = max(height, int(runs.rows[-1]) + 1), max(width, int(runs.ends.max()))
    return checked_shape(width, height)


def _painted(body: bytes, shape: Shape, top: int, left: int) -> SparseDish:
    y, x, *_ = dish_box(shape, root_level(shape))
    parts, count = [], 0
    for rows, starts, ends, states in _living_runs(body):
        rows, starts, ends = rows + top, starts + left, ends + left
        check_within(Box(rows[0], starts.min(), rows[-1] + 1, ends.max()), shape)
        check_memory(_WORD_BYTES * (count + int((ends - starts).sum()) // LEAF_SIDE), "the pattern")
        parts.append(_words(_Runs(rows + y, starts + x, ends + x, states)))
        count += len(parts[-1][0])
    if not parts:
        return SparseDish.of([[0]], (shape[1], shape[0]))
    return SparseDish.of_words(shape, *map(np.concatenate, zip(*parts)))


def _words(runs: _Runs) -> tuple[Integers, Integers, Leaves]:
    """The rows of leaves that the runs cross, as `SparseDish.of_words` takes them."""
    firsts = runs.starts >> LEAF_LEVEL
    pieces = (runs.ends - 1 >> LEAF_LEVEL) - firsts + 1
    rows, starts, ends, states = (each.repeat(pieces) for each in runs)
    columns = np.arange(len(rows)) + (firsts + pieces - pieces.cumsum()).repeat(pieces)
    begin, end = (np.clip(each - LEAF_SIDE * columns, 0, LEAF_SIDE) for each in (starts, ends))
    bits = (1 << end) - (1 << begin)
    words = bits * (states & 1) | bits * (states >> 1) << LEAF_SIDE
    new = np.flatnonzero(np.diff(rows, prepend=-1) | np.diff(columns, prepend=-1))
    return rows[new], columns[new], np.bitwise_or.reduceat(words, new).view(np.uint64)


def _living_runs(body: bytes) -> Iterator[_Runs]:
    """A chunk at a time."""
    row = column = 0
    for chunk in _CHUNK.finditer(body):
        counts, codes = _runs(np.frombuffer(chunk[0].translate(_CODES), np.uint8))
        ends_row = codes == _ROW_END
        rows = row + np.cumsum(counts * ends_row)
        ends = column + np.cumsum(counts * ~ends_row)
        ends -= np.maximum.accumulate(ends * ends_row)
        row, column = rows[-1], ends[-1]
        if (alive := (codes > 0) & ~ends_row).any():
            yield _Runs(rows[alive], (ends - counts)[alive], ends[alive], codes[alive])


def _runs(symbols: Bytes) -> tuple[Integers, Bytes]:
    """The count and the code of each run."""
    ends = np.flatnonzero(symbols <= _ROW_END)
    digits = np.diff(ends, prepend=-1) - 1
    counts = np.zeros(len(ends), np.int64)
    for place in range(digits.max()):
        has = digits > place
        counts[has] += (symbols[ends[has] - 1 - place].astype(np.int64) - ord("0")) * 10**place
    return np.maximum(counts, 1), symbols[ends]
