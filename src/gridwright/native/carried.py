"""The machine code that this file carries, and how it does without.

CARRIED_CODE is this file's own kernels, compiled for Linux on x86-64 with AVX2, and zipped. On any
other machine, or if it is empty, they are compiled from the source in this file. Empty it if you
edit a kernel, or a constant or a record that one uses.
"""

import base64
import io
import zipfile
from pathlib import Path

from gridwright.native.compiler import compile_entry
from gridwright.native.kernels import Kernel
from gridwright.native.target import LINUX_AVX2, Target

CARRIED_CODE = ""


def cache_folder() -> Path:
    return Path(__file__).with_name("__pycache__")


def carried_code(target: Target) -> dict[str, bytes]:
    """By the entry's name."""
    if not CARRIED_CODE or target != LINUX_AVX2:
        return {}
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(CARRIED_CODE))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def compile_entries(entries: list[Kernel], target: Target) -> dict[Kernel, bytes]:
    return {entry: compile_entry(entry, target) for entry in entries}
