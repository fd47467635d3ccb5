import pytest

from gridwright.bulbs.solver.effort import Clock


@pytest.fixture
def fix_effort(monkeypatch):
    """Takes the clock out: the solver makes the given effort, however fast the machine is."""
    return lambda effort: monkeypatch.setattr(Clock, "effort", lambda clock, lines_left: effort)
