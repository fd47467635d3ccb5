"""The processes that a program started, and what they use together.

Every other process is examined only once, so a look costs little more than listing /proc.
"""

import os
import re
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from gridwright.files import KIB

_GONE = (psutil.Error, OSError)  # any process may end between two calls
_HIGH_WATER_MARK = re.compile(rb"^VmHWM:\s*(\d+)", re.MULTILINE)
_DYING_SECONDS, _DYING_PAUSE = 2, 0.001


@dataclass
class _Member:
    process: psutil.Process
    has_heir: bool = False  # its parent is a member, to which its time passes when it ends
    cpu_seconds: float = 0  # with that of the children which it has waited for
    sightings: int = 0


class ProcessTree:
    def __init__(self, leader: int, others: Iterable[int], keeper: int | None = None) -> None:
        self.names: set[str] = set()
        self._keeper = keeper  # adopts the members that lose their parent
        self._examined = {leader, *others}
        self._session = leader
        self._members: dict[int, _Member] = {}
        self._retired_cpu_seconds = 0.0
        with suppress(*_GONE):
            self._members[leader] = _Member(psutil.Process(leader))

    def refresh(self) -> None:
        """Take in new members, and read every member's clock."""
        self._adopt_newcomers()
        # Parents come first, so that a child reaped meanwhile is not counted twice.
        for pid, member in list(self._members.items()):
            try:
                with member.process.oneshot():
                    used, parent = member.process.cpu_times(), member.process.ppid()
                    self.names.add(member.process.name())
            except _GONE:
                self._retire(pid, 0 if member.has_heir else member.cpu_seconds)
            else:
                waited_for = used.children_user + used.children_system
                member.cpu_seconds = used.user + used.system + waited_for
                member.has_heir = parent in self._members
                member.sightings += 1

    def _retire(self, pid: int, cpu_seconds: float) -> None:
        """Forget a member that has ended, but keep the time that no other member accounts for."""
        self._members.pop(pid, None)
        self._retired_cpu_seconds += cpu_seconds

    def cpu_seconds(self) -> float:
        return self._retired_cpu_seconds + sum(each.cpu_seconds for each in self._members.values())

    def resident_bytes(self) -> int:
        """What the members hold together now, or the most that one has held, if that is more."""
        members = self._members.values()
        largest = max((_peak_bytes(each.process) for each in members), default=0)
        # Between vfork and exec, a newborn shows all of its parent's memory as its own.
        settled = [each.process for each in members if each.sightings > 1]
        return max(largest, sum(map(_share_bytes, settled))) if len(settled) > 1 else largest

    def send_signal(self, number: int) -> None:
        """To the members last seen. Any thread may call this."""
        for member in self._members.copy().values():
            with suppress(*_GONE):
                member.process.send_signal(number)

    def kill(self) -> None:
        """Kill every member, and any that they start meanwhile, and wait for them to die."""
        deadline = time.monotonic() + _DYING_SECONDS
        while time.monotonic() < deadline:
            self._adopt_newcomers()
            living = [each.process for each in self._members.values() if _is_alive(each.process)]
            if not living:
                return
            for process in living:
                with suppress(*_GONE):
                    process.kill()
            time.sleep(_DYING_PAUSE)

    def _adopt_newcomers(self) -> None:
        present = set(psutil.pids())
        for pid in sorted(present - self._examined):
            with suppress(*_GONE):
                process = psutil.Process(pid)
                parents = (self._keeper, *self._members)
                if os.getsid(pid) == self._session or process.ppid() in parents:
                    self._members[pid] = _Member(process)
        self._examined = present


def _is_alive(process: psutil.Process) -> bool:
    with suppress(*_GONE):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _peak_bytes(process: psutil.Process) -> int:
    """Linux remembers a peak that fell between two samples; psutil does not report it."""
    with suppress(*_GONE):
        if sys.platform != "linux":
            return process.memory_info().rss
        if mark := _HIGH_WATER_MARK.search(Path(f"/proc/{process.pid}/status").read_bytes()):
            return int(mark[1]) * KIB
    return 0


def _share_bytes(process: psutil.Process) -> int:
    """Resident memory, with each shared page divided among its users, as after a fork."""
    with suppress(*_GONE):
        if sys.platform != "linux":
            return process.memory_info().rss
        return process.memory_full_info().pss
    return 0
