"""Why a program crashed or grew too large, in words."""

import re
import signal
from collections.abc import Sequence, Set

from gridwright.errors import excerpt

_LAST_WORDS_WIDTH = 200
HEAP_SHARE = 0.75  # the JVM needs the rest for itself

# What Node, Java and Rust print after the error itself.
_TRAILER = re.compile(r"Node\.js v\d|\(Use `node |\s+at \S|\s+\.\.\. \d+ more|note: run with `RUST")
_ERROR = re.compile(r"(Caused by: |Uncaught )?[\w.$]*(Error|Exception)\b")


def describe_crash(status: int, stderr: str) -> str:
    names = {number.value: number.name for number in signal.Signals}
    if status > 0:
        ending = f"exited with status {status}"
    else:
        ending = f"killed by {names.get(-status, f'signal {-status}')}"
    lines = [line for line in stderr.split("\n") if line.strip()]
    if not lines:
        return ending
    verb, words = "ends with", lines[-1]
    if _TRAILER.match(words) and (said := [line for line in lines if not _TRAILER.match(line)]):
        verb, words = "says", next(filter(_ERROR.match, reversed(said)), said[-1])
    return f"{ending}; stderr {verb} {excerpt(words.strip(), _LAST_WORDS_WIDTH)}"


def describe_excess(memory_mb: float, process_names: Set[str], command: Sequence[str]) -> str:
    reason = f"used more than {memory_mb:g} MB of memory"
    if "java" in process_names and not any("-Xmx" in word for word in command):
        heap = f"-Xmx{max(1, int(HEAP_SHARE * memory_mb))}m"
        return f"{reason}; Java lets garbage fill its heap, so keep that smaller, as with {heap}"
    return reason
