"""What a program writes on stderr: its end, and the `[DATA] name = value` lines of all of it."""

import re

from gridwright.arena.values import Value, typed
from gridwright.files import KIB

KEPT_BYTES = 16 * KIB
MOST_NAMES, LONGEST_LINE = 64, 256  # of a case; bytes

_MARK = b"[DATA]"
_LINE = re.compile(rb"\n%b([^\n]*)(?=\n)" % re.escape(_MARK))


class Stderr:
    """Hears it in any pieces. A name in `data` keeps its last value."""

    def __init__(self) -> None:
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

    def hear(self, chunk: bytes) -> None:
        self._end = (self._end + chunk)[-KEPT_BYTES:]
        self._size += len(chunk)
        self._find_data(chunk)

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
