"""What the judge gives a program and makes of its output. No process is touched here."""

import codecs
import io
import tempfile
from typing import IO, Generic, Protocol

import webencodings

from gridwright.errors import WrongAnswerError, excerpt
from gridwright.files import MIB, decode, naming_failures, size_in_words
from gridwright.problem import Case, Interactor, Problem, Result, Verdict

# Each line of an exchange is work for the judge, so a flood of blank ones must end early too.
MOST_LINES = 1_000_000
MOST_LINE_LENGTH = MIB

_BYTE_ORDER_MARK_STARTS = b"\xef\xfe\xff"


class FaultError(Exception):
    """The program has earned a verdict other than AC, and need run no further."""

    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(verdict, reason)
        self.verdict, self.reason = verdict, reason


class Conversation(Protocol):
    stdin: IO[bytes] | None  # a file, or None for a pipe
    unsent: bytearray  # due to be written to the program

    @property
    def output(self) -> bytes: ...

    def hear(self, chunk: bytes) -> None:
        """Take the next piece of the program's stdout. Raises FaultError."""

    def stall_hint(self) -> str:
        """The likely reason why a program sits idle."""

    def conclude(self) -> Result:
        """The result of a program that exited cleanly."""

    def close(self) -> None:
        """Release `stdin`."""


def conversation_for(problem: Problem[Case], case: Case) -> Conversation:
    if problem.interaction:
        return Exchange(problem.interaction.interactor(case), problem.most_output_bytes)
    return Batch(problem, case)


class Batch(Generic[Case]):
    def __init__(self, problem: Problem[Case], case: Case) -> None:
        self._problem, self._case = problem, case
        self._output = bytearray()
        # A file, as in a contest: fast readers ask for its size, or map it.
        with naming_failures(tempfile.gettempdir()):
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            self._file.write(problem.format_case(case).encode())
            self._file.seek(0)
        self.stdin: IO[bytes] | None = self._file
        self.unsent = bytearray()

    @property
    def output(self) -> bytes:
        return bytes(self._output)

    def hear(self, chunk: bytes) -> None:
        most_bytes = self._problem.most_output_bytes
        self._output += chunk
        if len(self._output) > most_bytes:
            del self._output[most_bytes:]
            raise FaultError(Verdict.OLE, f"printed more than {size_in_words(most_bytes)}")

    def stall_hint(self) -> str:
        return "is it asleep, or waiting for more input?"

    def conclude(self) -> Result:
        return self._problem.judge(self._case, decode(self.output))

    def close(self) -> None:
        self._file.close()


class Exchange:
    def __init__(self, interactor: Interactor, most_bytes: int) -> None:
        self._interactor, self._most_bytes = interactor, most_bytes
        self._transcript = bytearray()
        self._decoder: io.IncrementalNewlineDecoder | None = None
        self._unfinished_line = ""
        self._lines_heard = 0
        self._has_spoken = False  # since the judge last did
        self.stdin: IO[bytes] | None = None
        self.unsent = bytearray()
        self._say(interactor.greet())

    @property
    def output(self) -> bytes:
        return bytes(self._transcript)

    def hear(self, chunk: bytes) -> None:
        self._decoder = self._decoder or _decoder_for(chunk)
        self._hear_text(self._decoder.decode(chunk))

    def stall_hint(self) -> str:
        if self._unfinished_line.strip():
            return f"its last line, {excerpt(self._unfinished_line)}, has no line end"
        if (so_far := self._interactor.conclude()).accepted:
            return "it has answered and must now exit, for its input does not end"
        if self._has_spoken:
            return so_far.message
        return "if it is waiting for a reply, flush stdout after each message"

    def conclude(self) -> Result:
        try:
            if self._decoder:
                self._hear_text(self._decoder.decode(b"", final=True))
            if self._unfinished_line:
                self._hear_text("\n")
        except FaultError as fault:
            return Result(fault.verdict, 0, fault.reason)
        return self._interactor.conclude()

    def close(self) -> None:
        """The pipe belongs to the process."""

    def _hear_text(self, text: str) -> None:
        *lines, self._unfinished_line = (self._unfinished_line + text).split("\n")
        for line in lines:
            self._hear_line(line)
        if len(self._unfinished_line) > MOST_LINE_LENGTH:
            reason = f"printed a line of more than {size_in_words(MOST_LINE_LENGTH)}"
            raise FaultError(Verdict.OLE, reason)

    def _hear_line(self, line: str) -> None:
        self._transcript += f">{line}\n".encode()
        self._lines_heard += 1
        self._has_spoken = self._has_spoken or bool(line.strip())
        if len(self._transcript) > self._most_bytes:
            raise FaultError(Verdict.OLE, f"printed more than {size_in_words(self._most_bytes)}")
        if self._lines_heard > MOST_LINES:
            raise FaultError(Verdict.OLE, f"printed more than {MOST_LINES:,} lines")
        try:
            reply = self._interactor.hear(line)
        except WrongAnswerError as error:
            raise FaultError(Verdict.WA, str(error)) from error
        if reply is not None:
            self._say(reply)

    def _say(self, line: str) -> None:
        self._has_spoken = False
        self._transcript += f"<{line}\n".encode()
        self.unsent += f"{line}\n".encode()


def _decoder_for(first_chunk: bytes) -> io.IncrementalNewlineDecoder:
    # webencodings holds back three bytes to look for a mark, which would stall a first short line.
    decoder = (
        webencodings.IncrementalDecoder(webencodings.UTF8)
        if first_chunk[0] in _BYTE_ORDER_MARK_STARTS
        else codecs.getincrementaldecoder("utf-8")("replace")
    )
    return io.IncrementalNewlineDecoder(decoder, translate=True)
