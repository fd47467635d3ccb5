"""One dish grown to its files: its last day, its daily counts and its replays."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from gridwright.dish import PROBLEM, Cycle, Growth, daily_counts, grow
from gridwright.dish.lab.saving import count_lines, dish_file, files_of, is_misnamed
from gridwright.dish.rules import Dna
from gridwright.errors import InputError
from gridwright.files import check_outputs, together, writing
from gridwright.viewer.page import Play
from gridwright.viewer.saving import VIEW_SUFFIXES, check_view, planned_picture, save_view

# Takes a unit and a total, and yields what hears of the count so far.
Counting = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class GrowthFiles:
    """All that can be wrong with them raises GridwrightError before the first day is grown."""

    def __init__(
        self, paths: Sequence[Path], counts: Path | None, start: str | None, **pictures: int | None
    ) -> None:
        """`pictures` are the options of `save_view`. No file may be `start`."""
        check_outputs([*paths, counts], [start])
        self._counts, self._start, self._pictures = counts, start, pictures
        self._views = [path for path in paths if path.suffix.lower() in VIEW_SUFFIXES]
        self._dishes = [path for path in paths if path not in self._views]
        if not self._views and any(value is not None for value in pictures.values()):
            raise InputError("expected `step`, `stride` and `scale` only with a .gif or .png file")
        for path in self._views:
            check_view(path, **pictures)

    def doubts(self) -> list[str]:
        return [
            f"{path} will hold text; the other formats are .npy, .rle, .html, .gif and .png"
            for path in filter(is_misnamed, self._dishes)
        ]

    def check(self, cells: NDArray[Any], dna: Dna, days: int) -> None:
        # Again, with the rule that patterns share: its name comes from the DNA.
        written = {file for path in self._dishes for file in files_of(path, dna)}
        check_outputs([*written, *self._views], [self._start, self._counts])
        for path in self._views:
            from gridwright.dish.replay import blank_replay

            play = Play(_name(dna), None, blank_replay(cells, dna, days))
            planned_picture(path, [play], **self._pictures)

    def write(
        self,
        cells: NDArray[Any],
        dna: Dna,
        days: int,
        threads: int | None,
        work_limit: float,
        counting: Counting,
    ) -> Growth:
        with together(), ExitStack() as files:
            savers = [files.enter_context(dish_file(path, dna)) for path in self._dishes]
            if self._counts:
                lines = count_lines(daily_counts(cells, dna, days, work_limit=work_limit))
                table = files.enter_context(writing(self._counts))
                with counting("days counted", days) as watch:
                    for day, line in enumerate(lines, -1):  # the heading comes before day 0
                        table.write(line.encode())
                        watch(day)
            with counting("days", days) as watch:
                growth = grow(cells, dna, days, threads=threads, work_limit=work_limit, watch=watch)
            for save in savers:
                save(growth.cells)
            if self._views:
                from gridwright.dish.replay import growth_replay

                replay = growth_replay(cells, dna, days, growth.cycle, threads)
                play, about = Play(_name(dna), None, replay), describe_cycle(growth.cycle)
                for path in self._views:
                    save_view(path, PROBLEM.title, about, [play], **self._pictures)
        return growth


def describe_cycle(cycle: Cycle | None) -> str:
    if cycle is None:
        return "No repeat was found."
    frozen = ": the dish no longer changes" if cycle.period == 1 else ""
    return f"The cycle begins on day {cycle.begins} and has period {cycle.period}{frozen}."


def _name(dna: Dna) -> str:
    return f"DNA {' '.join(map(str, dna))}"
