"""A program's stdin and stdout, connected to a contest's own tester.

A tester expects to start the program itself, which would leave the two with one account of time
and memory, and one stderr. So it is given a proxy, which relays its lines to and from a program
that we start as usual:

    tester -> cat -> program -> tee -> tester

We hold the program's stdout open after it has ended. So the tester learns of that end only when we
choose, and whatever it did before then was not caused by a crash.
"""

import os
import select
import shlex
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from gridwright.arena.running.process import Process, readable
from gridwright.arena.running.program_io import (
    FLUSH_HINT,
    FaultError,
    ProgramIO,
    case_file,
    too_much_output,
)
from gridwright.arena.running.usage import State, state_of, waits_on_pipe
from gridwright.errors import GridwrightError
from gridwright.files import MIB, decode, naming_failures, size_in_words
from gridwright.problem import Result, Tester, Verdict

# It closes what a tester may have leaked, or `cat` would hold the tester's pipe open for ever.
_PROXY = """#!/bin/sh
cd {folder} && exec 3<&0 4>to-program 5<from-program 2>/dev/null 6>&- 7>&- 8>&- 9>&-
cat -u <&3 >&4 &
echo $$ $! >started
exec tee program-stdout <&5 3<&- 4>&-
"""
_SETTLING_SECONDS = 0.001
# A tester that is crashing can seem idle for a moment, so we look for longer before we blame.
_IDLE_SAMPLES, _IDLE_SAMPLES_TO_BLAME = 2, 100
_STARTING_SECONDS = 1  # for a proxy that a tester started just before it ended


