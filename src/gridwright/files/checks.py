"""Whether a path may be written: it can be, and none of the user's work is lost by it."""

import errno
import hashlib
import os
import stat
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridwright.errors import GridwrightError, InputError
from gridwright.files.inputs import STDIN, FilePath

_SOURCE_SUFFIXES = {
    *(".c", ".c++", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".cs", ".d", ".fs", ".go", ".hs"),
    *(".ipynb", ".jar", ".java", ".jl", ".js", ".kt", ".lua", ".ml", ".nim", ".pas", ".php", ".pl"),
    *(".py", ".pyx", ".rb", ".rs", ".scala", ".sh", ".swift", ".toml", ".ts", ".zig"),
    *(".h++", ".hxx", ".inl", ".ipp", ".tcc", ".cu", ".asm", ".f90", ".kts", ".pyi", ".pyw", ".vb"),
    *(".bash", ".bat", ".clj", ".cr", ".dart", ".ex", ".lisp", ".mjs", ".ps1", ".r", ".scm"),
}
# A script, ELF, Mach-O, and a class or a universal binary. The mode would not tell: on a Windows
# disk every file is executable.
_FIRST_BYTES = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_DATABASE = b"SQLite format 3\0"
_SEAL = "Gridwright may replace this file until it is edited: "


def check_outputs(
    outputs: Iterable[FilePath | None],
    inputs: Iterable[FilePath | None] = (),
    command: Sequence[str] = (),
    *,
    are_sources: bool = False,
) -> None:
    """Refuse, before any slow work, an output that cannot be written or would cost a file.

    None stands for a file that was not asked for, and an input of `-` for stdin. If the
    outputs `are_sources`, so is any file in their way, whatever its name.
    """
    taken = {_identity(0 if path == STDIN else path) for path in filter(None, inputs)}
    taken |= {_identity(word) for word in command if os.path.lexists(word)}
    for path in map(Path, filter(None, outputs)):
        with naming_failures(path):
            _check_replaceable(path, are_sources)
        identity = _identity(path)
        if identity is not None and identity in taken:
            raise InputError("is named twice; expected a file for each use", source=str(path))
        taken.add(identity)


def sealed(text: str, comment: str = "# {}") -> str:
    """With a last line, in the form of `comment`, by which `is_ours` knows it again."""
    return text + comment.format(_SEAL + _digest(text.encode())) + "\n"


def is_ours(file: Path) -> bool:
    """Whether we sealed this file, and it has not changed since."""
    content = file.read_bytes()
    last_line = content.rfind(b"\n", 0, -1) + 1
    seal = (_SEAL + _digest(content[:last_line])).encode()
    return content[last_line:].strip(b"#<!-> \n") == seal


def is_program(path: FilePath) -> bool:
    """Whether this is an existing executable or source file."""
    file = Path(path)
    try:
        if not file.is_file():
            return False
        return file.resolve().suffix.lower() in _SOURCE_SUFFIXES or is_executable_format(file)
    except OSError:
        return False


def is_executable_format(file: Path) -> bool:
    """Whether a regular file starts as a script or a binary does."""
    return _starts_with(file, *_FIRST_BYTES)


@contextmanager
def naming_failures(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GridwrightError(f"{path}: cannot be written ({error.strerror})") from error


def nearest_folder(target: Path) -> Path:
    """Of an absolute path's parents, the first that exists."""
    return next((folder for folder in target.parents if folder.exists()), target.parent)


def open_descriptor(path: Path) -> int | None:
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


def _check_replaceable(path: Path, is_source: bool) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old:
        if stat.S_ISDIR(old.st_mode):
            raise InputError("is a folder; expected a file to write", source=str(path))
        if not stat.S_ISREG(old.st_mode) or open_descriptor(path) is not None:
            return
        # The bits too, because `access` lets root write anything.
        if not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
            raise OSError(errno.EACCES, "it is read-only")
        if old.st_size and (is_source or is_program(path)) and not is_ours(path):
            reason = "is a program or a source file that would be lost; move it, or name another"
            raise InputError(reason, source=str(path))
        if _starts_with(path, _DATABASE):
            raise InputError("is a database that would be lost; name another", source=str(path))
    if not os.access(folder := nearest_folder(Path(os.path.realpath(path))), os.W_OK):
        raise OSError(errno.EACCES, f"the folder {folder} is read-only")


def _starts_with(file: Path, *beginnings: bytes) -> bool:
    try:
        with file.open("rb") as content:
            return content.read(max(map(len, beginnings))).startswith(beginnings)
    except OSError:
        return False


def _identity(file: FilePath | int) -> Hashable:
    """Equal for all names of one file. None for a device or a pipe, which has nothing to lose."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
