"""A solver's own modules and data as one Python file, to submit.

entry       the function that plays a contest's case on stdin and stdout
own import  `from gridwright.x.y import name`; it is dropped, and its module is included
section     one module's text, comments and all, without its imports and its `__all__`
stand-in    text that replaces a module which would need something outside the file
clash       a top-level name with two meanings, which one file cannot hold
"""

import ast
import base64
import builtins
import importlib
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gridwright import __version__
from gridwright.errors import GridwrightError
from gridwright.files import sealed, size_in_words
from gridwright.problem import Submission

__all__ = ["ExportError", "export"]

Import = ast.Import | ast.ImportFrom

_PACKAGE = "gridwright"
_FOLDER = Path(__file__).parent
_RULE = "# " + "-" * 98

_CLOCK = """\
import os
import time

STARTED = time.monotonic()  # the slow imports below count against the time limit too
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # and so would NumPy's idle threads
"""

_INLINE_DATA = '''\
"""The solver's data files, zipped."""

import base64
import io
import zipfile

DATA_FILES = {files}


def read_data(name: str) -> str:
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(DATA_FILES))) as archive:
        return archive.read(name).decode()
'''

# The package compiles in other processes. One file carries its machine code instead.
_WORKERS, _CARRIED = f"{_PACKAGE}.native.workers", "carried.py"


class ExportError(GridwrightError):
    """A solver's modules cannot become one file that its contest would take."""


def export(submission: Submission, folder: Path = _FOLDER) -> str:
    """The text of the file. `folder` holds the package.

    A solver with kernels is compiled, and the file carries their machine code for Linux on x86-64
    with AVX2. Another folder than the installed one is only read, so it gives source only.

    Raises ExportError for a clash, an import that cannot be dropped, or a file past its limit.
    """
    modules = _gather(submission, folder)
    if folder.resolve() == _FOLDER.resolve():
        modules = [_with_code(each, modules) if each.name == _WORKERS else each for each in modules]
    clock = [_Module.parse("the export's clock", _CLOCK)] if submission.takes_start else []
    _check_names([*clock, *modules])
    future, imports = _merged_imports(modules)
    call = f"{submission.entry}({'STARTED' if clock else ''})"
    parts = [
        f'"""Exported by Gridwright {__version__} from its modules; the entry is at the end."""',
        future,
        *(module.text for module in clock),
        imports,
        *(f"\n{module.section()}" for module in modules),
        f'\nif __name__ == "__main__":\n    {call}',
    ]
    text = sealed("\n\n".join(part.rstrip() for part in parts if part) + "\n")
    if (size := len(text.encode())) > submission.most_bytes:
        limit = size_in_words(submission.most_bytes)
        raise ExportError(f"expected an export of at most {limit}, found {size:,} bytes")
    return text


@dataclass(frozen=True)
class _Module:
    name: str
    text: str
    tree: ast.Module

    @classmethod
    def parse(cls, name: str, text: str) -> "_Module":
        module = cls(name, text, ast.parse(text, name))
        for node in ast.walk(module.tree):
            if isinstance(node, Import) and _is_own(node) and not module._can_drop(node):
                raise ExportError(
                    f"{name}, line {node.lineno}: expected `from {_PACKAGE}.module import name`"
                    f" at the top level, found `{ast.unparse(node)}`"
                )
        return module

    def _can_drop(self, node: Import) -> bool:
        is_plain = all(alias.asname is None and alias.name != "*" for alias in node.names)
        is_absolute = isinstance(node, ast.ImportFrom) and not node.level
        return is_plain and is_absolute and node in self.tree.body

    def imports(self) -> list[Import]:
        return [node for node in self.tree.body if isinstance(node, Import)]

    def own_imports(self) -> Iterator[tuple[str, str]]:
        """Each name that this module takes from the package, after the module that has it."""
        for node in self.imports():
            if isinstance(node, ast.ImportFrom) and node.module and _is_own(node):
                yield from ((node.module, alias.name) for alias in node.names)

    def meanings(self) -> dict[str, str]:
        """Each top-level name that is not from an own import, and where it comes from."""
        outside = (node for node in self.imports() if not _is_own(node))
        imported = {name: origin for node in outside for name, origin in _imported_names(node)}
        defined = (name for name in _defined_names(self.tree) if name != "__all__")
        return imported | dict.fromkeys(defined, self.name)

    def section(self) -> str:
        """The docstring as a banner, then the code."""
        docstring = ast.get_docstring(self.tree)
        lists = [node for node in self.tree.body if _sets_all(node)]
        dropped = [*self.imports(), *lists, *(self.tree.body[:1] if docstring else [])]
        lines = dict(enumerate(self.text.split("\n"), 1))
        for node in dropped:
            for number in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                lines.pop(number, None)
        heading = f"{self.name}\n\n{docstring}" if docstring else self.name
        banner = [f"# {line}".rstrip() for line in heading.splitlines()]
        return "\n".join([_RULE, *banner, _RULE, "", "\n".join(lines.values()).strip()])


