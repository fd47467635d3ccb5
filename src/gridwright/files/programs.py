"""Telling a program, or its source, from data."""

from pathlib import Path

from gridwright.files.inputs import FilePath

_SOURCE_SUFFIXES = {
    *(".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".cs", ".d", ".go", ".hs", ".jar", ".java"),
    *(".jl", ".js", ".kt", ".ml", ".nim", ".pl", ".py", ".rb", ".rs", ".scala", ".sh", ".swift"),
    *(".ts", ".zig"),
}
# A script, ELF, Mach-O, and a class or a universal binary. The mode would not tell: on a Windows
# disk every file is executable.
_FIRST_BYTES = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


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
    try:
        with file.open("rb") as content:
            return content.read(4).startswith(_FIRST_BYTES)
    except OSError:
        return False
