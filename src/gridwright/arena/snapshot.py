"""What a program is made of at one moment, so that a run never mixes two programs.

A source file, what it includes, and a project's sources are *kept* whole, and can be built again
whatever has been edited since. Any other file, such as `./a.out`, is only *hashed*. It is used
where it lies, so a change to it can only be noticed.
"""

import glob
import hashlib
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from gridwright.arena.running.building import (
    Build,
    Source,
    build_project,
    check_command,
    is_source,
    link_neighbours,
    read_files,
    temporary_folder,
)
from gridwright.arena.running.dependencies import (
    COMPILED_SUFFIXES,
    Dependencies,
    full_path,
    is_binary,
    is_installed,
    shebang,
)
from gridwright.arena.store import ProgramFile
from gridwright.errors import GridwrightError, InputError
from gridwright.files import is_program, naming_failures
from gridwright.problem import Limits, Project
from gridwright.toolchains import Toolchain


class ChangedProgramError(GridwrightError):
    def __init__(self, file: ProgramFile) -> None:
        super().__init__(file)
        self.file = file

    def __str__(self) -> str:
        is_kept = self.file.content is not None
        advice = (
            "resuming uses the run's own copy"
            if is_kept
            else "restore it to resume, or bench again"
        )
        return (
            f"{self.file.name} has changed since the run began,"
            f" and a run never mixes two programs; {advice}"
        )


class Guard:
    """Raises ChangedProgramError, when it is made or checked, unless these files are unchanged."""

    def __init__(self, files: Mapping[Path, ProgramFile]) -> None:
        self._files = files
        self._stamps: dict[Path, tuple[int, ...]] = {}
        self.check()

    def check(self) -> None:
        for path, file in self._files.items():
            if (stamp := _stamp(path)) != self._stamps.get(path):
                if _digest(path) != file.digest:
                    raise ChangedProgramError(file)
                self._stamps[path] = stamp


@dataclass(frozen=True)
class Snapshot:
    command: tuple[str, ...]
    files: tuple[ProgramFile, ...] = ()
    source: str | None = None  # the name of the kept file to build
    flags: tuple[str, ...] = ()  # for its compiler
    build: tuple[str, ...] = ()  # a project's own command
    # False if the program may change while these files do not, as with `cargo run`. Not stored.
    is_complete: bool = field(default=False, compare=False)

    @property
    def digest(self) -> str:
        """The same for the same commands and files."""
        files = [(file.name, file.digest) for file in self.files]
        facts = ascii([self.command, self.flags, self.build, files])
        return hashlib.sha256(facts.encode()).hexdigest()

    def changes(self, folder: Path) -> dict[Path, ProgramFile]:
        """The files whose content is now something else, or is gone."""
        return {at: file for at, file in self._places(folder).items() if _digest(at) != file.digest}

    @contextmanager
    def built(
        self, folder: Path, toolchain: Toolchain, limits: Limits
    ) -> Iterator[tuple[Build, Guard]]:
        """This very program, with a guard of the files that it reads as it runs.

        Raises GridwrightError, and ChangedProgramError if the program is not to be had here.
        """
        code = {
            path: file
            for path, file in self._places(folder).items()
            if file.content is not None or is_program(path) or not path.exists()  # and not data
        }
        binary, changed = full_path(folder, self.command[0]), self.changes(folder).keys() & code
        if self.source:
            source = Source(self.command, folder, toolchain, self.flags)
            code = {path: file for path, file in code.items() if file.content is None}
            with source.built(self.source, self._kept, limits) as build:
                Guard(code)  # with the headers that were just read, and will not be again
                code = {at: file for at, file in code.items() if at.suffix not in COMPILED_SUFFIXES}
                yield build, Guard(code)
        elif (self.build or self._kept) and binary in code.keys() - changed and is_binary(binary):
            with _copied(binary, code.pop(binary)) as copy:  # so the user may edit and build
                said = copy.read_bytes() + os.fsencode(" ".join(self.command))
                read = {
                    path: file
                    for path, file in code.items()
                    if os.fsencode(path.name) in said and path.suffix not in COMPILED_SUFFIXES
                }
                yield Build((str(copy), *self.command[1:]), folder, limits), Guard(read)
        elif self._kept and changed:  # the folder has moved on, or this is another machine
            with self._rebuilt() as copy:
                lacking = {
                    path: file
                    for path, file in code.items()
                    if file.name.startswith(("../", "/")) or not (copy / file.name).exists()
                }
                link_neighbours(folder, copy)
                yield Build(self.command, copy, limits), Guard(lacking)
        else:
            check_command(self.command, folder)
            yield Build(self.command, folder, limits), Guard(code)

    @property
    def _kept(self) -> dict[str, bytes]:
        return {file.name: file.content for file in self.files if file.content is not None}

    @contextmanager
    def _rebuilt(self) -> Iterator[Path]:
        with temporary_folder(self._kept) as copy:
            for name in self._kept:
                (copy / name).chmod(0o755 if shebang(copy / name) else 0o644)
            try:
                build_project(Project(self.command, self.build, folder=copy))
            except GridwrightError as error:
                error.add_note("This was a copy of program.sources. Do they list every file?")
                raise
            yield copy

    def _places(self, folder: Path) -> dict[Path, ProgramFile]:
        """Without the machine's own tools, which may differ from one machine to the next."""
        root = _root(folder, self.command, self.source)
        places = {full_path(root, file.name): file for file in self.files}
        if tool := os.sep not in self.command[0] and shutil.which(self.command[0]):
            places = {
                Path(tool) if file.name.endswith(f"/{self.command[0]}") else path: file
                for path, file in places.items()
            }
        return {path: file for path, file in places.items() if not is_installed(path)}