class TesterIO(ProgramIO):
    """Returns once the tester has started the proxy. Its failures raise GridwrightError."""

    def __init__(
        self,
        tester: Tester,
        case: str,
        most_bytes: int,
        check_cancelled: Callable[[], None],
        closing: ExitStack,
    ) -> None:
        self._tester, self._most_bytes, self._check_cancelled = tester, most_bytes, check_cancelled
        self.output = bytearray()
        self._bytes_relayed = 0
        with naming_failures(tempfile.gettempdir()):
            folder = closing.enter_context(tempfile.TemporaryDirectory(prefix="gridwright-"))
            self._folder = Path(folder)
            self.stdin = self._fifo("to-program", closing, "rb").fileno()
            self._fifo("from-program", closing, "rb")  # so that the program meets no SIGPIPE
            self._held_stdout = self._open("from-program", closing, "wb")
            self.stdout = self._held_stdout.fileno()
            started = self._fifo("started", closing, "r+b")
            self._relayed = self._open("program-stdout", closing, "w+b")
            self._printed = [self._open(name, closing, "w+b") for name in ("stdout", "stderr")]
            proxy = self._folder / "program"
            proxy.write_text(_PROXY.format(folder=shlex.quote(folder)))
            proxy.chmod(0o700)
        launch = closing.enter_context(tester.staged(case, proxy))
        streams = case_file(case, closing), self._printed[0].fileno(), self._printed[1].fileno()
        try:
            # The proxy may still be passing on the tester's last line when the tester exits.
            self._process = closing.enter_context(
                Process(launch.command, streams, launch.folder, launch.env, spares_children=True)
            )
        except OSError as error:
            raise tester.error(f"cannot start ({error.strerror})", "") from error
        while not readable([started.fileno()], self._process.usage.seconds_to_next_sample()):
            if self._has_exited() and not readable([started.fileno()], _STARTING_SECONDS):
                raise self._error("ended without starting the program")
        self._proxy_pids = set(map(int, started.readline().split()))

    def poll(self) -> None:
        if _size(self._relayed) > self._most_bytes:
            raise too_much_output(self._most_bytes)
        was_running = self._process.status is None
        if self._has_exited(may_wait=True) and was_running:
            result = self._result()
            if not result.accepted:
                raise FaultError(result.verdict, result.message)

    def is_judges_turn(self) -> bool:
        before, self._bytes_relayed = self._bytes_relayed, _size(self._relayed)
        return self._bytes_relayed > before or state_of(self._process.pids()) is not State.BLOCKED

    def stall_hint(self) -> str:
        return FLUSH_HINT

    def finish(self, fault: FaultError | None) -> None:
        self._settle(_IDLE_SAMPLES_TO_BLAME if fault else _IDLE_SAMPLES)
        if _size(self._relayed) > self._most_bytes:
            fault = too_much_output(self._most_bytes)
        self._conclusion = self._first_fault(fault) if fault else self._result_after_exit()
        self.output += _content(self._printed[0], self._most_bytes)

    def conclude(self, fault: FaultError | None) -> Result:
        return self._conclusion

    def _first_fault(self, fault: FaultError) -> Result:
        """A program that the tester has hung up on may crash or spin for that very reason."""
        if fault.result.verdict in (Verdict.MLE, Verdict.OLE):
            return fault.result
        if self._process.status is not None:
            result = self._result()
            return fault.result if result.accepted else result
        with suppress(GridwrightError):
            if not (result := self._result()).accepted:
                return result
        if fault.is_blocked:
            self._release()  # if it does not end now, it was the one that hung
        return fault.result

    def _result_after_exit(self) -> Result:
        wants_more = self._wants_more()
        self._release()
        try:
            return self._result()
        except GridwrightError:
            if not wants_more:
                raise
        return Result(Verdict.WA, 0, "exited while the tester was waiting for more")

    def _wants_more(self) -> bool:
        """Whether the tester is in mid-exchange, rather than waiting for the program to exit."""
        has_hung_up = readable([self.stdin], 0).get(self.stdin, 0) & select.POLLHUP
        own_pids = set(self._process.pids()) - self._proxy_pids
        return not has_hung_up and any(map(waits_on_pipe, own_pids))

    def _settle(self, enough: int) -> None:
        """Let the tester deal with all that the program said."""
        idle_samples = 0
        while idle_samples < enough and not self._has_exited(_SETTLING_SECONDS):
            is_idle = state_of(self._process.pids()) is not State.RUNNABLE
            idle_samples = idle_samples + 1 if is_idle else 0

    def _release(self) -> None:
        """Let the tester see that the program has ended, and wait for it to end too."""
        self._held_stdout.close()
        while not self._has_exited(self._process.usage.seconds_to_next_sample()):
            if readable([self.stdin], 0):  # it may have more to say than a pipe holds
                os.read(self.stdin, MIB)

    def _has_exited(self, seconds: float = 0, may_wait: bool = False) -> bool:
        """Watch the tester for so long. If it `may_wait`, being blocked is not its own time."""
        self._check_cancelled()
        process, most_seconds = self._process, self._tester.timeout
        if process.status is not None or readable([process.exit_fd], seconds):
            process.wait()
            return True
        if not process.usage.seconds_to_next_sample():
            process.usage.sample(lambda: may_wait)
            if process.usage.wall_seconds > most_seconds:
                raise self._error(f"was still running after {most_seconds:g} s of its own")
            if max(map(_size, self._printed)) > 2 * self._most_bytes:
                raise self._error(f"printed more than {size_in_words(2 * self._most_bytes)}")
        return False

    def _result(self) -> Result:
        """What the tester has said so far. One that rejects an output may exit as it likes."""
        status = self._process.status
        texts = (decode(_content(file, _size(file))) for file in (*self._printed, self._relayed))
        try:
            result = self._tester.result(*texts)
            if not (status and result.accepted):
                return result
        except GridwrightError:
            if not status:
                raise
        raise self._error(f"exited with {status}" if status > 0 else f"got signal {-status}")

    def _error(self, reason: str) -> GridwrightError:
        return self._tester.error(reason, decode(_content(self._printed[1], self._most_bytes)))

    def _fifo(self, name: str, closing: ExitStack, mode: str) -> IO[bytes]:
        os.mkfifo(self._folder / name)
        return self._open(name, closing, mode)

    def _open(self, name: str, closing: ExitStack, mode: str) -> IO[bytes]:
        file = open(self._folder / name, mode, 0, opener=_open_at_once)  # noqa: SIM115
        os.set_blocking(file.fileno(), True)
        return closing.enter_context(file)


def _open_at_once(path: str, flags: int) -> int:
    """Without waiting for the other end of a FIFO."""
    return os.open(path, flags | os.O_NONBLOCK)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _content(file: IO[bytes], most_bytes: int) -> bytes:
    return os.pread(file.fileno(), min(_size(file), most_bytes), 0)
