"""What the store keeps, as Python values."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from gridwright.arena.values import Value, typed
from gridwright.errors import GridwrightError, shell_line
from gridwright.problem import Better, Criterion, Limits, Problem, Result, Score, Scoring


@dataclass(frozen=True)
class Rules:
    """The fields of a run's `Problem` that are enough to sum the run up and to rank it."""

    title: str
    better: Better
    scoring: Scoring
    order: tuple[Criterion, ...]
    version: str
    definition: str


@dataclass(frozen=True)
class Run:
    id: int
    problem: str
    name: str | None
    command: tuple[str, ...] | None  # None for our own solver
    folder: Path  # where the command runs
    limits: Limits
    started: str  # ISO 8601, in UTC
    release: str  # of Gridwright
    planned: int
    _: KW_ONLY
    params: Mapping[str, str] = field(default_factory=dict, hash=False)
    note: str | None = None
    commit: str | None = None  # git's, in the folder
    source: str | None = None  # the name of the kept file that is built, if there is one
    tuning: str | None = None  # the search that made the run, if one did
    rules: Rules | None = None  # None before format 3
    flags: tuple[str, ...] = ()  # the user's own, for the compiler
    build: tuple[str, ...] = ()  # the command that built the user's project
    is_dirty: bool = False  # the folder had edits that `commit` lacks
    only: frozenset[int] | None = None  # narrowed to these cases, the store reads no others

    @property
    def version(self) -> str:
        """Of whatever scored the run. Scores of different versions cannot be compared."""
        return self.rules.version if self.rules else ""

    @property
    def program(self) -> str:
        return "our solver" if self.command is None else shell_line(self.command)

    @property
    def typed_params(self) -> dict[str, Value]:
        return {name: typed(value) for name, value in self.params.items()}

    @property
    def title(self) -> str:
        return f"run {self.id}" + (f" ({self.name})" if self.name else "")

    def kept_problem(self) -> Problem[str]:
        """A problem made of the run's rules, which sums up and ranks but cannot judge."""

        def refuse(case: str, output: str) -> NoReturn:
            raise GridwrightError(
                f"the store keeps the scores of {self.problem}, but not its judge"
            )

        return Problem(
            name=self.problem,
            limits=self.limits,
            most_case_bytes=0,
            most_output_bytes=0,
            parse_case=str,
            format_case=str,
            judge=refuse,
            **(vars(self.rules) if self.rules else {"title": self.problem}),
        )


@dataclass(frozen=True)
class ProgramFile:
    """A file that a run's program was made of."""

    name: str
    digest: str  # the hex SHA-256 of its bytes
    content: bytes | None = field(default=None, repr=False)  # None if only the digest is kept

    def __post_init__(self) -> None:
        path = Path(self.name)
        if self.content is not None and (path.is_absolute() or ".." in path.parts):
            raise ValueError("a kept file would be written outside its folder")


@dataclass(frozen=True)
class Tally:
    """How far a run has come."""

    finished: int
    accepted: int
    crowded: int = 0  # finished on a crowded machine
    repeats: int = 0  # listed again, and played once


class CaseFacts(NamedTuple):
    """What the whole store knows of a case, from the runs that one version scored."""

    best: Score | None  # None if no run passes it
    is_contested: bool  # two runs or more have finished it
    features: Mapping[str, Score]  # those that the problem reads from it


@dataclass(frozen=True)
class PendingCase:
    position: int
    label: str
    text: str


@dataclass(frozen=True)
class Trial:
    position: int
    label: str
    digest: str
    result: Result
    data: Mapping[str, Value] = field(default_factory=dict, hash=False)  # its `[DATA]` lines
    is_crowded: bool = False  # it ran on a crowded machine
    case: int = field(default=0, compare=False)  # the store's id for its content

    def to_json(self) -> dict[str, Any]:
        place = {"position": self.position, "label": self.label, "digest": self.digest}
        return place | self.result.to_json() | {"crowded": self.is_crowded, "data": dict(self.data)}


@dataclass(frozen=True)
class Printed:
    """What a program printed in one trial."""

    output: bytes
    stderr: bytes  # its end
