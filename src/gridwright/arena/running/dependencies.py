"""The files that a program uses, found by reading it: what it imports, calls or names."""

import ast
import os
import re
import shutil
import site
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from itertools import product
from pathlib import Path

from gridwright.files import KIB, decode, is_executable_format, is_program

# Only a compiler reads these. A binary names them too, for the debugger.
COMPILED_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".go", ".java", ".rs")

_PYTHON = re.compile(r"(python|pypy)[\d.]*")
_DOTTED = re.compile(r"\w+(?:\.\w+)*(?:\.\*)?")
_BETWEEN_NAMES = re.compile(r"""[\s\0-\x1f=:,;|&<>(){}'"`]+""")  # as in `--model=a.bin`
_COMMENT_OR_OUTPUT = re.compile(r"(^|\s)#.*|(>|\btee( -a)? )\s*[\w./-]+")
_LOG = re.compile(r"\blog(\.txt)?$")  # which a program writes, and so is no part of it
_FINDS_FILES = re.compile(
    r"\b(__import__|importlib|runpy|exec|subprocess|system|popen|glob|listdir|pathlib|ctypes)\b"
    r"|\bopen\((?!0|1|sys\.std)"
)


def normalized(content: bytes) -> bytes:
    """A source as a judge's form would get it: UTF-8 with no byte order mark, and LF for CRLF."""
    if not re.match(rb"(.*\n)?#.*coding[:=]", content):  # which tells Python how to read it
        content = decode(content).encode()
    return content.replace(b"\r\n", b"\n")


def shebang(file: Path) -> list[str]:
    """The words of a file's `#!` line, if it has one."""
    with suppress(OSError), file.open("rb") as content:
        line = os.fsdecode(normalized(content.read(KIB))).partition("\n")[0]
        if line.startswith("#!") and not line.startswith("#!["):  # which is Rust
            return line[2:].split()
    return []


def is_binary(file: Path) -> bool:
    return file.is_file() and is_executable_format(file) and not shebang(file)


def is_installed(file: Path) -> bool:
    """Whether this is an interpreter or a tool of the machine's, and so nobody's solution."""
    is_system = str(file.parent) in ("/bin", "/usr/bin")
    return is_system or file.name == "java" or bool(_PYTHON.fullmatch(file.name))


def full_path(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder.absolute() / name))


def python_modules(script: Path, more_roots: Iterable[Path] = ()) -> list[Path]:
    """Where `sys.path` is changed, any string in the file may be a folder to import from."""
    roots = {script.parent, *more_roots}

    def imported(file: Path) -> Iterator[Path]:
        nodes = _python_nodes(file)
        if b"sys.path" in file.read_bytes():
            bases = product([file.parent, file.parent.parent], ["", *_strings(nodes)])
            folders = (os.path.normpath(f"{base}/{name}") for base, name in bases)
            roots.update(map(Path, filter(os.path.isdir, folders)))
        for level, name in _imports(nodes):
            for root in file.parents[level - 1 : level] if level else roots:
                yield from _files_named(name, root, ".py", "/__init__.py", ".so", ".*.so")

    return _reachable(script, imported)


def java_classes(source: Path) -> list[Path]:
    """Java needs no import for a class beside it, so any name in the text may be a file."""

    def mentioned(file: Path) -> Iterator[Path]:
        for name in set(_DOTTED.findall(decode(file.read_bytes()))):
            for root in {source.parent, file.parent}:
                yield from _files_named(name, root, ".java")

    return _reachable(source, mentioned)


