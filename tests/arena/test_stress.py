"""The search and the problems' shrinkers, against programs that are only a rule for failing."""

from concurrent.futures import Future
from itertools import islice
from pathlib import Path

import pytest

from gridwright import bulbs, dish
from gridwright.arena import stress
from gridwright.arena.entrant import Entrant
from gridwright.arena.running import Attempt
from gridwright.bulbs.stress import rooms
from gridwright.problem import Result, Verdict


class Pretence:
    """A crew whose program gets the verdict that a function gives."""

    def __init__(self, verdict_of):
        self.verdict_of = verdict_of

    def width(self):
        return 2

    def prepare(self, entrant):
        pass

    def submit(self, entrant, case_text):
        verdict = self.verdict_of(entrant.problem.parse_case(case_text))
        future = Future()
        future.set_result(Attempt(Result(verdict, 0, ""), b"", ""))
        return future


def stressed(problem, fails, verdict=Verdict.WA, budget=60):
    crew = Pretence(lambda case: verdict if fails(case) else Verdict.AC)
    entrant = Entrant(problem, None, Path(), problem.limits)
    return stress.stress_entrant(entrant, crew, budget, None, lambda report: None)


def test_large_rooms_come_early_and_every_tiny_one_in_time():
    played = list(islice(rooms(), 650))
    assert 100 in {room.size for room in played[:8]}
    assert len({room for room in played if room.size == 3}) == 512


@pytest.mark.parametrize("verdict", [Verdict.WA, Verdict.TLE])
def test_a_room_shrinks_to_the_least_size_and_the_lamps_that_matter(verdict):
    report = stressed(bulbs.PROBLEM, lambda room: room.size > 12 and "V" in room.rows[2], verdict)
    room = report.failure.case
    assert (room.size, "".join(room.rows).count("V")) == (13, 1)
    assert report.is_shrunk
    assert report.repeats == (verdict,) * stress.REPEATS


@pytest.mark.parametrize(
    ("is_hidden", "size"),
    [(lambda room: room.rows == ("HVH", "VVH", "HHV"), 3), (lambda room: room.size == 17, 17)],
)
def test_a_smaller_failure_is_found_where_cropping_leads_to_none(is_hidden, size):
    report = stressed(bulbs.PROBLEM, lambda room: room.size == 100 or is_hidden(room))
    assert report.failure.case.size == size


def test_shrinking_has_a_bound(monkeypatch):
    monkeypatch.setattr(stress, "LEAST_SHRINKING_SECONDS", 0)
    monkeypatch.setitem(vars(bulbs.PROBLEM.stress), "shrinkers", (lambda room: [room],))
    report = stressed(bulbs.PROBLEM, lambda room: True, budget=0.2)
    assert report.failure
    assert not report.is_shrunk


def test_a_dish_shrinks_by_dishes_days_and_cells_within_the_rules():
    def fails(case):
        assert not dish.PROBLEM.case_warnings(case)
        assert all(1 <= culture.days <= 1000 for culture in case.cultures)
        return any(each.days >= 37 and each.dish[4][19] for each in case.cultures[1:])

    case = stressed(dish.PROBLEM, fails).failure.case
    assert dish.PROBLEM.stress.describe(case) == "2 dishes, 38 days, 1 filled cell"
    assert not any(any(culture.dna) for culture in case.cultures)


@pytest.mark.parametrize(("counted", "other"), [(True, "poj"), (False, "hdu")])
def test_a_dialect_that_the_program_does_not_read_is_left_out(counted, other):
    report = stressed(dish.PROBLEM, lambda case: case.counted != counted, budget=0.2)
    assert (report.failure, report.left_out) == (None, (other,))
