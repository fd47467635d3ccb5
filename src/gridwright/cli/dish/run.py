"""`gridwright dish run`: a dish of any size, for any number of days."""

from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli.dish.options import (
    DnaOption,
    FillOption,
    SizeOption,
    StartArgument,
    TakingDna,
    ThreadsOption,
    WorkLimitOption,
    chosen_start,
)
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples
from gridwright.cli.shared.progress import counting
from gridwright.cli.shared.views import Scale, Step, Stride
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.lab.notation import parse_days, parse_dna
from gridwright.errors import InputError
from gridwright.files import STDIN


def add_run(group: typer.Typer) -> None:
    group.command(
        cls=TakingDna,
        epilog=examples(
            "dish run case.txt --days 1e18",
            'dish run --size 512x512 --days 1000 --dna "0 3 -1 -1 3 0 -1 1 -1 2 -1 -3 1 0 3 -1"',
            "dish run colony.rle --size 4096x4096 --days 1000 --out later.png",
            "dish run case.txt --out last.npy --out last.rle --counts days.csv",
        ),
    )(run)


def run(
    start: StartArgument = None,
    dna: DnaOption = None,
    days: Annotated[
        str | None, typer.Option(metavar="N", help="Such as 500 or 1e18; a case's own if absent.")
    ] = None,
    size: SizeOption = None,
    fill: FillOption = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Seed of a random fill.")] = 0,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Text, .npy or .rle; or a replay as .html, .gif or .png. May be repeated.",
        ),
    ] = None,
    counts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV of each day's cells by density.")
    ] = None,
    step: Step = None,
    stride: Stride = None,
    scale: Scale = None,
    threads: ThreadsOption = None,
    work_limit: WorkLimitOption = WORK_LIMIT,
) -> None:
    """Grow a dish of any size for any number of days.

    Without --out, prints the last day. If the dish repeats, whole laps are skipped, and stderr
    tells when its cycle begins.
    """
    from gridwright.dish.lab.saving import picture_lines
    from gridwright.workflows.growing import GrowthFiles, describe_cycle

    paths = [path for path in out or [] if str(path) != STDIN]
    files = GrowthFiles(paths, counts, start, step=step, stride=stride, scale=scale)
    first = chosen_start(start, size, fill, seed)
    changes = first.dna if dna is None else parse_dna(dna)
    last_day = first.days if days is None else parse_days(days)
    if changes is None or last_day is None:
        lacking = ["--dna"] * (changes is None) + ["--days"] * (last_day is None)
        raise InputError(f"expected {' and '.join(lacking)}, unless START is a contest case")
    files.check(first.cells, changes, last_day)
    terminal.warn(files.doubts())
    cells, cycle = files.write(first.cells, changes, last_day, threads, work_limit, counting)
    terminal.note(describe_cycle(cycle))
    if not out or Path(STDIN) in out:
        terminal.emit_all(picture_lines(cells))
