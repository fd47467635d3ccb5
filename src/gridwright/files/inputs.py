"""Reading users' files within a size limit."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import webencodings

from gridwright.errors import InputError

Parsed = TypeVar("Parsed")
FilePath = str | os.PathLike[str]

KIB, MIB = 1 << 10, 1 << 20
STDIN = "-"


class FileTooLargeError(InputError):
    """A file is past the size limit for its kind."""


def decode(data: bytes) -> str:
    """UTF-8, or what a byte order mark announces. Bytes that are not text become U+FFFD."""
    text: str = webencodings.decode(data, webencodings.UTF8)[0]
    return text


def size_in_words(size: int) -> str:
    return f"{size / MIB:g} MiB" if size >= MIB else f"{size / KIB:g} KiB"


def source_name(path: FilePath) -> str:
    return "stdin" if path == STDIN else os.fspath(path)


def read_text(path: FilePath, most_bytes: int) -> str:
    """The text of a file, or of stdin for `-`. Never reads far past `most_bytes`."""
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(most_bytes + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(most_bytes + 1)
    except OSError as error:
        reason = f"expected a readable file ({error.strerror})"
        raise InputError(reason, source=source_name(path)) from error
    if len(data) > most_bytes:
        reason = f"expected a file of at most {size_in_words(most_bytes)}"
        raise FileTooLargeError(reason, source=source_name(path))
    return decode(data)


def parse_file(path: FilePath, parse: Callable[[str], Parsed], most_bytes: int) -> Parsed:
    """Read a file and parse it, so that any InputError names the file."""
    text = read_text(path, most_bytes)
    with naming_source(path):
        return parse(text)


@contextmanager
def naming_source(path: FilePath) -> Iterator[None]:
    """Any InputError from the block names this file."""
    try:
        yield
    except InputError as error:
        raise InputError(error.reason, error.line, source_name(path)) from None
