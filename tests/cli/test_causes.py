"""Near misses in users' files and commands are taken as meant, or get their real cause."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("end", ["\x1a", "\N{ZERO WIDTH SPACE}\n"])
def test_an_unseen_mark_at_the_end_of_a_file_is_a_blank(run, sample, end):
    Path("case").write_text(sample.case + end)
    Path("output").write_text(sample.output + end)
    assert run(sample.name, "judge", "case", "output").out.startswith("AC")


@pytest.mark.parametrize("comma", [",", ", "])
def test_commas_in_a_cases_dna_are_named(run, comma):
    days, dna, dish = run("dish", "gen").out.split("\n", 2)
    ending = run("dish", "solve", stdin=f"{days}\n{dna.replace(' ', comma)}\n{dish}".encode())
    assert "line 2: expected 16 DNA values with blanks between them, found commas" in ending.err


@pytest.mark.parametrize("words", ["./mine", "sh mine"])
def test_view_runs_a_program_after_two_dashes(run, words):
    Path("board.txt").write_text(run("farm", "gen").out)
    Path("plan.txt").write_text("work\n" * 1000)
    Path("mine").write_text("#!/bin/sh\ncat plan.txt\n")
    Path("mine").chmod(0o777)
    ending = run("farm", "view", "board.txt", "--out=v.png", "--", *words.split())
    assert ending == (0, "", f"{words}: AC: plants harvested: 0\nWrote v.png\n")


def test_view_does_not_take_a_source_file_for_a_plan(run):
    Path("board.txt").write_text(run("farm", "gen").out)
    Path("mine.py").write_text("print('work\\n' * 1000)\n")
    assert "mine.py: AC" in run("farm", "view", "board.txt", "--out=v.png", "--", "mine.py").err
