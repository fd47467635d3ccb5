"""Showing a program's stderr as it comes."""

import codecs
import re

from gridwright.cli.shared import terminal

MARK = "stderr: "

# pahcer and psytester would take such a line for the judge's own. So many blanks are marked
# unseen, so that little is ever held back.
_SCORE = re.compile(r"[ \t]*Score[ \t]*=|[ \t]*(Score)?[ \t]{200}")
_MAY_BECOME_SCORE = re.compile(r"[ \t]*(S|Sc|Sco|Scor|Score[ \t]*)?")


class StderrEcho:
    """A chunk may end anywhere: within a character, or within the word `Score`."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held = ""
        self._is_mid_line = False

    def hear(self, chunk: bytes) -> None:
        lines = (self._held + self._decoder.decode(chunk)).split("\n")
        for number in range(self._is_mid_line, len(lines)):
            if _SCORE.match(lines[number]):
                lines[number] = MARK + lines[number]
        is_new_line = len(lines) > 1 or not self._is_mid_line
        self._is_mid_line = not (is_new_line and _MAY_BECOME_SCORE.fullmatch(lines[-1]))
        self._held = ""
        if not self._is_mid_line:
            self._held, lines[-1] = lines[-1], ""
        terminal.relay("\n".join(lines))

    def close(self) -> None:
        """End the last line, so that ours starts on its own."""
        rest = self._held + self._decoder.decode(b"", final=True)
        if rest or self._is_mid_line:
            terminal.relay(f"{rest}\n")
