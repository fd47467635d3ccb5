"""Reading users' files within a size limit, and writing files that are whole or absent."""

import itertools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

import webencodings

from gridwright.errors import GridwrightError, InputError

Parsed = TypeVar("Parsed")
FilePath = str | os.PathLike[str]

KIB, MIB = 1 << 10, 1 << 20
STDIN = "-"

_DRAFT_NUMBERS = itertools.count()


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
    try:
        return parse(text)
    except InputError as error:
        raise InputError(error.reason, error.line, source_name(path)) from None


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only if the block completes."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # /dev/stdout or a pipe cannot be replaced
            yield target
            return
        target = target.resolve()
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.getpid()}-{next(_DRAFT_NUMBERS)}-{target.name}")
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GridwrightError(f"{path}: cannot be written ({error.strerror})") from error


@contextmanager
def writing(path: FilePath) -> Iterator[BinaryIO]:
    """As `replacing`, with the draft already open."""
    with replacing(path) as draft, draft.open("wb") as file:
        yield file


def write_text(path: FilePath, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
