"""What the user sees. Results go to stdout; progress, warnings and errors go to stderr."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import TextIO

from gridwright.errors import GridwrightError, printable


class Status(IntEnum):
    """The ways to exit without success. The last two are what a shell shows for the signal."""

    NOT_ACCEPTED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_status_width = 0  # of the status line on the screen


def prepare_streams() -> None:
    """Make the standard streams safe to use, even if closed or unable to show some character."""
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def emit(text: str) -> None:
    """Write our own text, such as a case or a plan, to stdout as it is."""
    emit_all([text])


def emit_all(texts: Iterable[str]) -> None:
    with writing_stdout():
        for text in texts:
            set_status("")
            sys.stdout.write(text)


def say(line: str) -> None:
    """Write one line of a result, which may quote anybody's text."""
    emit(f"{printable(line)}\n")


def note(line: str) -> None:
    """Write one line to stderr. If nobody reads it, the command goes on."""
    _write_stderr(f"{printable(line)}\n")


def relay(text: str) -> None:
    """Pass a program's own text to stderr. It keeps its lines and tabs, but no other control."""
    lines = text.replace("\r\n", "\n").split("\n")
    _write_stderr("\n".join("\t".join(map(printable, line.split("\t"))) for line in lines))


def relay_notes(error: Exception) -> None:
    """Pass on what another program said about an error, as a compiler does."""
    for words in getattr(error, "__notes__", ()):
        relay(f"{words}\n")


def set_status(line: str) -> None:
    """Show a line on the terminal until anything else is written."""
    global _status_width
    if line or _status_width:
        # A line that wraps could not be written over.
        line = printable(line)[: shutil.get_terminal_size().columns - 1]
        _print_to_stderr(f"{line.ljust(_status_width)}\r")
        _status_width = len(line)


def _write_stderr(text: str) -> None:
    set_status("")
    _print_to_stderr(text)


def _print_to_stderr(text: str) -> None:
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn_of(warning)


def warn_of(doubt: str) -> None:
    note(f"warning: {doubt}")


@contextmanager
def writing_stdout() -> Iterator[None]:
    """End quietly if the reader has gone, as after `| head`, and with an error on a full disk."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        _discard(sys.stdout)
        sys.exit(Status.PIPE_CLOSED)
    except OSError as error:
        _discard(sys.stdout)
        raise GridwrightError(f"stdout: cannot be written ({error.strerror})") from error


def report_system_error(error: OSError) -> None:
    _discard(sys.stdout)
    note(f"error: {error}")


def _discard(stream: TextIO) -> None:
    """Close a broken stream's way out, or Python would fail again as it flushes it on exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
