import os
import subprocess
import sys
from itertools import chain, repeat

import pytest

from gridwright.bulbs import RoomInteractor, generate
from gridwright.bulbs.solver.effort import Clock
from gridwright.bulbs.solver.protocol import Dialogue
from gridwright.errors import GridwrightError

CONVERSE = "from gridwright.bulbs import PROBLEM; PROBLEM.interaction.converse()"


def play_against(lines):
    replies = chain(lines, repeat(""))
    Dialogue(lambda: next(replies), lambda text: None).play(seed=1, clock=Clock(float("inf")))


def judge_live(command, room):
    interactor = RoomInteractor(room)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        print(interactor.greet(), file=child.stdin, flush=True)
        for line in child.stdout:
            if (reply := interactor.hear(line)) is not None:
                print(reply, file=child.stdin, flush=True)
    assert child.returncode == 0
    return interactor.conclude()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "line 1: expected the size of the room, but the judge hung up"),
        (["2\n"], "line 1: expected the size of the room, from 3 to 100, found '2'"),
        (["\ufeff5\r\n", "\n"], "line 3: expected the number of lit cells, but the judge hung up"),
        (
            ["5\n", "VVHVH\n"],
            "line 2: expected the number of lit cells, from 0 to 25, found 'VVHVH'",
        ),
        (["5\n", "26\n"], "from 0 to 25"),
        (["5\n", "-1\n"], "from 0 to 25"),
        (["5\n", "1\n"], "no room could give"),
        (["100\n", "0\n"], "no room could give"),
        (["100\n", "10000\n"], "no room could give"),
        (["100\n", "9915\n", "9915\n", "17\n"], "no room could give"),
    ],
)
def test_a_faulty_judge_gets_a_clear_error(lines, message):
    with pytest.raises(GridwrightError, match=message):
        play_against(lines)


def test_a_judge_that_stops_listening_gets_a_clear_error():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as deaf:
        run = subprocess.run(
            [sys.executable, "-c", CONVERSE], input=b"5\n", stdout=deaf, stderr=subprocess.PIPE
        )
    assert run.stderr.decode().strip().endswith("the judge hung up before the exchange was over")


def test_the_solver_converses_on_stdin_and_stdout():
    assert judge_live([sys.executable, "-c", CONVERSE], generate(0, size=10)).accepted
