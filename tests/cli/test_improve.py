import logging
import sys
from pathlib import Path

from gridwright import farm
from gridwright.cli.shared import progress

DATA = Path(__file__).parents[1] / "farm" / "data"
BOARD, PLAN = str(DATA / "few-mistakes.in"), DATA / "few-mistakes.plan"


def test_the_plan_goes_to_stdout_and_the_scores_to_stderr(run):
    board = farm.PROBLEM.read_case(BOARD)
    status, out, err = run("farm", "improve", BOARD, "-", "--effort", "2", stdin=PLAN.read_bytes())
    before, after = (farm.judge(board, plan).score for plan in (PLAN.read_text(), out))
    assert status == 0
    assert err.endswith(f"Score before: {before:,}\nScore after: {after:,} (+{after - before:,})\n")


def test_an_invalid_plan_is_an_error_that_names_its_line(run):
    Path("bad.plan").write_text("work\nharvest 3 3 2 2\n")
    status, out, err = run("farm", "improve", BOARD, "bad.plan")
    assert (status, out) == (2, "")
    assert "bad.plan, line 2: expected X1 <= X2" in err


def test_a_terminal_sees_progress_and_is_left_clean(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_TERMINAL_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.showing_log():
        farm.solve(farm.generate(0), effort=1)
    logging.getLogger("gridwright").info("too late")
    *shown, last, after = capsys.readouterr().err.split("\r")
    assert any("Searching turn 10," in line for line in shown)
    assert last.isspace()
    assert after == ""
