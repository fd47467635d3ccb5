import re
from itertools import chain, repeat

import pytest
from PIL import ImageColor

from gridwright.bulbs import PROBLEM, Kind, Room, generate, solve
from gridwright.bulbs.lesson import TERMS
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


@pytest.mark.parametrize(
    "options",
    [
        {"size": 3},
        {"size": 20},
        {"size": 40},
        {"size": 60, "kind": Kind.V_ROW},
        {"size": 60, "bias": 0},
        {"size": 100, "kind": Kind.HARD_LINES, "lines": 10, "bias": 0.92},
    ],
)
def test_the_lesson_is_true_whatever_the_seed_and_the_efforts(options, monkeypatch):
    efforts = chain([REDUCED_EFFORT] * 3, [CPYTHON_EFFORT] * 2, repeat(LEAST_EFFORT))
    monkeypatch.setattr(Clock, "effort", lambda clock, lines_left: next(efforts))
    room = generate(3, **options)
    data = play_of(room, solve(room, seed=1234)).replay.data()
    for step, scene in zip(data["lesson"], data["scenes"], strict=True):
        text = " ".join(step["paragraphs"].values())
        for kind, row, column in re.findall(r"([HV]) at row (\d+), column (\d+)", text):
            assert room.rows[int(row) - 1][int(column) - 1] == kind
        for side, masked in zip(("rows", "columns"), step["masked"]):
            assert all(scene[side][line] == "1" for line in masked)
        if sums := re.findall(r"\((\d+) . (\d+)\) . \((\d+) . (\d+)\)", text):
            readings = [(int(a) - int(h), int(b) - int(v)) for a, h, b, v in sums]
            assert (scene["darkRows"], scene["darkColumns"]) in readings
        for number, side in re.findall(r"(\d+) dark (row|column)", text):
            assert int(number) == scene[f"dark{side.title()}s"]
    proven = [cell for step in data["lesson"] for cell in step["proven"]]
    assert room.ask(proven) == room.size**2


def test_the_page_explains_each_term_where_it_first_appears(tmp_path, open_page, fix_effort):
    fix_effort(LEAST_EFFORT)
    room = generate(3, size=40)
    save_view(tmp_path / "a.html", "Bulbs", "room", [play_of(room, solve(room))])
    page, explained = open_page(tmp_path / "a.html"), ""
    for _ in range(4):
        text = page.text_content(".lesson")
        explained += "".join(page.locator(".lesson .term").all_text_contents())
        assert all(TERMS[term] in explained for term in TERMS if term in text)
        page.keyboard.press("ArrowRight")
    assert all(explained.count(meaning) == 1 for meaning in TERMS.values())


def test_a_saved_exchange_has_no_lesson_and_says_why(tmp_path, open_page):
    (tmp_path / "saved").write_text(solve(ROOM))
    play = play_of(ROOM, (tmp_path / "saved").read_text())
    save_view(tmp_path / "a.html", "Bulbs", "room", [play])
    page = open_page(tmp_path / "a.html")
    assert page.text_content(".goal").startswith("Light the room with 3 lamps")
    assert "this page has no lesson" in page.text_content(".side")
    assert not page.locator(".lesson").count()


def test_an_exchange_that_is_wrong_for_its_room_is_not_called_proven():
    assert play_of(Room(("VVV",) * 3), solve(ROOM)).replay.data()["lesson"] == []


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
