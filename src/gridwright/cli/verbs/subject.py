"""What a verb is about: one of our problems, or else the contest of the current folder."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples, file_argument
from gridwright.problem import Problem


@dataclass(frozen=True)
class Subject:
    """The folder's contest is read only once a verb runs, so its help is in general words."""

    known: Problem[Any] | None = None

    def problem(self) -> Problem[Any]:
        if self.known:
            return self.known
        from gridwright import contests

        if sys.stderr.isatty():  # the first build may take minutes
            terminal.set_status("Building the contest's tools...")
        problem = contests.load()
        terminal.set_status("")
        return problem

    @property
    def generate(self) -> Callable[..., Any] | None:
        return self.known.generate if self.known else None

    @property
    def output_word(self) -> str:
        return "exchange" if self.known and self.known.interaction else "output"

    @property
    def output_file(self) -> str:
        return "case.interaction" if self.known and self.known.interaction else "output.txt"

    def examples(self, *commands: str) -> str:
        prefix = f"{self.known.name} " if self.known else ""
        return examples(*(prefix + command for command in commands))

    def case_argument(self) -> Any:
        most_bytes = self.known.most_case_bytes if self.known else None
        return file_argument("CASE", "The case", most_bytes)

    def output_argument(self, article: str) -> Any:
        most_bytes = self.known.most_output_bytes if self.known else None
        return file_argument("OUTPUT", f"{article} saved {self.output_word}", most_bytes)
