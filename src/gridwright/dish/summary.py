"""A run as the dish's judges would put it: the cases passed, and the slowest."""

from collections.abc import Iterable
from typing import Any

from gridwright.problem import Outcome, Summary


def summarize(outcomes: Iterable[Outcome[Any]]) -> Summary:
    count = passed = 0
    slowest: dict[str, Any] | None = None
    for outcome in outcomes:
        count += 1
        passed += outcome.result.accepted
        seconds = outcome.result.cpu_seconds
        if seconds is not None and (slowest is None or seconds > slowest["cpu_seconds"]):
            slowest = {"label": outcome.label, "cpu_seconds": seconds}
    lines = [f"Passed {passed:,} of {count:,}"]
    if slowest:
        lines.append(f"Slowest: {slowest['label']}, {slowest['cpu_seconds']:.2f} s of CPU time")
    return Summary({"passed": passed, "slowest": slowest}, lines)
