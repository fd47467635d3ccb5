"""From a source file to a command: it is built off the clock, from a copy, as its judge would."""

import math
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from gridwright.arena.running.dependencies import java_classes, normalized, python_modules, shebang
from gridwright.arena.running.process import Process, check_posix, open_pipe, readable
from gridwright.errors import GridwrightError, InputError, shell_line
from gridwright.files import KIB, MIB, decode, is_executable_format, is_program, naming_failures
from gridwright.interrupts import unwinding_on_signals
from gridwright.problem import Limits, Project
from gridwright.toolchains import (
    FALLBACKS,
    JUDGES_LIBRARIES,
    SANITIZING,
    SUFFIXES,
    UNSET_VARIABLES,
    Language,
    Toolchain,
)

MOST_SOURCE_BYTES = 16 * MIB
PREPARE_SECONDS = 60

_FOLDER_PREFIX = "gridwright-"
_LEAST_PREPARE_MB = 1024
_NO_LIMITS = Limits(math.inf, math.inf)
_MOST_MESSAGE_BYTES = 64 * KIB
_SCRIPT = Language("", "{shebang} {source}")
# Unlike py_compile, this leaves no __pycache__ beside the source.
_CHECK_SYNTAX = (
    "import sys; sys.tracebacklimit = 0; "
    "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)
# Has a compiler write a rule for `make` in place of the program.
_LISTING_FLAGS = {"c": "-M", "c++": "-M", "rust": "--emit=dep-info"}
_SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib/")
_USUAL_PYTHON = re.compile(r"(/usr/bin/env( -S)? |(/usr(/local)?)?/bin/)(python|pypy)")
_JVM_FLAG = re.compile(r"-(ea|da|enableassertions|disableassertions|D|Xm|Xs|XX|verbose:)")
_JAVA_ASIDE = re.compile(r'''//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*\'''', re.S)


class BuildError(GridwrightError):
    """A source cannot be made into a program."""


@dataclass(frozen=True)
class Build:
    """A program that is ready to start on this machine."""

    command: tuple[str, ...]
    folder: Path  # where it runs
    limits: Limits


def judge_environment(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if name not in UNSET_VARIABLES}


def check_command(command: Sequence[str], cwd: Path | None = None) -> None:
    """Raise GridwrightError if the program is missing or not executable, or none can run here."""
    check_posix()
    if not command or not command[0]:
        raise GridwrightError("expected a command to run")
    name, path = command[0], Path(cwd or "", command[0])
    if _is_on_path(name) or _language_of(path):
        return
    if not os.access(path, os.F_OK):
        raise GridwrightError(f"{name}: command not found")
    if path.is_dir():
        raise GridwrightError(f"{name}: expected a command, found a folder")
    if not os.access(path, os.X_OK) or (is_program(path) and not is_executable_format(path)):
        raise GridwrightError(
            f"{name}: not executable, nor a source file ({' '.join(SUFFIXES)});"
            " name its interpreter, build it yourself, or use chmod +x"
        )
    if os.sep not in name:
        hint = f"for the file in this folder, write ./{name}"
        raise GridwrightError(f"{name}: command not found; {hint}")


def split_flags(flags: Sequence[str] | str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(flags) if isinstance(flags, str) else flags)
    except ValueError as error:
        raise InputError(f"expected `flags` that a shell could split ({error})") from error


def is_source(command: Sequence[str], folder: Path, flags: Sequence[str] = ()) -> bool:
    """Whether a command starts with a file to build. If it does not, `flags` are an error."""
    if command and not _is_on_path(command[0]) and _language_of(folder / command[0]):
        return True
    if flags:
        check_command(command, folder)
        raise InputError(f"expected a source file with `flags`, found {command[0]}")
    return False


@contextmanager
def built(
    command: Sequence[str], folder: Path, toolchain: Toolchain, flags: Sequence[str], limits: Limits
) -> Iterator[Build]:
    """A source's build, which lasts for the block, or else the command as it is."""
    check_command(command, folder)
    if is_source(command, folder, flags):
        source = Source(tuple(command), folder, toolchain, tuple(flags))
        main, files, _ = source.read()
        with source.built(main, files, limits) as build:
            yield build
    else:
        yield Build(tuple(command), folder, limits)


def build_project(project: Project) -> tuple[str, ...]:
    """Run the user's own build command, as by hand, and return the command to run."""
    if project.build:
        run_build(project.build, project.folder, f"program.build ({shell_line(project.build)})")
    return project.run


def read_files(paths: Mapping[str, Path]) -> dict[str, bytes]:
    """Each file's content, by its name. Raises InputError."""
    try:
        if sum(path.stat().st_size for path in paths.values()) > MOST_SOURCE_BYTES:
            largest = max(paths, key=lambda name: paths[name].stat().st_size)
            most = f"{MOST_SOURCE_BYTES // MIB} MiB"
            raise InputError(f"expected at most {most} of sources in all", source=largest)
        return {name: path.read_bytes() for name, path in paths.items()}
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", source=error.filename) from error


@contextmanager
def temporary_folder(files: Mapping[str, bytes] | None = None) -> Iterator[Path]:
    """It holds the files, and lasts for the block."""
    with unwinding_on_signals(), ExitStack() as leaving:
        with naming_failures(tempfile.gettempdir()):
            root = Path(leaving.enter_context(tempfile.TemporaryDirectory(prefix=_FOLDER_PREFIX)))
            for name, content in (files or {}).items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content)
        yield root