def take_snapshot(project: Project, toolchain: Toolchain, flags: tuple[str, ...]) -> Snapshot:
    """A program as it is now, after its own build command if it has one. Raises GridwrightError."""
    command, folder, main = project.run, project.folder, None
    before = _sources(project)
    build_project(project)
    if not before.items() <= (kept := _sources(project)).items():  # edited meanwhile
        build_project(project)
    used = Dependencies(folder)
    if is_source(command, folder, flags):
        source = Source(command, folder, toolchain, flags)
        main, kept, elsewhere = source.read([full_path(folder, name) for name in kept])
        used.add_source(source.path, kept.values())
        used.add_arguments([*command[1:], *flags])
        root = _root(folder, command, main)
        hashed = {os.path.relpath(path, root): path for path in used.names}
        hashed |= {str(path): path for path in elsewhere}
    else:
        used.add_command(command)
        hashed = {name: at for at, name in used.names.items() if os.path.normpath(name) not in kept}
    files = {name: ProgramFile(name, sha) for name, at in hashed.items() if (sha := _digest(at))}
    for name, content in kept.items():
        files[name] = ProgramFile(name, hashlib.sha256(content).hexdigest(), content)
    in_order = tuple(files[name] for name in sorted(files, key=os.fsencode))
    return Snapshot(command, in_order, main, flags, project.build, used.is_complete)


def git_state(folder: Path) -> tuple[str | None, bool]:
    """The folder's commit, if it has one, and whether tracked files have edits that it lacks."""
    asking = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "-uno"]
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.run(asking, cwd=folder, capture_output=True, check=True, timeout=10)
        first, *others = os.fsdecode(said.stdout).splitlines()
        if (commit := first.removeprefix("# branch.oid ")).isalnum():
            return commit, any(not line.startswith("#") for line in others)
    return None, False


@contextmanager
def _copied(binary: Path, file: ProgramFile) -> Iterator[Path]:
    with temporary_folder() as folder:
        with naming_failures(folder):
            copy = Path(shutil.copy(binary, folder))
        Guard({copy: file})
        link_neighbours(binary.parent, folder)
        yield copy


def _root(folder: Path, command: Sequence[str], source: str | None) -> Path:
    """The folder from which a snapshot's files are named."""
    return full_path(folder, command[0]).parents[source.count("/")] if source else folder


def _sources(project: Project) -> dict[str, bytes]:
    """A folder stands for all that it holds. Hidden files are only taken by name."""
    folder = project.folder
    patterns = [each for pattern in project.sources for each in (pattern, f"{pattern}/**")]
    found = (glob.glob(each, root_dir=folder, recursive=True) for each in patterns)  # noqa: PTH207
    paths = {os.path.normpath(name): folder / name for names in found for name in names}
    paths = {name: path for name, path in paths.items() if path.is_file()}
    if outside := [name for name in paths if name.startswith(("../", "/"))]:
        raise InputError(f"expected program.sources inside the folder, found {outside[0]}")
    if project.sources and not paths:
        raise InputError(f"expected program.sources, found no {' or '.join(project.sources)}")
    return read_files(paths)


def _stamp(path: Path) -> tuple[int, ...]:
    """What any write to a file changes. Empty if this is no file."""
    with suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return ()


def _digest(path: Path) -> str | None:
    if _stamp(path):
        with suppress(OSError), path.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    return None
