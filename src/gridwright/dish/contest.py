"""The dish as a contest problem."""

from gridwright.dish.dialects import dialect_hint
from gridwright.dish.formats import MOST_FILE_BYTES, case_warnings, format_case, parse_case
from gridwright.dish.generate import generate
from gridwright.dish.judge import judge
from gridwright.dish.lab.presets import showcase
from gridwright.dish.rules import Case
from gridwright.dish.solver import solve
from gridwright.dish.stress import STRESS
from gridwright.dish.summary import summarize
from gridwright.files import KIB
from gridwright.problem import Criterion, Limits, Problem, Replay, Result, Submission
from gridwright.toolchains import POJ


def replay(case: Case, output: str, result: Result) -> Replay:
    from gridwright.dish.replay import replay

    return replay(case, output, result)


PROBLEM = Problem(
    name="dish",
    title="A New Growth Industry",
    limits=Limits(seconds=1, memory_mb=256),
    most_case_bytes=MOST_FILE_BYTES,
    most_output_bytes=MOST_FILE_BYTES,
    toolchain=POJ,
    parse_case=parse_case,
    format_case=format_case,
    generate=generate,
    solve=solve,
    judge=judge,
    summarize=summarize,
    order=(Criterion("slowest time", "cpu_seconds", "worst"),),
    case_warnings=case_warnings,
    replay=replay,
    showcase=showcase,
    stress=STRESS,
    fault_hint=dialect_hint,
    submission=Submission("gridwright.dish.submission", "submit", most_bytes=128 * KIB),
)
