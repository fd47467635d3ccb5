import dataclasses
import math
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from gridwright import farm
from gridwright.arena.entrant import Builds, Entrant
from gridwright.errors import InputError
from gridwright.problem import Limits


def built(problem, command, folder=Path(), seconds=6):
    with closing(Builds()) as builds:
        return builds.prepare(Entrant(problem, command, folder, Limits(seconds, 256)))[0]


@pytest.mark.parametrize(
    ("seconds", "last_word"), [(6, "solve"), (2.5, "--time-limit=2.5"), (math.inf, "solve")]
)
def test_our_solver_is_told_a_changed_time_limit(seconds, last_word):
    build = built(dataclasses.replace(farm.PROBLEM, prepare=Mock()), None, seconds=seconds)
    assert (build.command[-1], build.limits.seconds) == (last_word, seconds)


@pytest.mark.parametrize(("command", "compilations"), [(None, 1), (("true",), 0)])
def test_only_our_solver_is_compiled(command, compilations):
    problem = dataclasses.replace(farm.PROBLEM, prepare=Mock())
    built(problem, command)
    assert problem.prepare.call_count == compilations


def test_a_folder_that_has_gone_is_named(tmp_path):
    with pytest.raises(InputError, match="gone: expected the folder"):
        built(farm.PROBLEM, ("true",), tmp_path / "gone")
