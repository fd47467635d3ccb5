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
    """A case starts with its verdict; a TLE is crowded. At `INTERRUPT`, Ctrl-C is pressed."""

    def __init__(self, width):
        self.width = lambda: width

    def prepare(self, entrant):
        pass

    def submit(self, entrant, case_text):
        ending = case_text.split()[0]
        if ending == "INTERRUPT":
            raise KeyboardInterrupt
        future = Future()
        future.set_result(Attempt(Result(Verdict(ending), 0, ""), b"", "", {}, ending == "TLE"))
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


def test_a_crowded_case_is_kept_as_such(store):
    bench(store, ScriptedCrew(width=4), ["AC", "TLE", "WA"])
    assert verdicts(store) == ["AC", "TLE", "WA"]
    assert [trial.is_crowded for trial in store.trials(store.find("1"))] == [False, True, False]


def test_no_more_than_the_width_is_in_flight(store):
    crew, finished = ScriptedCrew(width=3), []
    bench(store, crew, ["AC"] * 10, lambda progress: finished.append(progress.finished))
    assert finished[:5] == [0, 3, 6, 9, 10]


def test_an_interrupt_keeps_what_had_finished(store):
    with pytest.raises(KeyboardInterrupt):
        bench(store, ScriptedCrew(width=4), ["AC", "WA", "INTERRUPT", "AC"])
    assert verdicts(store) == ["AC", "WA"]
