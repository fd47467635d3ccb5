import subprocess
import sys

import psutil

from gridwright.arena.running.process_tree import ProcessTree
from gridwright.files import MIB

# Four processes, each of which says that it is there and then waits for stdin to close.
FORKING = """
import os
held = b"x" * 60 * 2**20
os.fork(), os.fork()
os.write(1, b".")
os.read(0, 1)
"""


def test_pages_shared_after_a_fork_count_once():
    others, pipe = psutil.pids(), subprocess.PIPE
    command = [sys.executable, "-IS", "-c", FORKING]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True) as leader:
        assert leader.stdout.read(4) == b"...."
        tree = ProcessTree(leader.pid, others)
        tree.refresh()
        tree.refresh()  # a member's memory counts from its second sighting
        assert 60 < tree.resident_bytes() / MIB < 120