def link_neighbours(original: Path, copy: Path) -> None:
    """A program may look for its data beside itself. On a worker there may be no original."""
    for inner in [Path(folder) for folder, _, _ in os.walk(copy)]:
        with suppress(OSError):
            for path in (original / inner.relative_to(copy)).iterdir():
                if path.name != "__pycache__" and not os.path.lexists(inner / path.name):
                    (inner / path.name).symlink_to(path.absolute())


def run_build(command: Sequence[str], folder: Path, name: str) -> None:
    """Raises GridwrightError, about `name`, with the compiler's message as its note."""
    _check_installed(command[0], name)
    status, message = _run(command, folder, os.environ)
    if status:
        copies = re.escape(str(Path(tempfile.gettempdir(), _FOLDER_PREFIX))) + r"\w+/(source/)?"
        error = BuildError(f"{name}: does not compile")
        error.add_note(re.sub(copies, "", message).rstrip() or f"{command[0]} ended with {status}")
        raise error


@dataclass(frozen=True)
class Source:
    """A source file as a command names it, with its arguments. Methods raise GridwrightError."""

    command: tuple[str, ...]
    folder: Path  # where the command runs
    toolchain: Toolchain
    flags: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return (self.folder / self.command[0]).absolute()

    def read(self, also: Sequence[Path] = ()) -> tuple[str, dict[str, bytes], list[Path]]:
        """Its name among the files that a copy needs, those files, and any that stay elsewhere."""
        read_files({self.command[0]: self.path})
        parts = self._included()
        # A header that is found elsewhere, as by CPATH, would not be read from a copy.
        elsewhere = [Path(part) for part in parts if Path(part).is_absolute()]
        near = [self.path.parent / part for part in parts if not Path(part).is_absolute()]
        places = {Path(os.path.normpath(path)): path for path in [self.path, *near, *also]}
        root = os.path.commonpath([place.parent for place in places])
        files = read_files({os.path.relpath(place, root): path for place, path in places.items()})
        return next(iter(files)), files, elsewhere

    @contextmanager
    def built(self, main: str, files: Mapping[str, bytes], limits: Limits) -> Iterator[Build]:
        """Build what `read` gave, here or on another machine, whatever the folder holds by now."""
        main, files = _laid_out(main, files)
        with temporary_folder(files) as root, temporary_folder() as out:
            source, is_java = root / main, main.endswith(".java")
            language = self.toolchain.languages.get(_language_of(source) or "", _SCRIPT)
            for_jvm = [flag for flag in self.flags if is_java and _JVM_FLAG.match(flag)]
            for_compiler = [flag for flag in self.flags if flag not in for_jvm]
            memory_mb = max(8, int(min(limits.memory_mb, psutil.virtual_memory().total / MIB)))
            fields: dict[str, object] = {"source": source, "root": root, "out": out}
            if language.build:
                self._compile(language, fields | {"flags": for_compiler})
            fields |= {
                "flags": for_jvm if is_java else [*self.flags],
                "main": _main_class(source, out, self.command[0]) if is_java else "",
                "shebang": shebang(source),
                "memory_mb": memory_mb,
                "heap_mb": memory_mb * 9 // 10,
                "stack_mb": min(memory_mb, 1024),
            }
            run = _filled(language.run, fields)
            _check_installed(run[0], self.command[0])
            folder = self.folder
            if language.prepare and _prepare(_filled(language.prepare, fields), source, limits):
                folder = source.parent
            if "{source}" in language.run:
                link_neighbours(self.path.parent, source.parent)
            if folder != self.folder:
                link_neighbours(self.folder, folder)
            roomier = replace(limits, memory_mb=limits.memory_mb + language.spare_mb)
            yield Build((*run, *self.command[1:]), folder, roomier)

    def _included(self) -> list[str]:
        """What is found from the source's folder has a relative path, and the rest an absolute."""
        source, kind = self.path, _language_of(self.path) or ""
        if kind in ("python", "pypy", "java"):
            found = java_classes(source) if kind == "java" else python_modules(source)
            return [os.path.relpath(each, source.parent) for each in found if each.suffix != ".so"]
        if kind not in _LISTING_FLAGS:
            return []
        with temporary_folder() as out:
            (link := out / "source").symlink_to(source.parent)  # marks the paths that start there
            flags = [flag for flag in self.flags if Path(flag).suffix not in SUFFIXES]
            fields = {"source": link / source.name, "root": link, "out": out}
            try:
                listing = {"flags": [*flags, _LISTING_FLAGS[kind]]}
                self._compile(self.toolchain.languages[kind], fields | listing)
            except GridwrightError:
                if decode(content := source.read_bytes()).encode() in content:
                    raise
                return []  # it is not UTF-8, as its copy will be
            listed = _prerequisites((out / "main").read_bytes())
        parts = [str(self.folder.absolute() / part).removeprefix(f"{link}/") for part in listed]
        return [part for part in parts if not part.startswith(_SYSTEM_FOLDERS)]

    def _compile(self, language: Language, fields: Mapping[str, object]) -> None:
        name, judge, words = self.command[0], self.toolchain.judge, language.build.split()
        advice = f"; {judge} runs it so, but you may name another interpreter before the file"
        _check_installed(words[0], name, advice if "{source}" in language.run else "")
        if any(flag.startswith("-fsanitize") for flag in self.flags):
            words = [SANITIZING.get(word, word) for word in words]
        version = _version(words[0], self.folder) if FALLBACKS.keys() & words else ()
        for flag, (since, fallback) in FALLBACKS.items():
            words = [fallback if word == flag and version < since else word for word in words]
        if any(flag.startswith("--edition") for flag in self.flags):  # rustc takes only one
            words = [word for word in words if not word.startswith("--edition")]
        command = _filled(" ".join(words), {**fields, "check_syntax": _CHECK_SYNTAX})
        try:
            run_build(command, self.folder, name)
        except BuildError as error:
            if language.retry and not _run([*command, language.retry], self.folder, os.environ)[0]:
                return
            if missing := [
                sign for sign in JUDGES_LIBRARIES if re.search(sign, error.__notes__[0])
            ]:
                error.add_note(JUDGES_LIBRARIES[missing[0]])
            elif (version := _version(words[0], self.folder)) < _numbers(language.version):
                ours = f"{words[0]} {'.'.join(map(str, version))}".rstrip()
                error.add_note(f"{ours} may be too old for it: {judge} has {language.version}")
            raise


