import pytest

from gridwright.bulbs import PROBLEM, Room, format_room, parse_room
from gridwright.errors import InputError

CLEAN = "3\nHHV\nVHV\nHVV\n"
ROOM = Room(("HHV", "VHV", "HVV"))
SAVED = {
    "clean": CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "tabs": CLEAN.replace("H", "\tH").encode(),
    "no-break spaces": CLEAN.replace("\n", "\xa0\n").encode(),
    "trailing blanks": CLEAN.replace("\n", "  \n").encode(),
    "blank lines at the end": (CLEAN + "\n \n").encode(),
    "no final line end": CLEAN.rstrip().encode(),
    "lower case": CLEAN.lower().encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(way, tmp_path):
    (tmp_path / "room").write_bytes(SAVED[way])
    assert PROBLEM.read_case(tmp_path / "room") == ROOM


def test_a_room_is_written_clean():
    assert format_room(ROOM) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: expected the size of the room, from 3 to 100, found the end of the file"),
        ("2\nHH\nHH", "line 1: expected the size"),
        ("101", "line 1: expected the size"),
        ("9" * 5000, "line 1: expected the size"),
        ("HHV\nVHV\nHVV", "line 1: expected the size"),
        ("3\nHHV\nVH\nHVV", "line 3: expected a row of 3 letters, found 2"),
        ("3\nHHV\n\nVHV\nHVV", "line 3: expected a row of 3 letters, found 0"),
        ("3\nHHV\nVXV\nHVV", "line 3: expected H or V as letter 2, found 'X'"),
        ("3\nHHV\nVHV\n", "line 4: expected row 3 of 3, found the end of the file"),
        (CLEAN + "\nHHH", "line 6: expected the end of the file after 3 rows"),
    ],
)
def test_an_error_names_the_line_and_what_was_expected(text, message):
    with pytest.raises(InputError, match=message):
        parse_room(text)


def test_an_oversized_case_is_refused(tmp_path):
    (tmp_path / "room").write_text(CLEAN + " " * PROBLEM.most_case_bytes)
    with pytest.raises(InputError, match="at most 256 KiB"):
        PROBLEM.read_case(tmp_path / "room")
