"""One dish grown to its files: its last day, its daily counts and its replays."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from gridwright.dish import PROBLEM, Cycle, Growth, daily_counts
from gridwright.dish.engine.sparse import AnyDish
from gridwright.dish.lab import saving
from gridwright.dish.lab.golly import golly_can_run
from gridwright.dish.rules import Dna
from gridwright.dish.simulation import Run, checked_run
from gridwright.errors import InputError
from gridwright.files import Warn, check_outputs, together, writing
from gridwright.interrupts import deferred_signals
from gridwright.native.entries import load_entries
from gridwright.viewer.page import Play
from gridwright.viewer.saving import VIEW_SUFFIXES, check_view, planned_picture, save_view

# Takes a unit and a total, and yields what hears of the count so far.
Counting = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class Experiment(NamedTuple):
    start: AnyDish
    dna: Dna
    first_day: int
    days: int  # to grow for
    threads: int | None
    work_limit: float

    @property
    def name(self) -> str:
        return f"DNA {' '.join(map(str, self.dna))}"


class GrowthFiles:
    """They change together. What can be known to be wrong is refused before the first day."""

    def __init__(
        self,
        paths: Sequence[Path],
        counts: Path | None,
        pixels: Path | None,
        start: str | None,
        **pictures: int | None,
    ) -> None:
        """`pictures` are the options of `save_view`. No file may be `start`."""
        check_outputs([*paths, counts, pixels], [start])
        self._counts, self._start, self._pictures = counts, start, pictures
        self._views = [path for path in paths if path.suffix.lower() in VIEW_SUFFIXES]
        self._dishes = [path for path in [*paths, pixels] if path and path not in self._views]
        if not self._views and any(value is not None for value in pictures.values()):
            raise InputError("expected `step`, `stride` and `scale` only with a .gif or .png file")
        for path in self._views:
            check_view(path, **pictures)

    def doubts(self, dna: Dna) -> Iterator[str]:
        for path in self._dishes:
            if saving.is_misnamed(path):
                formats = ".mc, .rle, .npy, .html, .gif and .png"
                yield f"{path} will hold text; the other formats are {formats}"
            elif path.suffix.lower() in saving.PATTERN_SUFFIXES and not golly_can_run(dna):
                yield f"{path} gets no .rule file, since Golly would run a D[0] above 0 wrongly"

    def check(self, experiment: Experiment) -> None:
        start, dna, _, days, *_ = experiment
        # Again, with the rule that patterns share: its name comes from the DNA.
        rules = {rule for path in self._dishes for rule in saving.rules_beside(path, dna)}
        check_outputs([*self._dishes, *rules, *self._views], [self._start, self._counts])
        for path in self._dishes:
            saving.check_shape(path, start.shape)
        for path in self._views:
            from gridwright.dish.replay import blank_replay

            play = Play(experiment.name, None, blank_replay(start, dna, days))
            planned_picture(path, [play], **self._pictures)

    def write(self, experiment: Experiment, counting: Counting, warn: Warn) -> Growth[AnyDish]:
        """If it is stopped, or the colony outgrows a file, the day reached is kept in a new one."""
        start, dna, first_day, days, threads, work_limit = experiment
        counts = daily_counts(start, dna, days, work_limit=work_limit) if self._counts else ()
        run = checked_run(start, dna, days, threads, work_limit)
        with self._keeping_the_day(run, experiment, warn), together(), ExitStack() as stack:
            # Opened first, so that a fault shows before a long run and not after it.
            files = {path: stack.enter_context(writing(path)) for path in self._dishes}
            table = stack.enter_context(writing(self._counts)) if self._counts else None
            with counting("days", days) as watch:
                _grow(run, watch)
            try:
                for path in self._dishes:
                    saving.check_contents(path, run.dish())
            except InputError as error:
                raise _OutgrownError(error.reason, source=error.source) from None
            for path, file in files.items():
                saving.save_dish(file, path, run.dish(), dna, first_day + days, warn)
            if table:
                with counting("days counted", days) as watch:
                    for day, line in enumerate(saving.count_lines(counts, first_day), -1):
                        table.write(line.encode())
                        watch(day)
            cycle = run.cycle()
            if self._views:
                self._draw(experiment, cycle)
        return Growth(run.dish(), cycle)

    def _draw(self, experiment: Experiment, cycle: Cycle | None) -> None:
        from gridwright.dish.replay import growth_replay

        start, dna, first_day, days, threads, _ = experiment
        replay = growth_replay(start, dna, days, cycle, threads, first_day)
        plays, about = [Play(experiment.name, None, replay)], describe_cycle(cycle, first_day)
        for path in self._views:
            save_view(path, PROBLEM.title, about, plays, **self._pictures)

    @contextmanager
    def _keeping_the_day(self, run: Run, experiment: Experiment, warn: Warn) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit, _OutgrownError):
            if run.day:
                day, left = experiment.first_day + run.day, experiment.days - run.day
                path = Path(f"dish-day-{day}.mc")
                with writing(path, warn_of_backup=warn) as file:
                    saving.save_dish(file, path, run.dish(), experiment.dna, day, warn)
                rest = f" Run that for {left:,} more days to finish." if left else ""
                warn(f"Saved day {day:,} as {path}.{rest}")
            raise


class _OutgrownError(InputError):
    """The colony is too large for one of its files."""


def _grow(run: Run, watch: Callable[[int], None]) -> None:
    """A signal waits for the end of a pass, when the dish and its day agree."""
    load_entries()
    with deferred_signals() as caught:
        for day in run:
            watch(day)
            if caught:
                break


def describe_cycle(cycle: Cycle | None, first_day: int = 0) -> str:
    if cycle is None:
        return "No repeat was found."
    frozen = ": the dish no longer changes" if cycle.period == 1 else ""
    when = "by" if first_day and not cycle.begins else "on"
    begins = first_day + cycle.begins
    return f"The cycle begins {when} day {begins} and has period {cycle.period}{frozen}."
