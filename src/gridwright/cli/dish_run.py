"""`gridwright dish run`: a dish of any size, for any number of days."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli import terminal
from gridwright.cli.dish_options import (
    FillOption,
    SizeOption,
    StartArgument,
    TakingDna,
    ThreadsOption,
    WorkLimitOption,
    chosen_start,
)
from gridwright.cli.options import check_distinct, examples
from gridwright.cli.progress import counting
from gridwright.cli.view import Scale, Step, Stride
from gridwright.dish.contest import PROBLEM
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.engine.recurrence import Cycle
from gridwright.dish.lab.notation import parse_days, parse_dna
from gridwright.dish.simulation import daily_counts, grow
from gridwright.errors import InputError
from gridwright.files import STDIN, writing


def add_run(group: typer.Typer) -> None:
    group.command(
        cls=TakingDna,
        epilog=examples(
            "dish run case.txt --days 1e18",
            'dish run --size 512x512 --days 1000 --dna "0 3 -1 -1 3 0 -1 1 -1 2 -1 -3 1 0 3 -1"',
            "dish run case.txt --out last.npy --out last.rle --counts days.csv",
        ),
    )(run)


def run(
    start: StartArgument = None,
    dna: Annotated[
        str | None, typer.Option(metavar="D0,...,D15", help="16 changes; a case's own if absent.")
    ] = None,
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
    from gridwright.dish.lab.saving import count_lines, dish_file, picture_lines
    from gridwright.dish.replay import growth_replay
    from gridwright.viewer.page import Play
    from gridwright.viewer.saving import VIEW_SUFFIXES, check_view, save_view

    paths = [path for path in out or [] if str(path) != STDIN]
    views = [path for path in paths if path.suffix.lower() in VIEW_SUFFIXES]
    check_distinct([Path(start) if start else None, *paths, counts])
    if not views and (step, stride, scale) != (None, None, None):
        raise InputError("expected --step, --stride and --scale only with a .gif or .png file")
    for path in views:
        check_view(path, step, stride, scale)
    first = chosen_start(start, size, fill, seed)
    changes = first.dna if dna is None else parse_dna(dna)
    last_day = first.days if days is None else parse_days(days)
    if changes is None or last_day is None:
        raise InputError("expected --dna and --days, unless START is a contest case")

    with ExitStack() as files:
        savers = [
            files.enter_context(dish_file(path, changes)) for path in paths if path not in views
        ]
        if counts:
            daily = daily_counts(first.cells, changes, last_day, work_limit=work_limit)
            table = files.enter_context(writing(counts))
            with counting("days counted", last_day) as watch:
                for day, line in enumerate(count_lines(daily), -1):
                    table.write(line.encode())
                    watch(day)
        with counting("days", last_day) as watch:
            growth = grow(
                first.cells, changes, last_day, threads=threads, work_limit=work_limit, watch=watch
            )
        for save in savers:
            save(growth.cells)
        if views:
            replay = growth_replay(first.cells, changes, last_day, growth.cycle)
            name, about = f"DNA {' '.join(map(str, changes))}", _describe(growth.cycle)
            for path in views:
                plays = [Play(name, None, replay)]
                save_view(path, PROBLEM.title, about, plays, step=step, stride=stride, scale=scale)
    terminal.note(_describe(growth.cycle))
    if len(paths) < len(out or [STDIN]):
        terminal.emit_all(picture_lines(growth.cells))


def _describe(cycle: Cycle | None) -> str:
    if cycle is None:
        return "No repeat was found."
    frozen = ": the dish no longer changes" if cycle.period == 1 else ""
    return f"The cycle begins on day {cycle.begins} and has period {cycle.period}{frozen}."