def _language_of(file: Path) -> str | None:
    """None for a file that runs as it is, or not at all. A judge ignores Python's usual `#!`."""
    if not (os.access(file, os.F_OK) and file.is_file()):
        return None
    language, line = SUFFIXES.get(file.suffix), " ".join(shebang(file))
    if os.access(file, os.X_OK) and is_executable_format(file):
        with file.open("rb") as content:
            is_from_windows = line and content.readline(KIB).endswith(b"\r\n")
        if not is_from_windows and not (language == "python" and _USUAL_PYTHON.match(line)):
            return None
    if language == "python" and "pypy" in line:
        return "pypy"
    return language or ("script" if line else None)


def _is_on_path(name: str) -> bool:
    return os.sep not in name and shutil.which(name) is not None


def _check_installed(tool: str, name: str, advice: str = "") -> None:
    if os.sep not in tool and not shutil.which(tool):
        raise BuildError(f"{name}: needs {tool}, which is not on the PATH{advice}")


def _filled(command: str, fields: Mapping[str, object]) -> list[str]:
    """A word that is just the field of a list becomes that list's words."""
    words: list[str] = []
    for word in command.split():
        value = fields.get(word[1:-1])
        words += value if isinstance(value, list) else [word.format_map(fields)]
    return words


def _version(compiler: str, folder: Path) -> tuple[int, ...]:
    """None for Clang under the name of GCC, so that it gets every fallback."""
    asking = [compiler, "version" if compiler == "go" else "--version"]
    said = decode(subprocess.run(asking, cwd=folder, capture_output=True).stdout)
    return () if "clang" in said else _numbers(said)


def _numbers(text: str) -> tuple[int, ...]:
    found = re.search(r"\d+(\.\d+)+|\d+$", text, re.MULTILINE)
    return tuple(map(int, found[0].split("."))) if found else ()


