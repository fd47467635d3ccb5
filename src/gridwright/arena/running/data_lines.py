"""The lines `[DATA] name = value` of a program's stderr, which become columns of its case."""

import re

from gridwright.arena.values import Value, typed

MOST_NAMES, LONGEST_LINE = 64, 256  # of a case; bytes

_MARK = b"[DATA]"
_LINE = re.compile(rb"\n%b([^\n]*)(?=\n)" % re.escape(_MARK))


class DataLines:
    """Hears stderr in any pieces. A name keeps its last value."""

    def __init__(self) -> None:
        self.data: dict[str, Value] = {}
        self._open_line = b"\n"
        self._has_dropped = False

    @property
    def warnings(self) -> tuple[str, ...]:
        limits = f"a case keeps {MOST_NAMES} names, from lines of {LONGEST_LINE} bytes at most"
        return (f"some [DATA] was dropped: {limits}",) if self._has_dropped else ()

    def hear(self, chunk: bytes) -> None:
        text = self._open_line + chunk
        for line in _LINE.findall(text):
            self._take(line)
        self._open_line = text[text.rindex(b"\n") :][: LONGEST_LINE + 2]  # enough to be too long

    def end(self) -> None:
        self.hear(b"\n")

    def _take(self, line: bytes) -> None:
        name, equals, value = map(str.strip, line.decode(errors="replace").partition("="))
        is_full = name not in self.data and len(self.data) == MOST_NAMES
        if is_full or len(_MARK + line) > LONGEST_LINE:
            self._has_dropped = True
        elif name and equals:
            self.data[name] = typed(value)
