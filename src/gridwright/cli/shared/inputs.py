"""A problem's files on the command line: reading a CASE, and naming files in help."""

import sys
from typing import Any

from gridwright.cli.shared import terminal
from gridwright.files import STDIN, size_in_words, source_name
from gridwright.problem import Case, Problem


def read_case(problem: Problem[Case], path: str) -> Case:
    if path == STDIN and sys.stdin.isatty():
        terminal.note("Reading the case from stdin; end it with Ctrl-D.")
    case = problem.read_case(path)
    terminal.warn(f"{source_name(path)}: {doubt}" for doubt in problem.case_warnings(case))
    return case


def output_name(problem: Problem[Any]) -> str:
    return "case.interaction" if problem.interaction else "output.txt"


def case_help(problem: Problem[Any]) -> str:
    return file_help("The case", problem.most_case_bytes)


def file_help(subject: str, most_bytes: int) -> str:
    return f"{subject}: a file of at most {size_in_words(most_bytes)}, or - for stdin."
