"""The contest's own commands. Each call has a scratch folder, which holds the tool's parts.

part  a file that a tool is made of: one that its command names, or that a script among them names

A tool finds its parts where the contest's folder has them, and no other file by a relative path.
So whatever it writes is thrown away, and a change to whatever it reads is noticed.
"""

import functools
import hashlib
import os
import re
import selectors
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gridwright.contests.definition import FILE_NAME, PICTURE_TYPES, PLACEHOLDER, Command, Tools
from gridwright.errors import GridwrightError, printable
from gridwright.files import MIB, decode, is_program, naming_failures, size_in_words

MOST_BYTES = 64 * MIB  # of a case, an output, a picture, or all that a tool prints

_MOST_COPIED_BYTES = MIB
_PATIENCE_SECONDS = 0.25
_SHOWN_LINES = 20
_SCRIPT_SUFFIXES = (".py", ".sh", ".js", ".rb", ".pl")
_NOT_PARTS = {"target", "in", "out", "__pycache__"}  # folders that tools and compilers fill
_WRITTEN_SUFFIXES = (*PICTURE_TYPES, ".log")
_BETWEEN_NAMES = re.compile(r"""[\s=:;|&<>()'"]+""")
_PROSE = re.compile(r'^[ \t]*#.*|"""[\s\S]*?"""|\b[Uu]sage\b.*', re.MULTILINE)
_FILE_NAME = re.compile(r"(?<![\w.-])\w[\w-]*(?:[./][\w-]+)+|(?<=/)[\w-]+(?![\w./-])")
_IMPORT = re.compile(r"^\s*(?:from +\.*([\w.]*) +)?import +(\([^)]*|.*)", re.MULTILINE)


class ToolError(GridwrightError):
    """A contest's tool failed, which says nothing about the program."""

    def __init__(self, reason: str, printed: str = "") -> None:
        super().__init__(reason, printed)
        self.reason = reason
        if lines := printed.strip().splitlines()[-_SHOWN_LINES:]:
            self.add_note("\n".join(printable(line[:300]) for line in lines))

    def __str__(self) -> str:
        return f"the contest's set-up is at fault: {self.reason}"


class Printed(NamedTuple):
    stdout: str
    stderr: str

    def __str__(self) -> str:
        return f"{self.stderr}\n{self.stdout}"


def build(command: Command, folder: Path) -> None:
    """In the contest's folder, as by hand, and for as long as it takes. Raises ToolError."""
    title = f"tools.build ({' '.join(command)})"
    _run(title, command, folder, None, os.devnull, timeout=float("inf"))


