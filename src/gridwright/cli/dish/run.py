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
from gridwright.cli.shared.options import check_suffix, examples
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
            "dish run colony.mc --size 1e9 --days 1e6 --out later.mc",
            "dish run case.txt --out last.npy --out last.rle --counts days.csv",
        ),
    )(run)


def run(
    start: StartArgument = None,
    dna: DnaOption = None,
    days: Annotated[
        str | None, typer.Option(metavar="N", help="To grow for, such as 1e18; else a case's own.")
    ] = None,
    size: SizeOption = None,
    fill: FillOption = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Seed of a random fill.")] = 0,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Text, .mc, .rle or .npy; or a replay as .html, .gif or .png. May be repeated.",
        ),
    ] = None,
    counts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV of each day's cells by density.")
    ] = None,
    pixels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A PNG of a pixel a cell; it can be a START."),
    ] = None,
    step: Step = None,
    stride: Stride = None,
    scale: Scale = None,
    threads: ThreadsOption = None,
    work_limit: WorkLimitOption = WORK_LIMIT,
) -> None:
    """Grow a dish of any size for any number of days.

    Without --out, prints the last day. If the dish repeats, whole laps are skipped, and stderr
    tells when its cycle begins. Ctrl-C saves the day reached, from which a later run can go on.
    """
    from gridwright.dish.lab.saving import check_spread, picture_lines
    from gridwright.workflows.growing import Experiment, GrowthFiles, describe_cycle

    paths = [path for path in out or [] if str(path) != STDIN]
    check_suffix(pixels, ".png")
    files = GrowthFiles(paths, counts, pixels, start, step=step, stride=stride, scale=scale)
    first = chosen_start(start, size, fill, seed)
    changes = first.dna if dna is None else parse_dna(dna)
    more_days = first.days if days is None else parse_days(days)
    if changes is None or more_days is None:
        lacking = ["--dna"] * (changes is None) + ["--days"] * (more_days is None)
        raise InputError(f"expected {' and '.join(lacking)}, unless START is a contest case")
    is_printed = Path(STDIN) in out if out else not pixels
    if is_printed:
        check_spread(first.cells.shape, "printing it")
    experiment = Experiment(first.cells, changes, first.day, more_days, threads, work_limit)
    files.check(experiment)
    terminal.warn(files.doubts(changes))
    cells, cycle = files.write(experiment, counting, terminal.note)
    terminal.note(describe_cycle(cycle, first.day))
    if is_printed:
        terminal.emit_all(picture_lines(cells))
