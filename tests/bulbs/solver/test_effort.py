from gridwright.bulbs.solver import effort
from gridwright.bulbs.solver.effort import LEAST_EFFORT, REDUCED_EFFORT, SCHEDULE, Clock

MOST_EFFORT = SCHEDULE[0][0]


def efforts_at(seconds, time_limit, monkeypatch):
    monkeypatch.setattr(effort, "process_time", iter([100 + s for s in (0, *seconds)]).__next__)
    clock = Clock(time_limit)
    return [clock.effort() for _ in seconds]


def test_the_effort_falls_as_the_time_runs_out(monkeypatch):
    steady = [0.065 * rounds for rounds in range(40)]
    efforts = efforts_at([*steady, 2.8, 3.2, 9], 4, monkeypatch)
    assert efforts == [*[MOST_EFFORT] * 40, REDUCED_EFFORT, LEAST_EFFORT, LEAST_EFFORT]


def test_a_slow_machine_keeps_time_for_the_rounds_to_come(monkeypatch):
    efforts = efforts_at([0, 0.5, 1, 1.5, 2], 4, monkeypatch)
    assert efforts == [MOST_EFFORT, MOST_EFFORT, MOST_EFFORT, REDUCED_EFFORT, LEAST_EFFORT]


def test_the_effort_never_rises_again(monkeypatch):
    assert efforts_at([1.5] * 40, 4, monkeypatch) == [REDUCED_EFFORT] * 40


def test_with_no_limit_the_effort_never_falls(monkeypatch):
    assert efforts_at([1e9], float("inf"), monkeypatch) == [MOST_EFFORT]