def _sets_all(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign) and "__all__" in _defined_names(node)


def _is_own(node: Import) -> bool:
    if isinstance(node, ast.ImportFrom):
        return bool(node.level) or (node.module or "").partition(".")[0] == _PACKAGE
    return any(alias.name.partition(".")[0] == _PACKAGE for alias in node.names)


def _imported_names(node: Import) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with a spelling of it that is the same in every module."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            yield alias.asname or alias.name, f"`from {node.module} import {alias.name}`"
        else:
            bound = alias.name if alias.asname else alias.name.partition(".")[0]
            yield alias.asname or bound, f"`import {bound}`"


def _defined_names(scope: ast.AST) -> Iterator[str]:
    """The names that a scope assigns, but not those of the scopes within it."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            yield from _defined_names(node)


def _gather(submission: Submission, folder: Path) -> list[_Module]:
    """The entry's module and all that it needs, each after the modules that it imports."""
    gathered: dict[str, _Module] = {}

    def include(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ExportError(f"expected no import cycle, found {' -> '.join([*importers, name])}")
        if name not in gathered:
            module = _Module.parse(name, _source(name, submission, folder))
            for needed, _ in module.own_imports():
                include(needed, (*importers, name))
            gathered[name] = module

    include(submission.module, ())
    return list(gathered.values())


def _source(name: str, submission: Submission, folder: Path) -> str:
    path = folder.joinpath(*name.split(".")[1:])
    if name == _WORKERS:
        path = path.with_name(_CARRIED)
    if name == submission.data_package:
        files = {file.name: file.read_bytes() for file in sorted(path.glob("*.json"))}
        return _INLINE_DATA.format(files=_zipped(files))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not file.is_file():
        raise ExportError(f"{name}: expected a module at {file}")
    return file.read_text(encoding="utf-8")


def _with_code(carried: _Module, modules: list[_Module]) -> _Module:
    """Fill in the machine code of the compiled functions that Python calls in these modules."""
    from gridwright.native.cache import machine_code
    from gridwright.native.entries import ENTRIES
    from gridwright.native.target import LINUX_AVX2

    names = [module.name for module in modules]
    importlib.import_module(names[-1])
    entries = [entry for entry in ENTRIES if entry.function.__module__ in names]
    codes, _ = machine_code(entries, LINUX_AVX2)
    files = {entry.function.__name__: code for entry, code in zip(entries, codes)}
    text = carried.text.replace('CARRIED_CODE = ""', f"CARRIED_CODE = {_zipped(files)}")
    return _Module.parse(carried.name, text)


def _zipped(files: dict[str, bytes]) -> str:
    """A string literal that holds a zip archive in base64."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_LZMA)
    return f'"""\n{base64.encodebytes(buffer.getvalue()).decode()}"""'


def _check_names(modules: list[_Module]) -> None:
    """Refuse what would change its meaning once all the modules share one namespace."""
    origins: defaultdict[str, set[str]] = defaultdict(set)
    for module in modules:
        for name, origin in module.meanings().items():
            origins[name].add(origin)
            if hasattr(builtins, name):
                origins[name].add("Python's builtins")
    clashes = [
        f"{name} ({' and '.join(sorted(found))})"
        for name, found in origins.items()
        if len(found) > 1
    ]
    if clashes:
        raise ExportError(f"expected one meaning for each top-level name: {'; '.join(clashes)}")
    for module in modules:
        for source, name in module.own_imports():
            if name not in origins:
                raise ExportError(f"{module.name}: expected {name} to be defined in {source}")


def _merged_imports(modules: Iterable[_Module]) -> tuple[str, str]:
    """The imports from outside the package, each once: those from `__future__`, and the rest."""
    whole: set[str] = set()
    names: defaultdict[str, set[str]] = defaultdict(set)
    for node in (node for module in modules for node in module.imports() if not _is_own(node)):
        if isinstance(node, ast.ImportFrom):
            names[node.module or ""].update(map(ast.unparse, node.names))
        else:
            whole.update(f"import {ast.unparse(alias)}" for alias in node.names)
    lines = {
        source: f"from {source} import {', '.join(sorted(names[source]))}"
        for source in sorted(names)
    }
    return lines.pop("__future__", ""), "\n".join([*sorted(whole), *lines.values()])
