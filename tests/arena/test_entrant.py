import dataclasses
import math
import threading
from pathlib import Path
from unittest.mock import Mock

import pytest

from gridwright import farm
from gridwright.arena.entrant import Entrant
from gridwright.errors import InputError
from gridwright.problem import Limits


@pytest.mark.parametrize(
    ("seconds", "last_word"), [(6, "solve"), (2.5, "--time-limit=2.5"), (math.inf, "solve")]
)
def test_our_solver_is_told_a_changed_time_limit(monkeypatch, seconds, last_word):
    monkeypatch.setattr("gridwright.arena.entrant.run_case", run_case := Mock())
    board = farm.PROBLEM.format_case(farm.PROBLEM.generate(0))
    Entrant(farm.PROBLEM, None, Path(), Limits(seconds, 256)).attempt(board, threading.Event())
    _, _, command, limits = run_case.call_args.args
    assert (command[-1], limits.seconds) == (last_word, seconds)


@pytest.mark.parametrize(("command", "compilations"), [(None, 1), (("true",), 0)])
def test_only_our_solver_is_compiled(command, compilations):
    problem = dataclasses.replace(farm.PROBLEM, prepare=Mock())
    Entrant(problem, command, Path(), problem.limits).prepare()
    assert problem.prepare.call_count == compilations


def test_a_folder_that_has_gone_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: expected the folder"):
        Entrant(farm.PROBLEM, ("true",), tmp_path / "gone", farm.PROBLEM.limits).prepare()