class Dependencies:
    """The files of a program that runs in a folder, followed from each to those that it names.

    They are complete only for a source file, a binary in the folder or a Python script, and only
    if that shows no sign of reading other files. Nobody can tell what `cargo run` or a shell uses.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.names: dict[Path, str] = {}  # as the command spells them, or else from the folder
        self.is_complete = True
        self._roots = {self.folder}

    def add_command(self, command: Sequence[str]) -> None:
        tool = command[0] if os.sep in command[0] else shutil.which(command[0]) or command[0]
        self._add(tool)
        self.add_arguments(command[1:])
        if _PYTHON.fullmatch(Path(tool).name):
            script = next((word for word in command[1:] if self._existing([word])), None)
            if script and not {"-m", "-c"}.intersection(command[: command.index(script)]):
                self._add_python(full_path(self.folder, script))
                return
        self.is_complete &= not is_installed(Path(tool))

    def add_arguments(self, words: Sequence[str]) -> None:
        """Any may be a program or hold a script, as in `timeout 5 ./a.out` and `sh -c "a | b"`."""
        names = [*words, *self._names_in_script(" ".join(words))]
        for name in names:
            if self._existing([name], [self.folder]) and not _LOG.search(name):
                self._add(name)
        self._add_mentioned(names)

    def add_source(self, source: Path, contents: Iterable[bytes]) -> None:
        """A source file, given the contents of all that it includes."""
        if source.suffix.startswith(".py") or shebang(source):
            self._add(self._name(source))
        else:
            for content in contents:
                self._add_strings(re.findall(r'"([^"\n]+)"', decode(content)))

    def _add(self, name: str) -> None:
        file = full_path(self.folder, name)
        if file in self.names:
            return
        self.names[file] = name
        if is_installed(file) or not is_program(file):
            return
        try:
            if file.suffix == ".py" or _PYTHON.search(" ".join(shebang(file))):
                self._add_python(file)
            elif file.suffix != ".class" and is_binary(file):
                self._add_binary(file)
            else:
                self.is_complete = False
                self._roots.add(file.parent)
                names = self._names_in_script(decode(file.read_bytes()))
                self._add_mentioned([*names, *(name + file.suffix for name in names)])
        except OSError:
            self.is_complete = False

    def _names_in_script(self, script: str) -> list[str]:
        """Its folders become roots, as after `cd` or `-cp`. In `$HERE/a.out`, `$HERE` is any."""
        script = re.sub(r'\$(\w+|\{\w+\}|\([^)]*\))"?/', "./", _COMMENT_OR_OUTPUT.sub(" ", script))
        names = _BETWEEN_NAMES.split(script)
        folders = {full_path(self.folder, name) for name in names if name.strip("./")}
        folders = set(filter(os.path.isdir, folders))
        self._roots |= folders
        self.is_complete &= not folders
        if "java" in names or any(file.name == "java" for file in self.names):
            names += [name.replace(".", "/") + ".class" for name in names]
        if "-m" in names[:-1]:
            module = names[names.index("-m") + 1].replace(".", "/")
            names += [f"{module}.py", f"{module}/__main__.py"]
        return names

    def _add_python(self, script: Path) -> None:
        search_path = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        roots = [self.folder, *(full_path(self.folder, folder) for folder in search_path)]
        modules = python_modules(script, roots)
        for module in modules:
            self.names.setdefault(module, self._name(module))
        own = {part.partition(".")[0] for module in modules for part in module.parts}
        for module in modules:
            nodes = _python_nodes(module)
            packages = {name.partition(".")[0] for level, name in _imports(nodes) if not level}
            self.is_complete &= all(map(_is_library, packages - own))
            self.is_complete &= not _FINDS_FILES.search(decode(module.read_bytes()))
            self._roots.add(module.parent)
            self._add_strings(_strings(nodes))

    def _add_binary(self, binary: Path) -> None:
        """Its strings may have no ends, so it is also searched for the names in the folder."""
        if not binary.is_relative_to(self.folder):  # more likely a tool than a solution
            self.is_complete = False
            return
        runs = re.findall(rb"[\w./-]{3,200}", binary.read_bytes())
        names = {run.decode() for run in runs if b"." in run}
        text = " ".join(names)
        self._add_strings(
            [*names, *(at.name for at in self.folder.glob("?*.*") if at.name in text)]
        )

    def _add_strings(self, strings: Iterable[str]) -> None:
        names = {name for text in strings for name in (text, *_BETWEEN_NAMES.split(text))}
        self._add_mentioned(name for name in names if not name.endswith(COMPILED_SUFFIXES))

    def _add_mentioned(self, names: Iterable[str]) -> None:
        """A file that is no program is left out, for it may as well be written as read."""
        for file in self._existing(name for name in names if not name.startswith(os.sep)):
            if is_program(file):
                self._add(self._name(file))
            elif file not in self.names:
                self.is_complete = False

    def _existing(self, names: Iterable[str], roots: Iterable[Path] = ()) -> list[Path]:
        paths = {full_path(root, name) for root, name in product(roots or self._roots, set(names))}
        return sorted(filter(os.path.isfile, paths))

    def _name(self, file: Path) -> str:
        is_near = file.is_relative_to(self.folder.parent)
        return os.path.relpath(file, self.folder) if is_near else str(file)


def _is_library(module: str) -> bool:
    return module in sys.stdlib_module_names or bool(
        PathFinder.find_spec(module, site.getsitepackages())
    )


def _python_nodes(file: Path) -> list[ast.AST]:
    """None for bad syntax, as Python itself will say what is wrong."""
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return list(ast.walk(ast.parse(normalized(file.read_bytes()))))
    return []


def _imports(nodes: Iterable[ast.AST]) -> Iterator[tuple[int, str]]:
    """Each dotted name, after the number of dots before it."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, package = getattr(node, "level", 0), getattr(node, "module", "") or ""
            yield from ((level, f"{package}.{alias.name}".strip(".")) for alias in node.names)


def _strings(nodes: Sequence[ast.AST]) -> list[str]:
    """Without docstrings."""
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in unused)
    return [value for value in values if isinstance(value, str)]


def _reachable(start: Path, uses: Callable[[Path], Iterator[Path]]) -> list[Path]:
    found = [start]
    for file in found:
        found += sorted(set(uses(file)).difference(found))
    return found


def _files_named(dotted: str, root: Path, *endings: str) -> Iterator[Path]:
    """For `a.b` and `.py`, those of `a.py` and `a/b.py` that exist. A `*` is any name."""
    parts = [part for part in dotted.split(".") if part]
    for end, ending in product(range(1, len(parts) + 1), endings):
        with suppress(OSError, ValueError):  # too long for a file's name, or no pattern
            yield from filter(Path.is_file, root.glob("/".join(parts[:end]) + ending))
