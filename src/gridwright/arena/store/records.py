"""What the store keeps, as Python values."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridwright.problem import Limits, Result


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

    @property
    def program(self) -> str:
        return "our solver" if self.command is None else shlex.join(self.command)

    @property
    def title(self) -> str:
        return f"run {self.id}" + (f" ({self.name})" if self.name else "")


@dataclass(frozen=True)
class Tally:
    """How far a run has come."""

    finished: int
    accepted: int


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

    def to_json(self) -> dict[str, Any]:
        place = {"position": self.position, "label": self.label, "digest": self.digest}
        return place | self.result.to_json()


@dataclass(frozen=True)
class Printed:
    """What a program printed in one trial."""

    output: bytes
    stderr: bytes  # its end
