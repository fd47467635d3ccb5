"""What a bench asks of any crew."""

from concurrent.futures import Future
from typing import Protocol

from gridwright.arena.entrant import Entrant
from gridwright.arena.running import Attempt


class Crew(Protocol):
    def width(self) -> int:
        """At least 1. It may change during a run."""

    def prepare(self, entrant: Entrant) -> None:
        """Make the entrant ready where the cases will run."""

    def submit(self, entrant: Entrant, case_text: str) -> Future[Attempt]:
        """Start a case without waiting for it."""
