import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.bulbs import Room, generate
from gridwright.errors import InputError, WrongAnswerError

ROOM = Room(("HHV", "VHV", "HVV"))


@given(st.integers(0, 999), st.integers(3, 8), st.data())
def test_reply_counts_the_cells_that_some_lamp_lights(seed, size, data):
    room = generate(seed, size=size)
    cells = [(row, column) for row in range(size) for column in range(size)]
    lamps = data.draw(st.sets(st.sampled_from(cells)))
    lit = {
        (row, column)
        for row, column in cells
        for r, c in lamps
        if (r == row if room.rows[r][c] == "H" else c == column)
    }
    assert room.ask(lamps) == len(lit)


def test_an_answer_lights_everything_with_the_fewest_lamps():
    answer = [(0, 0), (1, 1), (2, 0)]
    ROOM.answer(answer)
    with pytest.raises(WrongAnswerError, match="leaves 3 of 9 cells dark"):
        ROOM.answer(answer[:2])
    with pytest.raises(WrongAnswerError, match="uses 4 lamps"):
        ROOM.answer([*answer, (2, 2)])


@pytest.mark.parametrize("cell", [(-1, 0), (0, 3)])
def test_a_cell_outside_the_room_is_refused(cell):
    with pytest.raises(InputError, match="expected a cell of the room"):
        ROOM.ask([cell])


@pytest.mark.parametrize("rows", [(), ("HH", "HH"), ("HHH", "HH", "HHH"), ("HHH", "HXH", "HHH")])
def test_a_malformed_room_is_refused(rows):
    with pytest.raises(InputError):
        Room(rows)
