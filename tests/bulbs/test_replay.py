from itertools import chain, repeat

import pytest
from PIL import ImageColor

from gridwright.bulbs import PROBLEM, Room, generate, solve
from gridwright.bulbs.replay import COLOURS
from gridwright.bulbs.solver.effort import CPYTHON_EFFORT, LEAST_EFFORT, REDUCED_EFFORT, Clock
from gridwright.problem import Result, Verdict
from gridwright.viewer.page import Play
from gridwright.viewer.saving import save_view

ROOM = Room(("HHV", "VHV", "HVV"))
WRONG_ANSWER = "<3\n>?\n>100\n>100\n>000\n<5\n>!\n>100\n>010\n>000\n"


def play_of(room, exchange):
    result = PROBLEM.judge(room, exchange)
    return Play("exchange", result, PROBLEM.replay(room, exchange, result))


def test_the_page_shows_each_of_the_judges_replies(tmp_path, open_page):
    room = generate(3, size=12)
    exchange = solve(room, time_limit=float("inf"))
    save_view(tmp_path / "a.html", "Bulbs", "room", [play_of(room, exchange)])
    page = open_page(tmp_path / "a.html")
    replies = [line[1:] for line in exchange.split() if line[0] == "<"][1:]
    for reply in [*replies, "144"]:
        page.keyboard.press("ArrowRight")
        assert page.text_content("[data-stat='Lit cells']") == reply
    assert page.text_content(".caption").startswith("The answer: 12 on")


def test_the_page_shows_what_our_solver_knew_though_its_effort_fell(
    tmp_path, open_page, monkeypatch
):
    efforts = chain([CPYTHON_EFFORT] * 4, [REDUCED_EFFORT] * 3, repeat(LEAST_EFFORT))
    monkeypatch.setattr(Clock, "effort", lambda clock: next(efforts))
    room = generate(3, size=40)
    play = play_of(room, solve(room, seed=2))
    lessons = play.replay.data()["lessons"]
    assert len(lessons) == play.result.score
    for lesson in lessons:
        for side, (letter, lines) in enumerate(zip("HV", lesson["lines"])):
            along = {
                cell[side] for cell in lesson["proven"] if room.rows[cell[0]][cell[1]] == letter
            }
            assert along == {number for number, state in enumerate(lines) if state == "S"}
    assert "S" * 40 in lessons[-1]["lines"]
    save_view(tmp_path / "a.html", "Bulbs", "room", [play])
    page = open_page(tmp_path / "a.html", "#step=1")
    assert page.text_content(".aim").startswith("Prove that")
    page = open_page(tmp_path / "a.html", "#step=5")
    assert page.text_content("[data-stat='Hypotheses']") == f"{lessons[4]['hypotheses']:,}"
    assert page.text_content("[data-stat='Bits gained']") == f"{lessons[4]['bits']:.1f}"


def test_another_programs_exchange_has_no_lessons():
    assert play_of(ROOM, WRONG_ANSWER).replay.data()["lessons"] == []


def test_concealed_lamps_leave_the_readout_too(tmp_path, open_page):
    save_view(tmp_path / "a.html", "Bulbs", "room", [play_of(ROOM, WRONG_ANSWER)])
    page = open_page(tmp_path / "a.html", "#step=1")
    page.hover(".board", position={"x": 5, "y": 5})
    told = "Row 1, column 1: an H lamp, on; the cell is lit along its row and column."
    assert page.text_content(".readout") == told
    page.keyboard.press("c")
    assert page.text_content(".readout") == told.replace("an H lamp", "a lamp")


def test_a_wrong_answer_is_the_last_step_with_its_dark_cells_crossed():
    replay = play_of(ROOM, WRONG_ANSWER).replay
    assert replay.last_step == 2
    assert "leaves 3 of 9 cells dark" in replay.caption(2)
    picture = replay.draw(2, 10)
    crossed = [
        picture.getpixel((0, 10 * y)) == ImageColor.getrgb(COLOURS["missed"]) for y in range(3)
    ]
    assert crossed == [False, False, True]


@pytest.mark.parametrize(
    ("exchange", "step", "lit"),
    [
        ("", 0, 0),
        ("<3\n>?\n>100\n>100\n>000\n<5\n>x", 1, 5),
        ("<3\n>?\n>100\n>100\n>000\n<4\n", 1, 5),
    ],
)
def test_any_other_fault_is_told_on_the_last_real_step(tmp_path, open_page, exchange, step, lit):
    play = play_of(ROOM, exchange)
    save_view(tmp_path / "a.html", "Bulbs", "room", [play])
    page = open_page(tmp_path / "a.html", "#step=0")
    page.keyboard.press("End")
    assert page.input_value("#slider") == str(step)
    assert page.text_content("[data-stat='Lit cells']") == str(lit)
    assert page.text_content(".caption").endswith(f"Wrong Answer: {play.result.message}")


def test_a_program_that_ran_out_of_time_is_not_called_wrong():
    replay = PROBLEM.replay(ROOM, "<3\n", Result(Verdict.TLE, 0, "too slow"))
    assert replay.caption(replay.last_step) == "The room, with every lamp off. TLE: too slow"
