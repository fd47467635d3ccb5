"""Carry bytes between a program and the judge, without ever blocking on the program."""

import os
import selectors
from collections.abc import Callable

from gridwright.arena.running.conversation import Conversation
from gridwright.arena.running.data_lines import DataLines
from gridwright.arena.running.process import Program
from gridwright.files import KIB

STDERR_KEPT_BYTES = 16 * KIB

_CHUNK_BYTES = 64 * KIB
# No pipe holds more chunks than this, so draining ends even if a runaway process still writes.
_MOST_CHUNKS_HELD = 16


class Pipes:
    def __init__(
        self,
        program: Program,
        conversation: Conversation,
        on_stderr: Callable[[bytes], None] | None,
    ) -> None:
        self._stdin, self._stdout, self._stderr = program.stdin, program.stdout, program.stderr
        self._exit_notice = program.exit_notice
        self._conversation, self._on_stderr = conversation, on_stderr
        self.data_lines = DataLines()
        self._stderr_end = b""
        self._stderr_bytes = 0
        self._selector = selectors.PollSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ, conversation.hear)
        self._selector.register(self._stderr, selectors.EVENT_READ, self._keep_stderr)
        self._selector.register(self._exit_notice, selectors.EVENT_READ)
        for pipe in (self._stdin, self._stdout, self._stderr):
            if pipe is not None:
                os.set_blocking(pipe, False)

    @property
    def stderr(self) -> str:
        """The end of what the program has written there, under a notice if that is not all."""
        kept = self._stderr_end
        if self._stderr_bytes > len(kept):
            notice = f"[cut: this is only the end of {self._stderr_bytes:,} bytes]\n".encode()
            kept = notice + kept[len(notice) :]
        return kept.decode(errors="replace")

    def serve(self, seconds: float) -> bool:
        """Move whatever is ready, waiting at most `seconds`. Say whether the program still runs."""
        self._send()
        is_running = True
        for key, _ in self._selector.select(seconds):
            if key.fd == self._exit_notice:
                is_running = False
            else:
                self._receive(key)
        return is_running

    def drain(self) -> None:
        """Take all that an ended program left behind."""
        self.drain_stderr()
        self._drain(self._stdout)

    def drain_stderr(self) -> None:
        self._drain(self._stderr)
        self.data_lines.end()

    def close(self) -> None:
        self._selector.close()

    def _drain(self, pipe: int) -> None:
        if key := self._selector.get_map().get(pipe):
            for _ in range(_MOST_CHUNKS_HELD):
                if not self._receive(key):
                    break

    def _receive(self, key: selectors.SelectorKey) -> bool:
        """Pass on one chunk, and say whether there was one."""
        try:
            chunk = os.read(key.fd, _CHUNK_BYTES)
        except BlockingIOError:
            return False
        if chunk:
            key.data(chunk)
        else:
            self._selector.unregister(key.fd)
        return bool(chunk)

    def _send(self) -> None:
        unsent = self._conversation.unsent
        if self._stdin is not None and unsent:
            try:
                del unsent[: os.write(self._stdin, unsent)]
            except BlockingIOError:
                pass  # the pipe is full; the rest waits for a later turn
            except BrokenPipeError:
                unsent.clear()  # a program need not listen

    def _keep_stderr(self, chunk: bytes) -> None:
        self._stderr_end = (self._stderr_end + chunk)[-STDERR_KEPT_BYTES:]
        self._stderr_bytes += len(chunk)
        self.data_lines.hear(chunk)
        if self._on_stderr:
            self._on_stderr(chunk)
