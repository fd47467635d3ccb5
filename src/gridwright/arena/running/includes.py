"""The files that a source is made of: itself, and what it includes or imports from beside it.

Each function gives paths as the source's own folder sees them, such as `../lib/dsu.h`.
"""

import ast
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from gridwright.files import decode

_MAKE_WORD = re.compile(r"(?:\\.|[^\s\\])+")
_JAVA_NAME = re.compile(r"\w+(?:\.\w+)*(?:\.\*)?")


def prerequisites(rules: bytes) -> list[str]:
    """Those of the first rule, as a compiler writes it for `make`."""
    rule = os.fsdecode(rules).replace("\\\n", " ").partition("\n")[0].partition(": ")[2]
    return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in _MAKE_WORD.findall(rule)]


def python_modules(source: Path) -> list[str]:
    """Where `sys.path` is changed, any string in the file may be a folder to import from."""
    roots = {source.parent}

    def imported(file: Path) -> Iterator[Path]:
        nodes: list[ast.AST] = []
        with suppress(SyntaxError, ValueError):  # Python itself will say what is wrong
            nodes = list(ast.walk(ast.parse(file.read_bytes())))
        if b"sys.path" in file.read_bytes():
            strings = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
            places = product([file.parent, file.parent.parent], ["", *strings])
            folders = (os.path.normpath(f"{base}/{name}") for base, name in places)
            roots.update(map(Path, filter(os.path.isdir, folders)))
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                level, package = getattr(node, "level", 0), getattr(node, "module", "") or ""
                starts = file.parents[level - 1 : level] if level else roots
                for alias, root, ending in product(node.names, starts, [".py", "/__init__.py"]):
                    yield from _files_named(f"{package}.{alias.name}", root, ending)

    return _reachable(source, imported)


def java_classes(source: Path) -> list[str]:
    """Java needs no import for a class beside it, so any name in the text may be a file."""

    def mentioned(file: Path) -> Iterator[Path]:
        for name in sorted(set(_JAVA_NAME.findall(decode(file.read_bytes())))):
            for root in {source.parent, file.parent}:
                yield from _files_named(name, root, ".java")

    return _reachable(source, mentioned)


def _reachable(source: Path, uses: Callable[[Path], Iterator[Path]]) -> list[str]:
    found = [source]
    for file in found:
        found += sorted(set(uses(file)).difference(found))
    return [os.path.relpath(file, source.parent) for file in found]


def _files_named(dotted: str, root: Path, ending: str) -> Iterator[Path]:
    """For `a.b` and `.py`, those of `a.py` and `a/b.py` that exist. A `*` is any name."""
    parts = dotted.strip(".").split(".")
    for end in range(1, len(parts) + 1):
        with suppress(OSError):  # too long for a file's name
            yield from filter(Path.is_file, root.glob("/".join(parts[:end]) + ending))
