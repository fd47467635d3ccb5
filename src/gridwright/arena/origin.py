"""What a program is made of, so that a run knows what it ran and never mixes two programs.

origin  the files of a program at one moment
kept    said of a file whose content is in the origin: a source, and what it includes
hashed  said of a file with only its digest there: one that a command names, such as `./a.out`

A source is built from its kept files, so an edit never reaches a run. A hashed file is used where
it lies, so a change to it can only be noticed.
"""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gridwright.arena.running.building import parts_of, source_of, temporary_folder
from gridwright.arena.store import ProgramFile
from gridwright.errors import GridwrightError, InputError
from gridwright.files import MIB, is_program, naming_failures

MOST_SOURCE_BYTES = 16 * MIB

_BETWEEN_NAMES = re.compile(r"""[\s=;|&<>()'"]+""")  # as in `--model=a.bin` or `sh -c "a | b"`


class ChangedProgramError(GridwrightError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} has changed since the run began, and a run never mixes two programs;"
            " restore it to resume, or bench again"
        )


@dataclass(frozen=True)
class Origin:
    files: tuple[ProgramFile, ...] = ()
    source: str | None = None  # the name of the kept file to build
    # False if the program may change while these files do not, as with `cargo run`.
    is_complete: bool = False

    @property
    def digest(self) -> str:
        """The same for the same program."""
        facts = [self.source, *((file.name, file.digest) for file in self.files)]
        return hashlib.sha256(ascii(facts).encode()).hexdigest()

    @contextmanager
    def copy_of_source(self, original: Path) -> Iterator[Path]:
        """The kept source, among its other kept files in a folder that lasts for the block."""
        with temporary_folder() as root, naming_failures(root):
            for file in self.files:
                if file.content is not None:
                    (root / file.name).parent.mkdir(parents=True, exist_ok=True)
                    (root / file.name).write_bytes(file.content)
            copy = root / str(self.source)
            if copy.suffix == ".py":
                for inner in [copy.parent, *filter(Path.is_dir, copy.parent.rglob("*"))]:
                    _link_neighbours(original.parent / inner.relative_to(copy.parent), inner)
            yield copy

    def changes(self, command: Sequence[str], folder: Path) -> list[ProgramFile]:
        """The files whose content is now something else, or is gone."""
        root = folder
        if self.source:
            root = (folder / command[0]).parent / ("../" * self.source.count("/"))
        return [file for file in self.files if _digest(root / file.name) != file.digest]


def read_origin(command: Sequence[str], folder: Path) -> Origin:
    """The origin of a command, as it is now. Raises GridwrightError."""
    if (source := source_of(command, folder)) is None:
        return Origin(_hashed(_named_files(command, folder), folder))
    try:
        return _read_source(source, command[0], folder)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", source=error.filename) from error


def _read_source(source: Path, name: str, folder: Path) -> Origin:
    parts = parts_of(source, name, folder.absolute())
    # A header that is found elsewhere, as by CPATH, would not be read from a copy.
    absolute = [part for part in parts if Path(part).is_absolute()]
    places = {_place(source, part): source.parent / part for part in parts if part not in absolute}
    root = os.path.commonpath([place.parent for place in places])
    if sum(path.stat().st_size for path in places.values()) > MOST_SOURCE_BYTES:
        most = f"{MOST_SOURCE_BYTES // MIB} MiB"
        raise InputError(f"expected at most {most}, with all that it includes", source=name)
    contents = {os.path.relpath(at, root): path.read_bytes() for at, path in places.items()}
    kept = [ProgramFile(n, hashlib.sha256(data).hexdigest(), data) for n, data in contents.items()]
    files = sorted([*kept, *_hashed(absolute, folder)], key=lambda file: os.fsencode(file.name))
    return Origin(tuple(files), os.path.relpath(_place(source, source.name), root), True)


def git_commit(folder: Path) -> str | None:
    return _git_says(folder, "rev-parse", "--verify", "HEAD") or None


def has_uncommitted_edits(folder: Path) -> bool:
    return bool(_git_says(folder, "status", "--porcelain", "--untracked-files=no"))


def _git_says(folder: Path, *words: str) -> str:
    """Nothing, if there is no git or no repository."""
    with suppress(OSError, subprocess.SubprocessError):
        asking = ["git", "--no-optional-locks", *words]
        done = subprocess.run(asking, cwd=folder, capture_output=True, check=True, timeout=10)
        return os.fsdecode(done.stdout).strip()
    return ""


class Guard:
    """Notices that a program which a command names has changed since the guard was made.

    Other files are left alone, as a program may write to one.
    """

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self._folder = folder
        names = [name for name in _named_files(command, folder) if is_program(folder / name)]
        self._stamps = {name: _stamp(folder / name) for name in names}
        self._files = _hashed(names, folder)

    def check(self) -> None:
        for file in self._files:
            path = self._folder / file.name
            if (stamp := _stamp(path)) != self._stamps[file.name]:
                if _digest(path) != file.digest:
                    raise ChangedProgramError(file.name)
                self._stamps[file.name] = stamp


def _named_files(command: Sequence[str], folder: Path) -> list[str]:
    first = command[0] if os.sep in command[0] else shutil.which(command[0]) or ""
    names = {first, *command[1:], *_BETWEEN_NAMES.split(" ".join(command[1:]))}
    return sorted((name for name in names if _stamp(folder / name)), key=os.fsencode)


def _hashed(names: Sequence[str], folder: Path) -> tuple[ProgramFile, ...]:
    return tuple(ProgramFile(name, digest) for name in names if (digest := _digest(folder / name)))


def _place(source: Path, part: str) -> Path:
    return Path(os.path.normpath(source.parent / part))


def _link_neighbours(original: Path, copy: Path) -> None:
    """A script may look for its data beside `__file__`. On a worker there may be no original."""
    with suppress(OSError):
        for path in original.iterdir():
            if path.name != "__pycache__" and not (copy / path.name).exists():
                (copy / path.name).symlink_to(path)


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What any write to a file changes, or None if this is no file."""
    with suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None


def _digest(path: Path) -> str | None:
    if _stamp(path):
        with suppress(OSError), path.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    return None
