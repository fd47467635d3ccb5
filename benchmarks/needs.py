"""What a benchmark needs from the machine, and what it skipped for want of it."""

import shutil
import subprocess
import sys
from pathlib import Path

RIVALS = Path(__file__).parent / "rivals"
SHARED = Path("../shared")  # where the official tests and the referees are looked for

skipped: list[str] = []


def skip(what: str, why: str) -> None:
    if (line := f"{what}: {why}") not in skipped:
        skipped.append(line)
        print(f"Skipping {line}.", file=sys.stderr)


def has(program: str, needed_by: str) -> bool:
    if not (found := bool(shutil.which(program))):
        skip(needed_by, f"{program} is not installed")
    return found


def built_rival(source: str, folder: Path, compiler: str, *flags: str) -> Path | None:
    if not has(compiler, source):
        return None
    program = folder / Path(source).stem
    subprocess.run([compiler, *flags, "-march=native", RIVALS / source, "-o", program], check=True)
    return program
