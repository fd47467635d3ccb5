"""The programs that one machine has made ready. Parameters do not make another program."""

import threading
from collections.abc import Hashable, Mapping
from contextlib import ExitStack
from dataclasses import replace

from gridwright.arena.entrant import Entrant
from gridwright.arena.origin import Guard
from gridwright.arena.running import Attempt


class Builds:
    def __init__(self) -> None:
        self._ready: dict[Hashable, tuple[Entrant, Guard | None]] = {}
        self._folders = ExitStack()

    def __contains__(self, entrant: Entrant) -> bool:
        return _key(entrant) in self._ready

    def prepare(self, entrant: Entrant) -> None:
        """With no origin, nothing says that a program is the same, so it is built again."""
        if entrant.origin is None or entrant not in self:
            ready = self._folders.enter_context(entrant.ready())
            guard = Guard(ready.command, ready.folder) if ready.command else None
            self._ready[_key(entrant)] = ready, guard

    def attempt(
        self,
        entrant: Entrant,
        case_text: str,
        cancel: threading.Event,
        env: Mapping[str, str] | None = None,
    ) -> Attempt:
        """Raises ChangedProgramError in place of a result that may be another program's."""
        ready, guard = self._ready.get(_key(entrant), (entrant, None))
        try:
            return replace(ready, params=entrant.params).attempt(case_text, cancel, env)
        finally:
            if guard:
                guard.check()

    def close(self) -> None:
        self._folders.close()


def _key(entrant: Entrant) -> Hashable:
    return entrant.problem.name, entrant.command, entrant.folder, entrant.limits, entrant.origin
