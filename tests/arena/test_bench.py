"""The order of a bench's work, seen through a crew whose cases end as each test scripts."""

from concurrent.futures import Future
from pathlib import Path

import pytest

from gridwright import dish
from gridwright.arena.bench import complete_run, plan_run
from gridwright.arena.entrant import Entrant
from gridwright.arena.running import Attempt
from gridwright.arena.store import Store
from gridwright.problem import Result, Verdict

ENTRANT = Entrant(dish.PROBLEM, ("program",), Path(), dish.PROBLEM.limits)


class ScriptedCrew:
    """A case's text lists how its attempts end: `TLE AC`. At `INTERRUPT`, Ctrl-C is pressed."""

    def __init__(self, width):
        self.width = lambda: width
        self.submitted = []

    def prepare(self, entrant):
        pass

    def submit(self, entrant, case_text):
        ending = case_text.split()[self.submitted.count(case_text)]
        self.submitted.append(case_text)
        if ending == "INTERRUPT":
            raise KeyboardInterrupt
        future = Future()
        future.set_result(Attempt(Result(Verdict(ending), 0, ""), b"", ""))
        return future


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def bench(store, crew, scripts, watch=lambda progress: None):
    cases = [(str(index), f"{script} #{index}") for index, script in enumerate(scripts)]
    complete_run(store, plan_run(store, ENTRANT, cases, crew), dish.PROBLEM, crew, watch)


def verdicts(store):
    return [trial.result.verdict for trial in store.trials(store.find("1"))]


def test_a_crowded_tle_is_run_again_alone(store):
    crew, seen = ScriptedCrew(width=4), []
    scripts = ["TLE AC", "WA", "TLE TLE", "AC"]
    bench(store, crew, scripts, lambda progress: seen.append((len(crew.submitted), progress)))
    assert verdicts(store) == ["AC", "WA", "TLE", "AC"]
    counts = [(sent, now.finished, now.accepted, now.set_aside) for sent, now in seen]
    assert counts[-3:] == [(4, 2, 1, 2), (5, 3, 2, 1), (6, 4, 2, 0)]


@pytest.mark.parametrize(("width", "cases"), [(1, 3), (4, 1)])
def test_a_tle_that_was_alone_stands(store, width, cases):
    bench(store, ScriptedCrew(width), ["TLE AC"] * cases)
    assert verdicts(store) == ["TLE"] * cases


def test_no_more_than_the_width_is_in_flight(store):
    crew, finished = ScriptedCrew(width=3), []
    bench(store, crew, ["AC"] * 10, lambda progress: finished.append(progress.finished))
    assert finished[:5] == [0, 3, 6, 9, 10]


def test_an_interrupt_keeps_what_had_finished(store):
    with pytest.raises(KeyboardInterrupt):
        bench(store, ScriptedCrew(width=4), ["AC", "WA", "INTERRUPT", "AC"])
    assert verdicts(store) == ["AC", "WA"]
