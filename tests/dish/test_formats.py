from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.dish import PROBLEM
from gridwright.dish.formats import MOST_SIDE, case_warnings, format_case, parse_case
from gridwright.dish.generate import generate
from gridwright.errors import InputError

SAMPLE = (Path(__file__).parent / "sample.in").read_text()
DNA = "0 " * 16 + "\n"
ROW = "1 " * 20 + "\n"

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "indented": lambda text: text.replace("\n", "  \n  ").encode(),
    "double spaced": lambda text: text.replace("\n", "\n \n").encode(),
    "no final line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("text", [SAMPLE, f"2\n\n{SAMPLE}\n{SAMPLE}"], ids=["single", "counted"])
def test_files_as_people_save_them(tmp_path, text, save):
    path = tmp_path / "case.in"
    path.write_bytes(save(text))
    assert PROBLEM.read_case(path) == parse_case(text)


def test_the_dialects_hold_the_same_cultures():
    single, counted = parse_case(SAMPLE), parse_case(f"2\n{SAMPLE}{SAMPLE}")
    assert (single.counted, counted.counted) == (False, True)
    assert counted.cultures == single.cultures * 2


@pytest.mark.parametrize(
    "options", [{}, {"dishes": 1}, {"dishes": 3}, {"width": 1, "height": 1}, {"width": 33}]
)
def test_a_written_case_reads_back(options):
    case = generate(1, **options)
    assert parse_case(format_case(case)) == case


def test_only_an_odd_size_is_warned_of():
    assert case_warnings(parse_case(SAMPLE)) == []
    [warning] = case_warnings(parse_case("1\n" + DNA + ROW * 19))
    assert "20 wide and 19 high" in warning


FAULTS = [
    ("", 1, "expected the number of days .* found the end of the file"),
    ("-1\n" + DNA + ROW, 1, "expected the number of days .* found '-1'"),
    ("1 2\n" + DNA + ROW, 1, "alone on its line .* found '1 2'"),
    ("9" * 5000 + "\n" + DNA + ROW, 1, "at most 100 digits"),
    ("1\n", 2, "expected 16 DNA values, found the end of the file"),
    ("1\n" + "0 " * 15 + "\n" + ROW, 2, "expected 16 DNA values, found 15"),
    ("1\n" + "0 " * 15 + "-4\n" + ROW, 2, "expected a DNA value from -3 to 3, found '-4'"),
    ("1\n" + DNA, 3, "expected a row of densities, found the end of the file"),
    ("1\r\n\r\n" + DNA + "0 4 0\n", 4, "expected a density from 0 to 3 in column 2, found '4'"),
    ("1\n" + DNA + "0123\n", 3, "in column 1, found '0123'"),
    ("1\n" + DNA + "0 \u0663\n", 3, "expected a density"),
    ("1\n" + DNA + ROW[2:] + ROW * 19, 3, "expected a row of 20 densities, found 19"),
    ("1\n" + DNA + ROW * 19 + "0 " + ROW, 22, "expected a row of 20 densities, found 21"),
    ("1\n" + DNA + "0 " * (MOST_SIDE + 1), 3, "expected at most 16384 values"),
    ("1\n" + DNA + "0\n" * (MOST_SIDE + 1), MOST_SIDE + 3, "expected at most 16384 rows"),
    ("0\n" + SAMPLE, 1, "expected the number of dishes"),
    ("2\n" + SAMPLE, 24, "expected the number of days .* found the end of the file"),
    ("1\n" + SAMPLE * 2, 24, "expected the end of the file after dish 1, found '2'"),
    ("1\n1\n" + DNA + ROW * 19, 23, "expected a row of 20 densities, found the end of the file"),
]


@pytest.mark.parametrize(("text", "line", "reason"), FAULTS, ids=[fault[2] for fault in FAULTS])
def test_a_fault_names_its_line(text, line, reason):
    with pytest.raises(InputError, match=reason) as caught:
        parse_case(text)
    assert caught.value.line == line


@given(st.integers(0, len(SAMPLE)), st.integers(0, 50), st.text(max_size=5))
def test_a_damaged_case_is_valid_or_refused_with_a_line(at, removed, inserted):
    try:
        case = parse_case(SAMPLE[:at] + inserted + SAMPLE[at + removed :])
    except InputError as error:
        line = error.line
    else:
        assert parse_case(format_case(case)) == case
        return
    assert line >= 1


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    path = tmp_path / "huge.in"
    with path.open("wb") as file:
        file.truncate(PROBLEM.most_case_bytes + 1)
    with pytest.raises(InputError, match=r"huge\.in: expected a file of at most 40 MiB"):
        PROBLEM.read_case(path)
