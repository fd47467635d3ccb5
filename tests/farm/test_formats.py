import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.errors import InputError
from gridwright.farm import Action, Verb, format_board, generate, parse_board
from gridwright.farm.formats import format_plan, parse_plan

BARE_ROW, GATE_ROW = "." * 50, "W" + "." * 49


@pytest.mark.parametrize("blank", ["", " ", "\t", "\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}"])
def test_a_board_is_read_back_with_any_blank_between_its_cells(blank):
    board = generate(3)
    assert parse_board(blank.join(format_board(board))) == board


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "line 1: expected 50 rows, found 0"),
        ([GATE_ROW] + [BARE_ROW] * 48, "line 50: expected 50 rows, found 49"),
        ([GATE_ROW] + [BARE_ROW] * 52, "line 51: expected 50 rows, found 53"),
        ([GATE_ROW, BARE_ROW[1:]], "line 2: expected a row of 50 cells, found 49"),
        ([GATE_ROW, "", BARE_ROW], "line 2: expected a row of 50 cells, found 0"),
        ([GATE_ROW, "..\x1b"], r"line 2: expected '.', '#' or 'W' in column 3, found '\x1b'"),
        ([BARE_ROW] * 50, "line 50: expected one gate 'W' by the last row, found none"),
        ([GATE_ROW, BARE_ROW, GATE_ROW], "line 3: expected one gate 'W', found a second"),
    ],
)
def test_a_bad_board_names_the_line_and_what_was_expected(rows, message):
    with pytest.raises(InputError) as caught:
        parse_board("\n".join(rows))
    assert str(caught.value) == message


@given(st.integers(1, 50), st.integers(1, 50), st.integers(0, 2**64))
def test_a_plan_is_read_back(x, y, amount):
    actions = [
        Action(Verb.PLANT, (x, y)),
        Action(Verb.ROAD, (x, 1, x, y)),
        Action(Verb.HARVEST, (x, y, 50, 50)),
        Action(Verb.GROWUP, (amount,)),
        *[Action(Verb.WORK)] * 996,
    ]
    assert list(parse_plan(format_plan(actions))) == actions


def test_a_faulty_plan_can_be_played_up_to_its_fault():
    actions = parse_plan("plant 1 2\nrest\n")
    assert next(actions) == Action(Verb.PLANT, (1, 2))
    with pytest.raises(InputError, match="line 2"):
        next(actions)
