"""A problem for tests of the store: any text is a case, and its length is its one feature."""

from gridwright.problem import Limits, Problem, Result, Verdict

ECHO = Problem(
    name="echo",
    title="Say it back",
    limits=Limits(1, 64),
    most_case_bytes=1024,
    most_output_bytes=1024,
    parse_case=str,
    format_case=str,
    judge=lambda case, output: Result(Verdict.AC, len(output), ""),
    features=lambda case: {"length": len(case)},
)