def _prerequisites(rules: bytes) -> list[str]:
    """Those of the first rule, as a compiler writes it for `make`."""
    rule = os.fsdecode(rules).replace("\\\n", " ").partition("\n")[0].partition(": ")[2]
    words = re.findall(r"(?:\\.|[^\s\\])+", rule)
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words]


def _prepare(command: Sequence[str], source: Path, limits: Limits) -> bool:
    """Run a script beside its copy, however that ends. True if it left files that it may need."""
    before = set(source.parent.iterdir())
    # One that shows no sign of using this run is not waited for longer than in a case.
    is_wanted = re.search(rb"ONLINE_JUDGE|argv|numba", source.read_bytes())
    seconds = PREPARE_SECONDS if is_wanted else min(limits.seconds, PREPARE_SECONDS)
    allowed = Limits(seconds, max(limits.memory_mb, _LEAST_PREPARE_MB))
    _run(command, source.parent, judge_environment(os.environ), allowed)
    left = set(source.parent.iterdir()) - before
    return any(path.name != "__pycache__" and (is_wanted or path.lstat().st_size) for path in left)


def _run(
    command: Sequence[str], folder: Path, env: Mapping[str, str], limits: Limits = _NO_LIMITS
) -> tuple[int, str]:
    """The status and the start of the message. Under a reaper, no compiler outlives us."""
    message = bytearray()
    with (
        temporary_folder() as scratch,
        Path(os.devnull).open("rb") as nothing,
        ExitStack() as closing,
    ):
        pipe, its_end = open_pipe(closing)
        streams, env = (nothing.fileno(), its_end, its_end), {**env, "TMPDIR": str(scratch)}
        process = closing.enter_context(Process(command, streams, folder, env))
        usage = process.usage
        while usage.wall_seconds < limits.seconds and usage.peak_mb < limits.memory_mb:
            ready = readable([pipe, process.exit_fd], usage.seconds_to_next_sample())
            if pipe in ready:
                message += os.read(pipe, MIB)[: _MOST_MESSAGE_BYTES - len(message)]
            elif ready:
                break
            if not usage.seconds_to_next_sample():
                usage.sample(lambda: False)
    cut = "\n(the rest is cut)" if len(message) == _MOST_MESSAGE_BYTES else ""
    return process.wait(), decode(bytes(message)) + cut


def _laid_out(main: str, files: Mapping[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """The sources as they would be submitted, under the names that their compiler wants."""
    files = {
        name: normalized(content) if name == main or Path(name).suffix in SUFFIXES else content
        for name, content in files.items()
    }
    if main.endswith(".go"):  # to which a name such as a_test.go would mean something
        return "main.go", {"main.go": files[main]}
    if main.endswith(".java"):
        names = {name: _java_name(name, files[name]) for name in files}
        main_last = sorted(files, key=lambda name: name == main)
        return names[main], {names[name]: files[name] for name in main_last}
    return main, files


def _java_outline(source: bytes) -> str:
    """Without comments, strings and whatever is in braces."""
    text, count = _JAVA_ASIDE.sub(" ", decode(source)), 1
    while count:
        text, count = re.subn(r"\{[^{}]*\}", " ", text)
    return text


def _java_name(name: str, source: bytes) -> str:
    """Java wants a file in its package's folder, and named for its public class."""
    outline = _java_outline(source)
    package = re.search(r"\bpackage\s+(\w+(\.\w+)*)", outline)
    public = re.search(r"\bpublic\b[^;]*?\b(?:class|interface|enum|record)\s+([\w$]+)", outline)
    stem = public[1] if public else re.sub(r"^(?=\d)|\W", "_", Path(name).stem)
    return str(Path(*package[1].split(".") if package else [], f"{stem}.java"))


def _main_class(source: Path, out: Path, name: str) -> str:
    """The class that has `main`. Of several, the judges' `Main`, or else the file's own."""
    declared = [source.stem, *re.findall(r"[\w$]+", _java_outline(source.read_bytes()))]

    def preference(file: Path) -> tuple[bool, ...]:
        is_usual = b"([Ljava/lang/String;)V" in file.read_bytes()
        return file.stem in declared, is_usual, file.stem == "Main", file.stem == source.stem

    having = [file for file in sorted(out.rglob("*.class")) if b"\1\0\4main" in file.read_bytes()]
    if not having:
        raise BuildError(f"{name}: expected a class with a main method")
    return ".".join(max(having, key=preference).relative_to(out).with_suffix("").parts)
