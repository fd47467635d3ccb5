"""`gridwright dish play`: a page on which the dish is alive."""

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
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.lab.notation import parse_days, parse_dna
from gridwright.files import check_outputs


def add_play(group: typer.Typer) -> None:
    group.command(
        cls=TakingDna,
        epilog=examples(
            "dish play --out play.html",
            "dish play case.txt --size 256x256 --out play.html",
            "dish play drawing.png --dna 0,3,-1,-1,3,0,-1,1,-1,2,-1,-3,1,0,3,-1 --out play.html",
        ),
    )(play)


def play(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .html file to write.")],
    start: StartArgument = None,
    dna: DnaOption = None,
    days: Annotated[str, typer.Option(metavar="N", help="Open, paused, after so many days.")] = "0",
    size: SizeOption = None,
    fill: FillOption = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Seed of a random fill; 0 if absent.")
    ] = None,
    threads: ThreadsOption = None,
    work_limit: WorkLimitOption = WORK_LIMIT,
) -> None:
    """Write an offline page on which you paint a dish, edit its DNA and watch it grow.

    With no other option it opens on one of a dozen presets.
    """
    from gridwright.workflows.playground import write_playground

    check_suffix(out, ".html")
    check_outputs([out], [start])
    cells, day, changes = None, 0, None if dna is None else parse_dna(dna)
    if (start, dna, size, fill, seed) != (None,) * 5:
        first = chosen_start(start, size, fill, seed or 0)
        cells, day, changes = first.cells, first.day, changes or first.dna
    write_playground(
        out, cells, changes, parse_days(days), first_day=day, threads=threads, work_limit=work_limit
    )
    terminal.note(f"Wrote {out}")
