"""Run one program on one case, under limits, and decide its verdict.

command       a program and its arguments: ["pypy3", "solution.py"]
attempt       one go of a command at a case: its result, its output and the end of its stderr
fault         a reason for a verdict other than AC, such as too much memory; the first decides
conversation  what the judge gives a program and makes of its output: a batch, or an exchange
batch         the case is read from a file and the output judged at the end, as on the farm
exchange      the program is answered line by line and judged as it speaks, as in bulbs
transcript    an exchange as a Kattis .interaction file: `<3` is the judge, `>?` the program
keeper        a small process of ours, which starts the program and takes the kernel's account of it
pause         a time when the program is stopped and not charged, as from Ctrl-Z to `fg`
leader        the process that it starts, in a session of its own: the `sh` of `sh -c "a | b"`
process tree  the leader, the processes in its session, and their children: `sh`, `a` and `b`
usage         the CPU time and the peak resident memory of a whole tree: 0.4 s and 12 MB

Start at `attempt`. It uses `pipes`, which joins a `conversation` to a `process`. That is started by
`launching` through a `keeper`, sampled through its `process_tree`, and timed by `pauses`. `causes`
words a fault.
Before all that, `building` turns a source file into a command, and `dependencies` finds its parts.
`data_lines` picks columns out of stderr.
Nothing else of the arena is imported. Threads may run cases at once.
"""

from gridwright.arena.running.attempt import Attempt, CancelledRunError, run_case
from gridwright.arena.running.building import check_command

__all__ = ["Attempt", "CancelledRunError", "check_command", "run_case"]