class Tool:
    """One command of `[tools]`, as its parts are now. It can be pickled for another machine."""

    def __init__(self, key: str, command: Command, tools: Tools, folder: Path) -> None:
        self.title = f"tools.{key} ({' '.join(command)})"
        self.command, self._timeout, self._folder = command, tools.timeout, folder
        parts = _parts(command, tools.files, folder)
        self.digests = {name: _digest(folder / name) for name in sorted(parts)}
        # A program that is a word of the command runs where it lies, which costs nothing.
        self._in_place = {
            word
            for word in command
            if os.path.normpath(word) in parts
            and (is_program(folder / word) or word.startswith("..") or word.endswith("Cargo.toml"))
        }
        elsewhere = parts - {os.path.normpath(word) for word in self._in_place}
        self._placed = [name for name in elsewhere if not name.startswith(("/", ".."))]
        self._has_python = any(name.endswith(".py") for name in parts)

    @property
    def folder(self) -> Path:
        """A worker that lacks the contest's folder uses its own, as it does for a program."""
        return self._folder if self._folder.is_dir() else Path.cwd()

    @property
    def env(self) -> dict[str, str] | None:
        """None for our own. Python would leave a __pycache__ beside what a script imports."""
        return os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} if self._has_python else None

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for one call. Raises ToolError in the end if a part has changed."""
        try:
            with (
                naming_failures(tempfile.gettempdir()),
                tempfile.TemporaryDirectory(prefix="gridwright-") as scratch,
            ):
                for name in self._placed:
                    _place(self.folder / name, Path(scratch, name))
                yield Path(scratch)
        finally:
            self._check_parts()

    def words(self, values: Mapping[str, object]) -> list[str]:
        """The command for a scratch folder, with these placeholders filled in."""
        return [
            str(self.folder / word)
            if word in self._in_place
            else PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), word)
            for word in self.command
        ]

    def run(
        self,
        scratch: Path,
        values: Mapping[str, object],
        stdin: Path | str = os.devnull,
        progress: Callable[[], object] = lambda: None,
    ) -> Printed:
        """The time allowed starts again whenever `progress()` changes. Raises ToolError."""
        words = self.words(values)
        try:
            return _run(self.title, words, scratch, self.env, stdin, self._timeout, progress)
        except ToolError as error:
            if "no such file" in "".join(error.args).lower():
                error.add_note("It ran in a scratch folder, where tools.files can put more files.")
            raise

    def _check_parts(self) -> None:
        folder = self.folder
        for name, digest in self.digests.items():
            if _digest(folder / name) != digest:
                raise ToolError(
                    f"{name}, a part of {self.title}, is not as it was when this command began,"
                    " and a run never mixes two versions of a tool"
                )


def _place(part: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    # A small data file is copied, in case the tool writes to it.
    if is_program(part) or part.stat().st_size > _MOST_COPIED_BYTES:
        place.symlink_to(part)
    else:
        shutil.copyfile(part, place)


def _run(
    title: str,
    words: Sequence[str],
    cwd: Path,
    env: Mapping[str, str] | None,
    stdin: Path | str,
    timeout: float,
    progress: Callable[[], object] = lambda: None,
) -> Printed:
    try:
        with open(stdin, "rb", buffering=0) as source:  # noqa: PTH123
            process = subprocess.Popen(
                words,
                bufsize=0,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                env=env,
            )
    except OSError as error:
        raise ToolError(f"{title} cannot start ({error.strerror}); see {FILE_NAME}") from error
    with process:
        try:
            printed, fault = _listen(process, timeout, progress)
        finally:
            if process.poll() is None:
                _kill_with_children(process.pid)
    if status := process.returncode:
        ending = f"exited with {status}" if status > 0 else f"was ended by signal {-status}"
        raise ToolError(f"{title} {fault or ending}", str(printed))
    if fault:
        raise ToolError(f"{title} {fault}", str(printed))
    return printed


def _listen(
    process: "subprocess.Popen[bytes]", timeout: float, progress: Callable[[], object]
) -> tuple[Printed, str | None]:
    """What a tool prints until it exits, or until the fault for which it must be stopped."""
    stdout, stderr, fault = bytearray(), bytearray(), None
    waited, seen = 0.0, progress()
    with selectors.PollSelector() as selector:
        for pipe, heard in (process.stdout, stdout), (process.stderr, stderr):
            assert pipe
            selector.register(pipe, selectors.EVENT_READ, heard)
        while not fault:
            began = time.monotonic()
            has_exited = process.poll() is not None
            # An exit follows the closing of both pipes at once, unless the tool closed them itself.
            is_brief = has_exited or not selector.get_map()
            ready = selector.select(0 if is_brief else _PATIENCE_SECONDS)
            if has_exited and not ready:  # a child that it left may hold a pipe open
                break
            if not selector.get_map():
                time.sleep(min(waited / 20, _PATIENCE_SECONDS))
            for key, _ in ready:
                key.data.extend(chunk := os.read(key.fd, 1 << 16))
                if not chunk:
                    selector.unregister(key.fileobj)
            # Time spent stopped, as by Ctrl-Z, is not the tool's.
            waited += min(time.monotonic() - began, 2 * _PATIENCE_SECONDS)
            if waited > timeout and seen != (seen := progress()):
                waited = 0
            if waited > timeout:
                fault = f"was still running after {timeout:g} s, which tools.timeout allows"
            elif len(stdout) + len(stderr) > MOST_BYTES:
                fault = f"printed more than {size_in_words(MOST_BYTES)}"
    return Printed(decode(bytes(stdout)), decode(bytes(stderr))), fault


def _kill_with_children(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for each in [parent := psutil.Process(pid), *parent.children(recursive=True)]:
            with suppress(psutil.Error):
                each.kill()


def _parts(command: Command, patterns: Sequence[str], folder: Path) -> set[str]:
    """Each by its path from the folder, or by the absolute one that the command gives."""
    found = [path for pattern in patterns for path in folder.glob(pattern)]
    names = [os.path.relpath(path, folder) for path in found]
    names += [*command, *_BETWEEN_NAMES.split(" ".join(command))]
    names += [name.replace(".", "/") + ".py" for name in command[1:] if "-m" in command]
    parts: set[str] = set()
    seen = {".", ".."}
    while names:
        if (name := os.path.normpath(names.pop())) not in seen:
            seen.add(name)
            path = folder / name
            if os.path.isabs(name) and not is_program(path):  # noqa: PTH117
                continue
            if os.path.isfile(path) and path.suffix not in _WRITTEN_SUFFIXES:  # noqa: PTH113
                parts.add(name)
            names += _named_by(name, path)
    if not parts and (installed := shutil.which(command[0])):  # no interpreter, but the tool itself
        parts.add(installed)
    return parts


def _named_by(name: str, path: Path) -> list[str]:
    """What a folder holds, or what a script or a Cargo project may need. Not all of it exists."""
    beside = os.path.dirname(name)  # noqa: PTH120
    with suppress(OSError):
        if path.is_dir() and path.name not in _NOT_PARTS and not path.name.startswith("."):
            return [f"{name}/{each.name}" for each in path.iterdir()]
        if path.name == "Cargo.toml":
            return [str(Path(beside, "src"))]
        with path.open("rb") as file:
            if path.suffix in _SCRIPT_SUFFIXES or file.read(2) == b"#!":
                wanted = _wanted_by(decode(path.read_bytes()))
                places = [Path(start, each) for each in wanted for start in ("", beside)]
                root = Path(str(path).removesuffix(name))
                return [str(place) for place in places if os.path.isfile(root / place)]  # noqa: PTH113
    return []


def _wanted_by(script: str) -> set[str]:
    """Whatever looks like a file's name, and the files of the modules that Python would import."""
    code = _PROSE.sub("", script)
    wanted = set(_FILE_NAME.findall(code))
    for package, members in _IMPORT.findall(code):
        for module in [package, *(f"{package}.{each}" for each in re.findall(r"[\w.]+", members))]:
            stem = module.strip(".").replace(".", "/")
            wanted |= {f"{stem}.py", f"{stem}/__init__.py".lstrip("/")}
    return wanted


def _digest(path: Path) -> str | None:
    try:
        status = path.stat()
        return _digest_at(path, status.st_ino, status.st_size, status.st_ctime_ns)
    except OSError:
        return None


@functools.lru_cache(maxsize=4096)
def _digest_at(path: Path, *stamp: int) -> str:
    """Any write changes the stamp, so a file is read once for each content."""
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
