import signal
import threading
from types import SimpleNamespace

import pytest

from gridwright.arena.running import pauses


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100, monotonic=lambda: clock.now)
    monkeypatch.setattr(pauses, "time", clock)
    monkeypatch.setattr(pauses, "_running", set())
    return clock


def test_pauses_that_overlap_are_one_and_are_not_charged(clock):
    sent = []
    stopwatch = pauses.Stopwatch(sent.append)
    clock.now += 1
    with stopwatch.paused():
        with stopwatch.paused():
            clock.now += 50
        clock.now += 50
        assert (stopwatch.seconds_at(clock.now), sent) == (1, [signal.SIGSTOP])
    assert (stopwatch.seconds_at(clock.now + 2), sent) == (3, [signal.SIGSTOP, signal.SIGCONT])


def test_a_listener_that_blocks_is_not_charged(clock):
    signalled = threading.Event()
    stopwatch = pauses.Stopwatch(lambda _: signalled.set())

    def pager(_):
        assert signalled.wait(60)
        clock.now += 50

    with pauses.pausing_while_blocked(pager, stopwatch) as listen:
        listen(b"")
    assert stopwatch.seconds_at(clock.now) == 0
