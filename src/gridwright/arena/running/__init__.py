"""Run one program on one case, under limits, and decide its verdict.

attempt       one go of a command at a case: its result, its output and the end of its stderr
fault         a reason for a verdict other than AC, such as too much memory; the first decides
conversation  what the judge gives a program and makes of its output
keeper        a small process of ours, which starts the program and takes the kernel's account of it

Start at `attempt`, which supervises a `process` in a `conversation`, or under a contest's `tester`.
The process is started by a `keeper`, `usage` measures it, and `stderr` keeps its last words.
Before all that, `building` turns a source file into a command. Threads may run cases at once.
"""

from gridwright.arena.running.attempt import Attempt, CancelledRunError, run_case
from gridwright.arena.running.building import check_command

__all__ = ["Attempt", "CancelledRunError", "check_command", "run_case"]
