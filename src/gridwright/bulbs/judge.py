"""The judge of Light Bulbs, for a live exchange and for a recorded one.

message  a mark, `?` for an experiment or `!` for the answer, and then a pattern

Like the official validator, it drops blanks inside a line and skips empty lines.
"""

from collections import deque
from collections.abc import Callable

from gridwright.bulbs.formats import FROM_JUDGE, FROM_PROGRAM, MOST_PROGRAM_LINES, without_blanks
from gridwright.bulbs.rules import MOST_EXPERIMENTS, Pattern, Room
from gridwright.errors import WrongAnswerError, excerpt
from gridwright.files.lines import filled_lines
from gridwright.problem import Result, Verdict

EXPERIMENT, ANSWER = "?", "!"


class RoomInteractor:
    """The judge's side of one exchange. Lines are given and returned without their ends."""

    def __init__(
        self, room: Room, *, on_message: Callable[[str, Pattern], None] = lambda *_: None
    ) -> None:
        """`on_message` hears the mark and the pattern of each well-formed message."""
        self._on_message = on_message
        self.room = room
        self.experiments = 0
        self._size = room.size
        self._mark: str | None = None  # of the message in progress
        self._pattern: list[str] = []
        self._answered = False
        self._fault: str | None = None

    def greet(self) -> str:
        return str(self._size)

    def hear(self, line: str) -> str | None:
        """Take the program's next line and return any reply. Raises WrongAnswerError."""
        word = without_blanks(line)
        try:
            if word and self._mark:
                return self._hear_row(self._mark, word, line)
            if word:
                self._hear_mark(word, line)
        except WrongAnswerError as error:
            self._fault = self._fault or str(error)
            raise
        return None

    def conclude(self) -> Result:
        if self._fault:
            return Result(Verdict.WA, 0, self._fault)
        if self._mark:
            reason = (
                f"the output ends before row {len(self._pattern) + 1} of {self._message_name()}"
            )
            return Result(Verdict.WA, 0, reason)
        experiments = f"{self.experiments} experiment{'s' * (self.experiments != 1)}"
        if not self._answered:
            return Result(Verdict.WA, 0, f"no answer after {experiments}")
        return Result(Verdict.AC, self.experiments, f"lit the room after {experiments}")

    def _hear_mark(self, word: str, line: str) -> None:
        if self._answered:
            raise WrongAnswerError(f"expected nothing after the answer, found {_quoted(line)}")
        if word not in (EXPERIMENT, ANSWER):
            alone = " alone on its line" if word.startswith((EXPERIMENT, ANSWER)) else ""
            raise WrongAnswerError(
                f"expected {EXPERIMENT} or {ANSWER}{alone}, found {_quoted(line)}"
            )
        if word == EXPERIMENT and self.experiments == MOST_EXPERIMENTS:
            raise WrongAnswerError(f"more than {MOST_EXPERIMENTS} experiments")
        self._mark = word

    def _hear_row(self, mark: str, row: str, line: str) -> str | None:
        if len(row) != self._size or row.count("0") + row.count("1") != self._size:
            blanks = "" if row == line.strip() else " without blanks"
            raise WrongAnswerError(
                f"expected {self._size} digits, each 0 or 1, as row {len(self._pattern) + 1} of "
                f"{self._message_name()}, found {_quoted(line)} (length {len(row)}{blanks})"
            )
        self._pattern.append(row)
        if len(self._pattern) < self._size:
            return None
        pattern, self._mark, self._pattern = self._pattern, None, []
        self._on_message(mark, pattern)
        if mark == EXPERIMENT:
            self.experiments += 1
            return str(self.room.count_lit(pattern))
        self.room.check_answer(pattern)
        self._answered = True
        return None

    def _message_name(self) -> str:
        return "the answer" if self._mark == ANSWER else f"experiment {self.experiments + 1}"


def _quoted(line: str) -> str:
    return excerpt(line.strip())


def judge(room: Room, exchange: str) -> Result:
    """Judge the text of an .interaction file, whose replies must be those that the room gives."""
    return judge_exchange(RoomInteractor(room), exchange)


def judge_exchange(interactor: RoomInteractor, exchange: str) -> Result:
    replies_due = deque([interactor.greet()])
    printed = 0
    for number, line in filled_lines(exchange):
        printed += line.startswith(FROM_PROGRAM)
        if printed > MOST_PROGRAM_LINES:
            return Result(Verdict.OLE, 0, f"printed more than {MOST_PROGRAM_LINES:,} lines")
        try:
            _take_line(line, interactor, replies_due)
        except WrongAnswerError as error:
            return Result(Verdict.WA, 0, f"line {number}: {error}")
    result = interactor.conclude()
    if result.accepted and replies_due:
        return Result(Verdict.WA, 0, f"the judge's line {FROM_JUDGE}{replies_due[0]} is missing")
    return result


def _take_line(line: str, interactor: RoomInteractor, replies_due: deque[str]) -> None:
    speaker, said = line[:1], line[1:].strip()
    if speaker == FROM_PROGRAM:
        if (reply := interactor.hear(said)) is not None:
            replies_due.append(reply)
    elif speaker == FROM_JUDGE:
        if not replies_due:
            raise WrongAnswerError(f"expected a line from the program, found {excerpt(line)}")
        if said != (due := replies_due.popleft()):
            raise WrongAnswerError(f"expected the judge to say {due}, found {excerpt(said)}")
    else:
        expected = f"a line that starts with {FROM_JUDGE} or {FROM_PROGRAM}"
        raise WrongAnswerError(f"expected {expected}, found {excerpt(line)}")
