"""Input past each stated limit, in a real process whose memory and CPU time are capped."""

import os
import resource
from pathlib import Path

import pytest

from gridwright.registry import PROBLEMS

DISH_HEADING = "1\n" + "0 " * 16 + "\n"
ROOM = "3\nHHH\nHHH\nHHH\n"


@pytest.fixture
def capped(start):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (600, 600))  # only a hang comes near it

    def capped(*arguments, **streams):
        process = start(*arguments, preexec_fn=cap, **streams)
        out, err = process.communicate()
        return process.returncode, out + err

    return capped


def sparse_file(name, size):
    Path(name).touch()
    os.truncate(name, size)
    return name


def test_an_endless_case_is_refused(capped, sample):
    with Path("/dev/zero").open() as zeros:
        status, said = capped(sample.name, "solve", "-", stdin=zeros)
    assert (status, "stdin: expected a file of at most" in said) == (2, True)


def test_a_case_one_byte_too_long_is_refused(capped, sample):
    case = sparse_file("case.txt", PROBLEMS[sample.name].most_case_bytes + 1)
    status, said = capped(sample.name, "judge", case, "-")
    assert (status, "case.txt: expected a file of at most" in said) == (2, True)


@pytest.mark.parametrize(("excess", "verdict"), [(0, "WA"), (1, "OLE")])
def test_an_output_at_its_limit_gets_a_verdict(capped, sample, excess, verdict):
    Path("case.txt").write_text(sample.case)
    output = sparse_file("output.txt", PROBLEMS[sample.name].most_output_bytes + excess)
    status, said = capped(sample.name, "judge", "case.txt", output)
    assert (status, said.partition(":")[0]) == (1, verdict)


def test_an_exchange_of_nothing_but_line_ends_gets_a_verdict(capped):
    Path("room.txt").write_text(ROOM)
    Path("exchange.txt").write_text(" \n" * (PROBLEMS["bulbs"].most_output_bytes // 2 - 1) + "x")
    status, said = capped("bulbs", "judge", "room.txt", "exchange.txt")
    assert (status, said.startswith("WA: line 50331648")) == (1, True)


@pytest.mark.parametrize(
    ("command", "text", "status", "message"),
    [
        ("dish solve", DISH_HEADING + "0\n" * 16385, 2, "at most 16384 rows"),
        ("dish solve", DISH_HEADING + "0 " * 16385, 2, "at most 16384 values"),
        ("dish solve", "9" * 101 + DISH_HEADING[1:] + "0", 2, "at most 100 digits"),
        ("bulbs solve", "101\n", 2, "from 3 to 100"),
        ("bulbs judge room.txt", "<3\n" + ">?\n>000\n>000\n>000\n<0\n" * 2001, 1, "more than 2000"),
        ("farm judge board.txt", "work\n" * 1001, 1, "found 1001"),
        ("farm judge board.txt", "growup " + "9" * 21, 1, "at most 20 digits"),
    ],
    ids=["rows", "columns", "days", "room", "experiments", "turns", "digits"],
)
def test_a_count_past_its_limit_is_named(capped, command, text, status, message):
    farm = PROBLEMS["farm"]
    Path("board.txt").write_text(farm.format_case(farm.generate(0)))
    Path("room.txt").write_text(ROOM)
    Path("file.txt").write_text(text)
    ended, said = capped(*command.split(), "file.txt")
    assert (ended, message in said) == (status, True), said
