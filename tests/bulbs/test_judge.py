import sys

import pytest

from gridwright.bulbs import PROBLEM, Room, RoomInteractor, judge
from gridwright.errors import WrongAnswerError
from gridwright.problem import Verdict

ROOM = Room(("VVHVH", "HVHHV", "VHHVV", "HHHVH", "HHVVV"))
FIRST = ">?\n>11000\n>00000\n>00000\n>00000\n>00000\n<10\n"
SECOND = ">?\n>01000\n>01000\n>01000\n>00100\n>00000\n<13\n"
ANSWER = ">!\n>00100\n>00010\n>01000\n>00001\n>01000\n"
SAMPLE = "<5\n" + FIRST + SECOND + ANSWER


@pytest.mark.parametrize(
    "exchange",
    [
        SAMPLE,
        SAMPLE.rstrip(),
        SAMPLE.replace("\n", " \xa0\r\n"),
        SAMPLE.replace(">11000", ">1 1\t0 0 0"),
        SAMPLE.replace(">?\n", ">\n>?\n\n") + ">\n\n",
    ],
)
def test_the_sample_is_accepted(exchange, tmp_path):
    (tmp_path / "exchange").write_bytes(exchange.encode("utf-16"))
    result = PROBLEM.judge_file(ROOM, tmp_path / "exchange")
    assert (result.verdict, result.score) == (Verdict.AC, 2)


@pytest.mark.parametrize(
    ("exchange", "reason"),
    [
        ("", "no answer after 0 experiments"),
        ("<5\n" + FIRST, "no answer after 1 experiment"),
        ("<5\n>!\n>00100", "ends before row 2 of the answer"),
        ("5\n", "line 1: expected a line that starts with < or >"),
        (SAMPLE.replace("<5", "<6"), "line 1: expected the judge to say 5"),
        (SAMPLE.replace("<13", "<14"), "line 15: expected the judge to say 13"),
        (SAMPLE.replace("<13\n", ""), "the judge's line <13 is missing"),
        (SAMPLE + "<25", "line 22: expected a line from the program"),
        (SAMPLE.replace(">?", ">ask", 1), "line 2: expected ? or !"),
        (SAMPLE.replace(">11000", ">1100"), "line 3: expected 5 digits"),
        (SAMPLE.replace(">11000", ">1_100"), "as row 1 of experiment 1"),
        (SAMPLE.replace(">00001", ">00000"), "leaves 5 of 25 cells dark"),
        (SAMPLE.replace(">00001", ">10001"), "uses 6 lamps"),
        (SAMPLE + ">?", "line 22: expected nothing after the answer"),
    ],
)
def test_a_fault_is_a_wrong_answer_with_its_reason(exchange, reason):
    result = judge(ROOM, exchange)
    assert (result.verdict, result.score) == (Verdict.WA, 0)
    assert reason in result.message


def test_2000_experiments_are_the_most():
    assert judge(ROOM, "<5\n" + FIRST * 2000 + ANSWER).score == 2000
    assert "more than 2000" in judge(ROOM, "<5\n" + FIRST * 2001 + ANSWER).message


def test_a_fault_after_the_answer_stands_at_the_conclusion():
    interactor = RoomInteractor(ROOM)
    for line in ANSWER.replace(">", "").split():
        interactor.hear(line)
    with pytest.raises(WrongAnswerError):
        interactor.hear("done")
    assert interactor.conclude().verdict is Verdict.WA


def test_a_saved_exchange_has_no_more_lines_than_a_live_one(monkeypatch):
    monkeypatch.setattr(sys.modules[judge.__module__], "MOST_PROGRAM_LINES", 10)
    room, answer = Room(("HHH",) * 3), ">!\n>100\n>100\n>100\n"
    assert judge(room, "<3\n" + ">\n" * 6 + answer).accepted
    result = judge(room, "<3\n" + ">\n" * 7 + answer)
    assert (result.verdict, result.message) == ("OLE", "printed more than 10 lines")
