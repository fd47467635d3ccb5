"""Where a bench's cases come from: seeds, or a folder.

Each source yields `(label, clean text)` pairs, one case in memory at a time.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

from gridwright.errors import InputError
from gridwright.files import FilePath
from gridwright.problem import Problem

__all__ = ["folder_cases", "seeded_cases"]

CASE_SUFFIXES = (".in", ".txt")
# Beside `sample/` and `secret/`, a Kattis package keeps tests of its own validators.
_KATTIS_CHECKS = ("invalid_", "valid_output")
MOST_SEEDS = 1_000_000  # a run is planned in full, so a slip of the finger could fill the disk


def seeded_cases(
    problem: Problem[Any], seeds: Sequence[int], **options: Any
) -> Iterator[tuple[str, str]]:
    """The cases of `problem.generate(seed, **options)`, labelled `0007`. Raises InputError."""
    if seeds[MOST_SEEDS:]:
        raise InputError(f"expected at most {MOST_SEEDS:,} seeds in one run")
    if not (generate := problem.generate):
        raise InputError(f"expected a folder of `cases`, as {problem.name} has no generator")
    if problem.generate_many:
        cases = problem.generate_many(seeds, **options)
    else:
        cases = (generate(seed, **options) for seed in seeds)
    for seed, case in zip(seeds, cases, strict=True):
        yield f"{seed:04}", problem.format_case(case)


def folder_cases(
    problem: Problem[Any], folder: FilePath, warn: Callable[[str], None] = lambda doubt: None
) -> Iterator[tuple[str, str]]:
    """The cases in a folder and those inside it, labelled `hard/a.in`. Raises InputError."""
    path = None
    for path in _case_files(Path(folder)):
        case = problem.read_case(path)
        for doubt in problem.case_warnings(case):
            warn(f"{path}: {doubt}")
        yield path.relative_to(folder).as_posix(), problem.format_case(case)
    if path is None:
        reason = f"expected a folder with {' or '.join(CASE_SUFFIXES)} files, found none"
        raise InputError(reason, source=os.fspath(folder))


def _case_files(folder: Path) -> Iterator[Path]:
    """By name, a folder's own files before its subfolders', and linked folders last.

    Each folder is read once, however many links lead to it.
    """
    tops, seen = [folder], set()
    for top in tops:
        for parent, subfolders, names in os.walk(top, onerror=_refuse):
            if (real := os.path.realpath(parent)) in seen:
                subfolders.clear()
                continue
            seen.add(real)
            subfolders[:] = _with_cases(subfolders)
            tops += [path for name in subfolders if (path := Path(parent, name)).is_symlink()]
            for name in _visible(names):
                if name.lower().endswith(CASE_SUFFIXES):
                    yield Path(parent, name)


def _with_cases(subfolders: list[str]) -> list[str]:
    """Without those that, by convention, hold something else."""
    names = _visible(subfolders)
    if "in" in names:
        names = [name for name in names if name not in ("out", "err")]
    if "sample" in names or "secret" in names:
        names = [name for name in names if not name.startswith(_KATTIS_CHECKS)]
    return names


def _visible(names: list[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith("."))


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"expected a readable folder ({error.strerror})", source=error.filename)
