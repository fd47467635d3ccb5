"""The files of Light Bulbs.

case      the size N, then N rows of N letters, H or V in either case
exchange  a Kattis .interaction file: `<` starts a line from the judge, `>` one from the program
"""

from gridwright.bulbs.rules import SIZES, Room
from gridwright.errors import InputError, excerpt
from gridwright.files import KIB, MIB
from gridwright.files.lines import split_lines

MOST_CASE_BYTES = 256 * KIB
MOST_EXCHANGE_BYTES = 96 * MIB  # 2,000 experiments at N = 100, with spaced digits, in UTF-16
MOST_PROGRAM_LINES = 1_000_000  # as for a live program; 2,000 experiments need 202,000

FROM_JUDGE, FROM_PROGRAM = "<", ">"

_SIZE_BY_TEXT = {str(size): size for size in SIZES}


def without_blanks(line: str) -> str:
    return "".join(line.split())


def parse_room(text: str) -> Room:
    """The room in a case file. Raises InputError."""
    lines = split_lines(text)

    def fault(number: int, expected: str) -> InputError:
        found = excerpt(lines[number - 1]) if number <= len(lines) else "the end of the file"
        return InputError(f"expected {expected}, found {found}", number)

    size = _SIZE_BY_TEXT.get(lines[0].strip()) if lines else None
    if size is None:
        raise fault(1, f"the size of the room, from {SIZES[0]} to {SIZES[-1]}")
    rows = [without_blanks(line).upper() for line in lines[1 : size + 1]]
    for number, row in enumerate(rows, start=2):
        if stray := row.lstrip("HV"):
            place = len(row) - len(stray) + 1
            raise InputError(f"expected H or V as letter {place}, found {stray[0]!r}", number)
        if len(row) != size:
            raise InputError(f"expected a row of {size} letters, found {len(row)}", number)
    if len(rows) < size:
        raise fault(len(lines) + 1, f"row {len(rows) + 1} of {size}")
    for number, line in enumerate(lines[size + 1 :], start=size + 2):
        if line.strip():
            raise fault(number, f"the end of the file after {size} rows")
    return Room(tuple(rows))


def format_room(room: Room) -> str:
    return "\n".join([str(room.size), *room.rows, ""])
