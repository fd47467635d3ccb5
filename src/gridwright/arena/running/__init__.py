"""Run one program on one case, under limits, and decide its verdict.

attempt  one go of a command at a case: its result, its output and the end of its stderr
fault    a reason for a verdict other than AC, such as too much memory; the first decides

Start at `attempt`. `building` turns a source file into a command, which becomes a `process` under
a `reaper`. Its stdin and stdout lead to `program_io` or a contest's `tester`, `usage` measures it,
and `stderr` keeps its last lines. Threads may run cases at once.
"""

from gridwright.arena.running.attempt import Attempt, CancelledRunError, run_case
from gridwright.arena.running.building import check_command

__all__ = ["Attempt", "CancelledRunError", "check_command", "run_case"]
