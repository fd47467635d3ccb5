"""Carry bytes between a program and the judge, without ever blocking on the program."""

import os
import selectors
import time
from collections.abc import Callable

from gridwright.arena.running.conversation import Conversation
from gridwright.arena.running.process import Program
from gridwright.files import KIB

STDERR_KEPT_BYTES = 16 * KIB

_CHUNK_BYTES = 64 * KIB
# No pipe holds more chunks than this, so draining ends even if a runaway process still writes.
_MOST_CHUNKS_HELD = 16
_FIRST_EXIT_PAUSE = 0.0001


class Pipes:
    def __init__(
        self,
        program: Program,
        conversation: Conversation,
        on_stderr: Callable[[bytes], None] | None,
    ) -> None:
        leader = program.leader
        assert leader.stdout
        assert leader.stderr
        self._stdin = leader.stdin  # None if the program reads a file
        self._stdout, self._stderr = leader.stdout.fileno(), leader.stderr.fileno()
        self._conversation, self._on_stderr = conversation, on_stderr
        self._stderr_end = b""
        self._exit_pause = _FIRST_EXIT_PAUSE
        self._selector = selectors.PollSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ, conversation.hear)
        self._selector.register(self._stderr, selectors.EVENT_READ, self._keep_stderr)
        for pipe in filter(None, [leader.stdin, leader.stdout, leader.stderr]):
            os.set_blocking(pipe.fileno(), False)

    @property
    def stderr(self) -> str:
        """The end of what the program has written there."""
        return self._stderr_end.decode(errors="replace")

    def serve(self, seconds: float) -> None:
        """Move whatever is ready, waiting at most `seconds` for the program to write."""
        self._send()
        if self._selector.get_map():
            for key, _ in self._selector.select(seconds):
                self._receive(key)
        else:  # with both pipes closed, its exit is most likely a moment away
            self._exit_pause = min(2 * self._exit_pause, max(seconds, _FIRST_EXIT_PAUSE))
            time.sleep(self._exit_pause)

    def drain(self) -> None:
        """Take all that an ended program left behind."""
        self.drain_stderr()
        self._drain(self._stdout)

    def drain_stderr(self) -> None:
        self._drain(self._stderr)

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
        if self._stdin and unsent:
            try:
                del unsent[: os.write(self._stdin.fileno(), unsent)]
            except BlockingIOError:
                pass  # the pipe is full; the rest waits for a later turn
            except BrokenPipeError:
                unsent.clear()  # a program need not listen

    def _keep_stderr(self, chunk: bytes) -> None:
        self._stderr_end = (self._stderr_end + chunk)[-STDERR_KEPT_BYTES:]
        if self._on_stderr:
            self._on_stderr(chunk)
