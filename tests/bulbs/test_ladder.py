"""The solutions in `examples/`, as docs/bulbs-ladder.md describes them."""

import shutil
import sys
from pathlib import Path

import pytest

import gridwright
from gridwright.bulbs import format_room
from gridwright.bulbs.suite import contest_rooms

EXAMPLES = Path(__file__).parents[2] / "examples"
STEPS = "scan", "staircase", "batches"


@pytest.fixture
def scores(tmp_path):
    def scores(step, python=sys.executable, **cases):
        command = [python, EXAMPLES / f"bulbs_{step}.py"]
        run = gridwright.bench("bulbs", command, jobs=1, time_limit=30, store=tmp_path, **cases)
        assert [trial.result for trial in run.trials if not trial.result.accepted] == []
        return [trial.result.score for trial in run.trials]

    return scores


@pytest.mark.parametrize("step", STEPS)
def test_each_step_lights_small_rooms_of_many_kinds(scores, tmp_path, step):
    (tmp_path / "in").mkdir()
    for label, room in list(contest_rooms())[:58:4]:
        (tmp_path / "in" / f"{label}.in").write_text(format_room(room))
    assert len(scores(step, cases=tmp_path / "in")) == 15


@pytest.mark.parametrize("python", [sys.executable, "pypy3"], ids=["cpython", "pypy"])
def test_each_step_saves_experiments(scores, python):
    if not shutil.which(python):
        pytest.skip(f"{python} is not installed")
    room = {"seeds": [0], "size": 20, "kind": "h-column", "bias": 0.1}
    [scan], [staircase], [batches] = (scores(step, python, **room) for step in STEPS)
    assert scan > staircase > batches
    assert staircase <= 2 * 20 + 2
