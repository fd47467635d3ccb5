from gridwright.bulbs.solver import effort
from gridwright.bulbs.solver.effort import LEAST_EFFORT, REDUCED_EFFORT, SCHEDULE, Clock

MOST_EFFORT = SCHEDULE[0][0]


def efforts_at(seconds, time_limit, monkeypatch):
    monkeypatch.setattr(effort, "process_time", iter([100 + s for s in (0, *seconds)]).__next__)
    clock = Clock(time_limit)
    return [clock.effort() for _ in seconds]


def test_the_effort_falls_as_the_time_runs_out(monkeypatch):
    efforts = efforts_at([0, 1, 2.8, 3.2, 9], 4, monkeypatch)
    assert efforts == [MOST_EFFORT, MOST_EFFORT, REDUCED_EFFORT, LEAST_EFFORT, LEAST_EFFORT]


def test_with_no_limit_the_effort_never_falls(monkeypatch):
    assert efforts_at([1e9], float("inf"), monkeypatch) == [MOST_EFFORT]
