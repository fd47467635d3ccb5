import pytest

from gridwright.dish.lab.notation import (
    parse_days,
    parse_dna,
    parse_entries,
    parse_size,
)
from gridwright.errors import InputError

DNA = (-1, 3, 0, -2) * 4


@pytest.mark.parametrize(
    "text",
    [
        "-1 3 0 -2 " * 4,
        "-1,+3,0,-2," * 4,
        "\N{MINUS SIGN}1\N{NO-BREAK SPACE}3\t0 -2\n" * 4,
        str(DNA),
        str(list(DNA)),
        str(list(DNA)).replace(",", ""),
    ],
)
def test_dna_as_people_type_it(text):
    assert parse_dna(text) == DNA


@pytest.mark.parametrize(
    "text", ["1000000", "1,000,000", "1_000_000", "1e6", "0.1e7", "10^6", " 10E+5 "]
)
def test_days_as_people_type_them(text):
    assert parse_days(text) == 10**6


def test_sizes_and_entries():
    assert [parse_size(text) for text in ("30x20", "30 X 20", "7")] == [(30, 20), (30, 20), (7, 7)]
    assert parse_entries("5-7, 3,6") == [3, 5, 6, 7]


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        *((parse_dna, text) for text in ("", "0 " * 15, "0 " * 17, "4 " * 16, "0.5 " * 16)),
        *((parse_days, text) for text in ("", "-1", "1,5", "1.5", "1.55e1", "9" * 101, "1e100")),
        *((parse_size, text) for text in ("", "0x5", "5x", "-5x5")),
        *((parse_entries, text) for text in ("", "16", "7-5", "a")),
    ],
)
def test_anything_else_is_refused(parse, text):
    with pytest.raises(InputError, match="expected"):
        parse(text)
