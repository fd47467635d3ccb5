"""What a program writes on stderr: its end, its `[DATA] name = value` lines, and why it crashed."""

import re
import signal
from collections.abc import Callable

from gridwright.arena.values import Value, typed
from gridwright.errors import excerpt
from gridwright.files import KIB

KEPT_BYTES = 16 * KIB
MOST_NAMES, LONGEST_LINE = 64, 256  # of a case; bytes

_MARK = b"[DATA]"
_LINE = re.compile(rb"\n%b([^\n]*)(?=\n)" % re.escape(_MARK))

_CRASH_LINES, _LAST_WORDS_WIDTH = 10, 200
# A sanitizer and Go name the error first, and then say much more.
_HEADLINE = re.compile(r"(==\d+==)?(ERROR|WARNING|SUMMARY): \w+Sanitizer|panic: |fatal error: ")
# What Node, Java and Rust print after the error itself.
_TRAILER = re.compile(r"Node\.js v\d|\(Use `node |\s+at \S|\s+\.\.\. \d+ more|note: run with `RUST")
_ERROR = re.compile(r"(Caused by: |Uncaught )?[\w.$]*(Error|Exception)\b")


class Stderr:
    """Takes it in any pieces. A name in `data` keeps its last value."""

    def __init__(self, echo: Callable[[bytes], None] | None = None) -> None:
        self._echo = echo
        self.data: dict[str, Value] = {}
        self._open_line = b"\n"
        self._has_dropped = False
        self._end, self._size = b"", 0

    @property
    def text(self) -> str:
        """Its end, under a notice if that is not all."""
        kept = self._end
        if self._size > len(kept):
            notice = f"[cut: this is only the end of {self._size:,} bytes]\n".encode()
            kept = notice + kept[len(notice) :]
        return kept.decode(errors="replace")

    @property
    def warnings(self) -> tuple[str, ...]:
        limits = f"a case keeps {MOST_NAMES} names, from lines of {LONGEST_LINE} bytes at most"
        return (f"some [DATA] was dropped: {limits}",) if self._has_dropped else ()

    def feed(self, chunk: bytes) -> None:
        self._end = (self._end + chunk)[-KEPT_BYTES:]
        self._size += len(chunk)
        self._find_data(chunk)
        if self._echo:
            self._echo(chunk)

    def end(self) -> None:
        self._find_data(b"\n")

    def _find_data(self, chunk: bytes) -> None:
        text = self._open_line + chunk
        for line in _LINE.findall(text):
            self._take(line)
        self._open_line = text[text.rindex(b"\n") :][: LONGEST_LINE + 2]  # enough to be too long

    def _take(self, line: bytes) -> None:
        name, equals, value = map(str.strip, line.decode(errors="replace").partition("="))
        is_full = name not in self.data and len(self.data) == MOST_NAMES
        if is_full or len(_MARK + line) > LONGEST_LINE:
            self._has_dropped = True
        elif name and equals:
            self.data[name] = typed(value)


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
    if headlines := list(filter(_HEADLINE.match, lines)):
        verb, words = "says", headlines[-1]
    elif _TRAILER.match(words) and (said := [line for line in lines if not _TRAILER.match(line)]):
        verb, words = "says", next(filter(_ERROR.match, reversed(said)), said[-1])
    return f"{ending}; stderr {verb} {excerpt(words.strip(), _LAST_WORDS_WIDTH)}"


def crash_lines(stderr: str) -> list[str]:
    """The few lines that say most about a crash."""
    lines = stderr.splitlines()
    starts = (number for number, line in enumerate(lines) if _HEADLINE.match(line))
    return lines[next(starts, -_CRASH_LINES) :][:_CRASH_LINES]
