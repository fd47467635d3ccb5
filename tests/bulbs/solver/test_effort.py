"""The clock, on pretended machines whose time the tests control."""

from itertools import count

import pytest

from gridwright.bulbs import Kind, generate, judge, solve
from gridwright.bulbs.solver import annealing, choice, climbing, effort
from gridwright.bulbs.solver.effort import LEAST_EFFORT, MOST_EFFORT, USUAL_START_UP, Clock

# Lines left before each round. The worst rooms spend long on their last lines.
USUAL_ROOM = [100] * 10 + list(range(100, 0, -4))
WORST_ROOM = [100] * 15 + list(range(100, 10, -3)) + [3] * 20


def play(monkeypatch, room, slower, slower_at_start=None, time_limit=4):
    """The efforts and the seconds. As under PyPy, the first rounds take twice the usual time."""
    now = USUAL_START_UP * (slower_at_start or slower)
    monkeypatch.setattr(effort, "process_time", lambda: now)
    clock, efforts = Clock(time_limit, start_up=now), []
    for lines_left in room:
        efforts.append(clock.effort(lines_left))
        now += slower * efforts[-1].seconds * (2 if len(efforts) <= 8 else 0.9)
    return efforts, now


@pytest.mark.parametrize("slower_at_start", [1, 2])
def test_a_machine_like_ours_makes_the_most_effort_throughout(monkeypatch, slower_at_start):
    efforts, _ = play(monkeypatch, USUAL_ROOM, 1, slower_at_start)
    assert set(efforts) == {MOST_EFFORT}


@pytest.mark.parametrize("room", [USUAL_ROOM, WORST_ROOM])
@pytest.mark.parametrize("slower", [1, 1.5, 2, 2.5, 3, 3.5, 4, 5])
def test_a_slower_machine_finishes_in_time(monkeypatch, room, slower):
    assert play(monkeypatch, room, slower)[1] < 4


@pytest.mark.parametrize("slower", [2, 3, 4])
def test_so_does_one_that_slows_down_after_its_start_up(monkeypatch, slower):
    assert play(monkeypatch, USUAL_ROOM, slower, slower_at_start=1)[1] < 4


def test_the_start_up_alone_shows_a_very_slow_machine(monkeypatch):
    assert set(play(monkeypatch, USUAL_ROOM, 5)[0]) == {LEAST_EFFORT}


def test_with_no_limit_the_effort_never_falls(monkeypatch):
    assert set(play(monkeypatch, WORST_ROOM, 1e6, time_limit=float("inf"))[0]) == {MOST_EFFORT}


def test_a_stall_cuts_the_searches_short(monkeypatch):
    """The machine stalls in the first anneal. No other draft follows, and one step of a climb."""
    work, anneal, applied_to = [], annealing.anneal, climbing.Move.applied_to
    monkeypatch.setattr(effort, "process_time", lambda: 10 * len(work))
    monkeypatch.setattr(Clock, "effort", lambda clock, lines_left: MOST_EFFORT)
    moves = count()
    monkeypatch.setattr(annealing, "anneal", lambda *given: work.append(1) or anneal(*given))
    monkeypatch.setattr(
        climbing.Move, "applied_to", lambda *given: (next(moves), applied_to(*given))[1]
    )
    room = generate(0, size=12)
    result = judge(room, solve(room))
    assert result.accepted
    assert len(work) == result.score
    assert next(moves) < 10 * result.score


def test_the_least_effort_weighs_few_lamps_even_where_lines_lean(monkeypatch, fix_effort):
    weighed, bonus = [], choice.bonus
    monkeypatch.setattr(choice, "bonus", lambda *pair: weighed.append(pair) or bonus(*pair))
    fix_effort(LEAST_EFFORT)
    solve(generate(0, kind=Kind.HARD_LINES, lines=44, bias=0.99))
    assert 0 < len(weighed) < 10_000
