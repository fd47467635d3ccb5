"""A source file named as a command: it is built afresh, off the clock, in a folder of its own."""

import math
import os
import re
import selectors
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import psutil

from gridwright.arena.running.causes import HEAP_SHARE
from gridwright.arena.running.includes import java_classes, prerequisites, python_modules
from gridwright.arena.running.process import Program
from gridwright.errors import GridwrightError
from gridwright.files import KIB, MIB, decode, is_executable_format, naming_failures
from gridwright.interrupts import unwinding_on_signals
from gridwright.problem import Limits

# Unlike py_compile, this leaves no __pycache__ beside the source.
_CHECK_SYNTAX = (
    "import sys; sys.tracebacklimit = 0; "
    "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)


class _Recipe(NamedTuple):
    """Each command is split into words before its fields are filled."""

    build: str
    run: str
    parts: str | Callable[[Path], list[str]]  # a command that lists them for `make`, or a function


_RECIPES = {
    ".c": _Recipe(
        "gcc -O2 -o {out}/main {source} -lm", "{out}/main", "gcc -O2 -M -MF {rule} {source}"
    ),
    ".cpp": _Recipe(
        "g++ -std=gnu++20 -O2 -o {out}/main {source}",
        "{out}/main",
        "g++ -std=gnu++20 -O2 -M -MF {rule} {source}",
    ),
    ".rs": _Recipe(
        "rustc --edition 2021 -O --crate-name main -o {out}/main {source}",
        "{out}/main",
        "rustc --edition 2021 -O --crate-name main --emit dep-info -o {rule} {source}",
    ),
    ".java": _Recipe(
        "javac -encoding UTF-8 -d {out} -cp {out} -sourcepath {source.parent} {source}",
        "java -XX:+UseSerialGC -Xss64m -Xmx{heap_mb}m -cp {out} {main_class}",
        java_classes,
    ),
    ".py": _Recipe("python3 -I -c {check_syntax} {source}", "python3 {source}", python_modules),
}
_COMPILER_LIMITS = Limits(math.inf, 64)  # the memory only sizes its stack
_MOST_MESSAGE_BYTES = 64 * KIB
_SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib/")
_FOLDER_PREFIX = "gridwright-"


def source_of(command: Sequence[str], cwd: Path | None) -> Path | None:
    """The file to build, if the command is a single source file that cannot run as it is."""
    if len(command) != 1 or (file := Path(cwd or "", command[0])).suffix not in _RECIPES:
        return None
    is_on_path = os.sep not in command[0] and shutil.which(command[0])
    if is_on_path or not os.access(file, os.F_OK) or not file.is_file():
        return None
    return None if os.access(file, os.X_OK) and is_executable_format(file) else file.absolute()


def parts_of(source: Path, name: str, cwd: Path) -> list[str]:
    """The source and what it includes. Raises as `built_source` does.

    A file that is found from the source's folder has a relative path, and any other an absolute.
    """
    listing = _RECIPES[source.suffix].parts
    if callable(listing):
        return listing(source)
    with temporary_folder() as out:
        (link := out / "source").symlink_to(source.parent)  # marks the paths that start there
        _run_compiler(listing, {"source": link / source.name, "rule": out / "rule"}, cwd, out, name)
        listed = prerequisites((out / "rule").read_bytes())
    parts = [str(cwd / part).removeprefix(f"{link}/") for part in listed]
    return [source.name, *(part for part in parts if not part.startswith(_SYSTEM_FOLDERS))]


@contextmanager
def built(command: Sequence[str], cwd: Path | None, limits: Limits) -> Iterator[tuple[str, ...]]:
    """Yield what to run: a build that lasts for the block, or else the command as it is."""
    source = source_of(command, cwd)
    with built_source(source, command[0], cwd, limits) if source else nullcontext(command) as words:
        yield tuple(words)


@contextmanager
def built_source(
    source: Path, name: str, cwd: Path | None, limits: Limits
) -> Iterator[tuple[str, ...]]:
    """Raises GridwrightError, about `name`, with the compiler's message as its note."""
    recipe = _RECIPES[source.suffix]
    with temporary_folder() as out:
        fields = {"source": source, "out": out, "check_syntax": _CHECK_SYNTAX}
        _run_compiler(recipe.build, fields, cwd, out, name)
        memory_mb = min(limits.memory_mb, psutil.virtual_memory().total / MIB)
        fields["heap_mb"] = max(1, int(HEAP_SHARE * memory_mb))
        fields["main_class"] = _main_class(source, out)
        yield tuple(word.format_map(fields) for word in recipe.run.split())


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with unwinding_on_signals(), ExitStack() as leaving:
        with naming_failures(tempfile.gettempdir()):
            folder = leaving.enter_context(tempfile.TemporaryDirectory(prefix=_FOLDER_PREFIX))
        yield Path(folder)


def _run_compiler(
    command: str, fields: Mapping[str, object], cwd: Path | None, out: Path, name: str
) -> None:
    words = [word.format_map(fields) for word in command.split()]
    if shutil.which(words[0]) is None:
        raise GridwrightError(f"{name}: needs {words[0]}, which is not on the PATH")
    status, message = _compile(words, cwd, out)
    if status:
        copies = (
            re.escape(str(out.parent / _FOLDER_PREFIX)) + r"\w+/(source/)?"
        )  # gone once it is read
        error = GridwrightError(f"{name}: does not compile")
        error.add_note(re.sub(copies, "", message).rstrip() or f"{words[0]} ended with {status}")
        raise error


def _compile(words: list[str], cwd: Path | None, out: Path) -> tuple[int | None, str]:
    """The status and the start of the message. Under a keeper, no compiler outlives us."""
    env, message = os.environ | {"TMPDIR": str(out)}, bytearray()
    with (
        Path(os.devnull).open("rb") as nothing,
        Program(words, nothing, cwd, env, _COMPILER_LIMITS) as compiler,
        selectors.DefaultSelector() as selector,
    ):
        for each in compiler.stdout, compiler.stderr, compiler.exit_notice:
            selector.register(each, selectors.EVENT_READ)
        while selector.get_map():
            for key, _ in selector.select():
                if key.fd != compiler.exit_notice and (chunk := os.read(key.fd, 64 * KIB)):
                    message += chunk[: _MOST_MESSAGE_BYTES - len(message)]
                else:
                    selector.unregister(key.fd)
    cut = "\n(the rest is cut)" if len(message) == _MOST_MESSAGE_BYTES else ""
    return compiler.status, decode(bytes(message)) + cut


def _main_class(source: Path, out: Path) -> str:
    """Java's class of the file's name, in whatever package, or else AtCoder's `Main`."""
    for file in out.rglob("*.class"):
        if file.stem == source.stem:
            return ".".join(file.relative_to(out).with_suffix("").parts)
    return "Main"
