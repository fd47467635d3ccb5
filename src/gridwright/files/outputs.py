"""Writing files whole and together. Every failure is a GridwrightError that names its path."""

import io
import itertools
import os
import stat
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from gridwright.errors import InputError
from gridwright.files.checks import (
    check_outputs,
    is_ours,
    naming_failures,
    nearest_folder,
    open_descriptor,
)
from gridwright.files.inputs import FilePath
from gridwright.interrupts import deferred_signals, unwinding_on_signals

Warn = Callable[[str], None]


@dataclass(slots=True)
class _Draft:
    name: FilePath  # as the user knows it
    target: Path  # where that name leads
    file: Path
    warn_of_backup: Warn | None  # None if the file in the way is not to be kept
    is_whole: bool = False


_drafts: ContextVar[list[_Draft]] = ContextVar("drafts")


@contextmanager
def together() -> Iterator[None]:
    """All files that this thread writes in the block change as it ends, or else none does.

    Until then their paths hold what they held. A block inside another is part of the outer one.
    """
    if _drafts.get(None) is not None:
        yield
        return
    drafts: list[_Draft] = []
    outside = _drafts.set(drafts)
    with unwinding_on_signals():
        try:
            yield
            latest = {draft.target: draft for draft in drafts if draft.is_whole}
            with deferred_signals():
                _put_in_place(list(latest.values()))
        finally:
            with deferred_signals():
                _drafts.reset(outside)
                for draft in drafts:
                    _quietly(draft.file.unlink)


@contextmanager
def writing(path: FilePath, warn_of_backup: Warn | None = None) -> Iterator[BinaryIO]:
    """A stream is written through. A file keeps its mode, and changes only if the block ends."""
    check_outputs([path])
    with together(), naming_failures(path):
        if stream := _open_stream(Path(path)):
            with stream, io.BufferedWriter(_Named(stream, path)) as buffered:
                yield buffered
            return
        target = Path(os.path.realpath(path))
        draft = _Draft(path, target, _hidden_near(target), warn_of_backup)
        _drafts.get().append(draft)
        with io.FileIO(draft.file, "x") as file, io.BufferedWriter(_Named(file, path)) as buffered:
            if target.exists():
                _inherit(draft.file, target.stat())
            yield buffered
        draft.is_whole = True


def write_bytes(path: FilePath, content: bytes) -> None:
    with writing(path) as file:
        file.write(content)


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_keeping(path: Path, content: bytes, warn: Warn = warnings.warn) -> None:
    """For a name that we chose: a different file there becomes `NAME~`, unless it `is_ours`."""
    if holds(path, content):
        return
    with naming_failures(path):
        is_users = path.is_file() and not is_ours(path)
    with writing(path, warn if is_users else None) as file:
        file.write(content)


def create(path: FilePath, content: bytes) -> None:
    """Write a new file. Raises InputError if the name is taken."""
    if os.path.lexists(path):
        raise InputError("already exists, and would be overwritten", source=str(path))
    write_bytes(path, content)


def holds(path: Path, content: bytes) -> bool:
    with naming_failures(path):
        return (
            path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
        )


def _put_in_place(drafts: list[_Draft]) -> None:
    """Even a rename can fail, as on a full disk. Then the earlier steps are taken back."""
    replaced, backups = [], []
    with ExitStack() as undo:
        for draft in drafts:
            with naming_failures(draft.name):
                _make_folder(draft.target.parent, undo)
                if draft.target.exists() and draft.warn_of_backup:
                    _back_up(draft.target, undo)
                    backups.append((draft.name, draft.warn_of_backup))
                elif draft.target.exists() and draft is not drafts[-1]:  # the last needs no undoing
                    replaced.append(_hidden_near(draft.target))
                    _move(draft.target, replaced[-1], undo)
                _move(draft.file, draft.target, undo)
        undo.pop_all()
    for file in replaced:
        _quietly(file.unlink)
    for name, warn in backups:
        warn(f"{name} held something else, which is kept as {_backup_name(name)}")


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.exists():
        _make_folder(folder.parent, undo)
        folder.mkdir(exist_ok=True)
        undo.callback(_quietly, folder.rmdir)


def _back_up(file: Path, undo: ExitStack) -> None:
    """As `NAME~`. An earlier `NAME~` becomes `NAME.~1~`, or the first such name that is free."""
    backup = Path(_backup_name(file))
    if os.path.lexists(backup):
        names = (Path(f"{file}.~{number}~") for number in itertools.count(1))
        _move(backup, next(itertools.filterfalse(os.path.lexists, names)), undo)
    _move(file, backup, undo)


def _backup_name(name: FilePath) -> str:
    return f"{os.path.realpath(name) if Path(name).is_symlink() else name}~"


def _move(old: Path, new: Path, undo: ExitStack) -> None:
    old.replace(new)
    undo.callback(_quietly, new.replace, old)


def _open_stream(path: Path) -> io.FileIO | None:
    if (descriptor := open_descriptor(path)) is not None:  # opening it again would undo a `>>`
        return io.FileIO(descriptor, "w", closefd=False)
    return io.FileIO(path, "w") if path.exists() and not path.is_file() else None


def _hidden_near(target: Path) -> Path:
    """Missing folders are made last, so that a failure leaves none."""
    return nearest_folder(target) / f".{os.urandom(8).hex()}.draft"


def _inherit(file: Path, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        _quietly(os.chown, file, -1, old.st_gid)
        _quietly(os.chown, file, old.st_uid, -1)
    _quietly(file.chmod, stat.S_IMODE(old.st_mode))


def _quietly(action: Callable[..., object], *arguments: object) -> None:
    with suppress(OSError):
        action(*arguments)


class _Named(io.RawIOBase):
    """Blames its own path when several are open. It has no `fileno` for a library to go round."""

    def __init__(self, file: io.FileIO, path: FilePath) -> None:
        self._file, self._path = file, path

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        with naming_failures(self._path):
            return self._file.write(content)
