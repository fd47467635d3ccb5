"""The judge's end of a program's stdin and stdout, for a batch or an interactive problem."""

import codecs
import io
import os
import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from typing import Generic

import webencodings

from gridwright.arena.running.process import open_pipe
from gridwright.errors import WrongAnswerError, excerpt
from gridwright.files import MIB, decode, naming_failures, size_in_words
from gridwright.problem import Case, Interactor, Problem, Result, Verdict

# Each line of an exchange is work for the judge, so a flood of blank ones must end early too.
MOST_LINES = 1_000_000
MOST_LINE_LENGTH = MIB
FLUSH_HINT = "if it is waiting for a reply, flush stdout after each message"

_BYTE_ORDER_MARK_STARTS = b"\xef\xfe\xff"


class FaultError(Exception):
    """The program has earned a verdict other than AC, and need run no further."""

    def __init__(self, verdict: Verdict, reason: str, is_blocked: bool = False) -> None:
        super().__init__(verdict, reason)
        self.is_blocked = is_blocked  # it ran out of time in a wait that it did not choose
        self.result = Result(verdict, 0, reason)


class ProgramIO(ABC):
    """The judge's side of one case. Each file and pipe that it opens goes on `closing`."""

    stdin: int  # the program's ends
    stdout: int
    output: bytearray
    pipe: int | None = None  # our end of its stdout, whose bytes go to `feed`

    def feed(self, chunk: bytes) -> None:
        """Take the next piece of the program's stdout. Raises FaultError."""
        raise NotImplementedError

    def poll(self) -> None:  # noqa: B027
        """Do what is due, before each wait for the program. Raises FaultError."""

    def is_judges_turn(self) -> bool:
        """Whether a program that is blocked may have been waiting for a reply, since last asked."""
        return False

    def finish(self, fault: FaultError | None) -> None:  # noqa: B027
        """The program has ended, with this fault or cleanly, and `closing` is about to close."""

    @abstractmethod
    def stall_hint(self) -> str:
        """The likely reason why a program sits idle."""

    @abstractmethod
    def conclude(self, fault: FaultError | None) -> Result:
        """The result. This comes last, when Ctrl-C can interrupt a slow judge."""


def case_file(text: str, closing: ExitStack) -> int:
    """A file, as in a contest: fast readers ask for its size, or map it."""
    with naming_failures(tempfile.gettempdir()):
        file = closing.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        file.write(text.encode())
        file.seek(0)
    return file.fileno()


def too_much_output(most_bytes: int) -> FaultError:
    return FaultError(Verdict.OLE, f"printed more than {size_in_words(most_bytes)}")


class BatchIO(ProgramIO, Generic[Case]):
    """The case is read from a file, and the output is judged at the end."""

    def __init__(self, problem: Problem[Case], case: Case, closing: ExitStack) -> None:
        self._problem, self._case = problem, case
        self.stdin = case_file(problem.format_case(case), closing)
        self.pipe, self.stdout = open_pipe(closing)
        self.output = bytearray()

    def feed(self, chunk: bytes) -> None:
        most_bytes = self._problem.most_output_bytes
        self.output += chunk
        if len(self.output) > most_bytes:
            del self.output[most_bytes:]
            raise too_much_output(most_bytes)

    def stall_hint(self) -> str:
        return "is it asleep, or waiting for more input?"

    def conclude(self, fault: FaultError | None) -> Result:
        if fault:
            return fault.result
        return self._problem.judge(self._case, decode(bytes(self.output)))


class InteractiveIO(ProgramIO):
    """Our own interactor answers line by line. The output is a Kattis .interaction file."""

    def __init__(self, interactor: Interactor, most_bytes: int, closing: ExitStack) -> None:
        self._interactor, self._most_bytes = interactor, most_bytes
        self.output = bytearray()
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._unfinished_line = ""
        self._line_count = 0
        self._is_mid_message = False
        self._size_when_asked = 0
        self._unsent = bytearray()
        self.stdin, self._reply_pipe = open_pipe(closing)
        self.pipe, self.stdout = open_pipe(closing)
        os.set_blocking(self._reply_pipe, False)
        self._reply(interactor.greet())

    def poll(self) -> None:
        if self._unsent:
            with suppress(BlockingIOError):  # the pipe is full, and the rest waits for a later turn
                del self._unsent[: os.write(self._reply_pipe, self._unsent)]

    def feed(self, chunk: bytes) -> None:
        self._decoder = self._decoder or _decoder_for(chunk)
        self._feed_text(self._decoder.decode(chunk))

    def is_judges_turn(self) -> bool:
        before, self._size_when_asked = self._size_when_asked, len(self.output)
        return self._size_when_asked > before

    def stall_hint(self) -> str:
        if self._unfinished_line.strip():
            return f"its last line, {excerpt(self._unfinished_line)}, has no line end"
        if (so_far := self._interactor.conclude()).accepted:
            return "it has answered and must now exit, for its input does not end"
        if self._is_mid_message:
            return so_far.message
        return FLUSH_HINT

    def conclude(self, fault: FaultError | None) -> Result:
        if fault:
            return fault.result
        try:
            if self._decoder:
                self._feed_text(self._decoder.decode(b"", final=True))
            if self._unfinished_line:
                self._feed_text("\n")
        except FaultError as last_fault:
            return last_fault.result
        return self._interactor.conclude()

    def _feed_text(self, text: str) -> None:
        *lines, self._unfinished_line = (self._unfinished_line + text).split("\n")
        for line in lines:
            self._feed_line(line)
        if len(self._unfinished_line) > MOST_LINE_LENGTH:
            reason = f"printed a line of more than {size_in_words(MOST_LINE_LENGTH)}"
            raise FaultError(Verdict.OLE, reason)

    def _feed_line(self, line: str) -> None:
        self.output += f">{line}\n".encode()
        self._line_count += 1
        self._is_mid_message = self._is_mid_message or bool(line.strip())
        if len(self.output) > self._most_bytes:
            raise too_much_output(self._most_bytes)
        if self._line_count > MOST_LINES:
            raise FaultError(Verdict.OLE, f"printed more than {MOST_LINES:,} lines")
        try:
            reply = self._interactor.hear(line)
        except WrongAnswerError as error:
            raise FaultError(Verdict.WA, str(error)) from error
        if reply is not None:
            self._reply(reply)

    def _reply(self, line: str) -> None:
        self._is_mid_message = False
        self.output += f"<{line}\n".encode()
        self._unsent += f"{line}\n".encode()


def _decoder_for(first_chunk: bytes) -> io.IncrementalNewlineDecoder:
    # webencodings holds back three bytes to look for a mark, which would stall a first short line.
    decoder = (
        webencodings.IncrementalDecoder(webencodings.UTF8)
        if first_chunk[0] in _BYTE_ORDER_MARK_STARTS
        else codecs.getincrementaldecoder("utf-8")("replace")
    )
    return io.IncrementalNewlineDecoder(decoder, translate=True)
