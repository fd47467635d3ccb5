from hypothesis import given
from hypothesis import strategies as st

from gridwright.dish.engine.cycles import passes


class Lasso:
    """Counts days, but from `start` on goes round a loop of `period`."""

    def __init__(self, start, period, days_per_pass):
        self.start, self.period, self.days_per_pass = start, period, days_per_pass
        self.state = 0

    def state_on(self, day):
        return min(day, self.start + (day - self.start) % self.period)

    def advance(self, days):
        assert 0 < days <= self.days_per_pass
        self.state = self.state_on(self.state + days)
        return days

    def mark(self):
        self.marked = self.state

    def is_at_mark(self):
        return self.state == self.marked


lassos = st.builds(Lasso, st.integers(0, 200), st.integers(1, 50), st.integers(1, 20))


@given(lassos, st.integers(0, 2000) | st.integers(10**18, 10**30))
def test_any_day_is_reached_exactly_and_soon(lasso, days):
    progress = list(passes(lasso, days))
    assert lasso.state == lasso.state_on(days)
    assert len(progress) <= 4 * (lasso.start + lasso.period + 1)
