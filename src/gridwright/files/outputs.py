"""Whether a path may be written, and how. Every failure is a GridwrightError that names it."""

import errno
import io
import itertools
import os
import shutil
import stat
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from gridwright.errors import GridwrightError, InputError
from gridwright.files.drafts import drafting, nearest_folder
from gridwright.files.inputs import STDIN, FilePath
from gridwright.files.programs import is_program


def check_outputs(
    outputs: Iterable[FilePath | None],
    inputs: Iterable[FilePath | None] = (),
    command: Sequence[str] = (),
) -> None:
    """Refuse, before any slow work, an output that cannot be written or would cost a file.

    None stands for a file that was not asked for, and an input of `-` for stdin.
    """
    taken = {_identity(0 if path == STDIN else path) for path in filter(None, inputs)}
    commanded = {_identity(word) for word in command if os.path.lexists(word)}
    for path in map(Path, filter(None, outputs)):
        _check_writable(path)
        if (identity := _identity(path)) is None:
            continue
        if identity in taken:
            raise InputError("is named twice; expected a file for each use", source=str(path))
        # A command need not name its source, so every program is spared.
        if identity in commanded or (command and is_program(path)):
            reason = "is a program, or a file that the command names; expected another to write"
            raise InputError(reason, source=str(path))
        taken.add(identity)


@contextmanager
def writing(path: FilePath) -> Iterator[BinaryIO]:
    """A stream is written through. A file keeps its mode, and changes only if the block ends."""
    _check_writable(Path(path))
    with (
        naming_failures(path),
        _opened(Path(path)) as file,
        io.BufferedWriter(_Named(file, path)) as buffered,
    ):
        yield buffered


def write_bytes(path: FilePath, content: bytes) -> None:
    with writing(path) as file:
        file.write(content)


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_keeping(path: Path, content: bytes) -> Path | None:
    """For a name that the user did not choose: a different file there is kept, and returned.

    It becomes `NAME~`, and an earlier `NAME~` becomes `NAME.~1~`.
    """
    kept = None
    with naming_failures(path):
        if path.is_file():
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                return None
            _check_writable(path)
            kept = Path(f"{path}~")
            if os.path.lexists(kept):
                names = (f"{path}.~{number}~" for number in itertools.count(1))
                kept.rename(next(itertools.filterfalse(os.path.lexists, names)))
            with drafting(kept.absolute()) as copy, path.open("rb") as old:
                shutil.copymode(path, copy.name)
                with io.BufferedWriter(copy) as buffered:
                    shutil.copyfileobj(old, buffered)
    write_bytes(path, content)
    return kept


@contextmanager
def naming_failures(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GridwrightError(f"{path}: cannot be written ({error.strerror})") from error


class _Named(io.RawIOBase):
    """Blames its own path when several are open. It has no `fileno` for a library to go round."""

    def __init__(self, file: io.FileIO, path: FilePath) -> None:
        self._file, self._path = file, path

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        with naming_failures(self._path):
            return self._file.write(content)


def _opened(path: Path) -> AbstractContextManager[io.FileIO]:
    if (descriptor := _descriptor(path)) is not None:  # opening it again would undo a `>>`
        return io.FileIO(descriptor, "w", closefd=False)
    if path.exists() and not path.is_file():
        return io.FileIO(path, "w")
    return drafting(Path(os.path.realpath(path)))


def _check_writable(path: Path) -> None:
    with naming_failures(path):
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            mode = None
        if mode is not None:
            if stat.S_ISDIR(mode):
                raise InputError("is a folder; expected a file to write", source=str(path))
            if not stat.S_ISREG(mode) or _descriptor(path) is not None:
                return
            # The bits too, because `access` lets root write anything.
            if not (mode & 0o222 and os.access(path, os.W_OK)):
                raise OSError(errno.EACCES, "it is read-only")
        if not os.access(folder := nearest_folder(Path(os.path.realpath(path))), os.W_OK):
            raise OSError(errno.EACCES, f"the folder {folder} is read-only")


def _descriptor(path: Path) -> int | None:
    """The file that we already have open, if the path leads to one: 1 for `/dev/stdout`."""
    if not path.exists():
        return None
    if (identity := _identity(path)) is not None:
        for descriptor in 1, 2:
            if _identity(descriptor) == identity:
                return descriptor
    while os.path.realpath(path.parent) != os.path.realpath("/dev/fd"):
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name)


def _identity(file: FilePath | int) -> Hashable:
    """Equal for all names of one file. None for a device or a pipe, which has nothing to lose."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
