"""`gridwright dish run`: a dish of any size, for any number of days."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple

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
from gridwright.dish.contest import PROBLEM
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.engine.recurrence import Cycle
from gridwright.dish.lab.notation import parse_days, parse_dna
from gridwright.dish.lab.starts import Start
from gridwright.dish.rules import Dna
from gridwright.dish.simulation import daily_counts, grow
from gridwright.errors import InputError
from gridwright.files import STDIN, check_outputs, writing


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
    from gridwright.dish.lab.saving import dish_file, files_of, is_misnamed, picture_lines

    paths = [path for path in out or [] if str(path) != STDIN]
    check_outputs([*paths, counts], [start])
    views = _Views.among(paths, step, stride, scale)
    first = chosen_start(start, size, fill, seed)
    changes = first.dna if dna is None else parse_dna(dna)
    last_day = first.days if days is None else parse_days(days)
    if changes is None or last_day is None:
        lacking = ["--dna"] * (changes is None) + ["--days"] * (last_day is None)
        raise InputError(f"expected {' and '.join(lacking)}, unless START is a contest case")
    dishes = [path for path in paths if path not in views.paths]
    # Again, with the rule that patterns share: its name comes from the DNA.
    check_outputs({file for path in paths for file in files_of(path, changes)}, [start, counts])
    if views.paths:
        views.check(first, changes, last_day)
    terminal.warn(
        f"{path} will hold text; the other formats are .npy, .rle, .html, .gif and .png"
        for path in filter(is_misnamed, dishes)
    )

    with ExitStack() as files:
        savers = [files.enter_context(dish_file(path, changes)) for path in dishes]
        if counts:
            daily = daily_counts(first.cells, changes, last_day, work_limit=work_limit)
            _write_counts(files.enter_context(writing(counts)), daily, last_day)
        with counting("days", last_day) as watch:
            cells, cycle = grow(
                first.cells, changes, last_day, threads=threads, work_limit=work_limit, watch=watch
            )
        for save in savers:
            save(cells)
        if views.paths:
            views.save(first, changes, last_day, cycle)
    terminal.note(_describe(cycle))
    if not out or Path(STDIN) in out:
        terminal.emit_all(picture_lines(cells))


class _Views(NamedTuple):
    """The outputs that are replays, and the options of their pictures."""

    paths: list[Path]
    options: dict[str, int | None]

    @classmethod
    def among(
        cls, paths: list[Path], step: int | None, stride: int | None, scale: int | None
    ) -> "_Views":
        from gridwright.viewer.saving import VIEW_SUFFIXES, check_view

        views = [path for path in paths if path.suffix.lower() in VIEW_SUFFIXES]
        if not views and (step, stride, scale) != (None, None, None):
            raise InputError("expected --step, --stride and --scale only with a .gif or .png file")
        for path in views:
            check_view(path, step, stride, scale)
        return cls(views, {"step": step, "stride": stride, "scale": scale})

    def check(self, first: Start, dna: Dna, days: int) -> None:
        from gridwright.dish.replay import blank_replay
        from gridwright.viewer.page import Play
        from gridwright.viewer.saving import check_plays

        play = Play(_name(dna), None, blank_replay(first.cells, dna, days))
        for path in self.paths:
            check_plays(path, [play], **self.options)

    def save(self, first: Start, dna: Dna, days: int, cycle: Cycle | None) -> None:
        from gridwright.dish.replay import growth_replay
        from gridwright.viewer.page import Play
        from gridwright.viewer.saving import save_view

        replay = growth_replay(first.cells, dna, days, cycle)
        play = Play(_name(dna), None, replay)
        for path in self.paths:
            save_view(path, PROBLEM.title, _describe(cycle), [play], **self.options)


def _name(dna: Dna) -> str:
    return f"DNA {' '.join(map(str, dna))}"


def _write_counts(table: BinaryIO, daily: Iterable[tuple[int, ...]], last_day: int) -> None:
    from gridwright.dish.lab.saving import count_lines

    with counting("days counted", last_day) as watch:
        for day, line in enumerate(count_lines(daily), -1):  # the heading comes before day 0
            table.write(line.encode())
            watch(day)


def _describe(cycle: Cycle | None) -> str:
    if cycle is None:
        return "No repeat was found."
    frozen = ": the dish no longer changes" if cycle.period == 1 else ""
    return f"The cycle begins on day {cycle.begins} and has period {cycle.period}{frozen}."
